"""What is played. The log keeps all of it, so a show resumes without its files."""

from hashlib import sha256
from typing import Any, Literal, get_args

from msgspec import Struct

from showctl.engine.crowd.plan import CrowdPlan
from showctl.protocol.music import Levels, Playlist
from showctl.protocol.panels import Media
from showctl.protocol.slides import Template
from showctl.protocol.theme import Theme

MAX_CHOICES = 6
MAX_PLAYERS = 12
MAX_PLAYER_NAME_CHARACTERS = 60
READY_MADE: dict[str, Template] = {name: name for name in get_args(Template) if name}
TAKEN_SLIDE_NAMES = ("holding", "break", "clear", "off")
Ending = Literal["standings", "winners", "both"]


class Question(Struct, frozen=True, omit_defaults=True):
    clue: str
    response: str
    round: int | Literal["final", "tiebreak", "spare"] | None = None
    category: str | None = None
    """The subject, for a graded question."""
    value: int | None = None
    daily_double: bool = False
    grade: int | Literal["million"] | None = None
    choices: tuple[str, ...] = ()
    media: Media | None = None
    notes: str = ""
    place: str = ""
    """Where it was read, such as `questions.csv row 4`."""
    id: str = ""
    """From the sheet's `id` column."""
    answer_media: Media | None = None
    """Takes the place of `media` when the response is revealed."""
    accept: tuple[str, ...] = ()
    """Other answers that are right."""
    reject: tuple[str, ...] = ()
    """Answers that are wrong, however near they look."""
    cell: str = ""
    """Its place on its round's board, such as `C4`, where the sheet's order does not give that."""
    edited: tuple[str, ...] = ()
    """The names of the fields that were changed from a console."""
    unedited: tuple[str, str] | None = None
    """The clue and response from before that."""
    crowd: bool = False
    """The sheet marks it for a crowd that plays only the marked questions."""

    @property
    def sheet_text(self) -> tuple[str, str]:
        """The clue and response as the sheet gave them."""
        return self.unedited or (self.clue, self.response)

    @property
    def host_notes(self) -> str:
        """What the host sees beside the response: the other answers, then the notes."""
        lists = (("Also accept", self.accept), ("Do not accept", self.reject))
        lines = [f"{title}: {' · '.join(answers)}" for title, answers in lists if answers]
        return "\n".join(filter(None, (*lines, self.notes)))

    @property
    def identity(self) -> tuple[str, str, str]:
        """Equal for the same question, wherever it stands and however a console has edited it."""
        clue, response = self.sheet_text
        media = (self.media.sha256 or self.media.path) if self.media else ""
        return (clue.casefold(), response.casefold(), media)

    @property
    def key(self) -> str:
        """The question's stable id: the sheet's own, or else one made from its content."""
        return self.id or sha256("\0".join(self.identity).encode()).hexdigest()[:12]


class Problem(Struct, frozen=True):
    level: Literal["error", "warning"]
    message: str
    """The cause and the remedy, beginning with the place if there is one."""
    option: str = ""
    """The option at fault, so that its line in the show file can be named."""
    keys: tuple[str | int, ...] = ()
    """Where it is in the show file or the rig, so that the launcher can mark that field. A format leaves it empty."""


class Player(Struct, frozen=True, omit_defaults=True):
    """Somebody's place in one game."""

    id: int
    """How the game's events and state know them. It stays with the seat and score when they are handed on."""
    name: str
    competes: bool = True
    seat: int = 0
    """From 1, once the game has opened. It does not change when another player leaves."""
    holder: int = 0
    """The person, if that is not `id`."""

    @property
    def person(self) -> int:
        """Their id in the evening's roster, whatever their seat or name."""
        return self.holder or self.id


class SlidePlan(Struct, frozen=True, omit_defaults=True):
    template: Template = ""
    title: str = ""
    text: str = ""
    notes: str = ""
    """For the host."""
    media: tuple[Media, ...] = ()
    music: tuple[Media, ...] = ()
    seconds: float = 6
    """For each picture, if there are several."""
    minutes: float | None = None
    """It counts down from these."""

    @property
    def files(self) -> tuple[Media, ...]:
        return (*self.media, *self.music)

    @property
    def has_video(self) -> bool:
        return any(each.kind == "video" for each in self.media)


class MusicPlan(Struct, frozen=True):
    playlists: tuple[Playlist, ...] = ()
    """One for each moment that is not silent."""
    level: int = Levels().music


class GamePlan(Struct, frozen=True, kw_only=True):
    title: str
    format: str
    rules: str
    options: dict[str, Any]
    """Every option, with the preset's values filled in."""
    players: tuple[Player, ...]
    """In seat order, with those who only help last."""
    questions: tuple[Question, ...]
    seed: int
    minutes: float | None = None
    advance: tuple[int, ...] = ()
    """The earlier games, from 1, whose winners join `players`."""
    carry_scores: bool = False
    break_minutes: float | None = None
    """The planned break before this game."""
    title_on_air: str = ""
    """The show's own, for a game of an evening whose `title` was made up for the crew."""
    seeded: bool = False
    """The show file fixes `seed`, so every run is dealt the same."""
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    """The names of the slides on each side of it."""
    by_crowd: bool = False
    """It has no players: the crowd are its contestants."""
    advance_best: int = 0
    """So many of the crowd's best join `players`."""
    best_after: int = 0
    """The game as of which they are ranked. With 0, it is the one before this."""

    @property
    def stand_ins(self) -> tuple[str, ...]:
        """A name for each seat that has yet to be won."""
        best = (f"Number {place} of the crowd" for place in range(1, self.advance_best + 1))
        return (*(f"Winner of game {earlier}" for earlier in self.advance), *best)


class ShowPlan(Struct, frozen=True, kw_only=True):
    title: str
    games: tuple[GamePlan, ...]
    theme: Theme = Theme()
    minutes: float | None = None
    source: str = ""
    """The show file's absolute path."""
    rehearsal: bool = False
    crowd: CrowdPlan | None = None
    slides: dict[str, SlidePlan] = {}
    music: MusicPlan | None = None
    count_down_breaks: bool = False
    ending: Ending = "standings"
    """What follows the last of several games: overall standings, each game's winners, or both."""

    @property
    def overall_standings(self) -> bool:
        """Whether the scores of different games are added up for the room."""
        return self.ending != "winners"

    @property
    def cues_running_order(self) -> bool:
        """Whether titles, standings and breaks raise cues. The desks of a show from before slides expect none."""
        return bool(self.slides) or self.count_down_breaks or self.ending != "standings"

    def slide(self, name: str) -> SlidePlan:
        """One of the show's own, or else a ready-made one."""
        return self.slides.get(name) or SlidePlan(READY_MADE.get(name, ""))
