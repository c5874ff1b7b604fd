"""The button that saves a problem report."""

from datetime import datetime
from pathlib import Path

from platformdirs import user_documents_path
from PySide6.QtWidgets import QFileDialog, QPushButton, QWidget

from consoles.launcher.home import recent_shows
from consoles.launcher.tasks import Tasks
from consoles.launcher.widgets import push_button
from showctl.diagnostics.report import write_problem_report

TITLE = "Save a problem report"


def problem_report_button(window: QWidget, tasks: Tasks) -> QPushButton:
    def save() -> None:
        suggestion = user_documents_path() / f"showctl-problem-{datetime.now():%Y-%m-%d-%H%M}.zip"
        name, _ = QFileDialog.getSaveFileName(window, TITLE, str(suggestion), "Zip files (*.zip)")
        if not name:
            return
        rigs = [Path(recent.path).with_name("rig.toml") for recent in recent_shows()]
        saved = f"Saved {name}. It has no keys, links or passcodes, but it may quote names and questions."
        tasks.in_background(lambda: write_problem_report(Path(name), rigs), lambda _: tasks.told.emit(saved))

    button = push_button(TITLE, save, tone="quiet")
    button.setToolTip("One zip file of this machine’s diagnostic logs, to send to whoever is helping you.")
    return button
