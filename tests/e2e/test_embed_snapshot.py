"""On a touch screen, an embed starts from the snapshot that the build made. It can always do without."""

import gzip
from datetime import datetime, timedelta, timezone

import pytest
from playwright.sync_api import expect
from selenium.webdriver.support.wait import WebDriverWait

from tests.e2e.embedding import PLAIN, expect_result, frame_of, roller
from tests.e2e.support import wait_ready
from tests.e2e.test_engines import find, firefox, webkit
from tests.hosting import APPLE_DEVICES, built_site, serving

FILE = "embed-snapshot-"
RESTORED = "performance.getEntriesByName('chancery:snapshot').length === 1"
FETCHED = f"performance.getEntriesByType('resource').some(entry => entry.name.includes('{FILE}'))"
TWENTY_DICE = "#/roll?game=warps&dice=20&need=2&embed=1"


def roll_once_fetched(page, address):
    with page.expect_response(lambda response: FILE in response.url) as fetched:
        page.goto(address)
    if fetched.value.ok:
        fetched.value.finished()
    # The page hears of the download's end a moment after Playwright does.
    page.wait_for_timeout(1000)
    frame = page.frames[-1]
    frame.get_by_test_id("roll").tap()
    expect_result(frame)
    return frame


@pytest.mark.parametrize("like", [None, *APPLE_DEVICES])
def test_each_start_from_it_rolls_different_dice(new_device, host_page, site_url, like):
    page, faces = new_device(like=like).new_page(), set()
    for attributes in ("", 'sandbox="allow-scripts"'):
        frame = roll_once_fetched(page, host_page(frame_of(site_url + TWENTY_DICE, attributes)))
        assert frame.evaluate(RESTORED)
        faces.add(frame.get_by_test_id("result").get_attribute("data-faces"))
    assert len(faces) == 2


def test_the_one_line_scripts_python_starts_from_it(page, wiki):
    with page.expect_event("requestfinished", lambda request: FILE in request.url):
        page.goto(wiki(f'<a href="APP{PLAIN}">a</a>'))
    # It is unpacked first.
    page.wait_for_timeout(1500)
    roller(page).get_by_test_id("roll").tap()
    expect_result(roller(page))
    assert page.frame("chancery-lender").evaluate(RESTORED)


def test_it_keeps_the_readers_time_and_can_load_the_rest_of_the_app(new_device):
    page = new_device(timezone_id="Asia/Kathmandu").new_page()
    assert roll_once_fetched(page, f"index.html{PLAIN}&embed=1").evaluate(RESTORED)
    now = datetime.now(timezone(timedelta(hours=5, minutes=45)))
    shown = page.get_by_test_id("result").locator(".time").text_content()
    assert shown in [f"{now - timedelta(minutes=ago):%H:%M}" for ago in (0, 1)]
    page.evaluate("location.hash = '#/log'")
    expect(page.get_by_role("heading", name="1 roll")).to_be_visible()


@pytest.mark.parametrize(
    "answer", [{"status": 404}, {"body": "<h1>Sign in"}, {"body": gzip.compress(bytes(99_999))}]
)
def test_a_missing_or_damaged_one_costs_only_time(page, answer):
    page.route(f"**/{FILE}*", lambda route: route.fulfill(**answer))
    assert not roll_once_fetched(page, f"index.html{PLAIN}&embed=1").evaluate(RESTORED)


def test_a_touch_does_not_wait_for_it(page):
    page.route(f"**/{FILE}*", lambda route: None)
    with page.expect_request(lambda request: FILE in request.url):
        page.goto(f"index.html{PLAIN}&embed=1")
    page.get_by_test_id("roll").tap()
    expect_result(page)


@pytest.mark.parametrize("reader", ["with a mouse", "saving data", "of the full app"])
def test_nobody_else_downloads_it(new_device, reader):
    page, requests = new_device(has_touch=reader != "with a mouse").new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    if reader == "saving data":
        page.add_init_script("Object.defineProperty(navigator, 'connection', {value: {saveData: true}})")
    page.goto(f"index.html{PLAIN}" + ("" if reader == "of the full app" else "&embed=1"))
    page.get_by_test_id("roll").click()
    expect_result(wait_ready(page))
    assert not [url for url in requests if FILE in url]
    assert FILE not in built_site()["sw.js"].decode()


@pytest.mark.parametrize(("engine", "platform"), [(firefox, "Linux"), (webkit, "MacIntel")])
def test_the_other_engines_start_from_it(engine, platform):
    """WebKit takes itself for an iPad."""
    [boot] = [name for name in built_site() if name.startswith("app/boot-")]
    values = f"{{platform: {{value: '{platform}'}}, maxTouchPoints: {{value: 5}}}}"
    touching = f"Object.defineProperties(Navigator.prototype, {values});".encode() + built_site()[boot]
    with serving(built_site() | {boot: touching}) as root, engine() as driver:
        driver.get(f"{root}{PLAIN}&embed=1")
        WebDriverWait(driver, 30, 0.3).until(lambda _: driver.execute_script(f"return {FETCHED}"))
        find(driver, "[data-testid=roll]").click()
        find(driver, "[data-testid=log][data-count='1']")
        assert driver.execute_script(f"return {RESTORED}")
