"""The table on old phones, with large text, and with the screen and sound that a phone controls."""

import pytest
from playwright.sync_api import expect

from tests.browser.old_phone import make_old
from tests.browser.playing import click_move, expect_ply, expect_status, hand, resize, wait_for_turn
from tests.browser.rigged import BASRA_WITH_THE_NINE, open_table, rigged_match
from tests.browser.visitor import PHONE
from tests.clients import Player, play_out, unique

pytestmark = [pytest.mark.browser, pytest.mark.screens]

# What is cut off, covered or too small, even after scrolling to it.
_OUT_OF_REACH = """(selector) => [...document.querySelectorAll(selector)].filter((one) => {
    one.scrollIntoView({ block: "center" });
    const { left, right, top, width, height } = one.getBoundingClientRect();
    const points = [0.15, 0.5, 0.85].map((down) => document.elementFromPoint(left + width / 2, top + height * down));
    const least = one.matches(".card, .button") ? 30 : 12;
    return left < 0 || right > innerWidth || Math.min(width, height) < least || !points.every((at) => one.contains(at));
}).map((one) => one.id || one.className)"""


def test_an_old_phone_waits_plays_and_resigns(visit, server):
    mona = make_old(visit("ar", PHONE, reduced_motion="no-preference")).signed_up("منى")
    mona.page.goto(mona.player.make_table())
    expect(mona.page.locator("#share")).to_be_visible()
    expect(mona.page.locator("#open-scores")).to_be_hidden()
    expect(mona.page.locator(".if-rated")).to_be_hidden()

    path, _ = rigged_match(mona.player, Player(server, unique("sami")), secret=BASRA_WITH_THE_NINE)
    page = open_table(mona, path)
    assert min(card.bounding_box()["width"] for card in page.locator("#table .card").all()) >= 44
    assert page.evaluate(_OUT_OF_REACH, "#table .card") == []
    click_move(page)
    expect(page.locator(".at-bottom .heap")).to_have_text("2")
    page.tap("#open-menu")
    page.tap("#ask-to-resign")
    expect(page.locator("#menu")).to_be_hidden()
    page.tap("#confirm-resign")
    expect(page.locator("#rematch")).to_be_visible()


@pytest.mark.parametrize("language", ["ar", "en"])
def test_with_large_text_or_zoom_everything_can_be_reached(visit, language):
    mona = visit(language, PHONE).signed_up("Abdulrahman Alfaisal")
    path, _ = rigged_match(mona.player, opponents="easy", players=4, target=101)
    page = open_table(mona, path)
    click_move(page)
    assert wait_for_turn(page)
    parts = "#table :is(.card, .name, .heap, .side-name, .points, .last-move, #hint), .bar .button"
    for text, width, height in (("150%", *PHONE), ("200%", *PHONE), ("100%", 180, 320)):
        page.evaluate("(size) => (document.documentElement.style.fontSize = size)", text)
        resize(page, width, height)
        assert page.evaluate(_OUT_OF_REACH, parts) == [], (text, width)
        page.evaluate("document.querySelector('.stage').scrollTo(0, 0)")
        for part in (".floor", ".hand"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        page.tap("#open-menu")
        assert page.evaluate(_OUT_OF_REACH, "#menu :is(.button, .switch):not([hidden])") == [], (text, width)
        page.keyboard.press("Escape")
    click_move(page)


_FAKE_WAKE_LOCK = """
window.locks = [];
navigator.wakeLock.request = async () => {
    const lock = Object.assign(new EventTarget(), { released: false });
    lock.release = () => { lock.released = true; lock.dispatchEvent(new Event("release")); };
    locks.push(lock);
    return lock;
};
"""


def test_the_screen_stays_on_until_the_match_ends(visit, server):
    mona = visit(size=PHONE).signed_up("mona")
    mona.context.add_init_script(_FAKE_WAKE_LOCK)
    path, sockets = rigged_match(mona.player, Player(server, unique("sami")))
    page = open_table(mona, path)
    released = "locks.map((lock) => lock.released)"
    assert page.evaluate(released) == [False]
    # As when the page is hidden and then shown.
    page.evaluate("locks[0].release(), document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate(released) == [True, False]
    play_out(sockets)
    expect_status(page, "finished")
    assert page.evaluate(released) == [True, True]


# A browser that allows sound with no tap, and a note of every pitch played.
_HEAR = """
Object.defineProperty(BaseAudioContext.prototype, "state", { get: () => "running" });
const set = AudioParam.prototype.setValueAtTime;
AudioParam.prototype.setValueAtTime = function (value, at) {
    document.body.setAttribute(`data-heard-${Math.round(value)}`, "");
    return set.call(this, value, at);
};
"""


def test_the_turn_chime_needs_no_tap(visit, server):
    mona = make_old(visit(size=PHONE)).signed_up("mona")
    mona.context.add_init_script(_HEAR)
    path, (sami, _) = rigged_match(Player(server, unique("sami")), mona.player)
    page = open_table(mona, path)
    chimed = page.locator("body[data-heard-2090]")
    expect(chimed).to_have_count(0)
    sami.play()
    expect(chimed).to_have_count(1)


def test_auto_flip_left_on_does_nothing_in_basra(visit, server):
    mona = visit(size=PHONE).signed_up("mona")
    assert mona.player.post("/accounts/preference/", name="auto_flip", value="on").ok
    path, (_, sami) = rigged_match(mona.player, Player(server, unique("sami")))
    page = open_table(mona, path)
    expect(page.locator("html")).to_have_attribute("data-auto-flip", "on")
    click_move(page)
    sami.play()
    expect_ply(page, 2)
    expect(hand(page)).to_have_count(3)
    assert mona.errors == []


_CUT_OFF = """(all) => all.filter((one) => {
    const range = new Range();
    range.selectNodeContents(one);
    const [text, box] = [range, one.closest(".seat, .tally")].map((part) => part.getBoundingClientRect());
    return text.left < box.left - 1 || text.right > box.right + 1 || one.scrollWidth > one.clientWidth + 1;
}).map((one) => one.textContent)"""


@pytest.mark.parametrize("language", ["ar", "en"])
def test_long_names_and_three_bots_are_shown_whole(visit, server, language):
    mona = visit(language, PHONE).signed_up("mona")
    others = [Player(server, unique(name)) for name in ("Abdulrahman Alfaisal", "عبد الرحمن بن يحيى", "Abdulrahman_Al")]
    for guests, fields in ((others, {}), ((), {"opponents": "medium", "players": 4})):
        path, _ = rigged_match(mona.player, *guests, **fields)
        page = open_table(mona, path)
        for names in (page.locator(".seat .name"), page.locator(".side-name bdi")):
            assert len(set(names.all_inner_texts())) == 4
            assert names.evaluate_all(_CUT_OFF) == []
        mona.player.post(path + "resign/")
