"""The keys of a show file."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from showctl.content.sheets.answer_keys import AnswerKey
from showctl.content.sheets.read_as import Field, ReadAs
from showctl.content.shows.crowd import CrowdKeys
from showctl.content.shows.music import MusicKeys
from showctl.engine.setup import MAX_PLAYERS, Ending

MAX_GAMES = 50
SHEET_KEYS = ReadAs.__struct_fields__
"""Those that say how to read the file under `questions`."""
Minutes = Annotated[float, Meta(ge=0, le=1440)]
MAX_SLIDES = 200
MAX_SLIDES_IN_A_ROW = 50
SlideNames = Annotated[list[str], Meta(max_length=MAX_SLIDES_IN_A_ROW)]
Files = str | Annotated[list[str], Meta(max_length=200)]


class SlideKeys(Struct, forbid_unknown_fields=True):
    kind: (
        Literal[
            "plain",
            "welcome",
            "rules",
            "players",
            "prizes",
            "sponsors",
            "thanks",
            "winners",
            "join",
            "leaderboard",
            "podium",
        ]
        | None
    ) = None
    """By default, the ready-made slide of the same name, if there is one."""
    title: Annotated[str, Meta(max_length=200)] = ""
    text: Annotated[str, Meta(max_length=2000)] = ""
    notes: Annotated[str, Meta(max_length=500)] = ""
    media: Files = ""
    music: Files = ""
    seconds: Annotated[float, Meta(ge=1, le=600)] = 6
    minutes: Minutes | None = None


class SharedKeys(Struct, forbid_unknown_fields=True):
    """What a show sets, and a game may override."""

    title: Annotated[str, Meta(max_length=200)] | None = None
    format: str | None = None
    rules: str | None = None
    questions: str | None = None
    players: list[str] | None = None
    seed: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)] | None = None
    minutes: Minutes | None = None
    encoding: str | None = None
    columns: dict[Field, str] | None = None
    answer_key: AnswerKey | None = None
    options: dict[str, Any] = {}
    before: SlideNames = []
    after: SlideNames = []


class GameKeys(SharedKeys):
    advance: list[Annotated[int, Meta(ge=1)]] = []
    advance_best: Annotated[int, Meta(ge=0, le=MAX_PLAYERS)] = 0
    carry_scores: bool = False
    break_minutes: Minutes | None = None


class ShowKeys(SharedKeys):
    theme: str | None = None
    logo: str | None = None
    branding: dict[str, Any] = {}
    slides: Annotated[dict[str, SlideKeys], Meta(max_length=MAX_SLIDES)] = {}
    music: MusicKeys | None = None
    count_down_breaks: bool | None = None
    ending: Ending | None = None
    people: dict[str, Any] | None = None
    """With this table, even an empty one, everybody has a colour."""
    crowd: CrowdKeys | None = None
    game: Annotated[list[GameKeys], Meta(max_length=MAX_GAMES)] = []
