"""The table fits every screen, and everyone can use it."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import expect_status, resize
from tests.browser.rigged import open_table, rigged_match
from tests.browser.visitor import DESKTOP, PHONE, SIDEWAYS
from tests.clients import Player, play_out, unique

pytestmark = [pytest.mark.browser, pytest.mark.screens]

# Twelve on the floor beside a full hand takes a freak of a deal, so the floor's own cards are repeated.
_CROWD_THE_FLOOR = """() => {
    const floor = document.querySelector(".floor");
    while (floor.children.length < 12) floor.append(floor.firstElementChild.cloneNode(true));
    floor.dataset.size = 12;
}"""
_FAULTS = """() => {
    const boxes = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility())
        .map((one) => Object.assign(one.getBoundingClientRect(), { name: one.id || one.className }));
    const parts = boxes("#table .card, .seat, .stock, .last-move, .status, .bar .button, .tally, .tips");
    const faults = parts.filter((b) => b.left < 0 || b.top < 0 || b.right > innerWidth || b.bottom > innerHeight)
        .map((box) => `${box.name} is off the screen`);
    parts.forEach((a, at) => parts.slice(at + 1).forEach((b) => {
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 1 && down > 1) faults.push(`${a.name} on ${b.name}`);
    }));
    for (const box of boxes("#room :is(button, a, input), .floor .card")) {
        if (Math.min(box.width, box.height) < 43.9) faults.push(`${box.name} is too small`);
    }
    for (const part of document.querySelectorAll("html, .stage")) {
        if (part.scrollHeight > part.clientHeight || part.scrollWidth > part.clientWidth) faults.push("it scrolls");
    }
    return faults;
}"""


@pytest.mark.parametrize("language", ["ar", "en"])
def test_four_players_six_in_hand_and_twelve_on_the_floor_fit_one_screen(visit, server, language):
    mona = visit(language).signed_up("mona")
    others = [Player(server, unique(name)) for name in ("عبد الرحمن بن عبد الله", "a rather long name", "sami")]
    path, sockets = rigged_match(*others, mona.player, preset="lebanese", teams="on")
    for socket in sockets[:3]:
        socket.play()
    page = open_table(mona, path)
    expect(page.locator("#table")).to_have_attribute("data-your-turn", "true")
    for width, height in (PHONE, (640, 360), SIDEWAYS, (768, 1024), DESKTOP):
        resize(page, width, height)
        page.evaluate(_CROWD_THE_FLOOR)
        assert page.evaluate(_FAULTS) == [], (width, height)
        me, right, partner, left = (page.locator(f'[data-seat="{seat}"]').bounding_box() for seat in (3, 0, 1, 2))
        assert partner["y"] < right["y"] < me["y"] and left["x"] < partner["x"] < right["x"]
        floor = page.locator(".floor").bounding_box()
        assert left["x"] + left["width"] <= floor["x"] and floor["x"] + floor["width"] <= right["x"]
        assert floor["y"] < left["y"] + left["height"] / 2 < floor["y"] + floor["height"]


@pytest.mark.parametrize(("language", "scheme"), [("ar", "light"), ("en", "dark")])
def test_axe_finds_nothing_serious_from_the_lobby_to_the_result(visit, server, language, scheme):
    mona = visit(language, PHONE, color_scheme=scheme)
    page, found = mona.page, {}

    def check(name):
        if violations := mona.serious_violations():
            found[name] = violations

    page.goto("/")
    check("welcome")
    mona.signed_up("mona")
    for path in (mona.player.make_table(teams="on", rated="on"), "/", "/play/new/", "/accounts/settings/"):
        page.goto(path)
        check(path)
    path, sockets = rigged_match(mona.player, Player(server, unique("سامي")), rated="on")
    for socket in sockets:
        socket.play()
    open_table(mona, path).locator(".hand .card").first.click()
    check("playing")
    for button, content in (("#open-menu", "#menu details"), ("#open-scores", "#scores table"), (".by", "#deal ol")):
        page.click(button)
        page.locator(content).wait_for()
        check(button)
        page.keyboard.press("Escape")
    sockets[0].until(lambda table: table.ply == 2)
    play_out(sockets)
    expect_status(page, "finished")
    check("result")
    assert found == {}


@pytest.mark.parametrize("language", ["ar", "en"])
def test_an_arabic_name_beside_a_rating_and_its_change_reads_in_order(visit, server, language):
    ahmad = visit(language).signed_up("أحمد")
    path, sockets = rigged_match(ahmad.player, Player(server, unique("sami")), rated="on")
    play_out(sockets)
    ahmad.page.goto(path)
    left_to_right = ahmad.page.locator(".own .rating-change").evaluate("""(element) => {
        const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), placed = [];
        for (let node; (node = walker.nextNode()); ) [...node.data].forEach((character, at) => {
            const range = new Range();
            range.setStart(node, at), range.setEnd(node, at + 1);
            placed.push([range.getBoundingClientRect().left, character]);
        });
        return placed.sort((a, b) => a[0] - b[0]).map((one) => one[1]).join("");
    }""")
    assert left_to_right in ("1510? +10", "1490? −10")
    name, change = (ahmad.page.locator(f".own .person > {part}").bounding_box()["x"] for part in ("a", "span"))
    assert (name > change) == (language == "ar")


def test_a_first_load_of_the_table_is_under_300_kb_and_all_from_this_site(visit):
    mona = visit("ar", PHONE).signed_up("منى")
    path, _ = rigged_match(mona.player, opponents="easy")
    page = open_table(mona, path)
    page.wait_for_load_state("networkidle")
    loaded = page.evaluate(
        "performance.getEntries().filter((e) => e.transferSize).map((e) => [e.name, e.transferSize])"
    )
    assert any("faces.svg" in name for name, _ in loaded)
    assert all(name.startswith(mona.site.url) for name, _ in loaded)
    assert sum(size for _, size in loaded) < 300_000


def test_the_site_can_be_installed_to_the_home_screen(visit):
    visitor = visit("ar", PHONE)
    visitor.page.goto("/")
    manifest = visitor.context.new_cdp_session(visitor.page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    document = visitor.page.request.get(manifest["url"]).json()
    assert (document["display"], {icon["sizes"] for icon in document["icons"]}) == (
        "standalone",
        {"192x192", "512x512"},
    )
    assert all(visitor.page.request.get(icon["src"]).ok for icon in document["icons"])
