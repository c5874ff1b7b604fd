"""Passes Qt's own messages, QML's among them, to `logging`."""

import logging

from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler

from showctl.diagnostics.logs import flush_diagnostics

LEVELS = {QtMsgType.QtCriticalMsg: logging.ERROR, QtMsgType.QtFatalMsg: logging.CRITICAL}
"""The rest count as warnings. Qt sends its debugging messages only to somebody who has asked to see them."""


def log_qt_messages() -> None:
    """Call it before making the application, which is when a missing library is reported."""
    qInstallMessageHandler(_log)


def _log(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
    logging.getLogger("qt").log(LEVELS.get(kind, logging.WARNING), text)
    if kind == QtMsgType.QtFatalMsg:
        flush_diagnostics()
