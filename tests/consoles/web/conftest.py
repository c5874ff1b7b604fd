import pytest
from playwright.sync_api import expect

from drills.slow_network import Proxy
from tests.chromium import open_chromium
from tests.consoles.web.venue import CHROMIUM_FLAGS, PHONE, Venue
from tests.support import PATIENCE


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: while Playwright runs, its thread can run no other event loop."""
    expect.set_options(timeout=PATIENCE * 1000)
    with open_chromium(CHROMIUM_FLAGS) as chromium:
        yield chromium


@pytest.fixture
def device(browser):
    """Opens an address on a touch screen with storage of its own. An error in any page fails the test."""
    contexts, errors = [], []

    def open_page(url, size=PHONE, **options):
        contexts.append(browser.new_context(viewport=size, has_touch=True, is_mobile=True, **options))
        contexts[-1].set_default_timeout(PATIENCE * 1000)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def venue(live):
    return lambda **settings: Venue(live(lan=True, **settings))


@pytest.fixture
def proxy():
    proxies = []

    def start(port, delay=0.0):
        proxies.append(Proxy(port, delay))
        return proxies[-1]

    yield start
    for each in proxies:
        each.close()
