"""The fields of a category's title, a row's value or a round, with what can be done to it."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtWidgets import QWidget

from consoles import style
from consoles.launcher.option_text import number
from consoles.launcher.questions.text_box import TextBox
from consoles.launcher.widgets import ContentArea, FieldMessage, Menu, paragraph, push_button
from consoles.layouts import column, holder
from showctl.offline import HEAD, Document, Spot, shaping
from showctl.protocol.commands import MAX_AMOUNT

MAX_DAILY_DOUBLES = 5


class HeadingForm(QWidget):
    changed = Signal(object)
    """The document with what was typed or chosen."""
    stepped_out = Signal(int)
    escaped = Signal()
    given = Signal(QMimeData, str)

    def __init__(self) -> None:
        super().__init__()
        self._caption, self._box, self._buttons = style.label("", "caption"), TextBox(""), ContentArea()
        self._message = FieldMessage(self._box, "")
        self._doubles = Menu({}, 0, self._set_doubles)
        self._doubles.setAccessibleName("Daily Doubles")
        note = paragraph("If you mark no clue in this round, so many are placed at random.", "dim")
        self._doubles_line = holder(column(style.label("Daily Doubles", "caption"), self._doubles, note, gap=2))
        self._box.edited.connect(self._typed)
        self._box.stepped.connect(self.stepped_out)
        self._box.escaped.connect(self.escaped)
        self._box.given.connect(lambda data: self.given.emit(data, ""))
        fields = column(self._caption, self._box, self._message, gap=2)
        self.setLayout(column(fields, self._doubles_line, self._buttons, gap=12))

    def present(
        self, document: Document, spot: Spot, actions: Mapping[str, Callable[[], object]], *, typing: bool
    ) -> None:
        self._document, self._spot = document, spot
        if typing:
            return
        shape, is_round = document.shapes[spot.board], spot.column == spot.row == HEAD
        name, text = "Round title", shape.title
        if not is_round:
            name, text = (
                ("Category", document.title(spot)) if spot.row == HEAD else ("Value", str(shape.values[spot.row]))
            )
        self._caption.setText(name)
        self._box.setAccessibleName(name)
        self._box.show_text(text)
        self._message.refuse("")
        self._doubles_line.setVisible(is_round)
        count = shape.daily_doubles if isinstance(shape.daily_doubles, int) else len(shape.daily_doubles)
        self._doubles.offer({each: str(each or "None") for each in range(MAX_DAILY_DOUBLES + 1)}, count)
        self._buttons.fill(*(push_button(text, action) for text, action in actions.items()), gap=6)

    @property
    def is_typing(self) -> bool:
        return self._box.hasFocus()

    def begin(self, typed: str = "", *, from_the_end: bool = False) -> None:
        self._box.begin(typed)

    def _typed(self, text: str) -> None:
        document, spot, text = self._document, self._spot, " ".join(text.split())
        try:
            if spot.column != HEAD:
                document = document.with_title(spot, text)
            elif spot.row == HEAD:
                document = shaping.with_shape(document, spot.board, title=text or f"Round {spot.board + 1}")
            elif 0 < (value := int(number(text, whole=True))) <= MAX_AMOUNT:
                document = shaping.set_row_value(document, spot, value)
            else:
                raise ValueError(f"A value is from 1 to {MAX_AMOUNT:,}.")
        except ValueError as error:
            self._message.refuse(f"{error} It has not been saved." if text else "Type a value.")
        else:
            self._message.refuse("")
            self.changed.emit(document)

    def _set_doubles(self, count: int) -> None:
        self.changed.emit(shaping.with_shape(self._document, self._spot.board, daily_doubles=count))
