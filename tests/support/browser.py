"""Driving the page in Chromium, as a player would."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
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
    page.set_default_timeout(60_000)
    page.faults, page.touch = [], device.get("has_touch", False)
    page.on("pageerror", lambda error: page.faults.append(f"{error}\n{error.stack}"))
    page.on("console", lambda line: line.type == "error" and page.faults.append(line.text))
    page.on("request", lambda asked: "//127.0.0.1:" in asked.url or page.faults.append(asked.url))
    return page


def press(page, selector):
    """Tap or click a part of the first match that is not covered. False if there is none."""
    span = page.evaluate(
        """(selector) => {
          for (const element of document.querySelectorAll(selector)) {
            element.scrollIntoView({block: "nearest"});
            const box = element.getBoundingClientRect();
            for (const [across, down] of [[.5, .5], [.2, .5], [.2, .2], [.12, .2], [.5, .08]]) {
              const spot = [box.x + box.width * across, box.y + box.height * down];
              if (element.contains(document.elementFromPoint(...spot))) return spot;
            }
          }
        }""",
        selector,
    )
    if span:
        (page.touchscreen.tap if page.touch else page.mouse.click)(*span)
    return bool(span)


def is_over(page):
    return page.locator(".choices a[download]").count() > 0


def take_turn(page):
    """Play a card if there is one to play, or else press the first button."""
    live = ".board.my-move:not(.sending)"
    return (
        press(page, "dialog.choice .main")
        or press(page, f"{live} .playable")
        or press(page, f"{live} .choices button")
    )
