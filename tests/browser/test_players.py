import json
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, PHONE

pytestmark = [pytest.mark.browser, pytest.mark.screens]

PAST = """
from tests.players.player_pages import placed, rated
me, rival = User.objects.get(username={name!r}), person("خصم " + {name!r})
finished(me, rival, rated=True)
for _ in range({wins}):
    placed(me, rival, preset="egyptian")
"""


def test_a_player_filters_and_pages_their_history_and_goes_back(visit, server):
    mona = visit().signed_up("mona")
    server.run(PAST.format(name=mona.name, wins=23))
    page, matches = mona.page, mona.page.locator(".match")
    page.goto(f"/u/{mona.name}/")

    page.click("#more-filters summary")
    page.locator("#filters [name=preset]").select_option("egyptian")
    page.wait_for_url("**/*preset=egyptian*")
    page.get_by_label("Next page").click()
    expect(matches).to_have_count(3)
    page.go_back()

    expect(matches).to_have_count(20)
    expect(page.get_by_role("heading", level=1)).to_have_text(mona.name)
    expect(page.locator("#filters [name=preset]")).to_have_value("egyptian")

    page.wait_for_load_state()
    page.evaluate("document.getElementById('more-filters').open = true")
    page.locator("#filters [name=opponent]").fill("nobody at all")
    page.keyboard.press("Enter")
    expect(page.locator("#matches")).to_contain_text("No match fits")


@pytest.mark.parametrize("language", ["ar", "en"])
def test_matches_come_first_and_one_is_starred_from_its_result_its_review_and_its_row(visit, server, language):
    mona = visit(language, PHONE).signed_up("mona")
    server.run(PAST.format(name=mona.name, wins=23))
    page, star = mona.page, mona.page.locator("[data-action=star]").first
    page.goto(f"/u/{mona.name}/")
    expect(page.locator("[data-pool]")).to_be_in_viewport(ratio=1)
    expect(page.locator("li.match").first).to_be_in_viewport(ratio=1)

    page.goto(f"/u/{mona.name}/?rated=1")
    review = page.locator("li.match > a").get_attribute("href")
    page.goto(review.removesuffix("review/"))
    star.click()
    expect(star).to_have_attribute("aria-pressed", "true")

    page.goto(review)
    page.click(".star-note summary")
    page.fill("[name=note]", "x" * 501)
    page.click("[data-action=save-note]")
    expect(page.locator("#notice")).to_contain_text("501")
    expect(page.locator("[name=note]")).to_have_value("x" * 501)
    for note in ("أول ملاحظة", "أحلى مباراة"):
        page.evaluate("document.querySelector('.star-note').open = true")
        page.fill("[name=note]", note)
        page.click("[data-action=save-note]")
        expect(page.locator("[data-note]")).to_have_text(note)

    page.goto(f"/u/{mona.name}/")
    page.click("[data-filter=starred]")
    expect(page.locator("li.match [data-note]")).to_have_text("أحلى مباراة")
    assert not mona.violations()
    star.click()
    expect(star).to_have_attribute("aria-pressed", "false")
    expect(star).to_be_focused()


@pytest.mark.parametrize(("language", "size", "scheme"), [("ar", PHONE, "light"), ("en", DESKTOP, "dark")])
def test_a_new_player_finds_themselves_their_rival_and_their_records(visit, server, language, size, scheme):
    sami = visit(language, size, color_scheme=scheme).signed_up("سامي")
    server.run(PAST.format(name=sami.name, wins=0))
    page = sami.page

    def is_usable():
        return not sami.serious_violations() and page.evaluate("document.documentElement.scrollWidth") <= size[0]

    page.goto("/leaderboard/")
    page.locator("#standing a").click()
    expect(page.locator("#me")).to_be_in_viewport()
    assert is_usable()

    page.locator('a[href="/players/"]').click()
    page.wait_for_url("**/players/")
    page.locator("[name=q]").fill(sami.name.replace("ي", "ى"))
    expect(page.locator(".found a")).to_have_text([sami.name, f"خصم {sami.name}"])
    assert is_usable()

    page.locator(".found a").first.click()
    expect(page.locator(".chart svg")).to_be_visible()
    assert is_usable()

    page.click("#files summary")
    with page.expect_download() as download:
        page.locator('a[href="/export/"]').click()
    with ZipFile(download.value.path()) as archive:
        assert [json.loads(archive.read(name))["players"][0] for name in archive.namelist()] == [sami.name]
