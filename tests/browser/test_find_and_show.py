"""From the home page to a shared basra, in six taps."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_review import sign_in
from tests.browser.visitor import PHONE
from tests.clients import unique

pytestmark = [pytest.mark.browser, pytest.mark.screens]
expect.set_options(timeout=30_000)

# Against each rival, a match in which she makes three basras and a later one in which she does not.
MATCHES = """
layla = person({name!r})
for rival in map(person, {rivals!r}):
    rich, poor = (finished(layla, rival, secret=secret) for secret in (11, 0))
    assert rich.seats.get(user=layla).basras >= 3 > poor.seats.get(user=layla).basras
    print(rich.code)
"""


def test_a_match_is_found_by_opponent_and_basras_and_one_of_them_is_shared_in_six_taps(visit, server):
    name, rivals = unique("layla"), [unique("omar"), unique("sami")]
    code = server.run(MATCHES.format(name=name, rivals=rivals)).split()[0]
    page, taps = visit(size=PHONE).page, []
    page.add_init_script("navigator.share = async (shared) => { window.shared = shared }")
    sign_in(page, name, "/")

    def tap(locator):
        taps.append(locator)
        locator.tap()

    tap(page.locator(".sections").get_by_text("Me", exact=True))
    expect(page.locator("li.match")).to_have_count(4)
    tap(page.locator(f".quick-filters a[href*='opponent={rivals[0]}']"))
    expect(page.locator("li.match")).to_have_count(2)
    tap(page.locator(".quick-filters a[href*='min_basras=3']"))
    expect(page.locator("li.match")).to_have_count(1)
    with page.expect_navigation():
        tap(page.locator("li.match a[href$='/review/']"))
    tap(page.locator("[data-moment=basra]", has_text=name).first)
    expect(page.locator("#commentary .told")).to_contain_text(re.compile(f"{name}: .* Basra"))
    ply = page.get_attribute("#position", "data-ply")
    tap(page.locator("#commentary [data-share]"))
    link = page.evaluate("shared.url")
    assert len(taps) <= 6 and f"/m/{code}/review/" in link

    friend = visit("ar", PHONE).page
    friend.goto(link)
    expect(friend.locator("#position")).to_have_attribute("data-ply", ply)
    expect(friend.locator(".basra-flash")).to_be_in_viewport()
    picture = friend.get_attribute("meta[property='og:image']", "content")
    assert f"ply={ply}" in picture and friend.request.get(picture).headers["content-type"].startswith("image/")


def test_long_names_keep_a_row_compact_and_a_score_beside_its_team(visit, server):
    names = [unique(name) for name in ("Abdulrahman Ali", "hala", "Abdulhamid Omar", "Abdulkarim Sami")]
    code = server.run(f"print(finished(*map(person, {names!r}), teams=True).code)")
    page = visit(size=PHONE).page
    page.goto(f"/u/{names[1]}/")
    heights = [link.bounding_box()["height"] for link in page.locator(".sides a").all()]
    assert heights == [44] * 3

    page.goto(f"/m/{code}/review/")
    for side in (0, 1):
        team, score = (page.locator(f".finishers .side-{side} {part}").bounding_box() for part in (".members", "b"))
        assert score["x"] >= team["x"] + team["width"]
    beside = page.locator(".chair:is(.left, .right) .plate-name bdi")
    expect(beside).to_have_count(2)
    for name in beside.all():
        lines = name.evaluate("name => Math.round(name.offsetHeight / parseFloat(getComputedStyle(name).lineHeight))")
        assert lines <= len(name.inner_text().split())
