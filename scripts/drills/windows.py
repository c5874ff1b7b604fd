"""Builds the Windows installer, and under Wine installs it, runs shows with it, upgrades it and uninstalls it."""

import argparse
import asyncio
import json
import os
import shutil
import signal
import tempfile
from pathlib import Path
from random import Random
from subprocess import DEVNULL, PIPE, STDOUT, Popen

import aiohttp
import psutil

from drills.crowd import VICTIMS, Drill, faults_of
from drills.crowd_show import next_pick, write_crowd_show
from drills.phone import Phone
from drills.windows_desktop import PATIENCE_SECONDS, close_window, open_desktop, running_modules, save_window, wait_for
from harness import FORMATS
from installer.build import PROGRAM_FOLDER, build, describe, pack
from installer.fetch import fetch_python
from setup_environment import ROOT
from showctl.client import Client, connect
from showctl.client.open_files import allow_many_open_files
from wine.network import use_own_network
from wine.prefix import Prefix

GUESTS = 1000
APP_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\showctl"
STILL_RUNNING = 3
NEXT_VERSION = "99.0.0"
LONG_PATH = ";".join(rf"%USERPROFILE%\tool number {number}" for number in range(60))
"""Longer than NSIS's strings, and with variables that must stay variables."""
LAUNCHER, CONSOLE, PROGRAMME = "^showctl$", "^(Producer|Scorekeeper) ", "^showctl [Pp]rogramme"
# Some of these are imported only when a buzzer, a picture or a file of their kind is first used.
LOAD_EVERYTHING = """
import importlib, pathlib, sys
for path in pathlib.Path(sys.prefix).rglob("*.pyd"):
    if path.parent.name in ("DLLs", "PySide6") and path.stem != "_wmi":
        importlib.import_module(path.stem if path.parent.name == "DLLs" else f"PySide6.{path.stem}")
import av, hid, numpy, pi_heif, python_calamine, rtmidi, sdl2, serial.tools.list_ports
assert rtmidi.API_WINDOWS_MM in rtmidi.get_compiled_api()
"""


class Installation:
    def __init__(self, prefix: Prefix) -> None:
        self.prefix = prefix
        self._started: list[Popen[bytes]] = []
        (self.home,) = (path.parent for path in prefix.drive.glob("users/*/AppData") if path.parent.name != "Public")
        # Wine's shortcuts cannot hold letters beyond Western Europe's.
        self.folder = self.home / "Zoë's quiz night"
        """The user has chosen a folder that holds other things, and keeps the show there too."""
        self.program = self.folder / PROGRAM_FOLDER
        self.command = self.program / "Scripts" / "showctl.exe"
        self.private = self.home / "AppData" / "Local" / "showctl"
        self.shortcut = self.home / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/showctl.lnk"

    def run(self, *command: object) -> str:
        options = {"stdin": DEVNULL, "stdout": PIPE, "stderr": STDOUT}
        done = self.prefix.run(*command, env=None, cwd=self.folder, timeout=3 * PATIENCE_SECONDS, **options)
        said = str(done.stdout.decode(errors="replace"))
        assert done.returncode == 0, f"{command} gave {done.returncode}: {said}"
        return said

    def showctl(self, *arguments: object) -> str:
        """Runs the command as a terminal finds it, on the user's PATH."""
        return self.run("cmd", "/c", "showctl", *arguments)

    def install(self, installer: Path, *arguments: str) -> int:
        # NSIS wants its folder without the quotes that Wine would put round an argument with spaces.
        return self.prefix.run(installer, "/S", *" ".join(arguments).split(), capture_output=True).returncode

    def double_click(self, path: Path) -> None:
        # The program inherits this output, and under Wine Python starts only with a pipe.
        self._started.append(self.prefix.start("start", "/unix", str(path), stdout=PIPE, stderr=PIPE))

    def registry(self, key: str) -> str:
        return str(self.prefix.run("reg", "query", key, capture_output=True).stdout.decode(errors="replace"))

    def wait_until_closed(self) -> None:
        wait_for(lambda: not any(running_modules(self.prefix)), "showctl to close")


class WineDrill(Drill):
    ping_seconds = 15
    """Wine's server sometimes keeps one socket of a killed process open."""

    def __init__(self, prefix: Prefix, run: psutil.Process, operator: Client, link: str) -> None:
        super().__init__(run, operator, link)
        self._prefix = prefix

    def kill(self, *modules: str) -> None:
        processes = dict(running_modules(self._prefix))
        for module in modules:
            processes[module].kill()


def read_files(*folders: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for folder in folders for path in folder.rglob("*") if path.is_file()}


def file_names(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def say(done: str) -> None:
    print(done, flush=True)


def install(windows: Installation, installer: Path, built: Path, pictures: Path) -> None:
    assert windows.install(installer, f"/D={windows.prefix.windows_path(windows.folder)}") == 0
    assert file_names(windows.program) == file_names(built)
    windows.run(windows.program / "python.exe", "-c", LOAD_EVERYTHING)
    say(f"Installed silently in {windows.folder.name}, with no network. MIDI and the other libraries load.")
    windows.double_click(windows.shortcut)
    save_window(LAUNCHER, pictures / "launcher.png")
    assert windows.install(installer, "/NCRC") == STILL_RUNNING
    close_window(LAUNCHER)
    windows.wait_until_closed()
    say("The Start menu's entry opened the launcher. While that was open, an upgrade was refused.")


def play_demos(windows: Installation) -> None:
    for name in FORMATS:
        assert ".showlog" in windows.showctl("demo", name, "--auto", "--headless").splitlines()[-1]
        say(f"The {name} demo played to its end.")


async def buzz_by_phone(operator: Client, link: str, pictures: Path) -> None:
    async with aiohttp.ClientSession() as session:
        phone = await Phone.join(session, link)
        await asyncio.to_thread(operator.send, "arm")
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not any(lamp.state == "won" for lamp in operator.view.lamps):
                await phone.press()
        await asyncio.to_thread(save_window, PROGRAMME, pictures / "programme.png")
        await asyncio.to_thread(save_window, CONSOLE, pictures / "console.png")
        await asyncio.to_thread(operator.send, "right")


def run_show(windows: Installation, installer: Path, show: Path, pictures: Path) -> None:
    command = (windows.command, "run", show)
    options = {"stdin": DEVNULL, "stdout": PIPE, "stderr": STDOUT}
    run = windows.prefix.start(*command, env=None, **options)
    assert run.stdout and any(line.startswith(b"ready") for line in run.stdout), "the show did not start"
    # This side reads the keys that the installed copy has made.
    os.environ["XDG_STATE_HOME"] = str(windows.private)
    with connect(timeout=PATIENCE_SECONDS) as operator:
        links = json.loads(windows.showctl("links", "--json"))
        operator.send(next_pick(operator, Random(1)))
        asyncio.run(buzz_by_phone(operator, links["player:Team 1"], pictures))
        say("A show opened its console and its programme, and a player's phone buzzed in.")
        assert windows.install(installer, "/NCRC") == STILL_RUNNING
        drill = WineDrill(windows.prefix, psutil.Process(run.pid), operator, links["crowd"])
        asyncio.run(drill.play(GUESTS, len(VICTIMS)))
    # Ctrl-C.
    dict(running_modules(windows.prefix))["showctl"].send_signal(signal.SIGINT)
    run.communicate(timeout=PATIENCE_SECONDS)
    windows.wait_until_closed()
    faults = faults_of(drill, show.with_suffix(".showlog"))
    assert not any(faults.values()), faults
    say(f"{len(drill.guests):,} guests played while the crowd server, the controller and both were killed.")
    say(f"All {sum(len(guest.saved) for guest in drill.guests):,} of their answers are in the log.")


def report(windows: Installation, log: Path, pictures: Path) -> None:
    windows.showctl("report", log.name, "-o", "audit.html")
    assert "Team 1" in (windows.folder / "audit.html").read_text(encoding="utf-8")
    windows.showctl("report", log.name, "--results", "-o", "results.pdf")
    assert (windows.folder / "results.pdf").read_bytes().startswith(b"%PDF")
    # Windows looks in the user's own file types too, and Wine only in the machine's.
    windows.run("reg", "copy", r"HKCU\Software\Classes", "HKCR", "/s", "/f")
    windows.double_click(log)
    save_window(LAUNCHER, pictures / "log.png")
    assert log.name in " ".join(dict(running_modules(windows.prefix))["consoles.launcher"].cmdline())
    close_window(LAUNCHER)
    windows.wait_until_closed()
    say("It wrote the audit and the client's results, and a double click opened the log.")


def upgrade_and_uninstall(windows: Installation, built: Path, log: Path) -> None:
    assert file_names(windows.program) == file_names(built), "showctl wrote in its own folder"
    uninstaller, misplaced = windows.folder / "uninstall-showctl.exe", windows.program / "Lib" / "my questions.csv"
    misplaced.write_text("Saved in the wrong place")
    users_files = {path: path.read_bytes() for path in windows.folder.iterdir() if path.is_file()}
    users_files |= read_files(windows.private) | {misplaced: misplaced.read_bytes()}
    del users_files[uninstaller]
    assert log in users_files and any(path.name.startswith("keys-") for path in users_files)

    # Only now, since Wine finds no command at the end of so long a PATH.
    windows.run("reg", "add", r"HKCU\Environment", "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", LONG_PATH, "/f")
    (built / "Lib" / "this.py").rename(built / "Lib" / "only_in_the_next_version.py")
    assert windows.install(pack(built, NEXT_VERSION, built.parent, compress=False)) == 0
    assert file_names(windows.program) == file_names(built) | {misplaced.relative_to(windows.program)}
    assert NEXT_VERSION in windows.registry(APP_KEY) and len(list(windows.shortcut.parent.glob("showctl*"))) == 2
    assert windows.registry(r"HKCU\Environment").count(PROGRAM_FOLDER) == 1
    assert f"{LONG_PATH};" in windows.registry(r"HKCU\Environment")
    assert all(path.read_bytes() == content for path, content in users_files.items())
    assert "Team 1" in windows.run(windows.command, "replay", log)
    say("An upgrade replaced the program's files, and changed none of the user's.")

    windows.prefix.run(uninstaller, "/S", check=True, capture_output=True)
    wait_for(lambda: not uninstaller.exists(), "the uninstaller")
    left = read_files(windows.folder, windows.private)
    assert users_files.items() <= left.items() and set(windows.program.rglob("*")) == {misplaced, misplaced.parent}
    assert "showctl" not in windows.registry(APP_KEY) + windows.registry(r"HKCU\Software\Classes\.showlog")
    assert LONG_PATH in windows.registry(r"HKCU\Environment") and not any(windows.shortcut.parent.glob("showctl*"))
    assert PROGRAM_FOLDER not in windows.registry(r"HKCU\Environment")
    say(f"The uninstaller removed the program, and left the user's {len(users_files)} files and PATH as they were.")


def try_installer(installer: Path, built: Path, folder: Path, pictures: Path) -> None:
    allow_many_open_files()
    fetch_python(folder / "python", "--platform", "win-64")
    use_own_network()
    with open_desktop(folder / "prefix") as prefix:
        # NumPy calls functions that Wine's C runtime lacks. Windows has its own, so the installer bundles none.
        (prefix.drive / "windows/system32/ucrtbase.dll").unlink()
        shutil.copy(folder / "python" / "ucrtbase.dll", prefix.drive / "windows/system32")
        windows = Installation(prefix)
        windows.folder.mkdir()
        show = write_crowd_show(windows.folder, {"seconds": 0, "limit": 2 * GUESTS}, {"operators": "one"})
        install(windows, installer, built, pictures)
        play_demos(windows)
        run_show(windows, installer, show, pictures)
        report(windows, show.with_suffix(".showlog"), pictures)
        upgrade_and_uninstall(windows, built, show.with_suffix(".showlog"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist", help="For the installer and screenshots")
    output = parser.parse_args().folder.resolve()
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        installer, built = build(work, output), work / PROGRAM_FOLDER
        say(describe(installer, built))
        try_installer(installer, built, work / "wine", output)
    say(f"The installer and the screenshots are in {output}.")


if __name__ == "__main__":
    main()
