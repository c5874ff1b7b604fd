"""What the log keeps of a crowd. None of it is undone."""

from typing import ClassVar, Literal

from msgspec import Struct

from showctl.engine.setup import Question

Mark = Literal["right", "slip", "near", "wrong"]
"""A slip counts as right, and a near miss as wrong. The judge is shown both first."""


class Guest(Struct, frozen=True, omit_defaults=True):
    name: str
    key: str
    """The hash of the token by which their phone comes back."""
    team: int = 0
    hidden: bool = False
    """They play on, but their name is kept off the air."""
    removed: bool = False


class Marked(Struct, frozen=True, array_like=True):
    """One distinct answer, with the verdict that it was given on the night."""

    text: str
    group: str
    """The same for answers that differ only in what marking ignores."""
    mark: Mark


class CrowdEvent(Struct, frozen=True, tag_field="type"):
    aside: ClassVar[bool] = True


class GuestsJoined(CrowdEvent, frozen=True, tag="crowd.joined"):
    """A guest's id is their place in the order of joining, from 1."""

    guests: tuple[Guest, ...]


class GuestChanged(CrowdEvent, frozen=True, tag="crowd.guest-changed"):
    id: int
    guest: Guest


class DoorsSet(CrowdEvent, frozen=True, tag="crowd.doors-set"):
    open: bool


class NamingSet(CrowdEvent, frozen=True, tag="crowd.naming-set"):
    generated: bool


class CornerCodeSet(CrowdEvent, frozen=True, tag="crowd.corner-code-set"):
    shown: bool


class Opened(CrowdEvent, frozen=True, tag="crowd.opened"):
    """Its id is its place in the order of opening, from 1. The question's own id would give away its response."""

    game: int
    slot: str
    question: Question
    kind: Literal["answer", "wager", "wagered-answer"]
    value: int
    """What a right answer earns. Where guests wager, it is what any of them may stake."""
    timed: bool
    """The crowd's own clock closes it."""
    on_request: bool = False
    """It was opened by `ask-room`."""
    on_stage: tuple[int, ...] = ()
    """The guests who sit it out, since they have seats in its game."""


class Closed(CrowdEvent, frozen=True, tag="crowd.closed"):
    id: int


class LeftOut(CrowdEvent, frozen=True, tag="crowd.left-out"):
    """The stage responded to a question that the crowd had not been asked, so it is too late for `ask-room`."""

    game: int
    key: str


class Answered(CrowdEvent, frozen=True, tag="crowd.answered"):
    """A batch of answers or wagers, in columns. An entrant is a guest, or a team that shares its answer."""

    id: int
    entrants: tuple[int, ...]
    given: tuple[int, ...]
    """A wager, or the position of an answer among all the question's distinct ones, from 0."""
    milliseconds: tuple[int, ...]
    """How long the question had been open, leaving out any hold."""
    new: tuple[Marked, ...] = ()
    """The distinct answers that were not given before."""


class MarkedAgain(CrowdEvent, frozen=True, tag="crowd.marked-again"):
    """The question was edited after it had opened."""

    id: int
    question: Question
    answers: tuple[Marked, ...]


class GroupRuled(CrowdEvent, frozen=True, tag="crowd.group-ruled"):
    id: int
    group: str
    right: bool


class GroupAired(CrowdEvent, frozen=True, tag="crowd.group-aired"):
    """The crew chose a typed answer for the display, or took it off again."""

    id: int
    group: str
    text: str
    """Empty to take it off."""


class CrewActed(CrowdEvent, frozen=True, tag="crowd.crew-acted"):
    """Words for the change beside it in the record."""

    summary: str
    typed: str = ""
    """The guest's answer or name, for the audit alone: the audience may be able to see History."""
    correction: str = ""
    """Its kind, if the audit lists it among the corrections."""

    def describe(self, game: object) -> str:
        return self.summary


class Seated(CrowdEvent, frozen=True, tag="crowd.seated"):
    """A guest or a team has become a person of the evening. Whether they are in a game is a step, and is undone."""

    person: int
    guest: int
    """Whose phone is their buzzer."""
    team: int = 0
    """With 0, that guest plays alone."""

    def stands_for(self, guest: int, team: int) -> bool:
        return self.team == team and (bool(team) or self.guest == guest)


CROWD_EVENTS = tuple(CrowdEvent.__subclasses__())
