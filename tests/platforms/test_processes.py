"""Starting and stopping processes where there may be no terminal and no signals."""

import os
import shlex
import subprocess
import sys
import threading

from PySide6.QtGui import QGuiApplication

from consoles.launcher.running import RunningShow
from consoles.style import make_application
from graphics.window import choose_renderer
from harness import SHOWCTL
from showctl import processes
from showctl.client import connect, lifeline
from showctl.devices.buzzers import sony
from showctl.devices.buzzers.reader import Reader
from showctl.log.reader import LogReader
from tests.support import PATIENCE, write_show


def test_stop_is_reported_only_once_the_log_is_closed(qtbot, qapp, tmp_path, port):
    running, log = RunningShow(qapp, port), tmp_path / "show.showlog"
    running.start("The show", "run", write_show(tmp_path), "--headless")
    try:
        qtbot.waitUntil(lambda: running.ready, timeout=PATIENCE * 1000)
    finally:
        running.stop()
    qtbot.waitUntil(lambda: not running.what, timeout=PATIENCE * 1000)
    assert not (tmp_path / "show.showlog-wal").exists()
    reader = LogReader(log)
    assert reader.show().plan.title == "Test show"
    assert not reader.left_open


def test_a_show_outlives_the_launcher_that_started_it(tmp_path, port):
    command = [*SHOWCTL, "run", write_show(tmp_path), "--headless", "--port", str(port)]
    variables = os.environ | {lifeline.VARIABLE: "1"}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=variables) as show:
        try:
            show.stdin.close()
            assert show.stdout.readline().startswith(b"ready")
            with connect("producer", port=port, timeout=PATIENCE) as client:
                assert client.state().phase == "titles"
            assert show.poll() is None
        finally:
            show.terminate()


def test_a_pipe_gets_utf_8_whatever_the_code_page(tmp_path):
    old_code_page = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": ""}
    (show := tmp_path / "show.toml").write_text('format = "−$1,600"', encoding="utf-8")
    ended = subprocess.run([*SHOWCTL, "check", show], capture_output=True, env=os.environ | old_code_page)
    assert "−$1,600".encode() in ended.stdout + ended.stderr


def test_a_virtual_environment_on_windows_is_run_without_its_starter(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(sys, "executable", r"C:\quiz\.venv\Scripts\python.exe")
        patch.setattr(sys, "_base_executable", r"C:\Python\python.exe")
        process = processes.module_process("graphics", "--port", 7470)
    assert process["args"] == [r"C:\Python\python.exe", "-P", "-m", "graphics", "--port", "7470"]
    assert process["env"]["__PYVENV_LAUNCHER__"] == r"C:\quiz\.venv\Scripts\python.exe"


def test_a_path_is_quoted_for_the_shell_of_its_system(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        assert processes.shell_word(r"C:\Quiz night\a.showlog") == r'"C:\Quiz night\a.showlog"'
        patch.setattr(sys, "platform", "darwin")
        assert shlex.split(processes.shell_word("/Ana's quiz/a.showlog")) == ["/Ana's quiz/a.showlog"]


def test_a_display_does_not_wait_for_its_screen_to_signal_a_refresh(monkeypatch):
    monkeypatch.setattr(os, "environ", {"QT_QUICK_BACKEND": "software"})
    choose_renderer()
    assert os.environ["QT_D3D_NO_VBLANK_THREAD"] == "1"


def test_hidapi_is_loaded_on_the_main_thread(monkeypatch):
    threads = []
    monkeypatch.setattr(sony, "import_module", lambda name: threads.append(threading.current_thread()))
    Reader("laptop", lambda: None).close()
    assert threads == [threading.main_thread()]


def test_windows_have_our_icon(qapp):
    make_application()
    assert QGuiApplication.windowIcon().pixmap(32).toImage().pixelColor(16, 16).name() == "#ffc940"
