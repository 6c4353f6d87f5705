import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

pytestmark = pytest.mark.slow

# Chromium has neither of these. As on an iPhone after a slow download, the first share is refused for want of a tap.
INSTALLED_IPHONE = """
  window.shared = [];
  Object.assign(navigator, {
    standalone: true,
    canShare: () => true,
    share: async ({ files: [file] }) => {
      if (shared.push([file.name, await file.text()]) === 1) throw new DOMException("", "NotAllowedError");
    },
  });
"""


def test_an_installed_iphone_app_shares_a_download_and_stays_on_its_page(visit):
    sami = visit("ar", PHONE).signed_up("سامي")
    page = sami.page
    page.add_init_script(INSTALLED_IPHONE)
    page.goto("/accounts/settings/")
    page.locator('a[href="/export/account.json"]').click()
    expect(page.locator("#notice button")).to_have_text(f"basra-{sami.name}.json")
    page.locator("#notice button").click()
    page.wait_for_function("() => shared.length === 2")
    name, text = page.evaluate("shared[1]")
    assert name == f"basra-{sami.name}.json" and sami.name in text
    assert page.url.endswith("/accounts/settings/")
