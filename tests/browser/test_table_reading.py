"""What the table says can be read, on any phone and with any size of text, and read no longer than the player likes."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import resize
from tests.browser.rigged import JOKER_AMONG_FOUR, open_table, rigged_match
from tests.browser.visitor import DESKTOP, PHONE
from tests.clients import Player, unique
from tests.server import Server

pytestmark = [pytest.mark.browser, pytest.mark.screens]

SMALL_SIDEWAYS = (640, 360)
_TEXTS = """(selector) => [...document.querySelectorAll(selector)].flatMap((root) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), found = [];
    for (let node; (node = walker.nextNode()); ) {
        const parent = node.parentElement;
        if (!parent.checkVisibility() || parent.closest(".visually-hidden, svg")) continue;
        for (const word of node.data.matchAll(/\\p{L}+/gu)) {
            const range = new Range();
            range.setStart(node, word.index), range.setEnd(node, word.index + word[0].length);
            const lines = new Set([...range.getClientRects()].map((box) => Math.round(box.top))).size;
            found.push([word[0], parseFloat(getComputedStyle(parent).fontSize), lines]);
        }
    }
    return found;
})"""
# A score that has been touched stays up.
_TOUCH_AS_IT_OPENS = "(panel) => new MutationObserver(() => panel.click()).observe(panel, { attributes: true })"
_IS_IN_SIGHT = """(element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const points = [top + 3, bottom - 3].map((y) => document.elementFromPoint((left + right) / 2, y));
    return points.every((found) => element.contains(found));
}"""
_LINE_STARTS = """(element) => {
    const range = new Range(), starts = new Map();
    range.selectNodeContents(element);
    for (const { top, left } of range.getClientRects()) starts.set(top, Math.min(left, starts.get(top) ?? left));
    return [...starts.values()];
}"""


def play_on(site, path, script):
    site.run(f"table = load(Match.objects.get(code={path.split('/')[2]!r}).id)\n{script}")


def broken_words(page, selector):
    return [word for word, _, lines in page.evaluate(_TEXTS, selector) if lines > 1]


def all_in_sight(page, selector):
    parts = page.locator(selector).all()
    return bool(parts) and all(part.evaluate(_IS_IN_SIGHT) for part in parts)


@pytest.mark.parametrize("language", ["ar", "en"])
def test_no_word_is_tiny_or_broken_and_sideways_a_rounds_totals_are_in_sight(visit, server, language):
    mona = visit(language, PHONE).signed_up("mona")
    others = [Player(server, unique(name)) for name in ("عبد الرحمن ", "Mostafa Kamel ", "Samira ")]
    path, _ = rigged_match(*others, mona.player, target=151, pace=0, preset="classic")
    page = open_table(mona, path)
    page.locator("#round-panel").evaluate(_TOUCH_AS_IT_OPENS)
    play_on(server, path, "play_on(table, 48)")
    page.locator("#round-panel").wait_for()
    for size in (PHONE, SMALL_SIDEWAYS):
        resize(page, *size)
        assert all_in_sight(page, "#round-panel tfoot tr, #play-on"), size
    page.click("#play-on")
    for size in (PHONE, SMALL_SIDEWAYS, DESKTOP):
        for text in ("100%", "115%", "150%", "200%"):
            page.evaluate("(size) => (document.documentElement.style.fontSize = size)", text)
            resize(page, size[0] + 1, size[1])
            resize(page, *size)
            assert [word for word, pixels, _ in page.evaluate(_TEXTS, "#table") if pixels < 12] == []


def test_sideways_the_picker_covers_no_seat(visit, server):
    mona = visit("en", SMALL_SIDEWAYS).signed_up("mona")
    others = [Player(server, unique(name)) for name in ("عبد الرحمن بن عبد الله", "sami", "hala")]
    path, _ = rigged_match(mona.player, *others, secret=JOKER_AMONG_FOUR, jokers=3, pace=0)
    page = open_table(mona, path)
    page.click("#card-X1")
    expect(page.locator(".picking .options.open")).to_be_visible()
    assert all_in_sight(page, ".seat .plate, .seat .pile, .floor .card")


def test_missed_moves_wrap_on_a_phone(visit, server):
    mona = visit("ar", PHONE).signed_up("mona")
    others = [Player(server, unique(name)) for name in ("Mostafa Kamel", "عبد الرحمن", "hala")]
    path, _ = rigged_match(mona.player, *others, days=1)
    play_on(server, path, "play_on(run_clock(play_on(table, 4)), 3)")
    page = open_table(mona, path)
    for size in (PHONE, SMALL_SIDEWAYS):
        resize(page, *size)
        assert page.locator("#since").evaluate("(list) => list.scrollWidth <= list.clientWidth")
        for move in page.locator("#since li").all():
            box = move.bounding_box()
            assert box["x"] >= 0 and box["x"] + box["width"] <= size[0]
    expect(page.locator("#since .by-clock")).to_have_count(1)


def test_a_speech_is_chosen_at_the_table_and_kept(visit, server):
    mona = visit("ar", PHONE).signed_up("mona")
    path, _ = rigged_match(mona.player, *(Player(server, unique("sami")) for _ in range(3)), teams="on", pace=0)
    page = open_table(mona, path)
    page.click("#open-talk")
    expect(page.locator(".if-partner")).to_be_visible()
    assert mona.serious_violations() == []
    with page.expect_response("**/accounts/preference/"):
        page.check("[name=speech][value=levantine]")
    page.click("[data-say=ruined]")
    expect(page.locator(".bubble")).to_contain_text("انخرب بيتي")
    open_table(mona, path).click("#open-talk")
    assert page.inner_text("[data-say=ruined]") == "انخرب بيتي!"


def test_with_brisk_motion_and_a_tap_past_the_score_the_bot_leads_without_its_wait(visit, tmp_path):
    with Server(tmp_path, BASRA_TEMPO="10") as site:
        mona = visit("en", PHONE, site).signed_up("mona")
        path, _ = rigged_match(mona.player, opponents="easy", target=151, pace=0)
        page = open_table(mona, path)
        page.click("#open-menu")
        with page.expect_response("**/accounts/preference/"):
            page.check("[data-preference=brisk]")
        page.keyboard.press("Escape")
        assert page.evaluate("getComputedStyle(room).getPropertyValue('--motion')").strip() == "0.5"
        play_on(site, path, "play_on(table, 48)")
        page.click("#play-on")
        # Otherwise it would wait for over 70 seconds, which is longer than this does.
        page.locator('#table[data-ply="49"]').wait_for()
        page.close()


def test_at_a_long_result_a_name_stays_by_its_face_and_an_offered_rematch_comes_into_sight(visit, server):
    mona = visit("en", PHONE).signed_up("mona")
    others = [Player(server, unique(name)) for name in ("عبد الرحمن بن عبد الله", "Mostafa Kamel Hussein", "hala")]
    path, _ = rigged_match(mona.player, *others, pace=0)
    page = open_table(mona, path)
    play_on(server, path, "play_on(table, 48)")
    page.locator("#rematch").wait_for()
    resize(page, 300, 510)
    starts = page.locator(".standings bdi", has_text="عبد").evaluate(_LINE_STARTS)
    assert len(starts) > 1 and max(starts) - min(starts) < 1
    others[1].post(path + "rematch/")
    page.locator("#rematch-offer").wait_for()
    for selector in ("#rematch-offer", "#rematch"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    page.reload()
    expect(page.locator("#rematch")).to_be_in_viewport(ratio=1)


def test_one_who_resigns_and_stays_to_watch_has_no_cards_over_the_tables_words(visit, server):
    mona = visit("ar", PHONE).signed_up("mona")
    path, _ = rigged_match(Player(server, unique("sami")), mona.player, Player(server, unique("hala")), pace=0)
    page = open_table(mona, path)
    expect(page.locator(".hand .card")).to_have_count(4)
    mona.player.post(path + "resign/")
    page.locator("#table:not([data-may-play])").wait_for()
    expect(page.locator(".hand .card")).to_have_count(0)
