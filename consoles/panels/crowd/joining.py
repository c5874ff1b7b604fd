"""The link that guests join by, with the doors and the choice of names."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from consoles.layouts import column, row, wrapping
from consoles.panels.sections import QrCode
from consoles.shell.buttons import ActionRow, Button
from consoles.shell.operator import Operator
from showctl.protocol.views import View


class JoiningPanel(QWidget):
    def __init__(self, operator: Operator) -> None:
        super().__init__()
        self.code, self.link, self.state = QrCode(), wrapping(size=24, weight=700), wrapping(size=17)
        self.controls, copier = ActionRow(operator, height=40), Button(operator, "Copy the link", height=40)
        copier.clicked.connect(lambda: QGuiApplication.clipboard().setText(self.code.link))
        words = column(self.link, self.state, None)
        self.setLayout(
            column(row(self.code, words, grow=words, gap=16), row(copier, self.controls, None), None, gap=12)
        )

    def show_view(self, view: View) -> None:
        assert view.crowd
        crowd = view.crowd
        self.code.link = crowd.link
        self.code.setVisible(bool(crowd.link))
        self.code.update()
        self.link.setText(crowd.link)
        doors = "open" if crowd.doors_open else "closed: only those who have joined can come back"
        self.state.setText(f"{crowd.joined:,} joined. The doors are {doors}.")
        self.controls.offer([action for action in view.actions if action.words[0] in ("doors", "generated-names")])
