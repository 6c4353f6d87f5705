import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, PHONE

pytestmark = [pytest.mark.browser, pytest.mark.screens]


def tap(page, field, *cards):
    page.check(f"#picking-{field}")
    for card in cards:
        page.check(f"[name=suit][value={card[-1]}]")
        page.click(f"#calculator-taps [name={field}][value='{card}']")


def test_sami_settles_an_argument_on_his_phone_and_sends_mona_the_link(visit):
    page = visit("ar", PHONE).page
    page.goto("/rules/#calculator")
    page.click("#calculator-clear")
    expect(page.locator("#calculator-taps input:checked")).to_have_count(0)
    tap(page, "floor", "7H", "3S", "4C")
    tap(page, "card", "7D")
    expect(page.locator(".outcomes li")).to_have_attribute("data-basra", "10")
    page.select_option("#calculator-preset", "egyptian")
    expect(page.locator(".outcomes li")).to_have_attribute("data-basra", "0")
    expect(page.locator("#typed-floor")).to_have_value("3S 7H 4C")

    mona = visit().page
    mona.goto(page.url)
    expect(mona.locator(".outcomes li")).to_have_attribute("data-takes", "3S 4C 7H")
    expect(mona.locator("#calculator-preset")).to_have_value("egyptian")


def test_typing_picks_the_cards_and_a_mistake_is_explained(visit):
    page = visit().page
    page.goto("/rules/")
    page.fill("#typed-floor", "2♥ 3s 3z")
    page.fill("#typed-card", "5d")
    page.press("#typed-card", "Enter")
    expect(page.locator("#calculator-status")).to_contain_text("is not a card")
    page.fill("#typed-floor", "2♥ 3s 3c")
    page.press("#typed-floor", "Enter")
    expect(page.locator("#calculator-status")).to_have_text("It has 2 ways to capture.")
    expect(page.locator("#typed-floor")).to_be_focused()
    page.uncheck("[name=floor][value='3C']")
    expect(page.locator(".outcomes li")).to_have_text([re.compile(r"10 points\s+Basra \+10")])


def test_the_calculator_works_without_scripts(visit):
    page = visit(size=PHONE, java_script_enabled=False).page
    page.goto("/rules/?floor=")
    tap(page, "floor", "5H", "4S")
    tap(page, "card", "9D")
    page.click("#calculator-taps button")
    expect(page.locator(".outcomes li")).to_have_attribute("data-takes", "4S 5H")


@pytest.mark.parametrize(("language", "size", "theme"), [("ar", PHONE, "dark"), ("en", DESKTOP, "light")])
def test_the_page_fits_its_screen_and_is_accessible(visit, language, size, theme):
    visitor = visit(language, size, color_scheme=theme)
    visitor.page.goto("/rules/#egyptian")
    expect(visitor.page.locator("#egyptian")).to_be_in_viewport()
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == size[0]
    assert visitor.page.locator(".deck input").first.bounding_box()["width"] >= 44
    assert not visitor.serious_violations()
