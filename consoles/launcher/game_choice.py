"""The fields that begin a game, in a new show or in one that is open."""

from collections.abc import Iterator

from consoles.launcher.draft import format_titles, rules_titles
from consoles.launcher.widgets import Choice, Menu, field
from consoles.layouts import Item
from showctl.offline import known_rules

BLANK, SAMPLE = "blank", "sample"
SOURCES = {BLANK: "Blank: type, paste or import your own", SAMPLE: "Sample questions, to play as they are or type over"}


class GameChoice:
    def __init__(self, format_name: str, source: str) -> None:
        self.format = Menu(format_titles(), format_name, self._offer_rules)
        self.rules = Menu({}, "", lambda _: None)
        self.source = Choice(SOURCES, source)
        self._offer_rules(format_name)

    def fields(self) -> Iterator[Item]:
        yield field("Game", self.format)
        yield field("Rules", self.rules)
        yield field("Questions", self.source)

    def choose(self, format_name: str, rules: str) -> None:
        self.format.offer(format_titles(), format_name)
        self._offer_rules(format_name, rules)

    def _offer_rules(self, format_name: str, rules: str | None = None) -> None:
        self.rules.offer(rules_titles(format_name), known_rules(format_name, rules))
