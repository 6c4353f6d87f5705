import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

pytestmark = [pytest.mark.browser, pytest.mark.screens]

STORY = """
print(finished(User.objects.get(username={name!r}), person("foe" + {name!r}), pace=0, target=101).code)
"""


def test_a_review_leads_to_the_level_and_its_card_to_puzzles_for_the_habit(visit, server):
    visitor = visit("ar", PHONE).signed_up("level")
    page = visitor.page
    page.goto(f"/u/{visitor.name}/")
    expect(page.locator("#level-head")).to_be_visible()
    expect(page.locator("#habit")).to_be_hidden()

    code = server.run(STORY.format(name=visitor.name))
    page.goto(f"/m/{code}/review/")
    page.click("#match-level a")
    expect(page.locator("#level-head[data-regular] .portrait")).to_be_visible()
    expect(page.locator("#level-chart")).to_be_in_viewport()
    expect(page.locator("#accuracy-chart")).to_be_visible()
    assert not visitor.violations()
    expect(page.locator("#kinds .button").first).to_be_visible()
    expect(page.locator("#habit")).to_be_hidden()

    page.click("#level summary")
    expect(page.locator("#level-chart")).to_be_hidden()
    page.click("#habit-puzzles")
    expect(page.locator("#practising")).to_be_visible()
    assert f"/puzzles/mine/{code}/" in page.url
