"""What is plugged in at the venue: displays, phones, buzzers and desks."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import Any, get_args, get_type_hints

import tomlkit
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPushButton

from consoles.launcher.crowd.network import network_panel
from consoles.launcher.crowd.relay import RelayForm
from consoles.launcher.draft import ShowDraft, Table, put, spaced, tables
from consoles.launcher.editor import Editor
from consoles.launcher.faults import plain_sentence
from consoles.launcher.option_text import number
from consoles.launcher.options import parsed_field
from consoles.launcher.setup.cue_fields import CueFields
from consoles.launcher.setup.summary import BUZZERS, OPERATORS, phones_enabled, set_phones
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import FieldMessage, Menu, checkbox, field, open_outside, panel, paragraph, push_button
from consoles.layouts import Item, column, row
from showctl.errors import Unusable
from showctl.offline import Rig, TomlFile, desk_presets, load_rig, rewrite_rig, write_cue_sheet
from showctl.protocol.outputs import OutputKind

DISPLAY_KINDS = {
    "programme": "The show, for the audience",
    "overlay": "Overlay, on a transparent background",
    "chroma": "Overlay, on green",
    "key-fill": "Key and fill, for a video switcher",
    "podium": "One player’s podium",
    "stage": "Stage monitor",
}
DEFAULT_TABLES: dict[str, list[Table]] = {
    "output": [{"name": "programme"}],
    "buzzer": [{"kind": "keyboard"}],
    "desk": [],
}
"""What a rig has until it says otherwise."""


def buzzer_kinds() -> list[str]:
    either, _ = get_args(get_type_hints(Rig)["buzzer"])
    return [kind.__struct_config__.tag for kind in get_args(either)]


class SetupEditor(Editor):
    def __init__(self, draft: ShowDraft, tasks: Tasks, port: int) -> None:
        super().__init__(draft, tasks)
        self.file, self._port = draft.rig, port
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenAdded.connect(self.build)
        application.screenRemoved.connect(self.build)

    def panels(self) -> Iterator[Item]:
        load_rig(self.file)
        rig = DEFAULT_TABLES | (TomlFile(self.file).data if self.file.exists() else {})
        operators = Menu(OPERATORS, rig.get("operators", "crew"), self._set_operators)
        help = "Either way, tablets and other computers can join as consoles if phones are on."
        yield panel("Consoles", field("Run by", operators, help=help))
        yield self._list("Displays", "output", rig, self._output, "Add a display", {"kind": "stage"})
        phones = checkbox("Let phones, tablets and other computers join", phones_enabled(self.file), self._set_phones)
        phones.setAccessibleName("Phones")
        hint = "They must be on the same network as this computer. The consoles show their links and QR codes."
        yield panel("Phones", phones, FieldMessage(phones, "web"), paragraph(hint, "dim"))
        if "crowd" in self.draft.keys:
            yield RelayForm(self).panel()
            yield network_panel(self, self._port)
        kinds = buzzer_kinds()
        unused = next((kind for kind in kinds if kind not in [each["kind"] for each in rig["buzzer"]]), kinds[-1])
        yield self._list("Buzzers", "buzzer", rig, self._buzzer, "Add buzzers", {"kind": unused})
        yield self._list("Lighting and sound desks", "desk", rig, self._desk, "Add a desk", {"preset": "generic"})
        printing = push_button("Print the cue sheet", lambda: self._print_cues(printing))
        note = paragraph("Every cue with its number and its message, for the lighting operator.", "dim")
        yield panel("", row(note, printing, grow=note))

    def _print_cues(self, button: QPushButton) -> None:
        show, rig, sheet = self.draft.path, self.file, self.draft.path.with_suffix(".cues.html")

        def written(_: object) -> None:
            self.tasks.told.emit("Print the cue sheet from the browser.")
            open_outside(sheet)

        self.tasks.behind(button, "Writing…", lambda: write_cue_sheet(show, rig, sheet), written)

    def _set_operators(self, operators: str) -> None:
        self.save(lambda: rewrite_rig(self.file, lambda document: put(document, "operators", operators)))

    def _list(
        self, title: str, key: str, rig: Table, form: Callable[[int, Table], Iterator[Item]], add: str, new: Table
    ) -> Item:
        entries: list[Item] = []
        for index, table in enumerate(rig[key]):
            remove = push_button(
                "Remove", partial(self._edit, key, partial(_remove, index), rebuild=True), tone="quiet"
            )
            remove.setEnabled(len(rig[key]) > len(DEFAULT_TABLES[key]))
            fields = column(*form(index, table))
            entries.append(row(fields, column(remove, None), grow=fields))
        if key != "buzzer":
            stem = "display" if key == "output" else "lights"
            names = (f"{stem} {each}" if each > 1 else stem for each in count(len(entries) + 1))
            new = {"name": next(name for name in names if name not in [each.get("name") for each in rig[key]])} | new
        adding = push_button(add, partial(self._edit, key, lambda entries: entries.append(spaced(new)), rebuild=True))
        return panel(title, column(*entries, gap=22), row(adding, None))

    def _output(self, index: int, table: Table) -> Iterator[Item]:
        setter = partial(self._setter, "output", index)
        kinds = {kind: DISPLAY_KINDS.get(kind, kind) for kind in get_args(OutputKind)}
        screens: dict[Any, str] = {"": "In a window"}
        for position, screen in enumerate(QGuiApplication.screens(), 1):
            size, here = screen.size() * screen.devicePixelRatio(), " (this one)" if screen == self.screen() else ""
            name = screen.name() or position
            screens[name] = f"Full screen on {name}{here}, {size.width()}×{size.height()}"
        yield field("Display", Menu(kinds, table.get("kind", "programme"), setter("kind", rebuild=True)))
        alone = "Plug in a projector or TV, as an extended display, and it will be listed here."
        hint = alone if len(screens) < 3 and index == 0 else ""
        yield field("Screen", Menu(screens, table.get("screen", ""), setter("screen")), help=hint)
        if table.get("kind") == "key-fill":
            yield field("Screen for the key", Menu(screens, table.get("key_screen", ""), setter("key_screen")))
        if table.get("kind") == "podium":
            yield self._text("Seat", "output", index, "seat", table.get("seat", 1), whole=True)

    def _buzzer(self, index: int, table: Table) -> Iterator[Item]:
        def change(kind: str) -> None:
            if kind != table["kind"]:
                self._edit("buzzer", lambda entries: entries.__setitem__(index, spaced({"kind": kind})), rebuild=True)

        kinds = {kind: BUZZERS.get(kind, kind) for kind in buzzer_kinds()}
        yield field("Buzzers", Menu(kinds, table["kind"], change))
        if table["kind"] == "serial":
            yield self._text("Serial port", "buzzer", index, "port", table.get("port"), "Such as COM3")

    def _desk(self, index: int, table: Table) -> Iterator[Item]:
        presets = desk_presets()
        name = table.get("preset", "generic").casefold()
        makes = {name: preset.title for name, preset in presets.items()}

        def change(make: str) -> None:
            """Changes the desk's make, and drops the settings that were for the old one."""
            kept = {key: table[key] for key in ("name", "host") if key in table} | {"preset": make}
            if make != name:
                self._edit("desk", lambda entries: entries.__setitem__(index, spaced(kept)), rebuild=True)

        yield field("Desk", Menu(makes, name, change), key=f"desk.{index}.preset")
        yield self._text("Address", "desk", index, "host", table.get("host"), "127.0.0.1, which is this computer")
        yield self._text("Port", "desk", index, "port", table.get("port"), str(presets[name].port), whole=True)
        if word := presets[name].list_word:
            hint = "The one with the quiz’s cues"
            yield self._text(word.capitalize(), "desk", index, "cue_list", table.get("cue_list"), hint)
        if presets[name].login:
            yield self._text("Passcode", "desk", index, "passcode", table.get("passcode"), "If the desk has one")
        cue_fields = CueFields(self.draft, self.tasks, index, partial(self._set_cue, index))
        self.saved.connect(cue_fields.refresh)
        yield cue_fields

    def _set_cue(self, index: int, name: str, messages: list[Table] | None) -> None:
        """None gives the cue back to the desk's preset. Raises `Unusable`."""

        def change(desks: list[Table]) -> None:
            own = desks[index].setdefault("cues", tomlkit.table())
            for key in [key for key in own if key.casefold() == name]:
                del own[key]
            if messages is not None:
                own[name] = written = tomlkit.array()
                written.extend(messages)
            if not own:
                del desks[index]["cues"]

        self._rewrite("desk", change)
        self.saved.emit()

    def _text(
        self, title: str, key: str, index: int, name: str, value: object, hint: str = "", *, whole: bool = False
    ) -> Item:
        def take(text: str) -> str:
            value = (number(text, whole=True) if whole else text) if text else None
            try:
                self._rewrite(key, lambda entries: put(entries[index], name, value))
            except Unusable as error:
                raise ValueError(str(error)) from None
            self.saved.emit()
            return text

        return parsed_field(title, "" if value is None else str(value), take, key=f"{key}.{index}.{name}", hint=hint)

    def _setter(self, key: str, index: int, name: str, *, rebuild: bool = False) -> Callable[[Any], None]:
        return lambda value: self._edit(key, lambda entries: put(entries[index], name, value or None), rebuild=rebuild)

    def _edit(self, key: str, change: Callable[[list[Table]], object], *, rebuild: bool = False) -> None:
        self.save(lambda: self._rewrite(key, change), rebuild=rebuild)

    def _rewrite(self, key: str, change: Callable[[list[Table]], object]) -> None:
        def edit(document: Table) -> None:
            if not tables(document, key):
                document[key] = tomlkit.aot()
                document[key].extend(map(spaced, DEFAULT_TABLES[key]))
            change(document[key])

        try:
            rewrite_rig(self.file, edit)
        except Unusable as error:
            raise Unusable(" ".join(map(plain_sentence, str(error).splitlines()))) from None

    def _set_phones(self, on: bool) -> None:
        self.save(lambda: set_phones(self.file, on))


def _remove(index: int, entries: list[Table]) -> None:
    del entries[index]
