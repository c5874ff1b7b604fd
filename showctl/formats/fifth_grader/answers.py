"""The written answers, as each viewer may see them."""

from msgspec import structs

from showctl.formats import Answer, Verdict, Viewer, written_answer
from showctl.formats.fifth_grader.cheats import relied_on
from showctl.formats.fifth_grader.rulings import due
from showctl.formats.fifth_grader.state import CHEATS, State


def verdict(right: bool | None) -> Verdict:
    return "" if right is None else "right" if right else "wrong"


def answers(game: State, viewer: Viewer) -> tuple[Answer, ...]:
    """The player's, the helpers' and the class's. Anyone else's is for its writer and the crew."""
    asked = game.asked
    helpers = game.helpers if game.cheats_left or asked.cheats else ()
    written = [each.id for each in game.players if (asked.slot, each.id) in game.writings and viewer.may_see(each.id)]
    members = asked.class_members if viewer.crew or asked.class_is_shown else ()
    writers = list(dict.fromkeys((game.turn.player, *helpers, *members, *written)))
    if game.phase != "writing" and not viewer.crew and viewer.player is None:
        # After pens down the display has only answers in play, and a spoken or copied one has no card of its own.
        writers = [each for each in writers if each in asked.shown or each in asked.cheats.values()]
    focus = _focus(game)
    return tuple(_answer(game, player, viewer, player == focus) for player in writers)


def _answer(game: State, player: int, viewer: Viewer, focus: bool) -> Answer:
    asked = game.asked
    peeking = viewer.player == game.turn.player and asked.cheats.get("peek") == player
    reader = Viewer("player", player) if peeking else viewer
    answer = written_answer(game, asked.slot, player, reader, shown=player in asked.shown)
    tags = [game.say(cheat.title()) for cheat in CHEATS if asked.cheats.get(cheat) == player]
    if player == game.turn.player and asked.locked:
        copied = asked.cheats.get("copy")
        tags = [game.say("Copied {helper}", helper=game.name(copied)) if copied else game.say("Locked in")]
        if copied:
            # What they wrote themselves no longer counts, and must not be taken for what was ruled on.
            answer = Answer(player, answer.name, "in")
        answer = structs.replace(answer, state="in") if answer.state == "waiting" else answer
    return structs.replace(answer, tag=" + ".join(tags), verdict=verdict(asked.verdicts.get(player)), focus=focus)


def _focus(game: State) -> int | None:
    asked = game.asked
    if asked.class_is_shown:
        return None
    if game.phase == "checking" and asked.outcome and due(game)[0] in asked.cheats.values():
        return due(game)[0]
    return next(iter(relied_on(game)), asked.cheats.get("peek"))
