"""A game's people as they will look, and the colour and picture of the one who is chosen."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPixmap, QResizeEvent
from PySide6.QtWidgets import QApplication, QListWidget, QListWidgetItem, QWidget

from consoles import style
from consoles.launcher.branding.colour_field import colour_field
from consoles.launcher.draft import ShowDraft, Table, typed
from consoles.launcher.media import MediaField
from consoles.launcher.people.renaming import entry_name, person_key
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import ContentArea, FieldMessage, checkbox, field, push_button
from consoles.layouts import Item, column, holder, row
from graphics.art.brushes import blank, painting
from graphics.art.emblems import draw_portrait
from graphics.layout.people import NEUTRAL
from showctl.protocol.panels import Media
from showctl.protocol.theme import PEOPLE_COLOURS, Appearance, Theme, initials

ICON, CELL = 56, QSize(100, 96)
SWATCHES_PER_ROW = 6


class Looks(QWidget):
    chosen = Signal()
    """Another person is chosen."""

    def __init__(self, draft: ShowDraft, tasks: Tasks, save: Callable[[Callable[[], object]], object]) -> None:
        super().__init__()
        self._draft, self._save, self._theme = draft, save, Theme()
        self._formed: object = None
        self._everyone = checkbox("Give everyone a colour", "people" in draft.keys, self._switch)
        self._list = QListWidget()
        self._list.setAccessibleName("People")
        self._list.setViewMode(QListWidget.ViewMode.IconMode)
        self._list.setMovement(QListWidget.Movement.Static)
        self._list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self._list.setIconSize(QSize(ICON, ICON))
        self._list.setGridSize(CELL)
        self._list.setFont(style.font(13, 500))
        self._list.setStyleSheet(f"::item:selected {{ background: {style.NOTICE}; border: 2px solid {style.SKY}; }}")
        self._list.currentRowChanged.connect(self._choose)
        self._heading, self._colours = style.label("", wrap=True), ContentArea()
        self._heading.setFont(style.font(16, 700))
        self._picture = MediaField(draft.folder, tasks, ("picture",), trim=False, layout=False)
        self._picture.changed.connect(lambda media: self._set_picture(self.name, media))
        self._picture.added_late.connect(self._set_picture)
        help = "A photo is cropped to a square, and a logo is kept whole. Without one, their initials show."
        self._remove = push_button("Remove their colour and picture", self._forget, tone="quiet")
        form = (self._heading, self._colours, field("Picture", self._picture, help=help), row(None, self._remove))
        self.setLayout(column(self._list, FieldMessage(self._list, "people"), *form, self._everyone, gap=10))

    @property
    def name(self) -> str:
        return item.text() if (item := self._list.currentItem()) else ""

    def show_people(self, names: Sequence[str], theme: Theme) -> None:
        """The same person stays chosen, or else whoever is in their place."""
        self._theme, before, place = theme, self.name, max(0, self._list.currentRow())
        self._list.blockSignals(True)
        self._list.clear()
        for name in names:
            self._list.addItem(item := QListWidgetItem(self._icon(name), name))
            item.setSizeHint(CELL - QSize(4, 4))
        self._list.setCurrentRow(names.index(before) if before in names else min(place, len(names) - 1))
        self._list.blockSignals(False)
        self._fit_list()
        # Turning it off would lose what has been chosen.
        self._everyone.setVisible(not self._people)
        self._show_form()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_list()

    def _fit_list(self) -> None:
        rows = ceil(self._list.count() / max(1, (self.width() - 24) // CELL.width()))
        self._list.setFixedHeight(max(1, rows) * CELL.height() + 6)

    @property
    def _people(self) -> Table:
        return typed(self._draft.keys, "people", dict)

    @property
    def _own(self) -> Table:
        return typed(self._people, entry_name(self._people, self.name), dict)

    def _appearance(self, name: str) -> Appearance:
        return next((each for each in self._theme.people if person_key(each.name) == person_key(name)), Appearance())

    def _icon(self, name: str) -> QIcon:
        own, scale = self._appearance(name), self.devicePixelRatio()
        image = blank(ICON * scale, ICON * scale)
        with painting(image, scale) as painter:
            place, colour = QRectF(0, 0, ICON, ICON), QColor(own.colour or NEUTRAL)
            draw_portrait(painter, place, colour, own.picture, initials(name), self._theme.studio)
        icon = QIcon(QPixmap.fromImage(image))
        icon.addPixmap(QPixmap.fromImage(image), QIcon.Mode.Selected)
        return icon

    def _choose(self) -> None:
        self._show_form()
        self.chosen.emit()

    def _show_form(self) -> None:
        name, colour, path = self.name, typed(self._own, "colour", str), typed(self._own, "picture", str)
        self._heading.setText(name)
        self._remove.setVisible(bool(self._own))
        self._everyone.blockSignals(True)
        self._everyone.setChecked("people" in self._draft.keys)
        self._everyone.blockSignals(False)
        self._picture.set_media(Media(str(self._draft.folder / path), "picture", hint=path) if path else None, name)
        shown = self._appearance(name).colour or NEUTRAL
        # The colour picker belongs to the field, which must outlast it.
        if self._formed != (name, colour, shown) and not QApplication.activeModalWidget():
            self._formed, choose = (name, colour, shown), partial(self._set, name, "colour")
            typing = colour_field("Colour", "people.colour", colour, shown, choose, "Automatic")
            self._colours.fill(typing, field("", holder(column(*_swatches(choose), gap=4))), gap=6)

    def _switch(self, on: bool) -> None:
        self._save(lambda: self._draft.set_people({} if on else None))

    def _set_picture(self, name: str, media: Media | None) -> None:
        self._set(name, "picture", media.hint if media else None)

    def _forget(self) -> None:
        name = entry_name(self._people, self.name)
        self._save(lambda: self._draft.set_people({each: keys for each, keys in self._people.items() if each != name}))

    def _set(self, name: str, key: str, value: str | None) -> None:
        def change() -> None:
            self._draft.load()
            entry = entry_name(self._people, name)
            keys = {each: item for each, item in (typed(self._people, entry, dict) | {key: value}).items() if item}
            self._draft.set_people({each: own for each, own in (self._people | {entry: keys}).items() if own})

        self._save(change)


def _swatches(choose: Callable[[str], object]) -> list[Item]:
    buttons = []
    for title, colour in PEOPLE_COLOURS.items():
        buttons.append(button := push_button("", partial(choose, colour)))
        button.setAccessibleName(title)
        button.setToolTip(title)
        button.setCursor(Qt.CursorShape.PointingHandCursor)
        button.setFixedSize(34, 26)
        button.setStyleSheet(f"QPushButton {{ background: {colour}; padding: 0; min-height: 0; }}")
    starts = range(0, len(buttons), SWATCHES_PER_ROW)
    return [row(*buttons[start : start + SWATCHES_PER_ROW], None, gap=4) for start in starts]
