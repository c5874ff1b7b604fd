"""The whole state of a show: what its records add up to."""

from collections.abc import Callable, Iterator, Mapping

from showctl.engine.evening import Evening
from showctl.engine.format import AnyFormat, Buzzers
from showctl.engine.game import Game
from showctl.engine.opening import Identity
from showctl.engine.order import Item, slide_cue
from showctl.engine.records import Pressed, Record
from showctl.engine.roster import Roster
from showctl.engine.setup import GamePlan, Player, ShowPlan
from showctl.engine.state import State
from showctl.protocol.cues import Cue
from showctl.protocol.music import Music
from showctl.protocol.panels import Timer
from showctl.protocol.views import Playback, Slide, Step


class Play(State, frozen=True):
    """The part of a show that undo takes back."""

    number: int
    rules: AnyFormat
    game: Game
    look: Cue | None = None
    finished: tuple[Game, ...] = ()
    used: frozenset[Identity] = frozenset()
    interval: bool = False
    lineup: tuple[Player, ...] | None = None
    parked: "Play | None" = None
    """The real game, during a side game."""
    last_fact: int = 0
    """The record of the latest fact that `game` has had applied."""
    roster: Roster | None = None
    """The one that its players' names were taken from."""
    place: int = 0
    """Where GO has come to in the running order."""
    reached_at: float = 0
    """The show time at which it did, so that a break goes on counting if a GO too many is undone."""
    skipped: frozenset[int] = frozenset()


class UndoEntry(State, frozen=True):
    """A step, on a stack of them."""

    record: Record
    before: Play
    timer: Timer | None
    stacked: int
    """The record that put it on this stack."""
    rest: "UndoEntry | Callable[[], UndoEntry] | None"
    """A function stands for entries that are still packed in a snapshot."""

    @property
    def below(self) -> "UndoEntry | None":
        return self.rest() if callable(self.rest) else self.rest

    def stack(self) -> Iterator["UndoEntry"]:
        step: UndoEntry | None = self
        while step:
            yield step
            step = step.below


class Race(State, frozen=True):
    seq: int = 0
    waiting: float | None = None
    """When the clue showed, if this is its first race."""
    opened: float | None = None
    first: float | None = None
    """The winning stamp."""
    presses: Mapping[int, Pressed] = {}
    """The press of each player that tells the most."""
    people: Mapping[int, int] = {}
    """Who had each of those players' seats when they pressed."""


class Show(State, frozen=True, kw_only=True):
    id: str
    evening: Evening
    play: Play
    seq: int = 0
    epoch: int = 1
    time: float = 0
    steps: UndoEntry | None = None
    undone: UndoEntry | None = None
    moment: int = 0
    """The last record that changed what the game's actions mean."""
    history: int = 0
    """The last record that changed what undo and redo mean."""
    depth: int = 0
    """How many steps stand."""
    held: bool = False
    stopped: bool = False
    """After undo, redo or a restart, until the crew go on."""
    timer: Timer | None = None
    buzzers: Buzzers | None = None
    armed: bool = False
    race: Race = Race()
    last_race: Race = Race()
    """The latest race that anybody pressed in."""
    lockouts: Mapping[int, float] = {}
    slide: Slide | None = None
    """One that was called up. It covers the running order too."""
    playback: Playback | None = None
    music: Music | None = None
    """None if the show has none."""
    music_stops: Mapping[str, tuple[float, float]] = {}
    """When each playlist last stopped, and for how long it had played by then."""
    message: str = ""
    locked: bool = False
    changes: tuple[Step, ...] = ()
    """The latest changes of players and questions, newest first, for the crew's history."""
    marks: Mapping[tuple[int, str], float] = {}
    """When each game `start`ed and came to an `end`, and when its present `round` and each `part N` began.

    Game 0 stands for the running order.
    """

    @property
    def plan(self) -> ShowPlan:
        return self.evening.plan

    @property
    def real_play(self) -> Play:
        """The game of the running order, even during a side game."""
        return self.play.parked or self.play

    @property
    def game(self) -> Game:
        return self.play.game

    @property
    def rules(self) -> AnyFormat:
        return self.play.rules

    @property
    def game_plan(self) -> GamePlan:
        return self.plan.games[self.play.number - 1]

    @property
    def next_plan(self) -> GamePlan | None:
        return self.plan.games[self.play.number] if self.play.number < len(self.plan.games) else None

    @property
    def started(self) -> float | None:
        """The show time of the first GO."""
        return min((self.marks[mark] for mark in ((0, "start"), (1, "start")) if mark in self.marks), default=None)

    @property
    def ended(self) -> bool:
        """Whether the last game is decided."""
        return self.game.over and self.next_plan is None and self.play.parked is None

    @property
    def all_shown(self) -> bool:
        """Whether it has ended, and no slide is left to show."""
        return self.ended and all(self.evening.order[place].kind != "slide" for place in self.places_to_come)

    @property
    def item(self) -> Item:
        return self.evening.order[self.play.place]

    @property
    def places_to_come(self) -> Iterator[int]:
        return (each for each in range(self.play.place + 1, len(self.evening.order)) if each not in self.play.skipped)

    @property
    def next_place(self) -> int | None:
        """Where GO leads in the running order. None at its end, and while a game has GO."""
        if self.play.parked or (self.item.kind == "game" and not self.game.over):
            return None
        return next(self.places_to_come, None)

    @property
    def covering(self) -> Slide | None:
        """The slide that is on air, without its content."""
        return self.slide or (
            None if self.play.parked else self.evening.slide_at(self.play.place, self.play.reached_at)
        )

    @property
    def is_interrupted(self) -> bool:
        """Whether a slide was called up, from which GO leads back. In a show from before slides, GO plays on."""
        return self.slide is not None and (self.slide.kind == "own" or self.plan.cues_running_order)

    @property
    def game_waits(self) -> bool:
        """Whether a slide keeps the buzzers closed, the clock stopped and the game's buttons off the consoles."""
        return self.is_interrupted or (self.item.kind in ("slide", "break") and not self.play.parked)

    @property
    def slide_look(self) -> Cue | None:
        """The look of a slide that was called up."""
        if self.slide is None or self.slide.kind == "clear" or not self.is_interrupted:
            return None
        return Cue("break") if self.slide.kind == "break" else slide_cue(self.slide.name or self.slide.kind)

    @property
    def needs_arming(self) -> bool:
        return self.stopped and self.buzzers is not None and self.buzzers.state == "open"

    @property
    def look(self) -> Cue | None:
        """What a desk should be showing now."""
        if self.held:
            return Cue("hold")
        return Cue("armed") if self.armed else self.slide_look or self.play.look
