"""The main path in Firefox and WebKit. `make test-browsers` runs it."""

import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.clients import PASSWORD, unique

pytestmark = pytest.mark.other_browsers

# A frame may replace an element between finding it and clicking it.
NOT_YET = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
)


def program(name):
    return shutil.which(name) or pytest.fail(f"{name} is not installed; .ci/run shows how to get it")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, WebKitService(program("WebKitWebDriver")))


class Page:
    def __init__(self, driver):
        self.driver, self.wait = driver, WebDriverWait(driver, 30, 0.05, NOT_YET)

    def find(self, selector):
        return self.wait.until(lambda driver: driver.find_element(By.CSS_SELECTOR, selector), selector)

    def click(self, selector):
        self.wait.until(lambda driver: driver.find_element(By.CSS_SELECTOR, selector).click() or True, selector)


@pytest.fixture(params=[firefox, webkit])
def page(request, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    with request.param() as driver:
        driver.set_window_size(500, 900)
        yield Page(driver)


def test_sign_up_play_a_round_step_through_the_review_and_check_the_shuffle(page, server):
    page.driver.get(server.url + "/accounts/signup/")
    page.find("[name=username]").send_keys(unique("mona"))
    for field in page.driver.find_elements(By.CSS_SELECTOR, "[type=password]"):
        field.send_keys(PASSWORD)
    page.click("main [type=submit].primary")
    page.find("body[data-signed-in]")
    assert not page.find("#old-browser").is_displayed()

    page.driver.get(server.url + "/play/new/?target=0&opponents=easy&pace=0")
    page.click("#make-table")
    for ply in range(0, 48, 2):
        page.find(f'#table[data-ply="{ply}"][data-your-turn="true"]')
        page.click('[data-zone="hand"] [data-card]')
        page.click(".options.open [data-move]")
    page.click('#table[data-status="finished"] #review')

    page.find('[data-verdict="passed"]:not([hidden])')
    for ply in (1, 2, 3):
        page.click("#review-next")
        page.find(f'#position[data-ply="{ply}"]')
    assert page.find("#position .face").size["width"] > 20
