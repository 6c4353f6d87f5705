"""The waiting room on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import expect_status
from tests.browser.visitor import PHONE
from tests.clients import Player, unique

pytestmark = [pytest.mark.browser, pytest.mark.screens]

PLAY = '[data-action="play-as-guest"]'
# The links, buttons and fields that an element overlaps.
COVERED_BY = """(selector) => {
    const over = document.querySelector(selector), box = over.getBoundingClientRect();
    return [...document.querySelectorAll("a, button, input")].filter((one) => {
        const { left, right, top, bottom } = one.getBoundingClientRect();
        return one !== over && left < box.right && right > box.left && top < box.bottom - 1 && bottom > box.top + 1;
    }).map((one) => one.outerHTML);
}"""


def in_sight(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)
        assert page.locator(selector).evaluate(
            """(one) => { const { x, bottom, width } = one.getBoundingClientRect();
            return one.contains(document.elementFromPoint(x + width / 2, bottom - 3)); }"""
        )


@pytest.mark.parametrize("language", ["ar", "en"])
def test_a_guest_host_gives_a_name_and_changes_the_table_and_a_cousin_agrees(visit, language):
    host, cousin = visit(language, PHONE), visit(language, PHONE)
    page = host.page
    page.goto("/")
    page.click("#play-a-friend")
    in_sight(page, "#share", "#fill-with-bots")
    page.click("#give-name")
    page.fill("#own-name input", "Layla")
    with page.expect_navigation():
        page.press("#own-name input", "Enter")
    expect(page.locator(".place.own")).to_contain_text("Layla")
    cousin.page.goto(page.url)
    cousin.page.fill(".invited [name=name]", "Admin")

    page.click("#change-terms")
    in_sight(page, "#make-table")
    page.check("#players-4")
    expect(page.locator("#teams")).to_be_checked()
    page.click("#make-table")
    expect(page.locator(".place")).to_have_count(4)
    expect(cousin.page.locator('#room[data-revision="1"] .invited [name=name]')).to_have_value("Admin")
    cousin.page.click(PLAY)
    expect(cousin.page.locator(".invited .errorlist")).to_be_visible()
    cousin.page.fill(".invited [name=name]", "O\u2019Neil")
    cousin.page.click(PLAY)
    page.click("#swap-1")
    expect(page.locator(".place.on-top")).to_contain_text("O\u2019Neil")
    in_sight(page, "#share", "#fill-with-bots")
    assert not host.serious_violations()

    page.click("#change-terms")
    page.check("#pace-120")
    page.click("#make-table")
    page.click("#fill-with-bots")
    expect(page.locator(".place.free")).to_have_count(0)
    expect(cousin.page.locator('#room[data-pace="120"] #agree')).to_be_in_viewport(ratio=1)
    cousin.page.click("#agree")
    expect_status(page, "playing")

    for path in ("/accounts/signup/", "/play/new/", "/learn/matching/1/"):
        page.goto(path)
        in_sight(page, "#live-match", *["#make-table"] * (path == "/play/new/"))
        assert not page.evaluate(COVERED_BY, "#live-match")


def test_a_name_sent_before_the_script_has_come_is_refused_in_place_too(visit, server):
    page, held = visit("en", PHONE).page, []
    page.route("**/bundles/site.js", lambda route: held.append(route), times=1)
    page.goto(Player(server, unique("host")).make_table(), wait_until="commit")
    page.fill(".invited [name=name]", "Admin")
    with page.expect_response("**/join/"):
        page.tap(PLAY, no_wait_after=True)
    held[0].continue_()
    expect(page.locator("#name-errors")).to_contain_text("could pass for the site")
    expect(page.locator(".invited [name=name]")).to_have_value("Admin")
