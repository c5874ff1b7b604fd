"""The Crowd page: how the room plays along on its phones."""

from collections.abc import Iterator
from functools import partial

from msgspec import structs
from PySide6.QtWidgets import QCheckBox, QPushButton

from consoles.launcher.crowd import switch, teams
from consoles.launcher.draft import ShowDraft, Table, typed
from consoles.launcher.editor import Editor
from consoles.launcher.option_text import number
from consoles.launcher.options import parsed_entry, parsed_field
from consoles.launcher.setup.summary import has_relay, phones_enabled, set_phones
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import Menu, NameList, checkbox, field, open_outside, panel, paragraph, push_button
from consoles.layouts import Item, column, holder, row
from showctl.offline import MAX_GUESTS, MAX_TEAMS, CrowdPlan, unfinished_game, unfinished_show, write_table_cards

PLAY = {"every": "Every question", "marked": "Those that I tick under Questions", "final": "Only the final question"}
TEAM_SCORES = {
    "average": "Its guests’ average",
    "total": "Its guests’ total",
    "best": "Its best guest’s score",
    "shared": "One answer for the whole table",
}
MAX_SECONDS = 600
USUAL = CrowdPlan()


class CrowdPage(Editor):
    def __init__(self, draft: ShowDraft, tasks: Tasks, port: int) -> None:
        """`port` is the one that the show will run on."""
        super().__init__(draft, tasks)
        self._port = port
        self._turned_off: Table = {}
        """The choices from before the crowd was turned off, which return if it is turned on again."""

    @property
    def _keys(self) -> Table:
        return typed(self.draft.keys, "crowd", dict)

    @property
    def _teams(self) -> list[Table]:
        return teams.teams_in(self._keys)

    def panels(self) -> Iterator[Item]:
        self.draft.load()
        is_on = "crowd" in self.draft.keys
        about = "Guests scan one QR code, with no app and no internet. A slide in the running order shows it."
        box = field("Crowd", checkbox("The whole room plays on its phones", is_on, self._turn), help=about, key="crowd")
        if not is_on:
            yield panel("Crowd", box)
            return
        yield panel("Crowd", box, *self._phones_off(), *self._playing())
        yield panel("Tables", *self._tables())
        generated = self._tick("generated_names", "Give guests names, such as Jolly Otter")
        yield panel(
            "Guests",
            self._number("Most guests", "limit", 1, MAX_GUESTS, USUAL.limit, "An ordinary router serves about 50."),
            field("Names", generated, help="Names that guests type are filtered.", key="crowd.generated_names"),
        )

    def _phones_off(self) -> Iterator[Item]:
        if not (phones_enabled(self.draft.rig) or has_relay(self.draft.rig)):
            warning = paragraph(
                "Phones are off, so guests cannot join. Turning them on opens the show to this network."
            )
            warning.setProperty("kind", "warning")
            turn_on = partial(self.save, partial(set_phones, self.draft.rig, True), rebuild=True)
            yield row(warning, push_button("Turn on Phones", turn_on), grow=warning)

    def _playing(self) -> Iterator[Item]:
        play = Menu(PLAY, self._keys.get("play", USUAL.play), partial(self._set, "play"))
        yield field("Questions", play, key="crowd.play")
        yield self._number("Seconds to answer", "seconds", 0, MAX_SECONDS, USUAL.seconds, "With 0 there is no clock.")
        bonus = self._tick("speed_bonus", "Points fall to half as the clock runs")
        yield field("Speed bonus", bonus, key="crowd.speed_bonus")

    def _tables(self) -> Iterator[Item]:
        """Its fields change in place, so that typing is not interrupted."""

        def show() -> None:
            how_many.setText(str(len(self._teams) or ""))
            how_many_message.refuse("")
            with_tables.setVisible(bool(self._teams))
            codes.setChecked(teams.have_codes(self._teams))

        def set_count(text: str) -> str:
            names.setPlainText("\n".join(teams.numbered(self._teams, int(_within(text or "0", 0, MAX_TEAMS)))))
            return how_many.text()

        def set_teams(changed: list[Table]) -> None:
            self._set("teams", teams.written(changed))
            show()

        how_many, how_many_message = parsed_entry("", set_count, "crowd.tables", "None: each guest plays alone")
        names = NameList([each["name"] for each in self._teams])
        names.setPlaceholderText("Or paste their names, one per line")
        names.textChanged.connect(lambda: set_teams(teams.with_names(self._teams, names.names)))
        codes = checkbox("Guests need the code on their table’s card", False, lambda _: None)
        codes.clicked.connect(lambda on: set_teams((teams.with_codes if on else teams.without_codes)(self._teams)))
        score = Menu(TEAM_SCORES, self._keys.get("team_score", USUAL.team_score), partial(self._set, "team_score"))
        with_tables = holder(
            column(
                field("A table scores", score, key="crowd.team_score"),
                self._number("Guests at a table", "team_size", 0, MAX_GUESTS, "Any number"),
                field("Codes", codes),
                gap=12,
            )
        )
        yield field("How many", how_many, key=how_many_message)
        yield field("Table names", names, key="crowd.teams")
        yield with_tables
        printing = push_button("Print table cards", lambda: self._print(printing))
        note = paragraph("Cards carry this computer’s address, so print them on the guests’ network.", "dim")
        yield row(note, printing, grow=note)
        show()

    def _tick(self, key: str, words: str) -> QCheckBox:
        return checkbox(words, self._keys.get(key) is True, lambda on: self._set(key, on or None))

    def _number(self, title: str, key: str, least: int, most: int, usual: object, help: str = "") -> Item:
        def take(text: str) -> str:
            self._set(key, _within(text, least, most, whole=key != "seconds") if text else None)
            return text

        return parsed_field(title, str(self._keys.get(key, "")), take, help, key=f"crowd.{key}", hint=str(usual))

    def _set(self, key: str, value: object) -> None:
        self.save(lambda: self.draft.set_within("crowd", key, value))

    def _turn(self, is_on: bool) -> None:
        if not is_on:
            self._turned_off = self._keys | {"teams": teams.written(self._teams)}
        keys = {key: value for key, value in self._turned_off.items() if value is not None}
        self.save(lambda: switch.turn_on(self.draft, keys) if is_on else switch.turn_off(self.draft), rebuild=True)

    def _print(self, button: QPushButton) -> None:
        show, rig, port = self.draft.path, self.draft.rig, self._port
        cards = show.with_suffix(".tables.html")

        def written(notices: list[str]) -> None:
            self.tasks.told.emit(" ".join(notices))
            open_outside(cards)

        def write() -> list[str]:
            """The questions need not be ready."""
            plan = structs.replace(unfinished_show(show), theme=unfinished_game(show, 0).theme)
            return write_table_cards(plan, rig, port, cards)

        self.tasks.behind(button, "Writing…", write, written)


def _within(text: str, least: int, most: int, *, whole: bool = True) -> float:
    if not least <= (value := number(text, whole=whole)) <= most:
        raise ValueError(f"It must be from {least} to {most:,}.")
    return value
