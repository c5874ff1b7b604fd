"""The fields of the chosen slide or break."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QLabel, QWidget

from consoles import style
from consoles.launcher.faults import Fault, key_title
from consoles.launcher.media.file_list import FileList
from consoles.launcher.option_text import number
from consoles.launcher.options import parsed_entry
from consoles.launcher.order.edited_order import Attempt, EditedOrder
from consoles.launcher.questions.text_box import TextBox
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import FieldMessage
from consoles.layouts import column, holder, row
from showctl.protocol.slides import Slide

NUMBER_LIMITS = {"seconds": (1, 600), "minutes": (0.1, 1440), "break_minutes": (0.1, 1440)}
NUMBER_TITLES = {
    "seconds": "Seconds for each",
    "minutes": "Countdown, in minutes",
    "break_minutes": "Length, in minutes",
}


class LineForm(QWidget):
    def __init__(self, order: EditedOrder, tasks: Tasks, attempt: Attempt) -> None:
        super().__init__()
        self._order, self._attempt = order, attempt
        self._subject: object = None
        self._fields: dict[str, QWidget] = {}
        self._titles: dict[str, QLabel] = {}
        self._messages: dict[str, FieldMessage] = {}
        self.boxes = {
            "title": TextBox("Title"),
            "text": TextBox("Text", lines=3, is_list=True),
            "notes": TextBox("Notes for the host", "Only the crew see these"),
        }
        self.files = {
            "media": FileList(order.folder, tasks, ("picture", "video"), "Add files…"),
            "music": FileList(order.folder, tasks, ("audio",), "Add tracks…"),
        }
        for key, box in self.boxes.items():
            self._add_field(key, key_title(key), box)
            box.edited.connect(partial(self._typed, key))
            box.stepped.connect(lambda step: self.focusNextPrevChild(step > 0))
            box.given.connect(partial(self._given, box))
        for key, files in self.files.items():
            self._add_field(key, key_title(key), files)
            files.changed.connect(partial(self._change_files, order.set_files, key))
            files.added.connect(partial(self._change_files, order.add_files, key))
        self._numbers = {}
        for key, title in NUMBER_TITLES.items():
            self._numbers[key], message = parsed_entry("", partial(self._number, key), key)
            self._add_field(key, title, self._numbers[key], message)
        self._numbers["minutes"].setPlaceholderText("None")
        words = column(*(self._fields[key] for key in ("title", "text", "notes", "break_minutes")), None)
        rest = column(*(self._fields[key] for key in ("media", "seconds", "music", "minutes")), None)
        self.setLayout(sides := row(words, rest, gap=16))
        sides.setStretch(0, 1)
        sides.setStretch(1, 1)

    def present(self, on_air: Slide | None) -> None:
        """`on_air` has the words that a ready-made slide shows in place of empty fields."""
        order, item = self._order, self._order.line.item
        is_new, self._subject = item != self._subject, item
        own, slide = order.keys.slides.get(item.name, {}), order.listing.plan.slide(item.name)
        shown = {"slide": {*self.boxes, *self.files, "minutes"}, "break": {"break_minutes"}}.get(item.kind, set())
        if item.kind == "slide" and (len(slide.media) > 1 or "seconds" in own):
            shown.add("seconds")
        for key, field in self._fields.items():
            field.setVisible(key in shown)
        self._titles["text"].setText("Prizes, one on each line" if slide.template == "prizes" else "Text")
        self._titles["media"].setText("Logos" if slide.template == "sponsors" else key_title("media"))
        for key, box in self.boxes.items():
            if (text := str(own.get(key, ""))) != box.toPlainText().strip() or is_new:
                box.show_text(text)
        self.boxes["title"].setPlaceholderText(on_air.title if on_air else "")
        self.boxes["text"].setPlaceholderText(on_air.text if on_air else "")
        for key, files in self.files.items():
            files.set_files(order.keys.files(item.name, key), item.name)
        length = order.keys.around[item.game].break_minutes if item.kind == "break" else None
        values = {"seconds": own.get("seconds", slide.seconds), "minutes": own.get("minutes"), "break_minutes": length}
        for key, entry in self._numbers.items():
            if is_new or not (entry.isModified() or self._messages[key].is_refusing):
                entry.setText("" if values[key] is None else str(values[key]).removesuffix(".0"))
                self._messages[key].refuse("")

    def mark(self, faults: Sequence[Fault]) -> list[Fault]:
        """Shows the chosen line's faults at their fields, and gives back those that have none."""
        rest = list(faults)
        for key, message in self._messages.items():
            own = [] if self._fields[key].isHidden() else [each for each in faults if each.key.endswith(f".{key}")]
            level = "error" if any(fault.level == "error" for fault in own) else "warning"
            message.report("\n".join(fault.sentence for fault in own), level)
            rest = [fault for fault in rest if fault not in own]
        return rest

    def begin(self) -> None:
        """Gives the keyboard to a new slide's first field."""
        order = self._order
        box = self.boxes["text" if order.keys.template(order.line.item.name) == "prizes" else "title"]
        box.setFocus()
        box.selectAll()

    def finish_typing(self) -> None:
        """Saves a number that is half typed, before another line takes the fields."""
        for entry in self._numbers.values():
            if entry.isModified():
                entry.editingFinished.emit()

    def _add_field(self, key: str, title: str, control: QWidget, message: FieldMessage | None = None) -> None:
        control.setAccessibleName(title)
        self._titles[key], self._messages[key] = style.label(title, "caption"), message or FieldMessage(control, key)
        self._fields[key] = holder(column(self._titles[key], control, self._messages[key], gap=3))

    def _typed(self, key: str, text: str) -> None:
        self._attempt(lambda: self._order.set(self._order.line.item.name, key, text.strip()))

    def _given(self, box: TextBox, data: QMimeData) -> None:
        if not self.files["media"].take(data):
            box.insertPlainText(" ".join(data.text().split()))

    def _change_files(self, change: Callable[..., object], key: str, name: str, files: list[str]) -> None:
        self._attempt(lambda: change(name, key, files))

    def _number(self, key: str, text: str) -> str:
        value, (least, most) = number(text) if text else None, NUMBER_LIMITS[key]
        if value is None and key == "break_minutes":
            raise ValueError("A break needs a length. To do without it, click Remove.")
        if value is not None and not least <= value <= most:
            raise ValueError(f"Give a number from {least} to {most:,}.")
        if key == "break_minutes":
            self._attempt(lambda: self._order.set_break(value or 0))
        else:
            self._attempt(lambda: self._order.set(self._order.line.item.name, key, value))
        return text
