"""What passes between the controller and the workers that serve the crowd's phones.

Any of these messages may be lost or repeated. None holds a response before its reveal, or a guest's token.
"""

import hashlib
from typing import Annotated, Literal

from msgspec import Meta, Struct

from showctl.protocol.base import Message
from showctl.protocol.messages import Label, Seconds
from showctl.protocol.panels import Timer

CROWD_PORT_OFFSET = 3
LOCAL_LINK = "crowd-local"
"""Among a show's links: the crowd's on this machine, while `crowd` is a relay's."""
MAX_BATCH_ENTRIES = 250
MAX_TYPED_CHARACTERS = 200
"""Of anything that a phone sends. The rules have tighter limits for names and answers."""
NO_ANSWER, WRONG, RIGHT = 0, 1, 2
Key = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]
Count = Annotated[int, Meta(ge=0, le=2**53)]


def key_of(token: str) -> str:
    """What the log and the controller know a guest by. Their token cannot be found from it."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]


class CrowdRig(Struct, frozen=True, forbid_unknown_fields=True):
    """The rig's `[crowd]` table."""

    port: Annotated[int, Meta(ge=1, le=65530)] | None = None
    adapter: str = ""
    """The network adapter whose address the crowd's link carries."""
    hostname: str = ""
    """Stands in the link instead of an address."""
    code: Annotated[str, Meta(pattern=r"^[A-Za-z0-9]{0,16}\Z")] = ""
    """The end of the link."""
    printed: str = ""
    """The link on the table cards that were last written."""
    relay: Annotated[str, Meta(pattern=r"^(https?://[^/\s]+/[0-9A-Z]+)?\Z")] = ""
    """The crowd's link on a relay, without the key that opens it."""


class TeamChoice(Struct, frozen=True):
    name: str
    needs_code: bool


class Branding(Struct, frozen=True):
    """What a page draws itself with. A file is named by its address on the worker."""

    title: str
    style: str
    currency: str
    colours: dict[str, str]
    fonts: dict[str, str]
    """`title` and `text`: a family, or a file."""
    logo: str
    wording: dict[str, str]
    teams: tuple[TeamChoice, ...]
    shared_answers: bool
    max_name_characters: int
    max_answer_characters: int
    origins: tuple[str, ...]
    """Where this crowd is served: by this controller's worker, and by that of the other controller of a pair."""


class Setup(Struct, frozen=True):
    code: str
    branding: Branding
    files: tuple[str, ...]
    max_guests: int


class Door(Struct, frozen=True):
    state: Literal["open", "closed", "full"]
    generated_names: bool
    full_teams: tuple[str, ...]


class Question(Struct, frozen=True):
    """What the phones have in front of them: a question, or the wager that comes before one."""

    id: str
    kind: Literal["answer", "wager"]
    state: Literal["open", "closed", "revealed"]
    heading: str = ""
    value: int | None = None
    """What a right answer earns or, for wagers, what any guest may stake. None for the question that they are on."""
    text: str = ""
    choices: tuple[str, ...] = ()
    picture: str = ""
    clock: Timer | None = None


class Placing(Struct, frozen=True):
    name: str
    score: int
    rank: int


class Scene(Struct, frozen=True):
    """What is on."""

    kind: str = "game"
    """Or the kind of the slide or the banner that fills the display."""
    title: str = ""
    text: str = ""
    held: bool = False
    over: bool = False
    question: Question | None = None
    top_guests: tuple[Placing, ...] = ()
    top_teams: tuple[Placing, ...] = ()
    """Both are empty until the show is over."""
    ended: bool = False
    """The last game is decided, though slides may follow."""
    stage_only: bool = False
    """The question on air is not the crowd's."""
    new_game: bool = False
    """The crowd's latest question was in another game."""
    void: bool = False
    """`question` does not count."""
    secret_ranks: bool = False
    """The crowd's own game is at its last question, so a rank would give away its winner."""
    podium_seconds: float = 0
    """With the podium on air, how long the display takes to name the winner."""


class Result(Struct, frozen=True):
    """A revealed question. The lists go by guest number, and end early for those who joined later."""

    id: str
    response: str
    verdicts: bytes
    """`NO_ANSWER`, `WRONG` or `RIGHT`."""
    points: list[int]


class TeamStanding(Struct, frozen=True, array_like=True):
    score: int
    rank: int


class Standings(Struct, frozen=True):
    """The lists go by guest number."""

    scores: list[int]
    ranks: list[int]
    guests: int
    teams: dict[str, TeamStanding]
    result: Result | None
    """The last to be revealed."""


class Correction(Struct, frozen=True):
    """A change to an earlier question than the last. One that no longer counts has an empty result."""

    result: Result
    guests: list[int] | None
    """Those whom it concerns. None for all."""


class Response(Struct, frozen=True):
    """An answer or a wager that is in the log."""

    id: str
    text: str = ""
    amount: int | None = None
    by: str = ""
    """Who gave it, if a team shares one."""


class Seat(Struct, frozen=True):
    """A place in a game, which a guest or their table has won."""

    link: str = ""
    """The player's link, only for the guest who holds the buzzer."""
    name: str = ""
    """The player's."""
    holder: str = ""
    """The name of that guest."""


class Guest(Struct, frozen=True):
    key: str
    number: int
    name: str
    team: str
    score: int
    rank: int
    removed: bool = False
    seat: Seat | None = None
    answer: Response | None = None
    wager: Response | None = None
    """Both are for the present question."""


class CrowdState(Message, frozen=True, tag="crowd-state"):
    """One change, the same for every worker. A part that is None has not changed."""

    run: str
    """New when a controller starts or takes over."""
    number: int
    whole: bool = False
    """It is the state as of this number, for a worker that has missed some."""
    on_air: bool = True
    setup: Setup | None = None
    door: Door | None = None
    scene: Scene | None = None
    standings: Standings | None = None
    corrections: tuple[Correction, ...] = ()
    guests: tuple[Guest, ...] = ()
    """Those who have been renamed, moved, removed or seated."""
    shared: tuple[tuple[str, Response], ...] = ()
    """Teams, each with the new answer or wager that its members share."""


class Join(Struct, frozen=True, array_like=True, tag="j"):
    """A key that the log has is let back in, and its other fields are not read."""

    key: Key
    name: Label | None = None
    """None from a phone that only comes back."""
    team: Label = ""
    code: Label = ""


class Answer(Struct, frozen=True, array_like=True, tag="a"):
    key: Key
    id: Label
    text: Label
    stamp: Seconds
    """When it reached the worker, in show time."""


class Wager(Struct, frozen=True, array_like=True, tag="w"):
    key: Key
    id: Label
    amount: Count
    stamp: Seconds


Entry = Join | Answer | Wager


class Batch(Message, frozen=True, tag="crowd-batch"):
    """Sent again until it is saved. The controller takes each worker's batches in order, and each only once."""

    worker: Label
    number: Count
    oldest: Count
    """The worker needs no receipt for a batch before this one."""
    entries: Annotated[tuple[Entry, ...], Meta(max_length=MAX_BATCH_ENTRIES)]


class Refused(Struct, frozen=True, array_like=True):
    reason: str
    cause: str = ""
    """A word that a page can act on."""


class Receipt(Message, frozen=True, tag="crowd-receipt"):
    run: str
    worker: str
    number: int
    saved_through: int
    """The last batch that is on the disk. It is behind `number` only while the disk fails."""
    refusals: dict[int, Refused]
    guests: dict[int, Guest]
    """Both go by an entry's place in the batch. Each join is in one of them."""


class WorkerReport(Message, frozen=True, tag="crowd-report"):
    """Sent every second."""

    worker: Label
    phones: Count
    """Those that are connected and have joined."""
    needs_state: bool = False
    max_phones: Count | None = None
    """How many connections its system allows it, if that is known."""


class FileWanted(Message, frozen=True, tag="crowd-file-wanted"):
    name: Label


class CrowdFile(Message, frozen=True, tag="crowd-file"):
    """A file that the present state names, sized for phones. It has no data if it cannot be read."""

    name: str
    content_type: str = ""
    data: bytes = b""


class TableLinksWanted(Message, frozen=True, tag="table-links-wanted"):
    """From the producer. There may be 500 of them, which is too many for every status."""


class TableLinks(Message, frozen=True, tag="table-links"):
    links: dict[str, str]


ToController = Batch | WorkerReport | FileWanted | TableLinksWanted
ToClient = CrowdState | Receipt | CrowdFile | TableLinks
