"""A tournament on the wall: one printed sheet, a big screen from which nothing falls, and a phone."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import resize
from tests.browser.visitor import PHONE
from tests.tournaments.fields import names

pytestmark = [pytest.mark.browser, pytest.mark.screens]

BIG, A4_LESS_MARGINS = (1920, 1080), (718, 1047)
PAGE_MS = 10_000
# Format, entrants, results so far, and whether they are pairs.
SHEETS = [
    ("knockout", 5, 4, False),
    ("knockout", 13, 7, False),
    ("knockout", 32, 31, False),
    ("knockout", 32, 3, True),
    ("knockout", 64, 2, False),
    ("round-robin", 5, 10, False),
    ("round-robin", 13, 15, False),
    ("round-robin", 16, 3, True),
    ("swiss", 5, 3, True),
    ("swiss", 13, 18, False),
    ("swiss", 32, 20, False),
    ("swiss", 64, 0, False),
]
CROWDS = [("knockout", 256, 0, False), ("swiss", 256, 0, False), ("swiss", 256, None, False)]
MAKE = """
import json
from django.test import override_settings
from tests.tournaments.fields import field
with override_settings(ALLOWED_HOSTS=["testserver"]):
    print(json.dumps([field(person(f"wall{{n}}"), *one).path for n, one in enumerate({})]))
"""
# The names that are drawn, and those of them that leave the screen, their pane or their place in a bracket.
NAMES = """(bounds) => {
  const drawn = [...document.querySelectorAll(".tournament-board bdi")].filter((one) => one.checkVisibility());
  const leaves = (one, frame) => {
    const box = (one.closest(".tie, tr") ?? one).getBoundingClientRect();
    const { top, bottom, left, right } = frame?.getBoundingClientRect() ?? bounds;
    return Math.max(top - box.top, box.bottom - bottom, left - box.left, box.right - right) > 1;
  };
  const framesOf = (one) => [null, one.closest("[data-pane]"), one.closest(".pairing")];
  const lost = drawn.filter((one) => framesOf(one).some((frame) => leaves(one, frame)));
  return [drawn, lost].map((some) => some.map((one) => one.textContent));
}"""


def in_each_direction(fields):
    """All are tried in Arabic, and those of up to 32 in English too."""
    cases = [(one, "ar") for one in fields] + [(one, "en") for one in fields if one[1] <= 32]
    ids = ["-".join(map(str, (*one, language))) for one, language in cases]
    return pytest.mark.parametrize(("field", "language"), cases, ids=ids)


@pytest.fixture(scope="module")
def paths(server):
    fields = SHEETS + CROWDS
    return dict(zip(fields, json.loads(server.run(MAKE.format(fields)).splitlines()[-1]), strict=True))


def open_at(page, path, field):
    page.goto(path)
    # A large Swiss is paired in a worker.
    page.wait_for_selector("#entrants" if field[2] is None else ".pairing", state="attached")
    page.evaluate("async () => { await document.fonts.ready; }")
    resize(page, *page.viewport_size.values())


def names_within(page, size):
    drawn, lost = page.evaluate(NAMES, {"top": 0, "left": 0, "right": size[0], "bottom": size[1]})
    assert not lost
    return set(drawn)


def sheets(page):
    return len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True)))


@in_each_direction(SHEETS)
def test_it_prints_on_one_sheet_with_everyone_and_no_menu(visit, paths, field, language):
    page = visit(language, A4_LESS_MARGINS, color_scheme="dark").page
    open_at(page, paths[field], field)
    assert sheets(page) == 1
    page.emulate_media(media="print")
    assert names_within(page, A4_LESS_MARGINS) == set(names(field[1], field[3]))
    expect(page.locator(".pairing").first).to_be_visible()
    expect(page.locator(":is(a, button, nav):visible")).to_have_count(0)
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(0, 0, 0)"


def test_a_small_round_robin_fills_its_sheet(visit, paths):
    page = visit("en", A4_LESS_MARGINS).page
    open_at(page, paths[SHEETS[5]], SHEETS[5])
    page.emulate_media(media="print")
    box = page.locator(".tournament-board").bounding_box()
    assert box["y"] + box["height"] > 0.8 * A4_LESS_MARGINS[1]


def test_a_knockout_of_256_prints_a_sheet_for_each_section_even_from_the_big_screen(visit, paths):
    page = visit("ar", BIG).page
    open_at(page, paths[CROWDS[0]] + "screen/", CROWDS[0])
    assert sheets(page) == 5


@in_each_direction(SHEETS + CROWDS)
def test_nothing_falls_off_the_big_screen_and_everyone_has_their_turn(visit, paths, field, language):
    page = visit(language, BIG).page
    page.clock.install()
    open_at(page, paths[field] + "screen/", field)
    # From here the pages turn only when the test says.
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3600)
    counts = page.locator("[data-page]").evaluate_all("(panes) => panes.map((one) => +one.dataset.page.split('/')[1])")
    if field[1] <= 13:
        assert not counts
    seen = set()
    for _ in range(max(counts, default=1)):
        seen |= names_within(page, BIG)
        page.clock.run_for(PAGE_MS)
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [*BIG]
    sizes = page.locator("[data-pane]:visible").evaluate_all(
        "(all) => all.map((one) => getComputedStyle(one).fontSize)"
    )
    assert min(float(size.removesuffix("px")) for size in sizes) > 17.9
    everyone = set(names(field[1], field[3]))
    if field == ("knockout", 32, 31, False):
        # Its first round, which is over, may give way.
        assert len(seen & everyone) >= 16
    else:
        assert seen == everyone


def test_a_long_name_in_one_round_does_not_break_the_short_ones_in_the_next(visit, paths):
    """On two lines, one name reads as both sides of a match."""
    page = visit("en", BIG).page
    open_at(page, paths[SHEETS[1]] + "screen/", SHEETS[1])
    lines = page.locator(".awaited:has(bdi:not(.long))").evaluate_all(
        "(all) => all.map((one) => Math.round(one.offsetHeight / parseFloat(getComputedStyle(one).lineHeight)))"
    )
    assert lines == [1, 1]


def test_a_result_reaches_the_big_screen_on_the_page_that_is_held(visit):
    organiser, page = visit().signed_up("mona").player, visit("en", BIG).page
    path = organiser.post("/tournaments/new/", name="Cup", format="knockout", real_cards="on").headers["Location"]
    organiser.post(path + "entrants/", names="\n".join(names(64)))
    organiser.post(path + "start/")
    page.clock.install()
    open_at(page, path + "screen/", ("knockout", 64, 0))
    page.click("#hold")
    shown = page.locator("#bracket").get_attribute("data-page")
    page.clock.run_for(PAGE_MS)
    pairing = page.locator('.pairing[data-how=""]:visible').first
    winner, number = pairing.locator("bdi").last.inner_text(), pairing.get_attribute("id").split("-")[1]
    organiser.post(f"{path}pairings/{number}/", points=[87, 101])
    expect(page.locator(".awaited bdi:visible")).to_have_text([winner])
    expect(page.locator("#bracket")).to_have_attribute("data-page", shown)
    assert winner in names_within(page, BIG)


@pytest.mark.parametrize("language", ["ar", "en"])
def test_a_phone_opens_a_bracket_at_the_round_in_play_and_scrolls_only_the_tables(visit, paths, language):
    visitor = visit(language, PHONE)
    page = visitor.page
    for field in (SHEETS[6], SHEETS[9], SHEETS[1]):
        open_at(page, paths[field], field)
        assert visitor.violations() == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for field in (SHEETS[0], SHEETS[1]):
        open_at(page, paths[field], field)
        box = page.locator(".bracket > .current").bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= PHONE[0]
        expect(page.locator(".passed")).to_have_count(1)
    page.locator(".bracket").evaluate("(tree) => (tree.scrollLeft = 0)")
    expect(page.locator(".passed")).to_have_count(0)
