"""Each game's main path in Firefox, and in WebKitGTK, the nearest thing to Safari that runs on Linux."""

import os
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.e2e.support import SNAPSHOT_IS_MADE, START_MS
from tests.hosting import program


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    driver_path = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            service = WebKitService(
                driver_path, env=os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            )
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with request.param() as driver:
        driver.set_window_size(1180, 900)
        yield driver


def find(driver, selector):
    waiting = WebDriverWait(driver, START_MS / 1000, 0.1, [StaleElementReferenceException])
    return waiting.until(lambda _: driver.find_elements(By.CSS_SELECTOR, selector), selector)[0]


def wait_ready(driver):
    state = find(driver, "html[data-state]:not([data-state=loading])").get_attribute("data-state")
    assert state == "ready", find(driver, "[data-testid=problem]").get_attribute("textContent")


@pytest.mark.parametrize(
    ("challenge", "chance", "faces"),
    [
        ("game=last-odyssey&attribute=body&score=3&modifier=-4", "7/10", "1"),
        ("game=warps&dice=2&need=1", "5/9", "6 6"),
    ],
)
def test_a_challenge_is_rolled_and_is_still_there_after_a_reload(driver, site_url, challenge, chance, faces):
    driver.get("about:blank")
    driver.get(f"{site_url}#/roll?{challenge}")
    wait_ready(driver)
    assert find(driver, "[data-testid=odds]").get_attribute("data-chance") == chance

    find(driver, "[data-testid=enter-dice]").click()
    find(driver, "[data-testid=faces]").send_keys(faces, Keys.ENTER)
    find(driver, f"[data-testid=result][data-outcome=success][data-faces='{faces}']")

    driver.refresh()
    wait_ready(driver)
    find(driver, "[data-testid=log][data-count='1']")
    find(driver, "[data-testid=roll]").click()
    find(driver, "[data-testid=log][data-count='2']")


def test_a_return_visit_starts_from_the_snapshot(driver, site_url):
    driver.get(site_url + "index.html")
    wait_ready(driver)
    driver.set_script_timeout(START_MS / 1000)
    driver.execute_script(f"return ({SNAPSHOT_IS_MADE})({START_MS})")
    driver.refresh()
    wait_ready(driver)
    assert driver.execute_script("return performance.getEntriesByName('chancery:snapshot').length") == 1


def test_it_starts_in_a_sandboxed_frame(driver, site_url, host_page):
    driver.get(
        host_page(f'<iframe sandbox="allow-scripts" src="{site_url}" width="700" height="700"></iframe>')
    )
    driver.switch_to.frame(0)
    wait_ready(driver)
