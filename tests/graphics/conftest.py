import pytest
from PySide6.QtCore import QEvent, qInstallMessageHandler

from graphics.output import Output
from graphics.source import LiveShowSource, ShowSource


@pytest.fixture(autouse=True)
def no_qml_warnings(qapp):
    """A broken binding is only a line on standard error, and a hole in the picture."""
    heard = []
    before = qInstallMessageHandler(lambda kind, context, text: heard.append(text))
    yield
    qInstallMessageHandler(before)
    assert [text for text in heard if ".qml" in text] == []


@pytest.fixture
def open_output(qapp, qtbot):
    """Gives an output and its feed: a real controller's if there is a `show`, or else one to hand messages to."""
    opened = []

    def open_one(show=None, name="programme"):
        feed = LiveShowSource("output", show.port, name=name) if show else ShowSource()
        output = Output(feed, name)
        opened.append((output, feed))
        if show:
            qtbot.waitUntil(lambda: bool(output.windows and output.picture.view), timeout=60_000)
        return output, feed

    yield open_one
    for output, feed in opened:
        feed.close()
        feed.blockSignals(True)
        for window in output.windows:
            window.close()
        output.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
