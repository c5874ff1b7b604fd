"""The crowd's answers and guests, a page at a time. Only the producer and the scorekeeper may ask."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from showctl.protocol.actions import Action, Choice
from showctl.protocol.base import Message

ROWS_PER_PAGE = 50
MAX_SEARCH_CHARACTERS = 100
ListKind = Literal["answers", "guests", "none"]
"""With `none`, only the count of doubtful answers is wanted."""


class AskCrowdList(Message, frozen=True, tag="ask-crowd-list"):
    serial: int
    """Given back with the list, so that a console can drop one that it no longer wants."""
    kind: ListKind
    question: int = 0
    """With 0, the latest."""
    latest: int = 0
    """From the list before, or 0 when the operator has just chosen `question`."""
    search: Annotated[str, Meta(max_length=MAX_SEARCH_CHARACTERS)] = ""
    page: Annotated[int, Meta(ge=0)] = 0
    shown: Annotated[tuple[int, ...], Meta(max_length=ROWS_PER_PAGE)] = ()
    """The ids of the rows on the screen. They keep their places, and new rows go below them."""


class QuestionLine(Struct, frozen=True):
    id: int
    title: str
    state: str
    """Such as `Open` or `Not counted`. Empty for one that counts."""
    doubtful: int


class ListRow(Struct, frozen=True):
    """A group of answers, or a guest."""

    id: int
    figure: str
    """How many gave the answer, or the guest's rank."""
    text: str
    detail: str
    actions: tuple[Action, ...]
    """Each kind has the same position in every row. A console fills a choice of table from `CrowdList.tables`."""
    right: bool | None = None
    doubtful: bool = False


class CrowdList(Message, frozen=True, tag="crowd-list"):
    serial: int
    doubtful: int
    """How many groups of answers the judge has yet to check, over all the questions that may count."""
    rows: tuple[ListRow, ...] = ()
    total: int = 0
    """How many rows there are on all the pages."""
    page: int = 0
    pages: int = 1
    is_sorted: bool = True
    questions: tuple[QuestionLine, ...] = ()
    """The latest first."""
    question: int = 0
    latest: int = 0
    """A question after this one takes the place of `question`, as soon as that has nothing to check."""
    clue: str = ""
    response: str = ""
    """With what else is accepted."""
    tables: tuple[Choice, ...] = ()


ToController = AskCrowdList
ToClient = CrowdList
