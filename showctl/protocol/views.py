"""The whole of what one role is sent on every change."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct, structs

from showctl.protocol.actions import Action
from showctl.protocol.crowd import CrowdCounts, CrowdPanel
from showctl.protocol.media import ShowFile
from showctl.protocol.music import Music
from showctl.protocol.panels import Media, Stage, Timer
from showctl.protocol.roles import Role
from showctl.protocol.slides import Slide as Slide

Outcome = Literal["won", "tied", "beaten", "late", "early", "locked-out", "barred", "closed"]


class Playback(Struct, frozen=True):
    """The clip of the open card or the slide is at `position + (t - since)` seconds. Paused, it has no `since`."""

    card: str
    position: float
    since: float | None
    answer: bool = False
    """It is the answer's clip, and not the question's."""
    finished: bool = False
    """It has played to its end, and rests there."""

    def at(self, now: float) -> float:
        return self.position + (0 if self.since is None else now - self.since)


class Lamp(Struct, frozen=True):
    """One player's buzzer, as their lamp or phone shows it."""

    player: int
    seat: int
    state: Literal["closed", "armed", "won", "tied", "beaten", "barred"]
    margin_ms: float | None = None
    locked_until: float | None = None
    """The show time until which an early press locks them out, whatever the state."""
    note: str = ""
    """Why a press did not win, for the screen: `+12 ms`, `Tie` or `Arrived late`."""
    late: bool = False
    """The press was held up on its way and counted from later than it was made, so it has no margin."""


class Finish(Struct, frozen=True):
    name: str
    outcome: Outcome
    text: str
    """Such as `Ana +12 ms`."""
    source: str
    uncertainty_ms: float


class Step(Struct, frozen=True):
    seq: int
    label: str
    sender: str


class Segment(Struct, frozen=True):
    """A line of the rundown, in show time."""

    title: str
    state: Literal["done", "now", "later", "skipped"]
    minutes: float | None = None
    started: float | None = None
    ended: float | None = None
    part: bool = False
    """A round of the game above it."""
    slide: bool = False


class Crew(Struct, frozen=True):
    history: tuple[Step, ...]
    """The latest standing steps, newest first."""
    race: tuple[Finish, ...]
    rundown: tuple[Segment, ...]
    started: float | None
    minutes: float | None
    heading_since: float
    """When the present round began."""
    message: str
    """From the producer to the host."""
    locked: bool
    corrections: str = ""
    """How a ruling can be changed now, in a sentence."""
    changes: tuple[Step, ...] = ()
    """The latest changes of players and questions, newest first. Undo leaves them."""
    empty_seats: tuple[int, ...] = ()
    """Seats that a player has left, below the last one that is taken."""
    on_air: str = ""
    """What the room sees, as the running order names it."""
    up_next: str = ""
    """What follows it in the running order. Empty at the end."""
    goes_back: bool = False
    """GO only takes off a slide that was called up."""


class View(Struct, frozen=True, kw_only=True):
    show: str
    epoch: int
    seq: int
    time: float
    """The show time of the latest record."""
    game: int
    role: Role
    player: int | None
    name: str = ""
    """The viewing player's own."""
    title: str
    style: str
    """The format's look: `studio` or `classroom`."""
    currency: str
    """See `money`."""
    phase: str
    held: bool
    over: bool
    rehearsal: bool
    stage: Stage
    timer: Timer | None
    armed: bool
    lamps: tuple[Lamp, ...]
    """Empty in a game without buzzers."""
    slide: Slide | None
    crowd: CrowdPanel | None = None
    next_slide: Slide | None = None
    """For displays to prepare: the slide or break that follows in the running order. Its times mean nothing yet."""
    playback: Playback | None
    actions: tuple[Action, ...]
    crew: Crew | None
    music: Music | None = None
    """None for a player, and if the show has none."""
    appearances: dict[int, int] = {}
    """For each player who has a colour or a picture, its index in the theme's `people`."""

    def stopped(self, time: float) -> "View":
        """The view with its buzzers closed, and its timer stopped at this show time."""
        timer = self.timer and structs.replace(self.timer, left=self.timer.remaining(time), since=None)
        lamps = tuple(structs.replace(lamp, state="closed") if lamp.state == "armed" else lamp for lamp in self.lamps)
        # The prompt for open buzzers says that they are open.
        stage = structs.replace(self.stage, prompt="") if self.armed else self.stage
        return structs.replace(self, stage=stage, timer=timer, armed=False, lamps=lamps)

    @property
    def slide_in_front(self) -> Slide | None:
        """What consoles show in place of the game. Under any other slide, the crew may be putting the game right."""
        slide = self.slide
        return slide if slide and (slide.kind == "own" or (slide.kind == "break" and self.over)) else None

    @property
    def clip(self) -> Media | None:
        """The audio or video that `playback` moves. A question's stops under a slide."""
        if self.slide:
            return self.slide.video
        return self.stage.card.media if self.stage.card and self.playback else None

    def used_files(self) -> list[ShowFile]:
        card = self.stage.card
        slides = [file for slide in (self.slide, self.next_slide) if slide for file in slide.used_files()]
        return [card.media.file, *slides] if card and card.media else slides

    def with_files(self, replace: Callable[[ShowFile], ShowFile]) -> "View":
        """The view with each of its files replaced."""
        slide, next_slide = (each and each.with_files(replace) for each in (self.slide, self.next_slide))
        view = structs.replace(self, slide=slide, next_slide=next_slide) if slide or next_slide else self
        card = self.stage.card
        if not (card and card.media):
            return view
        card = structs.replace(card, media=card.media.at(replace(card.media.file)))
        return structs.replace(view, stage=structs.replace(self.stage, card=card))


class Summary(Struct, frozen=True):
    """The state in a few words, for scripts and `--json`."""

    seq: int
    format: str
    over: bool
    scores: dict[str, int]
    control: str | None
    responding: str | None
    winners: tuple[str, ...]
    offered: tuple[str, ...]
    game: int
    phase: str
    held: bool
    seats: tuple[str, ...] = ()
    """Everyone's name in seat order, helpers too. A seat that somebody has left is empty text."""
    crowd: CrowdCounts | None = None


def money(currency: str, amount: int) -> str:
    """`currency` is a pattern such as `${amount}` or `{amount} pts`."""
    return ("−" if amount < 0 else "") + currency.replace("{amount}", f"{abs(amount):,}")
