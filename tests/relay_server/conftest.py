import pytest

from relay_harness import running_relay
from tests.relay_server.laptops import Visitors
from tests.support import need


@pytest.fixture(scope="module")
def visitors(tmp_path_factory):
    """Those of a relay with one worker, which a module's tests share."""
    need("nats-server")
    with running_relay(tmp_path_factory.mktemp("relay")) as relay, Visitors(relay) as visitors:
        yield visitors
