import gc
import os
import secrets
import tempfile

import pytest
from hypothesis import settings

from graphics.garbage import collect_what_is_due
from tests.support import LiveShow, free_port

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["QT_QUICK_BACKEND"] = "software"
os.environ["SDL_VIDEODRIVER"] = "dummy"
# Keys and pairings go here, and not among the user's own.
_state = tempfile.TemporaryDirectory(prefix="showctl-tests-", ignore_cleanup_errors=True)
os.environ["XDG_STATE_HOME"] = _state.name
os.environ["XDG_CACHE_HOME"] = f"{_state.name}/cache"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# As in our windows, Qt's objects must not be collected on a client's thread. Many tests run no event loop.
gc.disable()


def pytest_runtest_logfinish():
    collect_what_is_due()


@pytest.fixture(autouse=True)
def own_media_cache(monkeypatch):
    """A file that one test fetched would be found by its hash in another that has deleted it."""
    monkeypatch.setenv("XDG_CACHE_HOME", f"{_state.name}/cache-{secrets.token_hex(4)}")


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
