"""Driving the page in Chromium, as a player would."""

import json
import re
import shutil
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from tabletop.match import saves

PATIENCE = 60_000

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
_CUT_OFF = re.compile(r"net::ERR_(CONNECTION_\w+|EMPTY_RESPONSE|CONTENT_LENGTH_MISMATCH)")
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
]


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        yield browser
        browser.close()


def new_page(browser, device=DESKTOP, **more):
    """A browser of its own, with its own storage. `page.faults` collects what goes wrong in it."""
    page = browser.new_context(**device, **more).new_page()
    page.set_default_timeout(PATIENCE)
    page.faults, page.touch = [], device.get("has_touch", False)
    page.by_keys = False
    page.on("pageerror", lambda error: page.faults.append(f"{error}\n{error.stack}"))
    page.on("console", lambda line: _note_error(page, line))
    page.on("request", lambda asked: "//127.0.0.1:" in asked.url or page.faults.append(asked.url))
    return page


def _note_error(page, line):
    """A test may stop the page's own server at any moment, with a picture still on its way."""
    address = line.location["url"]
    is_cut_off = _CUT_OFF.search(line.text) and urlsplit(address)[:2] == urlsplit(page.url)[:2]
    if line.type == "error" and not is_cut_off:
        page.faults.append(f"{line.text} ({address})")


_UNCOVERED = """(element) => {
  element.scrollIntoView({block: "nearest"});
  const box = element.getBoundingClientRect();
  return [[.5, .5], [.2, .5], [.2, .2], [.12, .2], [.5, .08]]
    .map(([across, down]) => [box.x + box.width * across, box.y + box.height * down])
    .find((spot) => element.contains(document.elementFromPoint(...spot)));
}"""


def press(page, selector):
    """Tap or click a part of the first match that is not covered. False if there is none."""
    first = f"(all) => document.querySelectorAll(all).values().map({_UNCOVERED}).find(Boolean)"
    span = page.evaluate(first, selector)
    if span:
        (page.touchscreen.tap if page.touch else page.mouse.click)(*span)
    return bool(span)


def use(page, target, *, twice=False):
    """Press a button of this name, or an element, by the page's own means. `twice` is a slip."""
    element = page.get_by_role("button", name=target) if isinstance(target, str) else target
    element.wait_for()
    if page.by_keys:
        element.focus()
        page.keyboard.down("Enter")
        for _ in range(4 * twice):  # a key that is held repeats
            page.wait_for_timeout(50)
            page.keyboard.down("Enter")
        return page.keyboard.up("Enter")
    spot = element.evaluate(_UNCOVERED)
    for again in range(1 + twice):
        page.wait_for_timeout(150 * again)
        (page.touchscreen.tap if page.touch else page.mouse.click)(*spot)
    return None


def wait_until(page, is_so):
    """For what the page's last press brings about elsewhere, however slow the page is."""
    end = time.monotonic() + PATIENCE / 1000
    while not is_so():
        assert time.monotonic() < end, "it did not happen"
        page.wait_for_timeout(50)  # a client that asks more often is cut off


def pause(page):
    """Let so much time pass that the next press cannot be taken for a slip."""
    page.wait_for_timeout(500)


def is_over(page):
    return page.evaluate("() => Boolean(document.querySelector('.choices a[download]'))")


def take_turn(page):
    """Confirm what is picked, or pick a card if there is one, or else press the first button."""
    live = ".board.my-move:not(.sending)"
    return (
        press(page, "dialog.choice .main")
        or press(page, f"{live} .confirm")
        or press(page, f"{live} .playable")
        or press(page, f"{live} .choices button")
    )


class Line:
    """Between a page and its server. What is `lost` arrives at neither."""

    def __init__(self, page):
        self.lost = lambda message: False
        page.route_web_socket(re.compile("/socket"), self._carry)

    def _carry(self, near):
        self.near, far = near, near.connect_to_server()
        near.on_message(lambda text: self.lost(json.loads(text)) or far.send(text))
        far.on_message(lambda text: self.lost(json.loads(text)) or near.send(text))


def join(guest, host, name="Bob"):
    guest.goto(host.get_by_label("Link to this table").input_value())
    guest.get_by_label("Your name").fill(name)
    guest.get_by_role("button", name="Take a seat").click()
    expect(host.locator(".seats")).to_contain_text(name)


def take_over(site, page, person):
    """Move a plain client's seat to a page."""
    person.socket.close()
    page.goto(f"{site.url}?table={person.table}#{person.token}")


def seat(site, pages, game, others=("human",), **more):
    """Start a game with the pages in its first seats, and give the clients in the others."""
    people = site.gather(game, others, **more)
    for page, person in zip(pages, people, strict=False):
        take_over(site, page, person)
    if len(people) > 1:  # a table with only bots is dealt at once
        pages[0].get_by_role("button", name="Start the game").click()
    expect(pages[0].locator(".board")).to_be_visible()
    return people[len(pages) :]


def play_on(pages, turn=take_turn):
    last_move = time.monotonic()
    while playing := [page for page in pages if not is_over(page)]:
        if any([turn(page) for page in playing]):  # noqa: C419  (every page takes its turn)
            last_move = time.monotonic()
        else:
            assert time.monotonic() - last_move < PATIENCE / 1000, "the game is stuck"
            time.sleep(0.03)


def play_to_the_end(pages, turn=take_turn):
    """Gives the score sheet's totals by name, which every page must agree on."""
    play_on(pages, turn)
    sheets = []
    for page in pages:
        expect(page.locator("dialog.sheet")).to_be_visible()
        names, totals = (
            page.locator(f".score {part}").all_inner_texts() for part in ("bdi", ".total")
        )
        sheets.append({n: int(t.replace("−", "-")) for n, t in zip(names, totals, strict=True)})
    assert all(sheet == sheets[0] for sheet in sheets)
    return sheets[0]


def downloaded(page):
    with page.expect_download() as download:
        page.locator("dialog").get_by_role("link", name="Download").click()
    return saves.read_save(download.value.path()).state()


def scores_of(state):
    return dict(zip(state.names, state.scores, strict=True))
