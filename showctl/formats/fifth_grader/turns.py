"""From the titles to the winner: turns, and what is shown between their questions."""

from collections.abc import Iterator

from showctl.formats import Button, Cue, Event, Events, GameEnded, Person, Refusal, Viewer, command, possessive
from showctl.formats.fifth_grader.decks import deal
from showctl.formats.fifth_grader.state import PICKING, QUESTIONS_AT_THE_PODIUM, Space, State, Turn, during


class TurnBegan(Event[State], frozen=True, tag="turn-began"):
    player: int
    spaces: tuple[Space, ...]

    def apply(self, game: State) -> State:
        turns = (*game.turns, Turn(self.player, self.spaces))
        game = game.but(turns=turns, left_during=None, correction=None)
        return game.but(phase="turn", control=self.player, responding=None)

    def describe(self, game: State) -> str:
        return f"Began {possessive(game.player_name)} turn"

    def cues(self, game: State) -> Iterator[Cue]:
        if len(game.turns) == 1:
            yield game.sting("start")
        yield game.look("turn", self.player)


class BoardShown(Event[State], frozen=True, tag="board-shown"):
    million: bool = False

    def apply(self, game: State) -> State:
        return game.but(phase="million" if self.million else "board")

    def describe(self, game: State) -> str:
        return "Showed the last subject" if self.million else "Showed the board"

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.look("board", game.control)


class ClassmateCalled(Event[State], frozen=True, tag="classmate-called"):
    classmate: int
    until: int

    def apply(self, game: State) -> State:
        return game.with_turn(served=(*game.turn.served, self.classmate), podium_until=self.until)

    def describe(self, game: State) -> str:
        return f"{game.name(self.classmate)} to the podium"


class SafeStepShown(Event[State], frozen=True, tag="safe-step-shown"):
    def apply(self, game: State) -> State:
        return game.but(phase="safe")

    def describe(self, game: State) -> str:
        return "Showed the safe step"

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.sting("safe", game.control, game.options.safe_amount(game.turn.step))


class TurnStopped(Event[State], frozen=True, tag="turn-stopped"):
    payout: int

    def apply(self, game: State) -> State:
        return game.with_turn(ending="stopped", payout=self.payout, left="stopped", left_after=len(game.turn.asked))

    def describe(self, game: State) -> str:
        return f"Ended {possessive(game.player_name)} turn on {game.money(self.payout)}"


class PlayedOn(Event[State], frozen=True, tag="played-on"):
    def apply(self, game: State) -> State:
        return game.with_turn(fun="playing")

    def describe(self, game: State) -> str:
        return f"{game.player_name} played on for fun"

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.sting("play-on", game.control)


class FunStopped(Event[State], frozen=True, tag="fun-stopped"):
    def apply(self, game: State) -> State:
        return game.with_turn(fun="done")

    def describe(self, game: State) -> str:
        return f"Ended {possessive(game.player_name)} turn"


class PayoutShown(Event[State], frozen=True, tag="payout-shown"):
    def apply(self, game: State) -> State:
        return game.but(phase="payout")

    def describe(self, game: State) -> str:
        return f"Showed {possessive(game.player_name)} winnings"


class StandingsShown(Event[State], frozen=True, tag="standings-shown"):
    def apply(self, game: State) -> State:
        return game.but(phase="standings")

    def describe(self, game: State) -> str:
        return "Showed the standings"

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.look("board")


EVENTS = (
    TurnBegan,
    BoardShown,
    ClassmateCalled,
    SafeStepShown,
    TurnStopped,
    PlayedOn,
    FunStopped,
    PayoutShown,
    StandingsShown,
)


def board_shown(turn: Turn) -> BoardShown:
    return BoardShown(million=len(turn.free) == 1)


def upcoming(game: State) -> Event[State] | None:
    """What `next` shows within a turn. None when the turn is done with."""
    if game.phase in ("titles", "standings"):
        return None
    if game.phase == "payout" and game.may_play_on:
        return PlayedOn()
    if game.phase == "payout":
        return StandingsShown() if game.next_player else None
    if not game.turn.goes_on:
        return PayoutShown()
    if game.phase == "revealed" and game.has_just_become_safe:
        return SafeStepShown()
    return board_shown(game.turn)


def move_on(game: State) -> Events:
    if player := game.next_player:
        yield TurnBegan(player, tuple(deal(game)))
    else:
        yield GameEnded(game.best_players)


def after_leaving(game: State) -> State:
    """The standings are shown in place of the turn of somebody who has left. It goes on if they come back in time."""
    if game.over or not game.turns:
        return game
    if game.turn.player in game.departed and game.phase != "standings":
        return game.but(phase="standings", left_during=game.phase)
    if game.turn.player in game.scores and game.phase == "standings" and game.left_during:
        return game.but(phase=game.left_during, left_during=None)
    return game


def why_not_end_turn(game: State) -> str:
    if game.between_questions_of_a_turn or (game.phase == "payout" and game.may_play_on):
        return ""
    return "The game is over." if game.over else "A turn can be ended only between its questions."


def _end_turn_buttons(game: State, viewer: Viewer) -> Iterator[Button]:
    confirm = f"End {possessive(game.player_name)} turn and pay {game.money(game.pawn_amount)}?"
    if game.turn.ending:
        confirm = f"End {possessive(game.player_name)} turn without playing the rest for fun?"
    yield Button("End the turn", "Ctrl+R", group="more", tone="danger", confirm=confirm)


@command(
    "end-turn",
    "Between questions, ends the turn and pays the step that was reached",
    why_not=why_not_end_turn,
    buttons=_end_turn_buttons,
)
def end_turn(game: State) -> Events:
    yield FunStopped() if game.turn.ending else TurnStopped(game.pawn_amount)
    yield from move_on(game)


def why_not_call_classmate(game: State) -> str:
    if not game.classmates:
        return "This game has no classmates: the other players help."
    if reason := during(*PICKING, otherwise="A classmate is called while the board is up.")(game):
        return reason
    if game.podium is not None:
        return f"{game.name(game.podium)} stays at the podium for the next question."
    if not game.bench:
        return "Every classmate has already served in this turn."
    return "" if game.cheats_left else "No cheat is left, so the podium stays empty."


def needs_classmate(game: State) -> bool:
    """Whether one must be called before the pick. For the million, one may be but need not be."""
    return game.phase == "board" and not why_not_call_classmate(game)


@command(
    "classmate",
    "Calls a classmate to the podium for two questions",
    Person("CLASSMATE", rest=True, among=lambda game: game.bench),
    why_not=why_not_call_classmate,
    buttons=lambda game, viewer: [Button("Call a classmate", "B", primary=needs_classmate(game))],
    players=lambda game: game.contestants,
)
def call_classmate(game: State, classmate: int) -> Events:
    if classmate not in game.classmates:
        raise Refusal(f"{game.name(classmate)} is not a classmate. They are {game.names(game.classmates)}.")
    if classmate not in game.bench:
        raise Refusal(f"{game.name(classmate)} has already served in this turn.")
    yield ClassmateCalled(classmate, len(game.turn.asked) + QUESTIONS_AT_THE_PODIUM)
