"""All that the client's results say. The page, the PDF and the workbook are made from this alone."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from showctl.content.pages import split_at_right_to_left
from showctl.content.shows.brand_colours import luminance
from showctl.engine.wording import filled
from showctl.protocol.theme import Look, initials
from showctl.protocol.views import money

MID_LUMINANCE = 0.18


@dataclass(frozen=True)
class Picture:
    """Encoded afresh, so that it has none of its file's metadata."""

    data: bytes
    media_type: str
    width: int
    height: int
    plate: str = ""
    """The colour that it needs behind it. Empty for a picture that fills its own frame."""


@dataclass(frozen=True)
class PictureReaders:
    """Each takes a path, and gives None for a file that it cannot read."""

    logo: Callable[[str], Picture | None]
    portrait: Callable[[str], Picture | None]


@dataclass(frozen=True)
class Brand:
    look: Look
    logo: Picture | None
    currency: str
    wording: Mapping[str, str]

    def say(self, phrase: str, **values: object) -> str:
        return filled(phrase, self.wording, values)

    def money(self, amount: int) -> str:
        return money(self.currency, amount)


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    colour: str
    picture: Picture | None = None
    """A square."""

    @property
    def initials_colour(self) -> str:
        return "#000000" if luminance(self.colour) > MID_LUMINANCE else "#FFFFFF"

    @property
    def initials(self) -> str:
        return initials(self.name)


@dataclass(frozen=True)
class Row:
    """A line of standings."""

    person: Person
    place: int | None
    score: int
    winner: bool
    right: int
    statistics: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Moment:
    """The scores after a question, or at the start."""

    title: str
    scores: Mapping[int, int]
    """By person. Somebody who joined late has none before that."""


@dataclass(frozen=True)
class HardQuestion:
    title: str
    text: str
    response: str
    outcome: str
    """Such as `1 of 3 right`."""


@dataclass(frozen=True)
class GameSummary:
    title: str
    verdict: str
    """Such as `Joint winners`, or `Not finished`."""
    headline: str
    """The winners' names, if there are any."""
    rows: list[Row]
    moments: list[Moment]
    """The start, and then one for each question that counts."""
    story: list[str]
    hardest: list[HardQuestion]

    @property
    def winners(self) -> list[Row]:
        return [row for row in self.rows if row.winner]


@dataclass(frozen=True)
class Certificate:
    person: Person
    award: str
    lines: list[str]
    """How each of their games went."""


@dataclass(frozen=True)
class ClientResults:
    title: str
    subtitle: str
    """The date, and whether it was a rehearsal or is unfinished."""
    brand: Brand
    games: list[GameSummary]
    overall: list[Row]
    """Empty unless the show adds its games up."""
    certificates: list[Certificate]

    @property
    def people(self) -> list[Person]:
        rows = [*self.overall, *(row for game in self.games for row in game.rows)]
        everyone = [row.person for row in rows] + [each.person for each in self.certificates]
        return list({person.id: person for person in everyone}.values())

    def isolated(self, sentence: str) -> str:
        """With marks round each Hebrew or Arabic name, so that the words beside it keep their places."""
        parts = split_at_right_to_left(sentence, {person.name for person in self.people})
        return "".join(f"\u2068{part}\u2069" if index % 2 else part for index, part in enumerate(parts))
