"""From the titles to the last board: rounds, categories and control."""

from collections.abc import Iterator

from showctl.formats import Button, Competitor, Cue, Event, Events, GameEnded, Viewer, command
from showctl.formats.jeopardy.dice import DiceCalled
from showctl.formats.jeopardy.final import FinalOpened
from showctl.formats.jeopardy.state import BETWEEN_CLUES, Contest, State, during
from showctl.formats.jeopardy.tiebreak import conclude


class GameStarted(Event[State], frozen=True, tag="game-started"):
    def describe(self, game: State) -> str:
        return "Game started"

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.sting("start")


class RoundOpened(Event[State], frozen=True, tag="round-opened"):
    round: int

    def apply(self, game: State) -> State:
        return game.but(
            phase="round", round=self.round, revealed=0, control=None, clue=None, contest=None, just_voided=""
        )

    def describe(self, game: State) -> str:
        return f"Opened {game.round_title(self.round)}"

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.look("round", value=self.round)


class CategoryShown(Event[State], frozen=True, tag="category-shown"):
    count: int

    def apply(self, game: State) -> State:
        return game.but(phase="categories", revealed=self.count)

    def describe(self, game: State) -> str:
        return f"Showed {game.category(game.board.columns[self.count - 1])}"


class ControlGiven(Event[State], frozen=True, tag="control-given"):
    player: int

    def apply(self, game: State) -> State:
        return game.but(control=self.player, contest=None)

    def describe(self, game: State) -> str:
        return f"Control to {game.name(self.player)}"


class BoardShown(Event[State], frozen=True, tag="board-shown"):
    def apply(self, game: State) -> State:
        return game.but(phase="board", clue=None, contest=None)

    def describe(self, game: State) -> str:
        return "Showed the board"

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.look("board", game.control)


class BoardsCutShort(Event[State], frozen=True, tag="boards-cut-short"):
    to_final: bool

    def describe(self, game: State) -> str:
        return "Skipped to the Final" if self.to_final else "Ended the round"


EVENTS = (GameStarted, RoundOpened, CategoryShown, ControlGiven, BoardShown, BoardsCutShort)


def present(game: State) -> Events:
    match game.phase:
        case "titles":
            yield GameStarted()
            yield from after_round(game)
        case "round" | "categories" if game.revealed < len(game.board.columns):
            yield CategoryShown(game.revealed + 1)
        case "categories":
            yield from _first_pick(game)
        case _:
            yield from [BoardShown()] if game.unplayed(game.board) else after_round(game)


def next_round(game: State) -> int | None:
    later = range(game.round + 1, len(game.boards) + 1)
    return next((number for number in later if game.unplayed(game.boards[number - 1])), None)


def after_round(game: State) -> Events:
    number = next_round(game)
    return [RoundOpened(number)] if number else after_boards(game)


def after_boards(game: State) -> Events:
    if not game.final_slot:
        return conclude(game)
    return [FinalOpened()] if game.finalists else [GameEnded(())]


def _first_pick(game: State) -> Events:
    if game.control is not None:
        return [BoardShown()]
    players = game.competitors
    if game.round > 1:
        lowest = min(game.scores.values())
        players = tuple(player for player in players if game.scores[player] == lowest)
    if len(players) == 1 or game.options.first_pick == "first-seat":
        return [ControlGiven(players[0]), BoardShown()]
    return [DiceCalled(Contest("control", players, lowest_wins=game.round > 1))]


def on_the_boards(game: State) -> bool:
    return game.phase in BETWEEN_CLUES and not game.tied


def why_not_give_control(game: State) -> str:
    possible = on_the_boards(game) and game.phase != "titles"
    return "" if possible else "Control can be handed over only between the clues of a round."


@command(
    "control",
    "Between clues, gives the next pick to a player",
    Competitor(),
    why_not=why_not_give_control,
    buttons=Button("Give control", "G", group="more"),
)
def control(game: State, player: int) -> Events:
    yield ControlGiven(player)
    if game.phase == "dice":
        yield BoardShown()


def _end_round_buttons(game: State, viewer: Viewer) -> Iterator[Button]:
    left = len(game.unplayed(game.board))
    confirm = f"End the round with {left} {'clue' if left == 1 else 'clues'} unplayed?"
    yield Button("End the round", "Ctrl+R", group="more", tone="danger", confirm=confirm)


@command(
    "end-round",
    "Leaves the rest of the board unplayed",
    why_not=during("board", otherwise="A round can be ended only while the board is up."),
    buttons=_end_round_buttons,
)
def end_round(game: State) -> Events:
    yield BoardsCutShort(to_final=False)
    yield from after_round(game)


def why_not_skip_to_final(game: State) -> str:
    if not game.final_slot:
        return "This game has no Final. Use 'end-game'."
    return "" if on_the_boards(game) else "The Final can be brought forward only between the clues of a round."


@command(
    "to-final",
    "Between clues, skips to the Final",
    why_not=why_not_skip_to_final,
    buttons=Button(
        "Skip to the Final",
        "Ctrl+T",
        group="more",
        tone="danger",
        confirm="Leave the clues that are left, and go to the Final?",
    ),
)
def to_final(game: State) -> Events:
    yield BoardsCutShort(to_final=True)
    yield from after_boards(game)
