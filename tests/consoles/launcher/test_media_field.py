import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QImage
from PySide6.QtWidgets import QApplication, QPushButton

from consoles import style
from consoles.launcher.media import MediaField
from consoles.launcher.tasks import Tasks
from tests.media.samples import write_sample

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def make(qtbot, tmp_path):
    """Gives a field of the show in `tmp_path / "show"`, and the list of what it emits."""
    tasks = Tasks(style.make_application())

    def make(kind=MediaField, *arguments):
        field, emitted = kind(tmp_path / "show", tasks, *arguments), []
        field.changed.connect(emitted.append)
        qtbot.addWidget(field)
        field.resize(420, 100)
        field.show()
        return field, emitted

    yield make
    tasks.close()


def drop(widget, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    rest = (Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, data, LEFT, Qt.KeyboardModifier.ShiftModifier)
    QApplication.sendEvent(widget, QDragEnterEvent(QPoint(5, 5), *rest))
    QApplication.sendEvent(widget, event := QDropEvent(QPointF(5, 5), *rest))
    assert event.dropAction() == Qt.DropAction.CopyAction


def press(widget, name):
    buttons = widget.findChildren(QPushButton)
    next(each for each in buttons if each.isVisible() and name in (each.text(), each.accessibleName())).click()


def type_in(qtbot, box, text):
    box.selectAll()
    qtbot.keyClicks(box, text)
    qtbot.keyClick(box, Qt.Key.Key_Return)


def test_a_dropped_sound_is_copied_and_trimmed_without_changing_the_file(qtbot, make, tmp_path):
    field, emitted = make()
    drop(field, original := write_sample(tmp_path / "tune.wav"))
    waveform = field.trimmer.waveform
    qtbot.waitUntil(lambda: waveform.overview.seconds == 4, timeout=20_000)
    assert (emitted[0].hint, emitted[0].kind) == ("media/tune.wav", "audio") and not field.layout_menu.isVisible()
    qtbot.mouseClick(waveform, LEFT, pos=QPoint(round(waveform.x_of(1)), 20))
    qtbot.keyClick(waveform, Qt.Key.Key_Right)
    type_in(qtbot, field.trimmer.end_field, "0:03")
    assert [(each.start, each.end) for each in emitted] == [(0, None), (1, None), (1.1, None), (1.1, 3)]
    for text, reason in (("3.5", "after the start"), ("9", "only 0:04.0 long"), ("soon", "not a time")):
        type_in(qtbot, field.trimmer.start_field, text)
        assert reason in field.message.text() and field.trimmer.start_field.text() == "0:01.1"
    press(field, "Remove")
    assert emitted[4:] == [None] and (tmp_path / "show/media/tune.wav").read_bytes() == original.read_bytes()


def test_a_pasted_picture_goes_to_the_question_that_it_was_pasted_on(qtbot, make):
    field, emitted = make()
    (image := QImage(64, 48, QImage.Format.Format_RGB32)).fill(Qt.GlobalColor.red)
    QGuiApplication.clipboard().setImage(image)
    field.set_media(None, "A1")
    qtbot.keyClick(field, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    with qtbot.waitSignal(field.added_late, timeout=20_000) as late:
        field.set_media(None, "A2")
    subject, media = late.args
    assert subject == "A1" and not emitted and QImage(media.path).pixelColor(1, 1).name() == "#ff0000"
    field.set_media(media, "A1")
    qtbot.keyClick(field.layout_menu, Qt.Key.Key_End)
    assert [each.full_screen for each in emitted] == [True]
    qtbot.waitUntil(lambda: not field.thumbnail.pixmap().isNull())
    QGuiApplication.clipboard().clear()
