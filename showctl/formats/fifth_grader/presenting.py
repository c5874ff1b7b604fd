"""`next`, which shows whatever comes next and decides nothing."""

from showctl.formats import Button, Events, command, possessive
from showctl.formats.fifth_grader import questions, the_class, turns
from showctl.formats.fifth_grader.state import Phase, State

WAITING_FOR: dict[Phase, str] = {
    "board": "A question must be picked.",
    "million": "The last question must be picked.",
    "answering": "The player must lock in first.",
    "locked": "Rule on the answer first.",
    "saving": "The Save must be settled first.",
    "checking": "Rule on every helper who was asked first.",
    "over": "The game is over.",
}


def why_not_next(game: State) -> str:
    if the_class.unruled(game):
        return "" if the_class.is_face_down(game) else "Rule on the class’s answers first."
    return "A classmate must be called." if turns.needs_classmate(game) else WAITING_FOR.get(game.phase, "")


def _label(game: State) -> str:
    if game.phase == "titles":
        return "Start the game"
    if game.phase == "writing":
        return "Pens down"
    if game.phase == "checking":
        return "Show the class’s answers"
    match turns.upcoming(game):
        case turns.PlayedOn():
            return "Play on for fun"
        case turns.BoardShown(million=True):
            return "Show the last subject"
        case turns.BoardShown():
            return "Back to the board" if game.turn.asked else "Show the board"
        case turns.SafeStepShown():
            return "Show the safe step"
        case turns.PayoutShown():
            return "Show how it went" if game.turn.fun else "Show the winnings"
        case turns.StandingsShown():
            return "Show the standings"
    return f"Begin {possessive(game.name(game.next_player))} turn" if game.next_player else "Announce the result"


@command(
    "next",
    "Presents whatever comes next, and calls pens down",
    why_not=why_not_next,
    buttons=lambda game, viewer: [Button(_label(game), "Space", primary=True)],
)
def present(game: State) -> Events:
    if game.phase == "checking":
        return [the_class.ClassShown()]
    event = questions.WritingEnded() if game.phase == "writing" else turns.upcoming(game)
    if isinstance(event, turns.PlayedOn):
        return [event, turns.board_shown(game.turn)]
    return [event] if event else turns.move_on(game)
