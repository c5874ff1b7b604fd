"""Works out what has changed for the phones, as one numbered state."""

from collections.abc import Sequence
from operator import is_
from typing import Any

from msgspec import structs

from showctl.controller.clock import ShowClock
from showctl.controller.crowd import scenes, scores
from showctl.controller.crowd.addresses import CrowdAddresses
from showctl.controller.crowd.files import PhoneFiles
from showctl.controller.crowd.seats import Seats, seats_of
from showctl.controller.live_show import LiveShow, is_crowd_batch
from showctl.engine.crowd.events import GuestChanged
from showctl.engine.crowd.questions import asked_on_air, counted
from showctl.engine.crowd.scoring import adjustments
from showctl.engine.crowd.state import Asked
from showctl.engine.records import Record
from showctl.engine.show import Show
from showctl.protocol.crowd_wire import CrowdState, Response
from showctl.protocol.roles import AUDIENCE

RESCORE_SECONDS = 1.0
"""Answers that a relay delivers after their reveal change everybody's standings, which are sent at most this often."""


class News:
    def __init__(self, live: LiveShow, addresses: CrowdAddresses, files: PhoneFiles, clock: ShowClock) -> None:
        self._live, self._addresses, self._files, self._clock = live, addresses, files, clock
        self.whole = CrowdState("", 0, whole=True)
        """All that has been told."""
        self.seats = Seats()
        self._told = self._scored = live.show
        """The states from which the last news, and the last standings, were made."""
        self._counted: list[Asked] = []
        self._rescored_at = float("-inf")
        self._has_moved_on = True
        self._changed_guests: set[int] = set()
        self._shared: dict[tuple[str, str], Response] = {}
        self._terms = 0

    def note(self, records: Sequence[Record]) -> None:
        """Hears of published records. With none, the state has been replaced."""
        self._has_moved_on |= not (records and all(map(is_crowd_batch, records)))
        events = (event for record in records for event in record.events)
        self._changed_guests.update(event.id for event in events if isinstance(event, GuestChanged))

    def note_shared(self, team: str, response: Response) -> None:
        self._shared[team, response.id] = response

    def note_addresses(self) -> None:
        self._has_moved_on = True

    def take(self) -> CrowdState | None:
        """The next state, if anything has changed."""
        live, on_air = self._live, self._live.active and self._live.views.active
        if not self.whole.run or on_air != self.whole.on_air:
            self._terms += 1
            self.whole = CrowdState(f"{live.run} {self._terms}", 0, whole=True, on_air=on_air)
            self._has_moved_on, self._told, self._scored = True, live.show, live.show
        is_first, scored = self.whole.number == 0, self._scored
        parts = {name: part for name, part in self._parts(on_air).items() if part != getattr(self.whole, name)}
        news = self._passing_news(scored if "standings" in parts else None) if on_air else {}
        self._told, self._has_moved_on, self._changed_guests, self._shared = live.show, False, set(), {}
        if not (parts or any(news.values())):
            return None
        self.whole = structs.replace(self.whole, number=self.whole.number + 1, **parts)
        return self.whole if is_first else CrowdState(self.whole.run, self.whole.number, False, on_air, **parts, **news)

    def _parts(self, on_air: bool) -> dict[str, Any]:
        """Those that may have changed."""
        show, parts = self._live.show, dict[str, Any]()
        crowd, told = scenes.crowd_of(show), self._told.evening.crowd
        if self._has_moved_on or told is None or crowd.guests is not told.guests:
            parts["door"] = scenes.door_of(crowd)
        if self._has_moved_on:
            parts["setup"] = scenes.setup_of(show, self._addresses.code, self._addresses.origins)
            picture = scenes.picture_of(asked_on_air(show)) if on_air else None
            self._files.offer([*scenes.theme_files(show), *([picture] if picture else [])])
        if not on_air:
            return parts
        if self._has_moved_on:
            parts["scene"] = scenes.scene_of(show, self._live.views.view(AUDIENCE))
        questions = counted(show)
        scoring = [*questions, *(each for each in crowd.asked if each.is_wager and not each.is_open)]
        is_same = len(scoring) == len(self._counted) and all(map(is_, scoring, self._counted))
        if not (is_same or self._has_moved_on):
            if 0 <= self._clock.now() - self._rescored_at < RESCORE_SECONDS:
                return parts
            self._rescored_at = self._clock.now()
        is_adjusted = adjustments(show) != adjustments(self._told)
        if not is_same or is_adjusted or self._changed_guests or self.whole.standings is None:
            self._scored, self._counted, parts["standings"] = show, scoring, scores.standings_of(show, questions)
        return parts

    def _passing_news(self, scored: Show | None) -> dict[str, Any]:
        """What a worker that has missed it learns by looking its guests up again.

        With new standings, `scored` is the state that the ones before them were made from.
        """
        show, seats_before = self._live.show, self.seats
        self.seats = seats_of(show, self._addresses.seat_link)
        self._changed_guests.update(self.seats.changed_guests(scenes.crowd_of(show), seats_before))
        return {
            "corrections": tuple(scores.corrections(scored, show)) if scored else (),
            "guests": tuple(scores.guests_of(show, sorted(self._changed_guests), self.seats)),
            "shared": tuple((team, response) for (team, _), response in self._shared.items()),
        }
