"""The typed panels that a format fills and that every console and output draws."""

from typing import Literal

from msgspec import Struct, structs

from showctl.protocol.media import ShowFile

Verdict = Literal["", "right", "wrong"]


class Panel(Struct, frozen=True):
    """Text in a panel is plain text, never markup."""


class Banner(Panel, frozen=True):
    """Words that fill the screen."""

    kind: Literal["titles", "round", "category", "special", "result", "winner", "standings"]
    title: str
    subtitle: str = ""


class Cell(Panel, frozen=True):
    name: str
    """What `pick` takes for this cell, such as `C4`. It may be several words."""
    label: str
    state: Literal["open", "played", "won", "lost", "covered", "empty"] = "open"
    """Only an open cell can be picked. An empty one is a hole in the board."""
    marks: tuple[str, ...] = ()
    """For the crew alone, such as `Daily Double` or `Audio`."""


class Group(Panel, frozen=True):
    title: str
    """Empty until it is revealed."""
    cells: tuple[Cell, ...]


class Board(Panel, frozen=True):
    groups: tuple[Group, ...]
    across: bool = False
    """Groups are rows, top first, instead of columns."""


class Media(Panel, frozen=True):
    """A question's picture or clip. `ShowFile` describes the fields that name it."""

    path: str
    kind: Literal["picture", "audio", "video"]
    sha256: str = ""
    hint: str = ""
    start: float = 0
    end: float | None = None
    """A clip plays from `start` to `end`, in seconds of its file."""
    full_screen: bool | None = None
    """Whether it fills the display. Otherwise it stands beside the text."""

    @property
    def file(self) -> ShowFile:
        return ShowFile(self.path, self.sha256, self.hint)

    def time_in_file(self, played: float) -> float:
        """Where a clip stands after playing for so many seconds."""
        return self.start + played if self.end is None else min(self.start + played, self.end)

    def at(self, file: ShowFile) -> "Media":
        return structs.replace(self, path=file.path, sha256=file.sha256, hint=file.hint)


class Card(Panel, frozen=True):
    """The open question. It stands in front of the board, if there is one."""

    id: str
    heading: str
    text: str
    stake: str = ""
    choices: tuple[str, ...] = ()
    media: Media | None = None
    cell: str = ""
    """The cell that it grows out of."""
    response: str = ""
    revealed: bool = False
    """Whether the audience has the response too."""
    verdict: Verdict = ""
    notes: str = ""


class Score(Panel, frozen=True):
    player: int
    seat: int
    name: str
    score: int | None
    """None while it is hidden from this viewer."""
    control: bool = False
    responding: bool = False
    winner: bool = False
    out: bool = False
    """Takes no part in this question."""
    verdict: Verdict = ""
    tokens: int = 0
    pawn: str = ""
    """`apple`, `pencil`, `globe` or `books`; anything else is drawn as initials."""
    place: int | None = None
    """From 1. Equal scores share one unless a tiebreak has parted them. None while any score is hidden."""


class Timer(Panel, frozen=True):
    """At show time `t`, `left - (t - since)` seconds remain. A stopped timer has no `since`."""

    id: str
    label: str
    seconds: float
    left: float
    since: float | None

    def remaining(self, now: float) -> float:
        return self.left if self.since is None else max(0.0, self.left - (now - self.since))


class Answer(Panel, frozen=True):
    player: int
    name: str
    state: Literal["waiting", "in", "shown"]
    """`shown` once the audience has it. Shown with no text or ink, the player holds up their paper."""
    text: str = ""
    ink: str = ""
    """Finger writing: an SVG path of `M` and `L` in a box 1000 wide and 400 high."""
    withheld: bool = False
    tag: str = ""
    """Why this answer matters, such as the cheat that was placed on it."""
    wager: int | None = None
    verdict: Verdict = ""
    looks_right: bool = False
    focus: bool = False
    """It is being talked about. All that are, are shown together."""


class Token(Panel, frozen=True):
    """Something that can be used once."""

    label: str
    state: Literal["ready", "active", "spent"]
    holder: str = ""


class Helper(Panel, frozen=True):
    """Somebody who helps a player and has no score, such as a classmate."""

    player: int
    seat: int
    name: str
    state: Literal["ready", "active", "spent"]
    label: str = ""
    """The state in words, such as `At the podium`."""


class Rung(Panel, frozen=True):
    amount: int
    safe: bool = False
    pawns: tuple[int, ...] = ()
    """The players who stand here."""
    current: bool = False
    target: bool = False
    """What is being played for."""


class Roll(Panel, frozen=True):
    player: int
    name: str
    pips: int | None
    """None until the die is rolled."""
    won: bool = False


class Dice(Panel, frozen=True):
    label: str
    rolls: tuple[Roll, ...]
    attempt: int = 1


class Fact(Panel, frozen=True):
    label: str
    text: str


class Part(Panel, frozen=True):
    """How one person was ruled on a question."""

    player: int
    name: str
    verdict: Verdict
    paid: int = 0
    note: str = ""
    """Such as `Copied Kit`, or the cheat that a helper was asked for."""


class Result(Panel, frozen=True):
    """What came of a question. Its verdict is on the players, and never on the correct response."""

    text: str
    """Such as `Right: Ana` or `Saved by Kit!`. It is empty where each answer is shown with its own verdict."""
    verdict: Verdict = ""
    parts: tuple[Part, ...] = ()
    choice: int | None = None
    """Which of the card's choices is the correct response, from 0."""


class Stage(Panel, frozen=True, kw_only=True):
    """What a format shows one viewer. A banner stands in front of a card, and a card in front of a board."""

    heading: str = ""
    prompt: str = ""
    """What the crew, or this player, should say or do next."""
    banner: Banner | None = None
    board: Board | None = None
    card: Card | None = None
    scores: tuple[Score, ...] = ()
    answers: tuple[Answer, ...] = ()
    ladder: tuple[Rung, ...] = ()
    """Lowest first."""
    tokens: tuple[Token, ...] = ()
    stakes: tuple[Fact, ...] = ()
    helpers: tuple[Helper, ...] = ()
    dice: Dice | None = None
    result: Result | None = None
    """The engine adds it once the card's response is revealed."""
