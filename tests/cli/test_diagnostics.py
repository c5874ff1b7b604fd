"""What the parts of a real show write to their diagnostic logs."""

import os
import subprocess
import sys

from showctl.client.keys import private_path
from showctl.diagnostics.logs import MAX_FILE_BYTES, MAX_FILES, log_files
from tests.marks import needs_posix
from tests.support import PATIENCE, diagnostic_log, eventually, showctl

IN_A_THREAD = "threading.Thread(target=lambda: {}['in a thread']).start()\n"
IN_ASYNCIO = """
import asyncio
async def fail():
    {}["in a task"]
asyncio.get_running_loop().create_task(fail())
"""
IN_QT = """
from PySide6.QtCore import QTimer, qWarning
qWarning("a message of Qt's")
QTimer.singleShot(0, lambda: {}["in a slot"])
"""


def test_every_part_logs_what_nothing_caught(run):
    run.start()
    asyncio, qt = (IN_ASYNCIO, ["KeyError: 'in a task'"]), (IN_QT, ["KeyError: 'in a slot'", "a message of Qt's"])
    launcher = run.command()
    # On Windows, a terminal's host may be a child too.
    (window,) = eventually(
        lambda: [each for each in launcher.children() if f"process {each.pid}" in diagnostic_log("launcher")]
    )
    for process, name, (code, expected) in (
        (run.part("showctl.controller"), f"controller-{run.port}", asyncio),
        (run.part("consoles.web"), f"gateway-{run.port}", asyncio),
        (run.part("showctl.devices.buzzers"), f"buzzers-{run.port}", ("", [])),
        (run.part("graphics"), f"display-programme-{run.port}", qt),
        (run.part("host"), f"console-host-{run.port}", qt),
        (run.process, f"supervisor-{run.port}", ("", [])),
        (window, "launcher", ("", [])),
    ):
        run.perform(process, IN_A_THREAD + code)
        for words in ("Traceback", "KeyError: 'in a thread'", *expected):
            eventually(lambda words=words, name=name: words in diagnostic_log(name))
    run.perform(run.part("showctl.devices.buzzers"), "{}['on the main thread']")
    eventually(lambda: "KeyError: 'on the main thread'" in diagnostic_log(f"buzzers-{run.port}"))
    assert showctl("render", run.folder / "none.showlog", "-o", run.folder / "a.png").returncode == 2
    assert "none.showlog" in diagnostic_log("renderer")


@needs_posix("a named pipe in a folder")
def test_the_controller_goes_on_while_its_diagnostic_log_cannot_be_written(live, port):
    private_path("diagnostics").mkdir(parents=True, exist_ok=True)
    # Opening a pipe that nobody reads waits for ever, as a stalled disk would.
    os.mkfifo(stalled := private_path("diagnostics") / f"controller-{port}.log")
    try:
        assert live(port=port).play("adjust Ana 5").state().scores["Ana"] == 1005
    finally:
        stalled.unlink()


def test_the_logs_are_bounded():
    private_path("diagnostics").mkdir(parents=True)
    for number in range(2 * MAX_FILES):
        private_path(f"diagnostics/old-{number}.log").touch()
    code = """
from showctl.diagnostics import logs
logs.FLUSH_SECONDS = 60
logs.start_diagnostics("noisy")
for number in range(100):
    logs.diagnostics.info("%s entry %d", "x " * 20_000, number)
"""
    subprocess.run([sys.executable, "-c", code], check=True, timeout=PATIENCE)
    assert len(log_files()) <= MAX_FILES and all(path.stat().st_size <= MAX_FILE_BYTES * 1.01 for path in log_files())
    assert "entry 99" in diagnostic_log("noisy") and "entry 0" not in diagnostic_log("noisy")
