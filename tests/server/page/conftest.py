import importlib.util
import re
import shutil

import pytest

if not importlib.util.find_spec("playwright"):
    pytest.skip("the browser tests need playwright", allow_module_level=True)
if not any(map(shutil.which, ("chromium", "chromium-browser"))):
    pytest.skip("the browser tests need `chromium` on the PATH", allow_module_level=True)

from playwright.sync_api import expect

from support.browser import DESKTOP, PATIENCE, PHONE, chromium, new_page

expect.set_options(timeout=PATIENCE)
_EXPECTED = "WebSocket conn|status of 422"  # a server that restarts, and a broken game


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visitor(browser):
    """Opens browsers. None may log an error, or ask for anything from elsewhere."""
    opened = []

    def open_one(device=DESKTOP):
        opened.append(new_page(browser, device, reduced_motion="reduce"))
        return opened[-1]

    yield open_one
    faults = [fault for page in opened for fault in page.faults]
    for page in opened:
        page.context.close()
    assert not [fault for fault in faults if not re.search(_EXPECTED, fault)]


@pytest.fixture
def pages(visitor):
    return [visitor(DESKTOP), visitor(PHONE)]


@pytest.fixture(params=["mouse", "touch", "keyboard"])
def page(request, visitor):
    """A page whose player does everything in one way: see `use`."""
    opened = visitor(PHONE if request.param == "touch" else DESKTOP)
    opened.by_keys = request.param == "keyboard"
    return opened
