"""The game's buttons along the bottom of a console. A place with nothing to offer stays empty."""

from typing import get_args

from PySide6.QtCore import QRect
from PySide6.QtGui import QResizeEvent

from consoles import style
from consoles.layouts import GAP, WidgetPool
from consoles.painting import CENTRE, Canvas, Painted, cut_bottom, grid, inset, split
from consoles.shell.buttons import MIN_TOUCH_PIXELS, ActionButton
from consoles.shell.operator import Operator
from consoles.shell.places import (
    CHOICE_PLACES,
    ChoicePlaces,
    Place,
    bar_actions,
    bar_place,
    picks_a_cell,
    rules_on_another,
    rulings_due,
)
from showctl.protocol.actions import Action
from showctl.protocol.views import View

ENDED = "The show is over. You can close the consoles. Open the report from the launcher, or with showctl report."


class ActionBar(Painted):
    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self._operator, self._row_height = operator, 92 if operator.touch else 56
        self.places: dict[Place, ActionButton] = {place: self._make_button() for place in get_args(Place)}
        self._choices, self._choice_places = WidgetPool(self._make_button, self), ChoicePlaces()
        self._game, self._picking = 0, False
        self._areas: list[QRect] = []
        for button in self.places.values():
            button.setParent(self)
            button.hide()
        self._choices.take(CHOICE_PLACES)
        for button in self._choices.shown:
            button.hide()
        self.use_two_rows(False)
        operator.viewed.connect(self._show)

    @property
    def offered(self) -> list[ActionButton]:
        return [button for button in (*self.places.values(), *self._choices.shown) if not button.isHidden()]

    def use_two_rows(self, two: bool) -> None:
        self.setFixedHeight(self._row_height + (GAP + MIN_TOUCH_PIXELS if two else 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paint(self, canvas: Canvas) -> None:
        view = self._operator.view
        if view is None or view.crew is None or not (view.actions and self._operator.source.live):
            return
        if not self.offered and view.over and not view.crew.up_next:
            canvas.box(self.rect(), style.PANEL, radius=6)
            canvas.text(inset(self.rect(), 12, 0), ENDED, 19, align=CENTRE)
            return
        for area in self._areas:
            canvas.box(area, "", style.PANEL, radius=6)
        go = self.places["go"]
        if go.isHidden() and (view.armed or self._picking):
            sign = "BUZZERS OPEN" if view.armed else "Tap the board to pick"
            canvas.box(go.geometry(), "", style.SKY, 2, 6)
            canvas.text(inset(go.geometry(), 8, 2), sign, go.height() // 3, style.SKY, CENTRE, 700)

    def _make_button(self) -> ActionButton:
        button = ActionButton(self._operator)
        button.stacked = True
        return button

    def _show(self, view: View) -> None:
        if view.game != self._game:
            self._game, self._choice_places = view.game, ChoicePlaces()
        own = [action for action in self._operator.actions() if action.group == "player" and action.primary]
        actions = [*bar_actions(view), *own[:1], *([] if self._operator.touch else rulings_due(view))]
        self._picking = self._operator.touch and any(map(picks_a_cell, actions))
        placed: dict[Place, Action] = {}
        rest = []
        for action in actions:
            if self._operator.touch and (picks_a_cell(action) or rules_on_another(action)):
                continue
            if (place := bar_place(action, view)) and place not in placed:
                placed[place] = action
            else:
                rest.append(action)
        if len(rest) > CHOICE_PLACES and "stop" not in placed and view.held:
            # Resume has pushed the next step out of its place, and a fourth small button would move the other three.
            placed["stop"] = rest.pop(0)
        for place, button in self.places.items():
            button.offer_or_hide(placed.get(place))
        choices = self._choice_places.assign(rest)
        for index, button in enumerate(self._choices.take(max(CHOICE_PLACES, max(choices, default=0) + 1))):
            button.offer_or_hide(choices.get(index))
        self._arrange()
        self.update()

    def _arrange(self) -> None:
        area = self.rect()
        if self.height() > self._row_height:
            choices, stop = split(cut_bottom(area, MIN_TOUCH_PIXELS), (5, 2), GAP)
            go, right, wrong = split(area.adjusted(0, 0, 0, -GAP), (3, 2, 2), GAP)
        else:
            go, right, wrong, choices, stop = split(area, (15, 9, 9, 20, 11), GAP)
        self._areas = [go, right, wrong, stop, *grid(choices, len(self._choices.shown), 1, GAP)]
        for button, place in zip((*self.places.values(), *self._choices.shown), self._areas, strict=True):
            button.setGeometry(place)
            button.size_px = self._row_height * (37 if place is go else 32 if place in (right, wrong) else 28) // 100
