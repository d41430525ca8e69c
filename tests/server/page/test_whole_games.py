"""Whole games in a real browser."""

import json
import re
import time

from playwright.sync_api import expect

from support import server_games
from support.browser import downloaded, join, play_to_the_end, press, scores_of, seat, take_turn
from support.server_games import written
from support.servers import served, spawned


def test_the_draft_from_the_catalog_to_the_rematch(tmp_path, pages):
    host, guest = pages
    host.emulate_media(reduced_motion="no-preference")
    with served(tmp_path, "draft") as site:
        host.goto(site.url)
        host.get_by_role("button", name="Draft").click()
        host.get_by_label("Your name").fill("Ann")
        host.get_by_role("radio", name="3").check()
        host.get_by_role("button", name="Set the table").click()
        join(guest, host)
        host.get_by_label("Empty seats go to").select_option("easy")
        host.get_by_role("button", name="Start the game").click()
        expect(guest.locator(".fan .card")).not_to_have_count(0)
        guest.reload()

        totals = play_to_the_end(pages)
        assert totals == scores_of(downloaded(host)) and set(totals) == {"Ann", "Bob", "Easy bot"}
        expect(host.locator(".log")).to_contain_text(f"Bob scored {totals['Bob']} (card values")
        expect(host.locator(".earners").first).to_contain_text("Card values")

        host.locator("dialog").get_by_role("button", name="Replay").click()
        expect(host.locator('[data-place="hand/1"] .card:not([data-face=""])')).to_have_count(8)
        host.get_by_role("button", name="Next", exact=True).click()
        expect(host.locator(".prompt")).to_contain_text("Move 1 of")
        host.get_by_role("button", name="Leave replay").click()
        host.get_by_role("button", name="Rematch", exact=True).click()
        expect(host.locator(".seats")).to_contain_text("Bob")
        guest.locator("dialog").get_by_role("button", name="Join the rematch").click()
        expect(guest.locator(".seats li").nth(1)).to_contain_text("you")


def test_hearts_with_one_player_at_the_keyboard(site, pages):
    def turn(page):
        if page.touch:
            return take_turn(page)
        if ready := page.locator(".board.my-move:not(.sending)").count():
            is_there = page.locator(".playable:not(.picked):focus, .confirm:focus").count()
            page.keyboard.press("Enter" if is_there else "Tab")
        return ready

    seat(site, pages, "hearts", ["human", "random", "random"])
    totals = play_to_the_end(pages, turn)
    assert totals == scores_of(downloaded(pages[0])) and len(totals) == 4


# Reads the discs as a screen reader would, and applies the rule of the game.
_FIND_A_MATCH = """() => {
  const read = (disc) => disc.ariaLabel.match(/(\\w+) (\\w+) inside (\\w+) (\\w+)/).slice(1);
  const fits = (a, b) => a[0] === b[2] || a[1] === b[3];
  const turned = document.querySelector('.my-move:not(.sending) [data-place="match/"] .card');
  if (!turned) return null;
  const found = [...document.querySelectorAll(".playable")]
    .find((disc) => fits(read(disc), read(turned)) && fits(read(turned), read(disc)));
  return found ? `.playable[data-slot="${found.dataset.slot}"]` : ".choices button";
}"""


def test_inside_out(site, pages):
    def turn(page):
        return (target := page.evaluate(_FIND_A_MATCH)) and press(page, target)

    seat(site, pages, "inside-out", options={"round_seconds": 0})
    totals = play_to_the_end(pages, turn)
    state = downloaded(pages[0])
    assert totals == scores_of(state) and not state.unfinished and sum(totals.values()) > 40
    assert "right" in {entry["event"] for entry in state.log(None)}


def test_inside_out_memory(site, pages, monkeypatch):
    # Nobody may cut a showing short, so the test shortens them all.
    shorter = property(lambda match: match.began + 0.05 if match.kind == "show" else None)
    monkeypatch.setattr("tabletop.match.match.Match.deadline", shorter)

    def turn(page):
        assert not page.locator('.playable:not([data-face=""])').count()
        return any(press(page, f".board:not(.sending) {one}") for one in (".confirm", ".playable"))

    seat(site, pages, "inside-out-memory")
    totals = play_to_the_end(pages, turn)
    assert totals == scores_of(downloaded(pages[0])) and sum(totals.values()) > 0
    assert not re.search("square|circle|triangle|star", pages[0].locator(".log").inner_text())


def test_squares_zones_and_attachments_are_chosen_by_pointing(tmp_path, pages):
    ann, bob = pages

    def named(page, name):
        return page.locator(f'button[aria-label="{name}"]')

    with served(tmp_path, written(tmp_path, server_games.PLACES)) as site:
        seat(site, pages, "small")
        expect(ann.locator(".square .playable")).to_have_count(56)
        named(ann, "a2, empty, can be chosen").focus()
        for key in ("ArrowRight", "ArrowRight", "ArrowDown", "Enter"):
            ann.keyboard.press(key)
        ann.get_by_role("button", name="Confirm").click()
        named(ann, "Lane 2, can be chosen").click()
        ann.get_by_role("button", name="Confirm").click()

        expect(bob.locator('[data-square="c3"]')).to_have_text("Ann")
        for corner in ("a1", "h8"):
            expect(bob.locator(f'[data-square="{corner}"]')).to_be_in_viewport(ratio=1)
        for name in ("h8, empty", "Lane 3"):
            named(bob, f"{name}, can be chosen").tap()
            bob.get_by_role("button", name="Confirm").tap()

        expect(named(ann, "h8, face-down card, Held by: Bob")).to_be_visible()
        expect(ann.locator('[data-place="attached/"]')).to_have_count(0)
        expect(ann.locator(".attachment.playable")).to_have_count(2)
        assert press(ann, '[data-place="lane[3]/"] .attachment')
        assert play_to_the_end(pages) == {"Ann": 1, "Bob": 0}
        expect(bob.locator('[data-place="lane[2]/"] .attachment')).to_have_count(1)
        expect(bob.locator('[data-place="lane[3]/"] .attachment')).to_have_count(0)


def test_a_page_finds_its_seat_again_after_a_restart(tmp_path, pages):
    path, (ann, bob) = written(tmp_path, server_games.ONE_CARD), pages
    with spawned(tmp_path, path) as site:
        seat(site, pages, "small")
        ann.locator(".playable").last.click()
        ann.get_by_role("button", name="Confirm").click()
        expect(bob.locator(".playable")).to_have_count(3)
    expect(bob.locator(".offline")).to_contain_text("Reconnecting")
    with spawned(tmp_path, path, port=site.port):
        expect(bob.locator(".offline")).to_be_hidden()
        assert set(play_to_the_end(pages)) == {"Ann", "Bob"}


def test_the_page_times_a_hit_from_when_it_showed_the_round(tmp_path, pages):
    sent = []
    pages[1].on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    with served(tmp_path, written(tmp_path, server_games.RACE)) as site:
        before = time.monotonic()
        seat(site, pages, "small")
        pages[1].locator(".playable").wait_for()
        time.sleep(0.3)
        pages[1].locator(".playable").tap()
        expect(pages[0].locator(".picked")).to_have_text(re.compile("Bob$"))
        pages[1].locator(".picked").wait_for()
    (hit,) = [message for message in map(json.loads, sent) if message.get("type") == "move"]
    assert 300 <= hit["reaction_ms"] <= 1000 * (time.monotonic() - before)


def test_names_and_card_texts_stay_text(tmp_path, pages):
    markup = "<i>x</i><img src=x>"
    game = server_games.ONE_CARD.replace(
        '"Card {value}"', f'"{markup} {{value}}", text: "{markup}"'
    )
    with served(tmp_path, written(tmp_path, game.replace("Small", markup))) as site:
        seat(site, pages, "small", name=markup)
        assert markup in play_to_the_end(pages)
        for page in pages:
            expect(page.locator("h1")).to_have_text(markup)
            expect(page.locator("i, img[src=x]")).to_have_count(0)
