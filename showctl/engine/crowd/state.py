"""The guests, and what they were asked and answered."""

from array import array
from collections.abc import Mapping, Sequence
from typing import Self

from showctl.engine.crowd import events
from showctl.engine.crowd.events import CrowdEvent, Guest, Marked, Opened
from showctl.engine.crowd.plan import CrowdPlan
from showctl.engine.setup import Question
from showctl.engine.state import State
from showctl.protocol.commands import name_key


class Stopwatch(State, frozen=True):
    seconds: float
    at: float
    """The show time at which it read `seconds`."""
    running: bool = True

    def reading(self, time: float) -> float:
        return max(0.0, self.seconds + time - self.at) if self.running or time < self.at else self.seconds

    def set(self, running: bool, time: float) -> "Stopwatch":
        return self if running == self.running else Stopwatch(self.reading(time), time, running)


class Asked(State, frozen=True):
    """A question, or a wager, that was opened to the crowd."""

    id: int
    opened: Opened
    question: Question
    """As it now reads."""
    clock: Stopwatch
    """Times the answers."""
    countdown: Stopwatch
    """Closes the question. Unlike `clock`, it waits for a clip."""
    closed_at: float | None = None
    guests: int = 0
    """How many had joined by then."""
    answers: tuple[Marked, ...] = ()
    """The distinct ones."""
    given: bytes = b""
    """By entrant, as `numbers` reads it: 0 for nothing, or one more than `Answered.given`.

    Packed numbers keep a long evening small, and quick to copy and to store.
    """
    milliseconds: bytes = b""
    rulings: Mapping[str, bool] = {}
    """The judge's, by group."""
    aired: Mapping[str, str] = {}
    """By group, the text that the crew chose for the display."""

    @property
    def is_open(self) -> bool:
        return self.closed_at is None

    @property
    def is_wager(self) -> bool:
        return self.opened.kind == "wager"

    def is_right(self, answer: Marked) -> bool:
        return self.rulings.get(answer.group, answer.mark in ("right", "slip"))

    def given_by(self, entrant: int) -> int | None:
        """As in `Answered.given`."""
        given = numbers(self.given)
        return given[entrant] - 1 if entrant < len(given) and given[entrant] else None

    def marked_again(self, event: events.MarkedAgain) -> Self:
        """The crew's rulings and choices follow their answers into the new groups."""
        groups = {old.group: new.group for old, new in zip(self.answers, event.answers, strict=False)}
        rulings = {groups.get(group, group): right for group, right in self.rulings.items()}
        aired = {groups.get(group, group): text for group, text in self.aired.items()}
        return self.but(question=event.question, answers=event.answers, rulings=rulings, aired=aired)

    def with_answers(self, batch: events.Answered) -> Self:
        size = max(batch.entrants, default=0) + 1
        given, milliseconds = _widened(self.given, size), _widened(self.milliseconds, size)
        for entrant, number, span in zip(batch.entrants, batch.given, batch.milliseconds, strict=True):
            given[entrant], milliseconds[entrant] = number + 1, span
        return self.but(answers=self.answers + batch.new, given=given.tobytes(), milliseconds=milliseconds.tobytes())


def numbers(packed: bytes) -> memoryview:
    return memoryview(packed).cast("I")


def _widened(packed: bytes, size: int) -> "array[int]":
    unpacked = array("I", packed)
    unpacked.frombytes(bytes(unpacked.itemsize * max(0, size - len(unpacked))))
    return unpacked


class Crowd(State, frozen=True):
    plan: CrowdPlan
    generated_names: bool
    doors_open: bool = True
    corner_code: bool = True
    guests: tuple[Guest, ...] = ()
    removed: int = 0
    by_key: Mapping[str, int] = {}
    by_name: Mapping[str, int] = {}
    """Guests' ids, by `name_key`. A name stays taken when its guest is removed."""
    asked: tuple[Asked, ...] = ()
    seats: Mapping[int, events.Seated] = {}
    """By person: all who have ever been sent through."""
    left_out: tuple[events.LeftOut, ...] = ()

    @property
    def joined(self) -> int:
        return len(self.guests) - self.removed

    @property
    def open(self) -> Asked | None:
        """Only the latest can be."""
        return self.asked[-1] if self.asked and self.asked[-1].is_open else None

    @property
    def questions(self) -> dict[int, Asked]:
        """By the number that the crew know each by. Wagers have none."""
        return dict(enumerate((each for each in self.asked if not each.is_wager), 1))

    def guest(self, guest: int) -> Guest:
        return self.guests[guest - 1]

    def entrant(self, guest: int) -> int:
        """Under whom this guest's answers are kept."""
        return self.guest(guest).team if self.plan.shares_answers else guest

    def with_clocks(self, running: bool, time: float, waits_for_clip: bool) -> Self:
        """Starts or stops the open question's."""
        asked, counting = self.open, running and not waits_for_clip
        if asked is None or (asked.clock.running, asked.countdown.running) == (running, counting):
            return self
        clock, countdown = asked.clock.set(running, time), asked.countdown.set(counting, time)
        return self._with(asked.but(clock=clock, countdown=countdown))

    def after(self, event: CrowdEvent, time: float) -> Self:
        match event:
            case events.GuestsJoined():
                return self._with_guests(event.guests)
            case events.GuestChanged():
                return self._with_guest(event.id, event.guest)
            case events.DoorsSet():
                return self.but(doors_open=event.open)
            case events.CornerCodeSet():
                return self.but(corner_code=event.shown)
            case events.NamingSet():
                return self.but(generated_names=event.generated)
            case events.Seated():
                return self.but(seats={**self.seats, event.person: event})
            case Opened():
                asked = Asked(len(self.asked) + 1, event, event.question, Stopwatch(0, time), Stopwatch(0, time))
                return self.but(asked=(*self.asked, asked))
            case events.Closed():
                asked = self.asked[event.id - 1]
                return self._with(
                    asked.but(closed_at=time, guests=len(self.guests), clock=asked.clock.set(False, time))
                )
            case events.LeftOut():
                return self.but(left_out=(*self.left_out, event))
            case events.Answered():
                return self._with(self.asked[event.id - 1].with_answers(event))
            case events.MarkedAgain():
                return self._with(self.asked[event.id - 1].marked_again(event))
            case events.GroupRuled():
                asked = self.asked[event.id - 1]
                return self._with(asked.but(rulings={**asked.rulings, event.group: event.right}))
            case events.GroupAired():
                asked = self.asked[event.id - 1]
                aired = {**asked.aired, event.group: event.text}
                return self._with(asked.but(aired={group: text for group, text in aired.items() if text}))
        return self

    def _with(self, asked: Asked) -> Self:
        return self.but(asked=(*self.asked[: asked.id - 1], asked, *self.asked[asked.id :]))

    def _with_guests(self, guests: Sequence[Guest]) -> Self:
        new = list(enumerate(guests, len(self.guests) + 1))
        return self.but(
            guests=(*self.guests, *guests),
            by_key={**self.by_key, **{guest.key: number for number, guest in new}},
            by_name={**self.by_name, **{name_key(guest.name): number for number, guest in new}},
        )

    def _with_guest(self, number: int, guest: Guest) -> Self:
        was, by_name = self.guest(number), dict(self.by_name)
        del by_name[name_key(was.name)]
        return self.but(
            guests=(*self.guests[: number - 1], guest, *self.guests[number:]),
            removed=self.removed + guest.removed - was.removed,
            by_name=by_name | {name_key(guest.name): number},
        )
