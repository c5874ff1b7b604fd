"""The crowd's events in the audit's words."""

from dataclasses import dataclass, field

from showctl.engine.crowd import events
from showctl.engine.crowd.state import Crowd
from showctl.engine.records import Record


def is_batch(record: Record) -> bool:
    """Whether it has only joins and answers. The crowd's tables sum those up."""
    return bool(record.events) and all(isinstance(e, events.GuestsJoined | events.Answered) for e in record.events)


@dataclass
class CrowdWords:
    """Is given the events in order, so that it can say what a guest was before a change."""

    crowd: Crowd
    """As the log leaves it."""
    _guests: list[events.Guest] = field(default_factory=list)

    def describe(self, event: events.CrowdEvent) -> str:
        match event:
            case events.GuestsJoined():
                self._guests += event.guests
            case events.GuestChanged():
                was, self._guests[event.id - 1] = self._guests[event.id - 1], event.guest
                return self._change(was, event.guest)
            case events.DoorsSet():
                return "Guests may join" if event.open else "Joining was closed"
            case events.NamingSet():
                return "Guests are given generated names" if event.generated else "Guests choose their names"
            case events.Closed():
                return f"Closed to the crowd: {self._subject(event.id)}"
            case events.GroupRuled():
                answers = self.crowd.asked[event.id - 1].answers
                text = next((each.text for each in answers if each.group == event.group), event.group)
                return (
                    f"The crowd’s “{text}” was ruled {'right' if event.right else 'wrong'}: {self._subject(event.id)}"
                )
            case events.GroupAired():
                return f"The crowd’s “{event.text}” was put on air" if event.text else "An answer was taken off the air"
        return ""

    def _subject(self, number: int) -> str:
        asked = self.crowd.asked[number - 1]
        return "wagers" if asked.is_wager else asked.question.clue

    def _change(self, was: events.Guest, now: events.Guest) -> str:
        changes = {
            f"is now {now.name}": now.name != was.name,
            f"moved to {self.crowd.plan.teams[now.team - 1].name if now.team else 'no team'}": now.team != was.team,
            "is hidden" if now.hidden else "is no longer hidden": now.hidden != was.hidden,
            "was removed" if now.removed else "was let back in": now.removed != was.removed,
        }
        words = " and ".join(phrase for phrase, happened in changes.items() if happened)
        return f"The guest {was.name} {words}" if words else ""
