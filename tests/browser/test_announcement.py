import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.server import wait_until

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_the_operator_announces_from_a_phone_and_a_visitor_closes_it(servers, visit):
    site = servers().start()
    operator, visitor = visit("ar", PHONE, site).signed_up("hala"), visit("ar", PHONE, site)
    site.command("make_operator", operator.name)
    operator.page.goto("/admin/operations/announcement/add/")
    operator.page.fill("[name=arabic]", "صيانة" * 48)
    operator.page.fill("[name=english]", "Maintenance")
    operator.page.fill("[name=ends_at]", "2999-01-01T12:00")
    with operator.page.expect_navigation():
        operator.page.click("[name=_save]")
    wait_until(lambda: "صيانة" in operator.player.get("/about/").text)

    for person, path in [(operator, "/admin/operations/day/"), (visitor, "/privacy/"), (visitor, "/accounts/signup/")]:
        person.page.goto(path)
        assert person.page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
        assert not person.serious_violations()

    page = visitor.page
    page.fill("[name=username]", "half typed")
    page.dblclick("#announcement button")
    expect(page.locator("#announcement")).to_have_count(0)
    expect(page.locator("[name=username]")).to_have_value("half typed")
    page.click("footer a[href='/privacy/']")
    expect(page.locator("#cookies")).to_contain_text("basra_announcement")
    expect(page.locator("#announcement")).to_have_count(0)
    listed = page.locator("#cookies code").all_inner_texts()
    assert {cookie["name"] for cookie in visitor.context.cookies() + operator.context.cookies()} <= set(listed)
