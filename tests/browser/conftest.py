import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.visitor import DESKTOP, Visitor

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
NO_BROWSER = (
    "no Chromium found: install it (apt install chromium, or brew install --cask chromium)"
    " or set BASRA_CHROMIUM to a Chrome or Chromium program"
)


def find_chromium():
    return os.environ.get("BASRA_CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)


# For one module at a time: Playwright keeps an event loop running, which Django's ORM refuses to share.
@pytest.fixture(scope="module")
def browser():
    path = find_chromium()
    if not path:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(NO_BROWSER)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser, server):
    """Opens a browser of someone's own. The test fails if any console shows an error."""
    visitors = []

    def open_browser(language="en", size=DESKTOP, site=server, **options):
        visitors.append(Visitor(browser, site, language, size, **options))
        return visitors[-1]

    yield open_browser
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.context.close()
    assert not errors
