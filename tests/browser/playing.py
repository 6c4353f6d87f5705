"""Playing at the table by clicking, as a person would."""

from playwright.sync_api import expect

expect.set_options(timeout=30_000)


def table(page):
    return page.locator("#table")


def ply(page):
    return int(table(page).get_attribute("data-ply"))


def status(page):
    return table(page).get_attribute("data-status")


def expect_status(page, wanted):
    expect(table(page)).to_have_attribute("data-status", wanted)


def expect_ply(page, wanted):
    expect(table(page)).to_have_attribute("data-ply", str(wanted))


def hand(page):
    return page.locator('[data-zone="hand"] [data-card]')


def resize(page, width, height):
    """Returns once the page has measured itself again, which it does before the second paint."""
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("async () => { for (let paint = 0; paint < 3; paint++) await new Promise(requestAnimationFrame); }")


def wait_for_turn(page):
    """Whether the turn came, and not the end."""
    page.locator('#table:is([data-your-turn="true"], [data-status="finished"], [data-status="aborted"])').wait_for()
    return status(page) == "playing"


def click_move(page):
    """Choose the first card, then the first thing that it can do; wait until the move is on the table."""
    before = ply(page)
    hand(page).first.click()
    page.locator(".options.open [data-move]").first.click()
    page.locator(f'#table:not([data-ply="{before}"])').wait_for()


def click_to_the_end(*pages):
    """Play every person's moves until the match is over."""
    while status(pages[0]) == "playing":
        if len(pages) == 1:
            if wait_for_turn(pages[0]):
                click_move(pages[0])
            continue
        latest = max(map(ply, pages))
        for page in pages:
            expect_ply(page, latest)
        if mover := next((page for page in pages if table(page).get_attribute("data-your-turn") == "true"), None):
            click_move(mover)
    for page in pages:
        expect_status(page, "finished")
