"""From the lobby to a seat and on to the rematch, with the slips that people make on the way."""

import re

import pytest
from playwright.sync_api import expect

from support import server_games
from support.browser import PHONE, Line, pause, seat, take_over, use, wait_until
from support.server_games import written
from support.servers import play_out, served, spawned
from support.terminal_driver import run


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    with served(folder, written(folder, server_games.ONE_CARD), away=0) as running:
        yield running


def own_seat(page):
    return page.locator(".seats li", has=page.locator("small", has_text="you")).locator("bdi")


def invited(site, page, others=("human",)):
    """The page has opened an invitation and typed a name. Gives the host."""
    host = site.visit(**site.ask_for_table("small", others).json())
    page.goto(f"{site.url}?table={host.table}")
    page.get_by_label("Your name").fill("Bob")
    return host


def finished(site, page):
    """The page has the first seat of a game that is over. Gives the other player."""
    ann, bob = people = site.deal("small")
    play_out(people)
    take_over(site, page, ann)
    expect(page.locator("dialog.sheet")).to_be_visible()
    return bob


def rematch_by(person):
    person.send(type="rematch")
    while not (table := person.until("seats")["rematch"]):
        pass
    return table


def test_pressing_take_a_seat_twice_only_seats(small, page):
    host = invited(small, page)
    use(page, "Take a seat", twice=True)
    expect(own_seat(page)).to_have_text("Bob")
    pause(page)
    assert not host.catch_up().last["seats"]["dealt"]
    use(page, "Start the game")
    expect(page.locator(".fan .card")).to_have_count(3)


def test_a_rematch_link_opens_the_seat_of_the_browser_that_played(small, page):
    table = rematch_by(finished(small, page))
    tab = page.context.new_page()
    tab.goto(f"{small.url}?table={table}")
    expect(own_seat(tab)).to_have_text("Ann")


def test_a_rematch_shows_on_the_open_score_sheet(small, page):
    rematch_by(finished(small, page))
    expect(page.locator("dialog.sheet .news")).to_be_in_viewport()
    use(page, page.locator("dialog.sheet").get_by_role("button", name="Join the rematch"))
    expect(own_seat(page)).to_have_text("Ann")


def test_seating_another_player_in_the_only_tab_keeps_the_first_seat(small, page):
    take_over(small, page, small.visit(**small.ask_for_table("small").json()))
    use(page, "Seat another player in this tab")
    page.get_by_label("Your name").fill("Bob")
    use(page, "Take a seat")
    expect(own_seat(page)).to_have_text("Bob")
    pause(page)
    use(page, "Switch to Ann's seat")
    expect(own_seat(page)).to_have_text("Ann")


def test_a_seat_link_cut_short_loses_no_seat(small, page):
    take_over(small, page, ann := small.visit(**small.ask_for_table("small").json()))
    expect(own_seat(page)).to_have_text("Ann")
    page.goto("about:blank")
    page.goto(f"{small.url}?table={ann.table}#{ann.token[:-5]}")
    expect(page.get_by_text("It may have been cut short")).to_be_visible()
    expect(own_seat(page)).to_have_text("Ann")
    page.reload()
    expect(own_seat(page)).to_have_text("Ann")


def test_a_lost_reply_to_take_a_seat_loses_no_seat(small, page):
    line = Line(page)
    host = invited(small, page)
    line.lost = lambda message: message.get("type") != "sit"
    use(page, "Take a seat")
    wait_until(page, lambda: "Bob" in str(host.catch_up().last["seats"]))
    line.near.close()
    line.lost = lambda message: False
    expect(own_seat(page)).to_have_text("Bob")


def test_a_move_made_as_the_network_dies_is_not_dropped_silently(small, page):
    line = Line(page)
    seat(small, [page], "small")
    use(page, page.locator(".playable").first)
    page.get_by_role("button", name="Confirm").wait_for()
    line.lost = lambda message: True
    use(page, "Confirm")
    expect(page.locator(".offline")).to_contain_text("may not have arrived")
    line.lost = lambda message: False
    line.near.close()
    expect(page.get_by_text("Your move did not reach the table")).to_be_visible()
    expect(page.locator(".playable")).to_have_count(3)


def test_a_seat_moves_to_a_phone_by_a_code_that_is_plainly_private(small, page, visitor):
    seat(small, [page], "small")
    use(page, "Seats")
    use(page, "Move my seat to another device")
    dialog = page.get_by_role("dialog", name="Private: for you only")
    expect(dialog.get_by_role("img", name="Your private link as a QR code")).to_be_in_viewport()
    expect(page.get_by_label("Link to this table")).to_have_count(0)
    phone = visitor(PHONE)
    phone.goto(dialog.get_by_label("Private link to your seat").input_value())
    expect(phone.locator(".playable")).to_have_count(3)
    assert "#" not in phone.url


def test_changing_the_cards_keeps_the_other_choices(site, page):
    page.goto(site.url)
    use(page, page.locator(".box", has_text=re.compile("^.*Draft")).first)
    page.get_by_label("Your name").fill("Ann")
    page.get_by_role("radio", name="3").check()
    page.get_by_label("Seat 3").select_option("easy")
    use(page, page.locator("summary", has_text="Options"))
    page.get_by_label("Adjacency").select_option("row")
    before = page.locator("form").element_handle()
    page.get_by_label("Cards").select_option(index=1)
    before.wait_for_element_state("hidden")
    for label, value in [("Your name", "Ann"), ("Seat 3", "easy"), ("Adjacency", "row")]:
        expect(page.get_by_label(label)).to_have_value(value)


def test_the_usual_rules_are_named_and_a_bad_option_is_unfolded(site, page):
    page.goto(site.url)
    use(page, page.locator(".box", has=page.locator("strong", has_text="Hearts")))
    page.get_by_label("Your name").fill("Ann")
    expect(page.get_by_label("Play by")).to_have_value("usual")
    use(page, options := page.locator("summary", has_text="Options"))
    expect(page.get_by_label("Play to")).to_have_value("100")
    page.get_by_label("Play to").fill("9999")
    use(page, options)
    use(page, "Set the table")
    expect(page.locator(".problem")).to_contain_text(re.compile("Play to: .*500"))
    page.get_by_label("Play to").fill("100")
    use(page, "Set the table")
    expect(page.locator(".room header").first).to_contain_text("Usual rules")


def test_an_edit_that_deals_too_many_cards_gets_the_message_of_check(tmp_path, page):
    path = written(tmp_path, server_games.ONE_CARD)
    with served(tmp_path, path) as site:
        written(
            tmp_path,
            server_games.ONE_CARD.replace("draw: 3", "deal: 30").replace(
                ", by: everyone}]\nplay", "}]\nplay"
            ),
        )
        code, out, errors = run("check", path)
        page.goto(site.url)
        use(page, page.locator(".box"))
        said = re.search(r"small\.yaml:\d+:\d+: (?!warning)(.{20})", out + errors)
        assert code and said, out + errors
        expect(page.locator(".problem")).to_contain_text(said[1])
        expect(page.locator(".problem")).to_contain_text(said[0].split()[0])
        assert str(tmp_path) not in page.content()


def test_a_table_goes_on_after_a_restart_with_its_file_broken(tmp_path, page):
    path = written(tmp_path, server_games.ONE_CARD)
    with spawned(tmp_path, path) as site:
        seat(site, [page], "small", ["random"])
        expect(page.locator(".playable")).to_have_count(3)
    expect(page.locator(".offline")).to_contain_text("Reconnecting")
    written(tmp_path, "tabletop: [")
    with spawned(tmp_path, path, port=site.port) as site:
        expect(page.locator(".offline")).to_be_hidden()
        use(page, page.locator(".playable").first)
        use(page, "Confirm")
        expect(page.locator("dialog.sheet")).to_be_visible()
        assert "small.yaml:1" in site.ask_for_table("small").text


def test_a_seat_is_left_before_the_deal_and_the_lobby_lists_the_rest(small, page):
    host = invited(small, page)
    use(page, "Take a seat")
    expect(own_seat(page)).to_have_text("Bob")
    page.goto(small.url)
    use(page, page.locator(".yours a", has_text="Ann, Bob"))
    use(page, "Leave Bob's seat")
    expect(page.get_by_role("button", name="Take a seat")).to_be_visible()
    assert host.catch_up().last["seats"]["seats"][1]["open"]
    page.goto(small.url)
    expect(page.locator(".box")).to_contain_text("players")
    expect(page.locator(".yours a")).to_have_count(0)


def test_an_absent_seat_is_given_to_a_bot(small, page):
    (bob,) = seat(small, [page], "small")
    use(page, page.locator(".playable").first)
    use(page, "Confirm")
    expect(page.locator(".prompt")).to_contain_text("Bob")
    bob.socket.close()
    expect(page.locator(".absence")).to_contain_text("Bob is away")
    pause(page)
    use(page, "Give it to a bot")
    expect(page.locator("dialog.sheet")).to_be_visible()
