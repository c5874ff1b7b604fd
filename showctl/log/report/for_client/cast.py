"""Who the results may name, and how each of them looks."""

import re
from collections.abc import Collection

from showctl.engine.appearances import appearances_by_person
from showctl.engine.records import PersonRenamed
from showctl.log.report.for_client.model import Brand, Person, PictureReaders
from showctl.log.report.journal import Journal
from showctl.protocol.theme import PEOPLE_COLOURS, Appearance, Theme


class Cast:
    def __init__(self, journal: Journal, theme: Theme, brand: Brand, pictures: PictureReaders) -> None:
        names, self._removed = journal.show.evening.roster.names, _removed(journal)
        appearances = {person: theme.people[index] for person, index in appearances_by_person(journal.show).items()}
        taken = {each.colour.upper() for each in appearances.values()}
        free = [colour for colour in PEOPLE_COLOURS.values() if colour not in taken] or list(PEOPLE_COLOURS.values())
        competing = {game.player(player).person for _, game in journal.games() for player in game.competitors}
        self._people = {}
        for number, person in enumerate(sorted(names, key=lambda person: person not in competing)):
            own = appearances.get(person, Appearance()) if self.is_named(person) else Appearance()
            self._people[person] = Person(
                person,
                names[person] if self.is_named(person) else brand.say("Former player"),
                own.colour or free[number % len(free)],
                pictures.portrait(own.picture) if own.picture else None,
            )
        events = (event for entry in journal.entries for event in entry.record.events)
        ever = {event.was for event in events if isinstance(event, PersonRenamed)} | set(names.values())
        seated = {names[player.person] for _, game in journal.games() for player in game.players}
        self._shown_names = seated & {person.name for person in self._people.values()}
        self._hidden_names = ever - self._shown_names

    def __getitem__(self, person: int) -> Person:
        return self._people[person]

    def is_named(self, person: int) -> bool:
        return person not in self._removed

    def may_print(self, *texts: str) -> bool:
        """Whether these are free of former names, and of the names of those who left."""
        return not any(self._mentions(text, name) for name in self._hidden_names for text in texts)

    def _mentions(self, text: str, hidden: str) -> bool:
        """`Legal` is not mentioned by `Legal Eagles`, if that is what somebody is called now."""
        for name in self._shown_names:
            if hidden in name:
                text = text.replace(name, " ")
        return bool(re.search(rf"(?<!\w){re.escape(hidden)}(?!\w)", text))


def _removed(journal: Journal) -> Collection[int]:
    """The people who were taken out of a game, and played in no later one."""
    removed: set[int] = set()
    for _, game in journal.games():
        removed |= {gone.player.person for gone in game.departed.values()}
        removed -= {player.person for player in game.players}
    return removed
