"""Passes Qt's own messages, QML's among them, to `logging`."""

import logging
from functools import partial

from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler

from showctl.diagnostics.logs import flush_diagnostics

LEVELS = {QtMsgType.QtCriticalMsg: logging.ERROR, QtMsgType.QtFatalMsg: logging.CRITICAL}
"""The rest count as warnings. Qt sends its debugging messages only to somebody who has asked to see them."""


def log_qt_messages(*, prints_warnings: bool = True) -> None:
    """Call it before making the application, which is when a missing library is reported."""
    qInstallMessageHandler(partial(_log, logging.WARNING if prints_warnings else logging.INFO))
    logging.getLogger("qt").setLevel(logging.INFO)


def _log(usual_level: int, kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
    logging.getLogger("qt").log(LEVELS.get(kind, usual_level), text)
    if kind == QtMsgType.QtFatalMsg:
        flush_diagnostics()
