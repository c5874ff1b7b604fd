"""Work that the launcher does in the background."""

import pytest
from PySide6.QtWidgets import QPushButton

from consoles.launcher.tasks import Tasks
from showctl.errors import Unusable


def refuse():
    raise Unusable("The disk is full.")


@pytest.mark.parametrize(("work", "outcome"), [(lambda: "Saved", "Saved"), (refuse, "The disk is full.")])
def test_a_button_can_be_pressed_again_as_soon_as_its_outcome_shows(qtbot, work, outcome):
    qtbot.addWidget(button := QPushButton("Save"))
    tasks, seen = Tasks(button), []

    def note(words):
        seen.append((words, button.text(), button.isEnabled()))

    tasks.failed.connect(note)
    tasks.behind(button, "Saving…", work, note)
    assert (button.text(), button.isEnabled()) == ("Saving…", False)
    qtbot.waitUntil(lambda: bool(seen))
    tasks.close()
    assert seen == [(outcome, "Save", True)]
