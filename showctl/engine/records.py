"""A line of the log, and the events that belong to the show instead of a game."""

from typing import Any, Literal, Self

from msgspec import Struct, structs

from showctl.engine.game import Game
from showctl.engine.setup import Player, Question, ShowPlan, SlidePlan
from showctl.protocol.buzzers import Device
from showctl.protocol.cues import Cue
from showctl.protocol.views import Outcome, Playback, Slide


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    seq: int
    game: int
    epoch: int
    time: float
    """Seconds of show time, which runs on across restarts."""
    wall: float
    """The time of day in Unix seconds: only ever a label."""
    sender: str
    command: str = ""
    ids: tuple[str, ...] = ()
    """The commands that this record answers."""
    step: str = ""
    """The step's name. A record without one is not a step."""
    events: tuple[Any, ...] = ()
    cues: tuple[Cue, ...] = ()
    look: Cue | None = None
    """The look that this step leaves standing."""


class ShowEvent(Struct, frozen=True, tag_field="type"):
    def describe(self, game: Game) -> str:
        """For the history, if it is listed there. `game` has the event applied."""
        return ""


class ShowOpened(ShowEvent, frozen=True, tag="show.opened"):
    id: str
    plan: ShowPlan
    sheets: tuple[tuple[Question, ...], ...]
    sheet_of_game: tuple[int, ...]
    """The plan is kept without its questions, so that a sheet which several games share is logged once."""

    @classmethod
    def of(cls, show_id: str, plan: ShowPlan) -> Self:
        sheets = list(dict.fromkeys(game.questions for game in plan.games))
        bare = structs.replace(plan, games=tuple(structs.replace(game, questions=()) for game in plan.games))
        return cls(show_id, bare, tuple(sheets), tuple(sheets.index(game.questions) for game in plan.games))

    def whole_plan(self) -> ShowPlan:
        games = zip(self.plan.games, self.sheet_of_game, strict=True)
        filled = tuple(structs.replace(game, questions=self.sheets[sheet]) for game, sheet in games)
        return structs.replace(self.plan, games=filled)


class GameOpened(ShowEvent, frozen=True, tag="show.game-opened"):
    number: int
    players: tuple[Player, ...]
    questions: dict[str, Question]
    scores: dict[int, int]

    def describe(self, game: Game) -> str:
        return f"Opened game {self.number}: {game.title}"


class Replanned(ShowEvent, frozen=True, tag="show.replanned"):
    """A game's sheet was read again. It counts from the next time that the game is opened."""

    number: int
    questions: tuple[Question, ...]


class IntervalBegan(ShowEvent, frozen=True, tag="show.interval-began"):
    def describe(self, game: Game) -> str:
        return "Standings shown"


class Reached(ShowEvent, frozen=True, tag="show.reached"):
    """GO came to this place in the running order."""

    place: int
    label: str
    time: float

    def describe(self, game: Game) -> str:
        return f"Showed {self.label}"


class Skipped(ShowEvent, frozen=True, tag="show.skipped"):
    """GO will pass over this place in the running order."""

    place: int
    label: str

    def describe(self, game: Game) -> str:
        return f"Skipped {self.label}"


class SlidesReloaded(ShowEvent, frozen=True, tag="show.slides-reloaded"):
    """These slides are new or have changed. The running order stays as it was."""

    slides: dict[str, SlidePlan]


class LineupConfirmed(ShowEvent, frozen=True, tag="show.lineup-confirmed"):
    players: tuple[Player, ...]

    def describe(self, game: Game) -> str:
        return f"{', '.join(player.name for player in self.players)} through"


class SideGameOpened(ShowEvent, frozen=True, tag="show.side-game-opened"):
    """A practice clue or a producer's tiebreak, for which the real game waits."""

    purpose: str
    players: tuple[int, ...]
    questions: dict[str, Question]

    def describe(self, game: Game) -> str:
        return "Practice clue" if self.purpose == "Practice" else "Tiebreak ordered"


class SideGameClosed(ShowEvent, frozen=True, tag="show.side-game-closed"):
    def describe(self, game: Game) -> str:
        return "Tiebreak won" if game.over else "Practice ended"


class PersonRenamed(ShowEvent, frozen=True, tag="show.person-renamed"):
    person: int
    name: str
    was: str

    def describe(self, game: Game) -> str:
        return f"{self.was} is now {self.name}"


class Undone(ShowEvent, frozen=True, tag="show.undone"):
    seq: int


class Redone(ShowEvent, frozen=True, tag="show.redone"):
    seq: int


class Held(ShowEvent, frozen=True, tag="show.held"):
    pass


class Resumed(ShowEvent, frozen=True, tag="show.resumed"):
    stopped: bool = False
    """The buzzers still wait for `arm`."""


class Rearmed(ShowEvent, frozen=True, tag="show.rearmed"):
    def describe(self, game: Game) -> str:
        return "Buzzers armed again"


class Stopped(ShowEvent, frozen=True, tag="show.stopped"):
    reason: str
    since: float | None = None
    """When the timer is taken to have stopped, if that was before this record."""


class Pressed(ShowEvent, frozen=True, tag="show.pressed"):
    player: int
    stamp: float
    source: str
    uncertainty_ms: float
    outcome: Outcome
    race: int = 0
    """The record that began its race."""
    margin_ms: float | None = None
    """Behind the first press."""
    reaction_ms: float | None = None
    """After the buzzers opened."""
    locked_until: float | None = None
    late_ms: float = 0
    """How much later than it was made it had to be counted, having been held up on its way."""


class SlideShown(ShowEvent, frozen=True, tag="show.slide-shown"):
    slide: Slide | None


class MediaCued(ShowEvent, frozen=True, tag="show.media-cued"):
    playback: Playback


class MusicFaded(ShowEvent, frozen=True, tag="show.music-faded"):
    out: bool
    seconds: float


class LevelSet(ShowEvent, frozen=True, tag="show.level-set"):
    sound: Literal["music", "stings", "clips"]
    level: int


class HostMessaged(ShowEvent, frozen=True, tag="show.host-messaged"):
    text: str


class Locked(ShowEvent, frozen=True, tag="show.locked"):
    locked: bool


class DeskMuted(ShowEvent, frozen=True, tag="show.desk-muted"):
    name: str
    """Empty for every desk."""
    muted: bool


class TriggersSwitched(ShowEvent, frozen=True, tag="show.triggers-switched"):
    on: bool


class BuzzersSeated(ShowEvent, frozen=True, tag="show.buzzers-seated"):
    """Which button belongs to which seat."""

    devices: tuple[Device, ...]
    text: str


class Noted(ShowEvent, frozen=True, tag="show.noted"):
    """Kept for the record. It changes nothing."""

    topic: str
    text: str
    detail: dict[str, Any] = {}


SHOW_EVENTS = tuple(ShowEvent.__subclasses__())
