"""Runs the tests with a Windows Python under Wine, off the network. Arguments go to pytest. It needs root."""

import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from installer.fetch import fetch, fetch_package
from setup_environment import ROOT
from tested_versions import UV
from wine.browser import NODE, offer_browser
from wine.gaps import mend_copying
from wine.network import use_own_network
from wine.prefix import Prefix, open_prefix

# On Windows a test that runs out of time ends its process, and only a worker can be replaced.
OPTIONS = ("--numprocesses=2", "--dist=worksteal", "-ra", "--color=no")
TESTS_FAILED = 1
SECOND_TRY = "Wine sometimes keeps a killed process's port, or fails to start one, so those tests get one more try."


def install_project(prefix: Prefix, packages: Path) -> None:
    """Makes an editable installation from Linux, since pip cannot build under Wine."""
    # A file from uv's cache would be a link to it, and one of them is changed below.
    options = ("--no-cache", "--no-deps", f"--target={packages}")
    subprocess.run([*UV, "pip", "install", *options, "--editable", ROOT], check=True)
    (finder,) = packages.glob("__editable__*_finder.py")
    source = finder.read_text(encoding="utf-8").replace(str(ROOT), prefix.windows_path(ROOT).as_posix())
    finder.write_text(source, encoding="utf-8")


def run_pytest(prefix: Prefix, python: Path, variables: dict[str, str], *arguments: str) -> int:
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    command = (python, "-P", "-m", "pytest", *OPTIONS, *arguments)
    pytest = prefix.start(*command, env=variables, cwd=ROOT, bufsize=0, **pipes)

    def pass_on_output() -> None:
        while pytest.stdout and (output := pytest.stdout.read(4096)):
            os.write(sys.stdout.fileno(), output)

    (reader := threading.Thread(target=pass_on_output, daemon=True)).start()
    status = pytest.wait()
    # A part that a failed test left behind may keep the pipe open.
    reader.join(2)
    return status


def main() -> int:
    with tempfile.TemporaryDirectory(prefix="showctl-wine-") as folder:
        python_folder, node_folder, prefix_folder = (Path(folder, name) for name in ("python", "node", "prefix"))
        fetch(python_folder, ["dev"])
        fetch_package(NODE, node_folder, "--platform", "win-64")
        packages = python_folder / "Lib" / "site-packages"
        install_project(Prefix(prefix_folder), packages)
        mend_copying(packages)
        use_own_network()
        with open_prefix(prefix_folder) as prefix, offer_browser(prefix, node_folder) as variables:
            python = python_folder / "python.exe"
            if (status := run_pytest(prefix, python, variables, *sys.argv[1:])) != TESTS_FAILED:
                return status
            print(SECOND_TRY, flush=True)
            return run_pytest(prefix, python, variables, *sys.argv[1:], "--last-failed")


if __name__ == "__main__":
    sys.exit(main())
