import json
import re
from dataclasses import replace
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from games.engine.record import RecordedRound
from games.engine.record_reader import read_record
from tests.browser.review_screens import layout_faults, make_old
from tests.browser.visitor import PHONE
from tests.clients import PASSWORD, unique

pytestmark = [pytest.mark.browser, pytest.mark.screens]
expect.set_options(timeout=30_000)

OWN_SEED, OTHER_SEED = f"{1:032x}", "f" * 32


@pytest.fixture(scope="module")
def played(server):
    """Two ended matches of one player: a long one, and a short one whose deal did not wait for her seed."""
    name = unique("layla")
    codes = server.run(f"""
from games.services.matches import leaving
layla, omar = person({name!r}), person({unique("omar")!r})
print(finished(layla, omar, target=101, jokers=3).code)
short = seated(omar, layla, secret=1)
connect(short, omar), connect(short, layla)
short = play_on(run_clock(waiting.add_seed(short.id, omar.pk, "a" * 32)), 7)
leaving.resign(short.id, omar.pk)
print(short.info.code)
""").split()
    return name, *codes


def sign_in(page, name, then):
    page.goto(f"/accounts/login/?next={then}")
    page.fill("[name=login]", name)
    page.fill("[name=password]", PASSWORD)
    with page.expect_navigation():
        page.press("[name=password]", "Enter")


def is_at(page, ply):
    expect(page.locator("#position")).to_have_attribute("data-ply", str(ply))
    expect(page).to_have_url(re.compile(rf"\?ply={ply}$"))


def test_buttons_slider_keys_and_the_list_step_through_a_match_and_back_gives_a_whole_page(visit, played):
    page = visit().page
    page.goto(f"/m/{played[1]}/review/?ply=3")
    page.click("#review-next")
    is_at(page, 4)
    for _ in range(25):
        page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")
    is_at(page, 28)
    expect(page.locator("#moves [aria-current] .move-number")).to_have_text("28")
    expect(page.locator("#review-says[role=status]")).to_contain_text(
        re.compile("joker|of (spades|hearts|diamonds|clubs)")
    )
    page.fill("#review-slider", "60")
    page.press("#review-slider", "ArrowRight")
    is_at(page, 61)
    page.click("#moves [data-to='59']")
    is_at(page, 59)

    page.go_back()
    is_at(page, 61)
    page.click("#review-last")
    is_at(page, page.get_attribute("#review-slider", "max"))
    page.click("#review-first")
    is_at(page, 0)
    page.click(".brand")
    page.go_back()
    is_at(page, 0)
    expect(page.locator(".masthead")).to_be_visible()


def test_in_arabic_on_a_phone_left_is_forward_and_the_table_and_controls_share_the_screen(visit, played):
    visitor = visit("ar", PHONE)
    page = visitor.page
    page.goto(f"/m/{played[1]}/review/")
    page.keyboard.press("ArrowLeft")
    is_at(page, 1)
    expect(page.locator("#position")).to_be_in_viewport(ratio=0.99)
    controls = page.locator(".steps").bounding_box()
    assert controls["y"] + controls["height"] < page.locator(".sections").bounding_box()["y"]
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    assert visitor.serious_violations() == []


def test_a_step_that_was_not_fetched_ahead_and_is_made_offline_says_so_and_the_next_one_works(visit, played):
    visitor = visit()
    page = visitor.page
    page.route("**/steps/*", lambda route: route.abort())
    page.goto(f"/m/{played[1]}/review/?ply=3")
    visitor.context.set_offline(True)
    page.click("#review-next")
    expect(page.locator("#review-offline")).to_be_visible()
    visitor.context.set_offline(False)
    page.click("#review-next")
    is_at(page, 4)
    expect(page.locator("#review-offline")).to_be_hidden()
    # The failed request is logged there.
    visitor.errors.clear()


def checked(page, code=None, **kept):
    if code:
        page.evaluate("([key, kept]) => localStorage.setItem(key, kept)", [f"basra:shuffle:{code}", json.dumps(kept)])
    # A failure opens the panel by itself.
    if page.get_attribute("#shuffle[data-outcome]", "open") is None:
        page.click("#shuffle-title")
    page.click("#shuffle-check")
    outcome = page.get_attribute("#shuffle", "data-outcome")
    expect(page.locator("[data-verdict]:visible")).to_have_attribute("data-verdict", outcome)
    faults = [line.get_attribute("data-finding") for line in page.locator("[data-finding]:visible").all()]
    return outcome, *(fault for fault in faults if not fault.endswith("good"))


def test_every_outcome_of_the_shuffle_check_with_no_help_from_the_browsers_own_hashing(visit, played):
    name, long, short = played
    page = visit().page
    page.add_init_script("delete Crypto.prototype.subtle")
    sign_in(page, name, f"/m/{long}/review/")
    commitment = page.text_content("#shuffle-commitment")
    assert checked(page) == ("unkept",)
    assert checked(page, long, commitment="0" * 64, seed=OWN_SEED) == ("failed", "commitment-bad")
    assert checked(page, long, commitment=commitment, seed=OTHER_SEED) == ("failed", "seed-bad")
    assert checked(page, long, commitment=commitment, seed=f"{2:032x}") == ("failed", "seed-bad")
    assert checked(page, long, commitment=commitment, seed=OWN_SEED) == ("passed",)

    page.locator(".deck").nth(1).evaluate("deck => deck.textContent = deck.textContent.split(' ').reverse().join(' ')")
    assert checked(page) == ("failed", "decks-bad")
    assert page.text_content("#shuffle-bad-rounds") == "2"
    page.locator("#shuffle-secret").evaluate("secret => secret.textContent = '0'.repeat(64)")
    assert checked(page) == ("failed", "secret-bad", "decks-bad")

    page.goto(f"/m/{short}/review/")
    commitment = page.text_content("#shuffle-commitment")
    assert checked(page, short, commitment=commitment, seed=OWN_SEED) == ("warned", "seed-missing")


def test_a_downloaded_record_is_uploaded_and_checked_against_what_the_browser_kept(visit, played):
    visitor = visit("ar", PHONE).signed_up("هالة")
    page = visitor.page
    page.goto(f"/m/{played[1]}/review/")
    checked(page, played[1], commitment=page.text_content("#shuffle-commitment"), seed=OWN_SEED)
    with page.expect_download() as download:
        page.click("#review-download")

    page.goto("/records/")
    page.set_input_files("#record-file", {"name": "big.json", "mimeType": "text/plain", "buffer": b" " * 1_100_000})
    page.click("#upload button")
    expect(page.locator("#upload-error")).to_contain_text("ميغابايت")
    assert visitor.serious_violations() == []
    page.set_input_files("#record-file", download.value.path())
    page.click("#upload button")
    expect(page.locator("#shuffle")).to_have_attribute("data-outcome", "passed")
    page.click("#review-next")
    is_at(page, 1)
    assert checked(page, played[1], commitment="0" * 64, seed=OWN_SEED) == ("failed", "commitment-bad")


def test_a_player_has_a_match_analysed_follows_the_chart_and_tries_another_move(visit, server):
    # A match of its own, since the shared ones may have been analysed already.
    code = server.run(f"""
from games.services.matches import leaving
layla, omar = person({unique("layla")!r}), person({unique("omar")!r})
short = play_on(dealt(omar, layla, secret=1), 7)
print(leaving.resign(short.id, omar.pk).info.code)
""")
    visitor = visit(color_scheme="dark").signed_up("hala")
    page = visitor.page
    page.goto(f"/m/{code}/review/?ply=1")
    expect(page.locator("[data-analysed]")).to_be_attached()
    expect(page.locator("#commentary .verdict")).to_be_visible()
    expect(page.locator("#moves .sign").first).to_be_attached()
    chart = page.locator("#chart")
    chart.click(position={"x": chart.bounding_box()["width"] * 2 / 7, "y": 20})
    is_at(page, 2)
    expect(page.locator("#chart-cursor")).to_have_attribute("x1", "2")

    page.click("#review-try")
    page.locator(".options a:not(:has(.as-played))").first.click()
    expect(page.locator("#commentary .verdict")).to_be_visible()
    expect(page.locator(".open-hand .tried")).to_have_count(1)
    assert visitor.serious_violations() == []
    page.click("#review-resume")
    is_at(page, 2)
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    assert layout_faults(page) == []


@pytest.fixture(scope="module")
def long_upload(server):
    return server.run(f"""
from games.services.review import uploads
from tests.review.long_records import long_record
print(uploads.keep(person({unique("nour")!r}).pk, long_record(12)).get_absolute_url())
""")


def lists_from(page, number):
    expect(page.locator("#moves h2")).to_have_text([f"Round {number + step}" for step in range(3)])
    expect(page.locator("#score-sheets summary").first).to_contain_text(f"Round {number}")


def test_a_long_matchs_list_follows_the_keys_the_slider_the_links_and_back(visit, long_upload):
    visitor = visit()
    page = visitor.page
    page.goto(long_upload)
    page.click("#moves [data-to='143']")
    is_at(page, 143)
    lists_from(page, 1)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    is_at(page, 145)
    lists_from(page, 3)
    expect(page.locator("#moves [data-to='145'][aria-current]")).to_be_focused()
    page.fill("#review-slider", "500")
    is_at(page, 500)
    lists_from(page, 10)
    page.click("text=Earlier rounds")
    is_at(page, 384)
    lists_from(page, 8)
    page.click("text=Round by round")
    page.click("text=Go to a round")
    page.click(".round-links a >> nth=4")
    is_at(page, 192)
    lists_from(page, 4)
    assert visitor.serious_violations() == []
    page.go_back()
    is_at(page, 384)
    lists_from(page, 8)
    expect(page.locator("#moves [data-to='384'][aria-current]")).to_be_in_viewport()


def test_in_a_long_match_a_second_jump_needs_no_answer_to_the_first(visit, long_upload):
    page, arrived = visit().page, set()
    page.on("requestfinished", lambda request: arrived.update(re.findall(r"\d+", request.url.partition("plies=")[2])))
    page.goto(long_upload)
    page.keyboard.press("Shift")
    basras = page.get_attribute("#moments .strip", "data-hauls").split()
    moments = [link.get_attribute("href").removeprefix("?ply=") for link in page.locator("[data-moment=basra]").all()]
    # One that is followed by a basra which no single tap reaches from the start.
    first, second = next(pair for pair in pairwise(basras[5:]) if pair[0] in moments and pair[1] not in moments)
    while not {first, second} <= arrived:
        page.wait_for_event("requestfinished")
    page.route("**/*", lambda _unanswered: None)
    page.click(f"[data-moment=basra][href='?ply={first}']")
    is_at(page, first)
    page.click("#review-next-basra")
    is_at(page, second)


def test_the_shuffle_check_covers_rounds_that_are_not_listed(visit, long_upload):
    page = visit().page
    page.goto(long_upload)
    assert checked(page) == ("unkept",)
    page.locator(".deck").last.evaluate("deck => deck.textContent = deck.textContent.split(' ').reverse().join(' ')")
    assert checked(page) == ("failed", "decks-bad")
    assert page.text_content("#shuffle-bad-rounds") == "12"


def upload(page, record):
    page.goto("/records/")
    page.fill("[name=text]", record.as_json())
    page.click("#upload button")


def test_an_upload_with_the_other_seed_and_the_decks_replaced_never_passes(visit, played):
    page, code = visit().signed_up("hala").page, played[2]
    real = read_record(page.request.get(f"/m/{code}/record.json").body())
    kept = {"commitment": real.shuffle.commitment, "seed": real.shuffle.seeds[0]}
    shuffle = real.shuffle._replace(seeds=(kept["seed"], OTHER_SEED))
    upload(page, replace(real, shuffle=shuffle, rounds=(RecordedRound(shuffle.deck(real.rules, 0), ()),), left=()))
    assert checked(page, code, **kept | {"seed": OWN_SEED}) == ("failed", "seed-bad")
    assert checked(page, code, **kept) == ("partial",)

    forged = page.url
    page.goto(f"/m/{code}/review/")
    page.click("#shuffle-title")
    expect(page.locator("[data-verdict]:visible")).to_contain_text("Only the other players", use_inner_text=True)
    page.goto(forged)
    assert checked(page) == ("failed", "deal-bad")


def test_someone_who_stood_up_before_the_deal_is_not_told_that_it_was_rigged(visit, played):
    page = visit().signed_up("hala").page
    page.goto(f"/m/{played[1]}/review/")
    commitment = page.text_content("#shuffle-commitment")
    assert checked(page, played[1], commitment=commitment, seed=OTHER_SEED) == ("warned", "seed-missing")


def test_a_bots_seed_fails_the_check_and_only_a_deal_against_bots_is_called_fair(visit, server):
    rigged, honest = server.run(f"""
nour = person({unique("nour")!r})
print(play_on(dealt_with_a_bots_seed(nour)).info.code, finished(nour, bots="easy").code)
""").split()
    page = visit().page
    page.goto(f"/m/{rigged}/review/")
    commitment = page.text_content("#shuffle-commitment")
    assert checked(page) == checked(page, rigged, commitment=commitment, seed=OWN_SEED) == ("failed", "bot-bad")
    page.goto(f"/m/{honest}/review/")
    assert checked(page, honest, commitment=commitment, seed=OWN_SEED) == ("passed",)
    assert page.locator("[data-verdict]:visible").inner_text() == "The deal was fair: every check passed."


@pytest.fixture(scope="module")
def six_card_hands(server):
    return server.run(f"""
print(finished(person({unique("abdulrahman")!r}), bots="easy", players=4, teams=True, preset="lebanese").code)
""")


@pytest.mark.parametrize(("size", "text_size"), [(PHONE, 100), (PHONE, 200), ((180, 320), 100)])
def test_an_old_phone_shows_every_card_and_the_answer_to_a_try_at_any_zoom(visit, six_card_hands, size, text_size):
    visitor = visit("ar", size).signed_up("hala")
    make_old(visitor.context, text_size)
    page = visitor.page
    page.goto(f"/m/{six_card_hands}/review/?ply=2&try=")
    # The first visit starts the analysis, whose arrival must leave the try open.
    expect(page.locator("[data-analysed]")).to_be_attached()
    page.locator(".options a").last.click()
    verdict = page.locator("#commentary .verdict")
    expect(verdict).to_be_in_viewport(ratio=0.99)
    assert (
        verdict.bounding_box()["y"] + verdict.bounding_box()["height"] < page.locator(".sections").bounding_box()["y"]
    )
    assert layout_faults(page) == []
    page.click("#review-last")
    is_at(page, 48)
    assert layout_faults(page) == []


def test_a_low_laptop_shows_a_whole_score_sheet_beside_the_moves(visit, played):
    page = visit(size=(1366, 650)).page
    page.goto(f"/m/{played[1]}/review/?ply=51")
    for part in ("#commentary thead", "#commentary tfoot", "#moves [data-to='48']", "#moves [data-to='54']", ".steps"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    rows, totals = (page.locator(f"#commentary {part}").bounding_box() for part in ("tbody", "tfoot"))
    assert rows["y"] + rows["height"] <= totals["y"] + 1
