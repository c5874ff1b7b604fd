import subprocess
import sys

from setup_environment import ROOT

DROP_A_SCENE_WHILE_ANOTHER_THREAD_ALLOCATES = """
import threading
from PySide6.QtCore import Qt
from consoles.style import make_application
from graphics.canvas import Canvas
from graphics.preview import FIRST_SIZE
from showctl.protocol.outputs import OutputSettings

application, kept, freed_on = make_application(), [], []
canvas = Canvas(OutputSettings(), FIRST_SIZE)
canvas.itself = canvas
canvas.picture.engine.destroyed.connect(
    lambda: freed_on.append(threading.current_thread().name), Qt.ConnectionType.DirectConnection
)
del canvas
other = threading.Thread(target=lambda: kept.extend([] for _ in range(500_000)))
other.start()
other.join()
while not freed_on:
    application.processEvents()
print(*freed_on)
"""


def test_a_dropped_scene_is_freed_on_the_main_thread():
    command = [sys.executable, "-c", DROP_A_SCENE_WHILE_ANOTHER_THREAD_ALLOCATES]
    assert subprocess.check_output(command, cwd=ROOT, text=True, timeout=60).strip() == "MainThread"
