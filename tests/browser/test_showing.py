import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.clients import unique

pytestmark = [pytest.mark.browser, pytest.mark.screens]

# Chromium on Linux has no share sheet.
SHARE_SHEET = """
  window.shared = [];
  Object.assign(navigator, {
    canShare: () => true,
    share: async ({ url, files }) => shared.push(url ?? [files[0].name, files[0].type, files[0].size]),
  });
"""


def test_a_moment_goes_as_a_link_a_file_or_a_download_and_opens_there_for_a_stranger(visit, server):
    code = server.run(f"print(finished(person({unique('منى')!r}), bots='fathy').code)").strip()
    sharer, stranger = visit("ar", PHONE), visit("en", PHONE)
    page = sharer.page
    page.add_init_script(SHARE_SHEET)
    page.goto(f"/m/{code}/")
    page.click("#result-picture")
    page.wait_for_function("() => document.getElementById('picture')?.naturalWidth === 880")
    assert not sharer.violations()

    page.goto(f"/m/{code}/picture/?ply=9")
    with page.expect_download() as download:
        page.click("#save-picture")
    page.click("[data-share]")
    page.click("#share-file")
    page.wait_for_function("() => shared.length === 2")
    link, file = page.evaluate("shared")
    assert download.value.suggested_filename == f"basra-{code}-9.png"
    assert file == [f"basra-{code}-9.png", "image/png", download.value.path().stat().st_size]

    stranger.page.goto(link)
    expect(stranger.page.locator("#position")).to_have_attribute("data-ply", "9")
    mover = stranger.page.get_attribute("#position", "data-by")
    stranger.page.click("#review-next")
    expect(stranger.page.locator("#position[data-ply='10'] .chair.bottom")).to_have_attribute("data-seat", mover)
    expect(stranger.page.locator("html")).to_have_attribute("lang", "en")
    assert stranger.page.get_attribute("[property='og:image']", "content").endswith("?shared=ar&ply=9")
