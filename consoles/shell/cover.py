"""Hides answers and joining codes while the audience may be looking at this very screen."""

from msgspec import structs
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from showctl.client.keys import read_private, write_private
from showctl.protocol.actions import Action, Input
from showctl.protocol.base import STANDBY_PORT_OFFSET
from showctl.protocol.panels import Answer, Board, Card
from showctl.protocol.status import Section
from showctl.protocol.views import View

CHECK_MS = 250
COVER_KEY = "Ctrl+U"
HIDDEN = "Hidden"
SHOWS_SECRETS = f"It would show a question to anyone who can see this screen. If nobody can, press {COVER_KEY}."


class PrivacyCover(QObject):
    """Decides whether secrets are hidden.

    One confirmation serves all of a show's consoles on this machine, a standby's too, until its screens change.
    """

    changed = Signal()

    def __init__(self, port: int) -> None:
        super().__init__()
        self.active = True
        ports = port, port - STANDBY_PORT_OFFSET, port + STANDBY_PORT_OFFSET
        self._files, self._show = [f"private-screen-{each}.json" for each in ports], ""
        timer = QTimer(self)
        timer.timeout.connect(self.check)
        timer.start(CHECK_MS)

    def follow(self, view: View) -> None:
        if view.show != self._show:
            self._show = view.show
            self.check()

    def confirm_private(self) -> None:
        """Records that the audience cannot see this screen."""
        write_private(self._files[0], self._show_and_screens())
        self.check()

    def check(self) -> None:
        # Mirrored screens are either reported as one, or as several in one place.
        places = {screen.geometry().topLeft().toTuple() for screen in QGuiApplication.screens()}
        shared = len(places) < max(2, len(QGuiApplication.screens()))
        active = shared and self._show_and_screens() not in (read_private(file, list[str]) for file in self._files)
        if active != self.active:
            self.active = active
            self.changed.emit()

    def _show_and_screens(self) -> list[str]:
        return [self._show, *(f"{screen.name()} {screen.size().toTuple()}" for screen in QGuiApplication.screens())]


def covered_view(view: View) -> View:
    stage = view.stage
    card = _covered_card(stage.card) if stage.card and not stage.banner else None
    board = stage.board and _covered_board(stage.board)
    stage = structs.replace(stage, board=board, card=card, answers=tuple(map(_covered_answer, stage.answers)))
    return structs.replace(view, stage=stage, actions=tuple(map(_covered_action, view.actions)))


def covered_section(section: Section) -> Section:
    rows = (structs.replace(row, link=HIDDEN) if row.link else row for row in section.rows)
    return structs.replace(section, rows=tuple(rows))


def _covered_board(board: Board) -> Board:
    groups = (
        structs.replace(group, cells=tuple(structs.replace(cell, marks=()) for cell in group.cells))
        for group in board.groups
    )
    return structs.replace(board, groups=tuple(groups))


def _covered_card(card: Card) -> Card:
    return structs.replace(card, response=card.response if card.revealed else HIDDEN, notes="")


def _covered_answer(answer: Answer) -> Answer:
    public = answer.state == "shown" and not answer.withheld
    text, ink = (answer.text, answer.ink) if public else ("", "")
    return structs.replace(answer, text=text, ink=ink, wager=None, looks_right=False, verdict="")


def _covered_input(wanted: Input) -> Input:
    """A secret choice is left with only its name, such as `spare 2`."""
    if not wanted.secret:
        return wanted
    choices = (structs.replace(each, label=each.words[-1], detail="", values=()) for each in wanted.choices)
    return structs.replace(wanted, choices=tuple(choices))


def _covered_action(action: Action) -> Action:
    if secrets := [each.kind for each in action.inputs if each.secret]:
        disabled = SHOWS_SECRETS if "text" in secrets else action.disabled
        return structs.replace(action, inputs=tuple(map(_covered_input, action.inputs)), disabled=disabled)
    if action.player is None:
        return action
    return structs.replace(action, inputs=tuple(structs.replace(each, value="") for each in action.inputs))
