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
    """Gives an output and its source: a real controller's if there is a `show`, or else one to hand messages to."""
    opened = []

    def open_one(show=None, name="programme"):
        source = LiveShowSource("output", show.port, name=name) if show else ShowSource()
        output = Output(source, name)
        opened.append((output, source))
        if show:
            qtbot.waitUntil(lambda: bool(output.windows and output.picture.view), timeout=60_000)
        return output, source

    yield open_one
    for output, source in opened:
        source.close()
        source.blockSignals(True)
        for window in output.windows:
            window.close()
        output.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
