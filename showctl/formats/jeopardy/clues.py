"""One clue, from its pick to its response."""

from collections.abc import Iterator
from random import Random

from msgspec import structs

from showctl.formats import (
    Argument,
    Button,
    Buzzers,
    Countdown,
    Cue,
    Event,
    Events,
    Input,
    Refusal,
    Ruling,
    TieBroken,
    Viewer,
    command,
    signed,
    whole_number,
)
from showctl.formats.jeopardy.dice import DiceCalled
from showctl.formats.jeopardy.layout import cell_of, slot_of
from showctl.formats.jeopardy.state import Clue, Contest, State, during

WORDS_READ_A_SECOND = 2.5


def _retimed(game: State) -> Clue:
    return structs.replace(game.open_clue, attempt=game.open_clue.attempt + 1, time_up=False, clock_waits=False)


class CluePicked(Event[State], frozen=True, tag="clue-picked"):
    slot: str
    value: int
    daily_double: bool = False

    def apply(self, game: State) -> State:
        return game.but(
            phase="daily-double" if self.daily_double else "reading",
            clue=Clue(self.slot, self.value, self.daily_double),
            played=game.played | {self.slot},
            contest=None,
            just_voided="",
        )

    def describe(self, game: State) -> str:
        if not cell_of(self.slot):
            return "Showed a tiebreak clue"
        return f"Picked {game.question(self.slot).category} for {game.money(self.value)}"

    def cues(self, game: State) -> Iterator[Cue]:
        if self.daily_double:
            yield game.sting("daily-double", game.control)
        else:
            yield game.look("clue", value=self.value)


class DailyDoubleWagered(Event[State], frozen=True, tag="daily-double-wagered"):
    player: int
    amount: int
    clock_waits: bool = False

    def apply(self, game: State) -> State:
        clue = structs.replace(game.open_clue, value=self.amount, clock_waits=self.clock_waits)
        return game.but(phase="responding", responding=self.player, clue=clue)

    def describe(self, game: State) -> str:
        return f"{game.name(self.player)} wagered {game.money(self.amount)}"

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.look("clue", value=self.amount)


class ClockStarted(Event[State], frozen=True, tag="clock-started"):
    def apply(self, game: State) -> State:
        return game.but(clue=_retimed(game))

    def describe(self, game: State) -> str:
        return "Started the clock"


class BuzzersOpened(Event[State], frozen=True, tag="buzzers-opened"):
    def apply(self, game: State) -> State:
        return game.but(phase="armed", clue=_retimed(game))

    def describe(self, game: State) -> str:
        return "Buzzers armed"


class BuzzedIn(Event[State], frozen=True, tag="buzzed-in"):
    player: int
    drawn_from: tuple[int, ...] = ()

    def apply(self, game: State) -> State:
        return game.but(phase="responding", responding=self.player, clue=_retimed(game))

    def describe(self, game: State) -> str:
        return f"{game.name(self.player)} " + ("won the draw in a dead heat" if self.drawn_from else "buzzed in")

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.sting("buzz", self.player, game.open_clue.value)

    def settled_tie(self, game: State) -> str:
        if game.contest and game.contest.winner == self.player:
            rolls = ", ".join(f"{game.name(player)} {pips}" for player, pips in game.contest.rolls.items())
            return f"{game.name(self.player)} won on the dice ({rolls})"
        return f"{game.name(self.player)} won the draw" if self.drawn_from else ""


class Rephrased(Event[State], frozen=True, tag="rephrased"):
    def apply(self, game: State) -> State:
        return game.but(clue=_retimed(game))

    def describe(self, game: State) -> str:
        return "Asked for a question"


class TimeRanOut(Event[State], frozen=True, tag="time-ran-out"):
    def apply(self, game: State) -> State:
        return game.but(clue=game.clue and structs.replace(game.clue, time_up=True))

    def describe(self, game: State) -> str:
        return "Time up"

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.sting("time-up", game.responding)


class ResponseTimeRanOut(TimeRanOut, frozen=True, tag="response-time-ran-out"):
    """The responder's time is up. It is only a signal, so a ruling that is on its way still counts."""

    aside = True


class BuzzTimeRanOut(TimeRanOut, frozen=True, tag="buzz-time-ran-out"):
    """The buzzers close, and the response stays hidden."""

    def apply(self, game: State) -> State:
        return super().apply(game).but(phase="time-up")

    def cues(self, game: State) -> Iterator[Cue]:
        yield from super().cues(game)
        yield game.look("clue", value=game.open_clue.value)


class Ruled(Event[State], frozen=True, tag="ruled"):
    ruling: Ruling
    control: int | None

    def apply(self, game: State) -> State:
        return game.ruled(game.open_clue.slot, self.ruling).but(responding=None, control=self.control, contest=None)

    def describe(self, game: State) -> str:
        ruling = self.ruling
        return f"{game.name(ruling.player)} {'right' if ruling.right else 'wrong'}, {signed(game, ruling.paid)}"

    def cues(self, game: State) -> Iterator[Cue]:
        yield game.sting("right" if self.ruling.right else "wrong", self.ruling.player, self.ruling.stake)


class ClueClosed(Event[State], frozen=True, tag="clue-closed"):
    def apply(self, game: State) -> State:
        return game.but(phase="closed")

    def describe(self, game: State) -> str:
        return "Closed the clue"


EVENTS = (
    CluePicked,
    DailyDoubleWagered,
    ClockStarted,
    BuzzersOpened,
    BuzzedIn,
    Rephrased,
    TimeRanOut,
    ResponseTimeRanOut,
    BuzzTimeRanOut,
    Ruled,
    ClueClosed,
)


@command(
    "pick",
    "Shows the clue in a cell, such as `C4`",
    Argument("CELL"),
    why_not=during("board", otherwise="A clue can be picked only while the board is up."),
    buttons=Button("Pick a clue", "C", inputs=(Input("cell", "Cell"),), primary=True),
)
def pick(game: State, cell: str) -> Events:
    slot = slot_of(game.round, cell)
    if slot == game.covered:
        raise Refusal(f"{cell_of(slot)} is under the Final card.")
    if slot not in game.questions:
        raise Refusal(f"There is no clue at '{cell}'. Cells go from A1 to {cell_of(game.board.columns[-1][-1])}.")
    if slot in game.played:
        raise Refusal(f"{cell_of(slot)} has been played.")
    yield CluePicked(slot, game.questions[slot].value or 0, slot in game.daily_doubles)


def wager_range(game: State, player: int) -> tuple[int, int]:
    least = game.options.minimum_wager
    return least, max(least, game.wager_allowance(game.round), game.score(player))


def wager(game: State, player: int, amount: str) -> Events:
    if player != game.control:
        raise Refusal(f"This Daily Double is for {game.names([game.control] if game.control else [])} alone.")
    clock_waits = game.options.host_starts_clock and game.options.response_seconds > 0
    yield DailyDoubleWagered(player, whole_number(amount, "The wager", *wager_range(game, player)), clock_waits)


def waits_for_host(game: State) -> bool:
    """Whether the open clue needs `next`: to start its clock, or to show its response."""
    return game.phase == "time-up" or (game.phase == "responding" and game.open_clue.clock_waits)


def present(game: State) -> Events:
    yield ClueClosed() if game.phase == "time-up" else ClockStarted()


def why_not_arm(game: State) -> str:
    reason = "The buzzers are already open." if game.phase == "armed" else "No clue is waiting for the buzzers."
    return during("reading", "time-up", otherwise=reason)(game)


def _arm_buttons(game: State, viewer: Viewer) -> Iterator[Button]:
    yield Button("More time", "B") if game.phase == "time-up" else Button("Arm", "Space", primary=True)


@command("arm", "Opens the buzzers", why_not=why_not_arm, buttons=_arm_buttons)
def arm(game: State) -> Events:
    yield BuzzersOpened()


def buzzers(game: State) -> Buzzers:
    options = game.options
    closed = Buzzers("closed", (), options.tie_window_ms, options.early_lockout_ms)
    if game.phase not in ("reading", "armed", "tied", "responding"):
        return closed
    state = {"reading": "waiting", "armed": "open"}.get(game.phase, "closed")
    eligible = tuple(player for player in game.yet_to_respond if player != game.responding)
    return structs.replace(closed, state=state, eligible=eligible)


def buzzed(game: State, players: tuple[int, ...], chance: Random) -> Events:
    """Gives the response to the winner, and parts a tie by chance and never by seat."""
    if len(players) == 1:
        yield BuzzedIn(players[0])
    elif game.options.buzz_tie == "draw":
        yield BuzzedIn(chance.choice(players), drawn_from=players)
    else:
        yield DiceCalled(Contest("buzz", players))


def rule(game: State, named: int | None, right: bool) -> Events:
    """A right response takes control. A miss costs the clue's value, and the others may try."""
    player, clue = game.responding, game.open_clue
    assert player is not None
    if named not in (None, player):
        raise Refusal(f"It is {game.name(player)} who is responding.")
    paid = game.payment(game.score(player), clue.value, right)
    yield Ruled(Ruling(player, right, paid, clue.value, clue.daily_double), player if right else game.control)
    if right and game.tied:
        yield TieBroken(player)
    yield BuzzersOpened() if not right and set(game.yet_to_respond) - {player} else ClueClosed()


def why_not_rephrase(game: State) -> str:
    if reason := during("responding", otherwise="Nobody is responding.")(game):
        return reason
    return "After the first round, a response that is not a question is wrong." if game.round > 1 or game.tied else ""


@command(
    "rephrase",
    "In the first round, asks for the response as a question, and restarts its timer",
    why_not=why_not_rephrase,
    buttons=Button("Rephrase", "R"),
)
def rephrase(game: State) -> Events:
    yield Rephrased()


def why_not_pass(game: State) -> str:
    busy = {"responding": "Rule on the response first.", "tied": "A race is being settled."}
    reason = busy.get(game.phase, "No clue is open to the buzzers.")
    return during("reading", "armed", "time-up", otherwise=reason)(game)


@command("pass", "Closes a clue that nobody will answer", why_not=why_not_pass, buttons=Button("No answer", "P"))
def give_up(game: State) -> Events:
    yield ClueClosed()


def countdown(game: State) -> Countdown | None:
    clue, options = game.clue, game.options
    if clue is None or clue.time_up or clue.clock_waits:
        return None
    name = f"{clue.slot} {clue.attempt}"
    if game.phase == "armed" and options.buzz_seconds:
        return Countdown(name, game.say("Buzz in"), options.buzz_seconds)
    if game.phase == "responding" and options.response_seconds:
        # Nobody arms a Daily Double, so a clock that starts by itself runs while the host is still reading.
        words = len(game.question(clue.slot).clue.split()) if clue.daily_double and not clue.attempt else 0
        return Countdown(name, game.say("Respond"), options.response_seconds + words // WORDS_READ_A_SECOND)
    return None


def expire(game: State) -> Events:
    if game.phase != "armed":
        return [ResponseTimeRanOut()]
    return [BuzzTimeRanOut()] if game.options.host_reveals_response else [TimeRanOut(), ClueClosed()]
