import re

import pytest
from playwright.sync_api import expect

from games.features.learn.lessons.course import LESSONS
from games.features.learn.puzzles.shipped import puzzles
from tests.browser.playing import expect_ply, expect_status, ply, table
from tests.browser.visitor import DESKTOP, PHONE

pytestmark = pytest.mark.browser
PUZZLE = next(iter(puzzles().values()))


def tap(page, move):
    expect(table(page)).to_have_attribute("data-your-turn", "true")
    page.locator(f'.hand [data-card="{move.split()[0]}"]').click()
    page.locator(f'.options.open [data-move^="{move}"]').first.click()


def expect_outcome(page, outcome):
    expect(page.locator("[data-outcome]")).to_have_attribute("data-outcome", outcome)


@pytest.mark.screens
def test_every_lesson_can_be_finished_after_a_wrong_move_and_the_last_leads_into_a_match(visit):
    visitor = visit("ar", PHONE)
    page = visitor.page
    page.goto("/learn/")
    for slug, lesson in LESSONS.items():
        for number, step in enumerate(lesson.steps, 1):
            with page.expect_navigation():
                page.click("#next-lesson, #onward")
            assert f"/learn/{slug}/" in page.url
            if number == 1:
                tap(page, next(iter(step.wrong)))
                expect_outcome(page, "wrong")
                page.click("#again")
                expect_ply(page, 0)
            tap(page, step.answer)
            expect_outcome(page, "right")
    assert not visitor.serious_violations()
    page.click("#first-match")
    expect_status(page, "playing")
    page.goto("/learn/")
    expect(page.locator(".lessons .finished")).to_have_count(len(LESSONS))
    assert not visitor.errors


def test_a_puzzle_is_solved_by_keyboard_and_its_line_is_played_out(visit):
    visitor = visit("en", DESKTOP).signed_up("solver")
    page = visitor.page
    page.goto(PUZZLE.get_absolute_url())
    start = ply(page)
    assert not visitor.serious_violations()
    best = page.locator(f'.hand [data-card="{PUZZLE.solution["best"].split()[0]}"]')
    for _ in range(1 + PUZZLE.game().round.hands[0].index(best.get_attribute("data-card"))):
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#puzzle-rating .gain")).to_be_visible()
    expect_ply(page, start + len(PUZZLE.solution["line"]))
    expect(page.locator("#onward")).to_be_focused()
    page.click("#open-why")
    expect(page.locator("#alternatives li")).to_have_count(len(PUZZLE.solution["losses"]) - 1)
    assert not visitor.errors


def test_a_move_sent_on_a_dropped_line_can_be_made_again(visit):
    visitor = visit("en", PHONE)
    page = visitor.page
    page.goto(PUZZLE.get_absolute_url())
    visitor.context.set_offline(True)
    tap(page, PUZZLE.solution["best"])
    expect(page.get_by_text("that did not go through")).to_be_visible()
    visitor.context.set_offline(False)
    tap(page, PUZZLE.solution["best"])
    expect_outcome(page, "right")
    visitor.errors[:] = [error for error in visitor.errors if not re.search("net::ERR_|htmx:", error)]
