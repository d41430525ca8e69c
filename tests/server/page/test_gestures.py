"""Select, then confirm; recaps; and the cards in question staying in sight."""

import pytest
from playwright.sync_api import expect

from support import server_games
from support.browser import pause, seat, take_over, take_turn, use, wait_until
from support.server_games import written
from support.servers import served

UPRIGHT = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SIDEWAYS = UPRIGHT | {"viewport": {"width": 844, "height": 390}}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with served(tmp_path_factory.mktemp("data"), seed=5) as running:
        yield running


def play_until(people, is_there, prefer=lambda moves: 0):
    """The clients play until the first of them is asked something for which `is_there`."""
    while not (people[0].catch_up().moves and is_there(people[0])):
        mover = next(person for person in people if person.catch_up().moves)
        mover.play(prefer(mover.moves))


def first_bet(person):
    return person.catch_up().view["variables"]["bet"][0]


def test_a_pass_of_three_cards_can_be_changed_until_it_is_sent(site, page):
    bob, *_ = seat(site, [page], "hearts", ["human"] * 3, options={"passing": "rotating"})
    hand, heard = page.locator(".fan .card"), len(bob.catch_up().heard)
    for picked, index in [(1, 0), (2, 3), (1, 0), (2, 6), (3, 9)]:
        use(page, hand.nth(index))
        expect(page.locator(".fan .picked")).to_have_count(picked)
    assert len(bob.catch_up().heard) == heard
    use(page, "Confirm")
    expect(page.locator(".prompt")).to_contain_text("Waiting")


def test_a_second_press_does_not_answer_the_next_question(tmp_path, page):
    with served(tmp_path, written(tmp_path, server_games.BETS)) as site:
        (bob,) = seat(site, [page], "small")
        use(page, page.get_by_role("button", name="5", exact=True))
        use(page, "Confirm", twice=True)
        wait_until(page, lambda: first_bet(bob))
        pause(page)
        assert first_bet(bob) == 5 and not bob.view["result"]
        expect(page.locator(".picks")).to_have_count(0)


def test_a_number_is_typed_as_itself(tmp_path, pages):
    with served(tmp_path, written(tmp_path, server_games.BETS)) as site:
        (bob,) = seat(site, pages[:1], "small")
        expect(pages[0].locator(".prompt")).to_contain_text("Bet")
        for key in ("1", "0", "Enter"):
            pages[0].keyboard.press(key)
        use(pages[0], "Confirm")
        wait_until(pages[0], lambda: first_bet(bob))
        assert first_bet(bob) == 10


def test_a_pile_is_drawn_from_and_a_card_with_two_uses_asks_which(site, page):
    def can_meld(person):
        return any(move["use"] == "Meld" for move in person.moves)

    people = site.deal("rummy")
    play_until(people, can_meld, prefer=lambda moves: -1 if len(moves) > 2 else 0)
    _, _, slot = next(move["target"] for move in people[0].moves if move["use"] == "Meld")
    take_over(site, page, people[0])
    use(page, page.locator(f'.fan .card[data-slot="{slot}"]'))
    expect(page.locator("dialog .buttons button")).to_have_text(["Meld", "Discard"])
    use(page, page.locator("dialog").get_by_role("button", name="Discard"))
    wait_until(page, lambda: people[1].catch_up().moves)
    people[1].play(0)
    people[1].catch_up().play(-1)
    expect(page.locator('[data-place="deck/"] .playable')).to_be_visible()
    held = page.locator(".fan .card").count()
    pause(page)
    use(page, page.locator('[data-place="deck/"] .playable'))
    expect(page.locator(".fan .card")).to_have_count(held + 1)


def test_the_show_stays_with_its_sums_until_it_is_dismissed(site, pages):
    page = pages[1]
    seat(site, [page], "cribbage", ["random"])
    while not page.locator(".recap", has_text="crib").count():
        take_turn(page)
    page.wait_for_timeout(1500)
    expect(page.locator(".recap .totals").last).to_contain_text("Scores: You")
    expect(page.locator(".recap .part", has_text="crib").locator("li")).to_have_count(5)
    use(page, "OK")
    expect(page.locator(".recaps")).to_be_hidden()


@pytest.mark.parametrize("device", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
def test_the_offer_is_in_sight_and_readable_at_a_full_table(site, visitor, device):
    def is_late_offer(person):
        return person.last["view"]["turn"] > 6 and person.view["prompt"] == "Take a card"

    people, page = site.deal("draft", ["human"] * 5), visitor(device)
    play_until(people, is_late_offer, prefer=lambda moves: -1)
    take_over(site, page, people[0])
    expect(offer := page.locator(".playable")).to_have_count(2)
    for element in [*offer.all(), page.locator(".prompt")]:
        expect(element).to_be_in_viewport(ratio=0.98)
    assert offer.first.bounding_box()["width"] >= 90
