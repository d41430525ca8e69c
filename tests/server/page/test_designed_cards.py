"""A design on the browser table, and in the live preview."""

import re
import threading
from contextlib import contextmanager
from functools import partial

import httpx
from playwright.sync_api import expect

from support import server_games
from support.browser import Line, seat
from support.server_games import written
from support.servers import served
from tabletop.checking.cards_to_print import cards_to_print
from tabletop.checking.game_for_file import Request
from tabletop.preview.gallery import Gallery
from tabletop.preview.site import Site
from tabletop.publish.fonts import our_fonts

GEM = '<svg viewBox="0 0 9 9" onload="alert(1)"><circle r="9"/></svg>'
HAS_A_FONT = "() => [...document.fonts].some((font) => font.status === 'loaded')"


def designed(tmp_path):
    (tmp_path / "gem.svg").write_text(GEM)
    (tmp_path / "mine.ttf").write_bytes(our_fonts()["cascadia.ttf"])
    game = server_games.ONE_CARD.replace(
        '{value}",', '{value}", text: "**Pay** [gem] <img src=x>",'
    )
    game += "look: {template: banner, icons: {gem: gem.svg}, fonts: {text: mine.ttf}}"
    return written(tmp_path, game)


def test_the_table_draws_icons_fonts_and_emphasis_and_speaks_their_words(tmp_path, pages):
    with served(tmp_path, designed(tmp_path)) as site:
        seat(site, pages[:1], "small")
        card = pages[0].locator(".fan .card").first
        expect(card.locator(".card-words span.bold").first).to_have_text("Pay")
        assert "Pay gem <img src=x>" in card.get_attribute("aria-label")
        pages[0].wait_for_function(HAS_A_FONT)
        expect(card.locator("img")).to_have_count(1)
        sent = site.http.get(card.locator("img").get_attribute("src")).text
        assert "circle" in sent and "alert" not in sent


def test_pictures_and_fonts_that_are_lost_with_the_line_come_back_with_it(tmp_path, visitor):
    line = Line(page := visitor())
    page.route(files := re.compile(r"icon\.svg|/art/"), lambda ask: ask.abort("connectionreset"))
    with served(tmp_path, designed(tmp_path)) as site:
        seat(site, [page], "small")
        page.wait_for_function("() => [...document.fonts].some((font) => font.status === 'error')")
        page.wait_for_function("() => [...document.images].every((image) => image.complete)")
        page.unroute(files)
        line.near.close()
        page.wait_for_function(HAS_A_FONT)
        page.wait_for_function("() => [...document.images].every((image) => image.naturalWidth)")


@contextmanager
def previewing(path):
    site = Site(Gallery(partial(cards_to_print, str(path), Request()), None), 0)
    (thread := threading.Thread(target=site.run)).start()
    try:
        yield site
    finally:
        site.stopped.set()
        thread.join()


def test_the_preview_follows_the_sheet_marks_overflow_and_outlives_a_mistake(tmp_path, pages):
    page, path = pages[0], tmp_path / "cards.csv"
    path.write_text("Name,Text\nImp,Hit.\n<b>Yak</b>,Eat.\n")
    with previewing(path) as site:
        page.goto(site.url)
        expect(pictures := page.locator("img[src]")).to_have_count(3)
        expect(page.locator("li span")).to_have_text(["Imp", "<b>Yak</b>", "Back"])
        before = [picture.get_attribute("src") for picture in pictures.all()]
        path.write_text(f"Name,Text\nImp,{'Hit. ' * 700}\n<b>Yak</b>,Eat.\n")
        expect(page.locator(".faulty")).to_contain_text(["does not fit"])
        same = [
            one.get_attribute("src") == old for one, old in zip(pictures.all(), before, strict=True)
        ]
        assert same == [False, True, True]
        path.write_text('Name,Text\nImp,"Hit\n')
        expect(page.locator("#error")).to_contain_text("stray quote")
        expect(pictures).to_have_count(3)
        path.write_text("Name,Text\nImp,Hit.\n")
        expect(page.locator("#error")).to_be_empty()
        assert (
            httpx.get(site.url, headers={"Host": "example.org"}, trust_env=False).status_code == 400
        )
        page.goto("about:blank")
