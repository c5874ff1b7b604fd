import gc
import os
import secrets
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from graphics.garbage import collect_what_is_due
from harness import private_folders
from tests.marks import WINDOWS
from tests.support import LiveShow, free_port

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["QT_QUICK_BACKEND"] = "software"
os.environ["SDL_VIDEODRIVER"] = "dummy"
# Keys and pairings go here, and not among the user's own.
_state = tempfile.TemporaryDirectory(prefix="showctl-tests-", ignore_cleanup_errors=True)
os.environ.update(private_folders(Path(_state.name)))
if WINDOWS:
    # Off screen, Qt has none of Windows' fonts, and complains unless it is given a folder to look in.
    os.environ["QT_QPA_FONTDIR"] = _state.name

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# As in our windows, Qt's objects must not be collected on a client's thread. Many tests run no event loop.
gc.disable()


def pytest_runtest_logfinish():
    collect_what_is_due()


@pytest.fixture(autouse=True)
def own_private_folders(monkeypatch):
    """No test finds the keys, library, diagnostic logs or fetched media of another."""
    for name, value in private_folders(Path(_state.name, secrets.token_hex(4))).items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def live(tmp_path):
    """Starts real controllers: `live(format=..., rules=..., options=..., players=..., rig=...)`."""
    shows = []

    def start(settings=None, **keys):
        shows.append(LiveShow(tmp_path / f"show-{len(shows) + 1}", **keys))
        return shows[-1].start(**settings or {})

    yield start
    for show in shows:
        show.close()
