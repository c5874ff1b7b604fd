"""What happened on each clue, for settling a dispute. Only the crew may ask."""

from msgspec import Struct

from showctl.protocol.base import Message
from showctl.protocol.views import Outcome


class PressHistory(Struct, frozen=True):
    seq: int
    wall: float
    player: int
    name: str
    outcome: Outcome
    text: str
    """Such as `Ana +12 ms`."""
    margin_ms: float | None
    """Behind the first press. None for a press that was delayed, whose time was not measured."""
    reaction_ms: float | None
    """After the buzzers opened. An early press's is negative."""
    source: str
    uncertainty_ms: float
    person: int = 0
    """Their id in the evening, which `player` is not once a seat has been handed on."""
    late_ms: float = 0
    """How long it was delayed on its way, if that changed the time that it was counted at."""


class RaceHistory(Struct, frozen=True):
    presses: tuple[PressHistory, ...]
    """Earliest first. Of a player's presses that came to the same, only the one nearest the opening."""
    winner: int | None
    """Who got to respond, after any dice or draw."""
    undone: bool
    settled: str = ""
    """How a tie was parted, such as `Ana won the draw`."""


class ResponseHistory(Struct, frozen=True):
    player: int
    name: str
    right: bool | None
    """None for an answer that was written and never ruled on."""
    paid: int
    wager: int | None
    written: str
    ink: str
    overturned: bool
    refunded: bool
    text: str
    """Such as `Ana wrong, −$400 on a wager of $400`. It includes `note`, and says if the answer was withheld."""
    person: int = 0
    note: str = ""
    """The format's own, such as `Copied Kit`."""
    written_by: str = ""
    """Whose `written` and `ink` these are, if not the player's own."""
    withheld: bool = False


class ClueHistory(Struct, frozen=True):
    game: int
    slot: str
    """As in `Choice.slot`."""
    seq: int
    time: float
    wall: float
    round: str
    title: str
    """Such as `Rivers, $400`."""
    clue: str
    response: str
    races: tuple[RaceHistory, ...]
    responses: tuple[ResponseHistory, ...]
    practice: bool
    undone: bool
    """It was shown, taken back, and not shown again."""
    question_id: str = ""
    result: str = ""
    """What came of it, in the format's words, such as `Right: Ana`. Empty until its response is revealed."""
    first_result: str = ""
    """The result that aired, if a correction has since changed it."""
    voided: bool = False
    """It was played, and does not count."""


class AskClues(Message, frozen=True, tag="ask-clues"):
    pass


class CluesPlayed(Message, frozen=True, tag="clues-played"):
    seq: int
    """The last record that was read."""
    clues: tuple[ClueHistory, ...]
    """Those of the present game, in the order of play."""
    trouble: str = ""
    """Why some are missing."""


ToController = AskClues
ToClient = CluesPlayed
