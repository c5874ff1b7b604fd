"""What the displays say about the crowd. The browser overlay's crowd_words.js says the same."""

from graphics.direction import END, OWN_DIRECTION
from graphics.layout.layers import Shot
from graphics.layout.straps import lettered
from showctl.protocol.crowd import CrowdPanel, CrowdResult, Leader, Place, Tally

MAX_TEXTS_SHOWN = 4
"""Of the typed answers that the crew chose, the latest."""


def counted(shot: Shot, phrase: str, count: int) -> str:
    return shot.say(phrase).replace("{count}", f"{count:,}")


def short_address(link: str) -> str:
    """The link as a guest must type it. A relay's keeps `https://`, since some browsers would try plain HTTP."""
    return link.removeprefix("http://")


def why_no_joining(shot: Shot, crowd: CrowdPanel) -> str:
    if not crowd.doors_open:
        return shot.say("Joining is closed")
    return shot.say("This game is full") if crowd.is_full else ""


def share_right(shot: Shot, result: CrowdResult) -> str:
    """It never rounds to all or to none."""
    if not result.answered:
        return shot.say("No answers")
    percent = (200 * result.right + result.answered) // (2 * result.answered)
    return counted(
        shot, "{count}% right", min(max(percent, min(result.right, 1)), 99 + (result.right == result.answered))
    )


def bars_of(shot: Shot, result: CrowdResult) -> list[Tally]:
    """The choices, or else right against wrong and then the texts that the crew chose."""
    if (card := shot.view.stage.card) and card.choices:
        letters = lettered(tuple(each.text for each in result.tallies))
        pairs = zip(letters, result.tallies, strict=True)
        return [
            Tally(f"{letter}: {OWN_DIRECTION}{text}{END}", each.count, each.right) for (letter, text), each in pairs
        ]
    return [
        Tally(shot.say("Right"), result.right, True),
        Tally(shot.say("Wrong"), result.answered - result.right, False),
        *(Tally(f"“{each.text}”", each.count, each.right) for each in result.tallies[-MAX_TEXTS_SHOWN:]),
    ]


def names_at(shot: Shot, place: Place) -> list[str]:
    more = place.count - len(place.names)
    return [*place.names, *([counted(shot, "and {count} more", more)] if more else [])]


def leaderboards(shot: Shot, crowd: CrowdPanel) -> list[tuple[str, tuple[Leader, ...]]]:
    """Each with its heading. There are none until a question has been played."""
    boards = ((shot.say("Tables"), crowd.teams), (shot.say("Guests"), crowd.guests))
    return [(heading, leaders) for heading, leaders in boards if leaders and crowd.questions_played]
