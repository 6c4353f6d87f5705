import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.clients import PASSWORD

pytestmark = [pytest.mark.browser, pytest.mark.screens]

OPERATOR = "User.objects.filter(username={!r}).update(is_staff=True, is_superuser=True)"


def is_usable(visitor):
    return (
        not visitor.serious_violations() and visitor.page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
    )


def test_a_report_leads_to_a_ban_that_the_player_reads_and_the_reporter_hears_of(visit, server):
    mona, rude = visit("en", PHONE).signed_up("mona"), visit().signed_up("rude")
    operator = visit("ar", PHONE).signed_up("أبو علي")
    server.run(OPERATOR.format(operator.name))
    table = mona.player.make_table(pace=0)
    rude.player.post(f"{table}join/")
    for player in (mona, rude):
        player.page.goto(table)
    expect(mona.page.locator("[data-status=playing]")).to_be_visible()

    mona.page.click("#open-menu")
    with mona.context.expect_page() as opened:
        mona.page.click("#report")
    form = opened.value
    form.get_by_label("Wasting time on purpose").check()
    form.get_by_label("What happened?").fill("Has not moved for ten minutes")
    form.get_by_role("button", name="Send the report").click()
    expect(form.get_by_role("heading", level=1)).to_have_text("Your report is sent")

    desk = operator.page
    desk.goto("/admin/")
    desk.get_by_role("link", name="البلاغات والحالات").click()
    desk.locator("article", has_text=rude.name).get_by_role("link", name="اعرض الأدلة").click()
    expect(desk.locator("[data-report=stalling]")).to_contain_text("Has not moved for ten minutes")
    assert is_usable(operator)
    desk.click("#ban")
    desk.fill("[name=reason]", "You keep your opponents waiting.")
    desk.get_by_role("button", name="أوقف الحساب").click()
    desk.get_by_role("button", name="أغلق: اتخذت إجراءً").click()
    desk.wait_for_url("**/admin/desk/")

    expect(rude.page.locator("main")).to_contain_text("You keep your opponents waiting.")
    rude.page.goto("/accounts/login/")
    rude.page.fill("[name=login]", rude.name)
    rude.page.fill("[name=password]", PASSWORD)
    rude.page.press("[name=password]", "Enter")
    expect(rude.page.locator("form [role=alert]")).to_contain_text("You are banned from the site until")
    # The table's page came back with status 403, which the browser logs.
    assert "403" in rude.errors.pop()

    expect(mona.page.locator("#outcome")).to_have_text("You won!")
    mona.page.goto("/")
    expect(mona.page.locator("[data-news]")).to_contain_text(f"your report about {rude.name}")
    mona.page.reload()
    expect(mona.page.locator("[data-news]")).to_have_count(0)
