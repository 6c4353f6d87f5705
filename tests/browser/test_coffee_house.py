"""The score pad, a café's knockout with real cards, and an online Swiss."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import click_move, expect_status, resize
from tests.browser.visitor import PHONE

pytestmark = [pytest.mark.browser, pytest.mark.screens]


def check_screen(visitor):
    assert visitor.serious_violations() == []
    assert visitor.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def totals(page):
    return page.locator("#sheet tfoot td")


def add_round(page, *points):
    expect(page.locator('[data-item="points"] input')).to_have_count(len(points))
    for field, typed in zip(page.locator('[data-item="points"] input').all(), points, strict=True):
        field.fill(typed)
    page.click("#add-round")


def test_the_pad_adds_up_questions_undoes_and_survives(visit):
    visitor = visit("ar", PHONE)
    page = visitor.page
    page.goto("/pad/")
    page.locator("[name=player]").first.fill("ع" * 61)
    page.click("#pad-start [type=submit]")
    expect(page.locator('#pad-start [data-problem="long_name"]')).to_be_visible()
    for field, name in zip(page.locator("[name=player]").all(), ("أبو علي", "حسن"), strict=False):
        field.fill(name)
    page.select_option("[name=preset]", "egyptian")
    check_screen(visitor)
    page.click("#pad-start [type=submit]")

    add_round(page, "٥", "۸")
    add_round(page, "41", "7")
    expect(page.locator('[data-question="total"]')).to_be_visible()
    page.click("#add-anyway")
    expect(totals(page)).to_have_text(["46", "15"])
    page.dblclick("#undo")
    page.reload()
    expect(totals(page)).to_have_text(["5", "8"])
    expect(page.locator('[data-item="points"] input').first).to_have_value("41")

    page.check('[value="count"]')
    expect(page.locator("#stake")).to_have_text("+60")
    visitor.context.set_offline(True)
    for item, taps in (("basras", (3, 0)), ("aces", (3, 1)), ("jacks", (2, 1))):
        for button, count in zip(page.locator(f'[data-item="{item}"] [data-step="1"]').all(), taps, strict=True):
            for _ in range(count):
                button.click()
    for item in ("two", "ten", "most"):
        page.locator(f'[data-item="{item}"] input').first.check()
    page.click("#add-round")
    expect(page.locator('[data-question="jacks"]')).to_be_visible()
    check_screen(visitor)
    page.locator('[data-item="jacks"] [data-step="1"]').last.click()
    page.click("#add-round")
    expect(totals(page)).to_have_text(["105", "11"])
    expect(page.locator("#winner")).to_contain_text("أبو علي")
    page.click("#new-match")
    expect(page.locator("[name=player]").first).to_have_value("أبو علي")
    page.click("#undo")
    expect(totals(page)).to_have_text(["105", "11"])


def test_a_cafe_runs_a_knockout_of_16_with_real_cards(visit):
    owner, wall = visit("ar", PHONE).signed_up("الحاج"), visit("ar")
    page = owner.page
    page.goto("/friends/")
    page.click("#new-club")
    page.fill("#name", "قهوة الحاج")
    page.click("#save-club")
    club = page.url
    page.click("#new-tournament")
    page.fill("#name", "دورة رمضان")
    page.check("#real-cards")
    check_screen(owner)
    page.click("#make-tournament")
    page.click("#add-names")
    page.fill("#names", "\n".join(f"{number}. لاعب رقم {number}" for number in range(1, 17)))
    page.click("#save-names")
    expect(page.locator("#names-count")).to_have_text("16")
    check_screen(owner)
    page.click("#save-names")
    wall.page.goto(page.url + "screen/")
    page.click("#start")

    page.locator(".decide").first.click()
    page.click("#to-pad")
    add_round(page, "113", "0")
    page.click("#send-result button")
    for _ in range(14):
        page.locator('.pairing[data-how=""] .decide').first.click()
        for field, points in zip(page.locator("[name=points]").all(), ("١٠١", "٨٧"), strict=True):
            field.fill(points)
        page.click("#save-result")
    for one in (owner, wall):
        expect(one.page.locator("#podium .place-1")).to_contain_text("لاعب رقم")
        check_screen(one)

    page.goto(club)
    expect(page.locator("#standings [data-player]")).to_have_count(16)
    page.click("#club-pad")
    page.click("#pad-start [type=submit]")
    expect(page.locator('#pad-start [data-problem="names"]')).to_be_visible()
    for index, name in enumerate(("أبو علي", "حسن")):
        page.locator("[name=player]").nth(index).fill(name)
    page.click("#pad-start [type=submit]")
    add_round(page, "43", "0")
    page.once("dialog", lambda unfinished: unfinished.accept())
    page.click("#send-result button")
    expect(page.locator("#standings [data-player]")).to_have_count(18)
    check_screen(owner)


def test_an_online_swiss_takes_its_players_to_each_table(visit):
    organiser = visit().signed_up("mona")
    players = [visit(language, PHONE).signed_up(name) for language, name in zip(["en", "ar"] * 2, "abcd", strict=True)]
    organiser.page.goto("/tournaments/")
    organiser.page.click("#new-tournament")
    organiser.page.fill("#name", "Friday Swiss")
    organiser.page.check('[value="swiss"]')
    organiser.page.click("#more-options > summary")
    organiser.page.check("#real-cards")
    for online_only in ("#pace-30", "[name=grace]", "[name=rated]"):
        expect(organiser.page.locator(online_only)).to_be_hidden()
    organiser.page.check('[name=real_cards][value=""]')
    expect(organiser.page.locator("[name=grace]")).to_be_visible()
    organiser.page.check("[name=manual]")
    organiser.page.click("#make-tournament")
    for player in players:
        player.page.goto(organiser.page.url)
        player.page.click("#enter")
        expect(player.page.locator("#entered")).to_be_visible()
        expect(player.page.locator("#page-socket")).to_have_attribute("data-connected", "")
    expect(organiser.page.locator("#entrants li")).to_have_count(4)

    for button in ("#start", "#next-round", "#next-round"):
        organiser.page.click(button)
        for player in players:
            expect_status(player.page, "playing")
        for leader in [one for one in players if one.page.locator('[data-your-turn="true"]').count()]:
            click_move(leader.page)
            leader.player.post(leader.page.url.removeprefix(leader.site.url) + "resign/")
        for player in players:
            expect(player.page.locator("#to-event")).to_be_visible()
    players[1].page.click("#to-event")
    for one in (organiser, players[1]):
        expect(one.page.locator("#podium li")).to_have_count(3)
        resize(one.page, 360, 640)
        check_screen(one)


def test_a_visitor_joins_a_club_from_the_link_to_its_table(visit):
    host, visitor = visit(size=PHONE).signed_up("mona"), visit("ar", PHONE)
    host.page.goto("/clubs/new/")
    host.page.fill("[name=name]", "The family")
    host.page.press("[name=name]", "Enter")
    host.page.get_by_role("button", name="Make a table").click()
    expect(host.page.locator("#club-counts")).to_be_visible()
    page = visitor.page
    page.goto(host.page.url)
    expect(page.locator('[data-action="play-as-guest"]')).to_be_hidden()
    check_screen(visitor)
    page.click("#join-club")
    visitor.fill_sign_up("sami")
    page.locator("#club-tables a").first.click()
    page.click("#join")
    expect_status(page, "playing")
    expect(host.page.locator("#club-counts")).to_be_hidden()
