"""axe-core finds nothing serious on any kind of screen."""

import pytest
from playwright.sync_api import expect

from support.browser import DESKTOP, PHONE, play_to_the_end, seat, take_turn

axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()


def serious_faults(page):
    violations = axe.run(page).response["violations"]
    return [
        f"{found['id']}: {node['html'][:150]}: {node['failureSummary']}"
        for found in violations
        if found["impact"] in ("serious", "critical")
        for node in found["nodes"][:3]
    ]


def test_a_button_with_no_name_is_found(pages):
    pages[0].set_content("<html lang=en><title>A</title><button></button>")
    assert [fault.split(":")[0] for fault in serious_faults(pages[0])] == ["button-name"]


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_from_the_lobby_to_the_score_sheet(site, visitor, device):
    page, faults = visitor(device), []

    def look(selector):
        expect(page.locator(selector).first).to_be_visible()
        page.wait_for_function("() => !document.getAnimations().length")
        faults.extend(serious_faults(page))

    def press(name, selector):
        page.get_by_role("button", name=name).first.click()
        look(selector)

    page.goto(site.url)
    look(".box .face")
    press("Draft", "form")
    page.get_by_label("Your name").fill("Ann")
    press("Set the table", ".invitation img")
    page.get_by_label("Empty seats go to").select_option("random")
    press("Start the game", ".my-move")
    for name, selector in [("Rules", ".rules"), ("Seats", ".seating img")]:
        press(name, selector)
        page.keyboard.press("Escape")
    play_to_the_end([page])
    look("dialog.sheet")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("game", "others", "shown"),
    [
        ("hearts", 3, ".recap"),
        ("reversi", 1, ".confirm"),
        ("kiln", 1, ".picks"),
        ("liars-dice", 1, ".picks"),
    ],
)
def test_tables_of_other_kinds(site, pages, game, others, shown):
    page = pages[0]
    seat(site, [page], game, ["random"] * others)
    while not page.locator(f".board:not(.sending) {shown}").count():
        take_turn(page)
        page.wait_for_timeout(60)
    page.wait_for_function("() => !document.getAnimations().length")
    assert not (faults := serious_faults(page)), "\n".join(faults)
