"""The crowd's part of the client's results. Of all that guests typed, it has only the names that may air."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from showctl.log.report.for_client.cast import Cast
from showctl.log.report.for_client.certificates import PLACES
from showctl.log.report.for_client.hardest import MAX_QUESTIONS, MEDIA_PHRASES
from showctl.log.report.for_client.model import Brand, Certificate, GameSummary, HardQuestion, Person, Row
from showctl.protocol.theme import PEOPLE_COLOURS

if TYPE_CHECKING:
    from showctl.log.report.crowd import CrowdResults, GuestResult, TeamResult

LEADERS_LISTED = 20
MAX_WINNERS_NAMED = 3
FIRST_TEAM_ID, FIRST_GUEST_ID = 1_000_000, 2_000_000
"""Above those of the people on stage."""


def crowd_summaries(
    crowd: "CrowdResults", cast: Cast, brand: Brand, unfinished: str
) -> list[tuple[GameSummary, list[Certificate]]]:
    """A leaderboard of teams and one of guests, each with certificates for its first three places.

    `unfinished` says why nobody has won yet, if that is so.
    """
    hidden = {FIRST_GUEST_ID + guest.id for guest in crowd.guests if guest.hidden}
    found: list[tuple[GameSummary, list[Certificate]]] = []
    for title, rows in _boards(crowd, brand, unfinished):
        if rows and any(each.counts for each in crowd.questions):
            summary = _summary(title, rows, [] if found else _hardest(crowd, cast, brand), brand, unfinished)
            found.append(
                (summary, [each for each in _certificates(title, rows, brand) if each.person.id not in hidden])
            )
    return found


def _boards(crowd: "CrowdResults", brand: Brand, unfinished: str) -> list[tuple[str, list[Row]]]:
    """The teams and then the guests, each with its title."""
    colours = list(PEOPLE_COLOURS.values())

    def row(each: "GuestResult | TeamResult", first_id: int, name: str) -> Row:
        person = Person(first_id + each.id, name, colours[each.id % len(colours)])
        return Row(person, each.rank, each.score, not unfinished and each.rank == 1 and each.score > 0, each.right)

    guests = [
        row(guest, FIRST_GUEST_ID, brand.say("Guest {number}", number=guest.id) if guest.hidden else guest.name)
        for guest in (() if crowd.shares_answers else crowd.guests)
    ]
    teams = [row(team, FIRST_TEAM_ID, team.name) for team in crowd.teams]
    return [(brand.say("Top tables"), teams), (brand.say("Top guests"), guests)]


def _summary(title: str, rows: list[Row], hardest: list[HardQuestion], brand: Brand, unfinished: str) -> GameSummary:
    winners = [row.person.name for row in rows if row.winner]
    verdict = unfinished or brand.say("Joint winners" if winners[1:] else "Winner" if winners else "No winner")
    named, unnamed = winners[:MAX_WINNERS_NAMED], len(winners[MAX_WINNERS_NAMED:])
    *others, last = named or [""]
    headline = f"{', '.join(others)} {brand.say('and')} {last}" if others else last
    if unnamed:
        headline = f"{', '.join(named)} {brand.say('and {count} more', count=unnamed)}"
    return GameSummary(title, verdict, headline, rows[:LEADERS_LISTED], [], [], hardest)


def _certificates(title: str, rows: Sequence[Row], brand: Brand) -> Iterator[Certificate]:
    winners = sum(row.winner for row in rows)
    awards = {1: "Winner" if winners == 1 else "Joint winner"} | PLACES
    for row in rows[:LEADERS_LISTED] if winners else ():
        if row.place in awards and row.score > 0:
            place = brand.say("Rank {rank} of {count}", rank=row.place, count=f"{len(rows):,}")
            lines = [f"{title} · {place} · {brand.money(row.score)}"]
            yield Certificate(row.person, brand.say(awards[row.place]), lines)


def _hardest(crowd: "CrowdResults", cast: Cast, brand: Brand) -> list[HardQuestion]:
    found = []
    for number, each in enumerate((each for each in crowd.questions if each.counts), 1):
        question = each.asked.question
        if each.right < each.answered and cast.may_print(question.clue, question.response, *question.choices):
            prompt = f"({brand.say(MEDIA_PHRASES[question.media.kind])})" if question.media else ""
            text = "\n".join(filter(None, (f"{prompt} {question.clue}".strip(), " / ".join(question.choices))))
            category = each.title if cast.may_print(each.title) else ""
            title = category or brand.say("Question {number}", number=number)
            outcome = brand.say("{right} of {count} right", right=f"{each.right:,}", count=f"{each.answered:,}")
            order = (each.right / each.answered, -each.answered, number)
            found.append((order, HardQuestion(title, text, question.response, outcome)))
    return [question for _, question in sorted(found, key=lambda each: each[0])[:MAX_QUESTIONS]]
