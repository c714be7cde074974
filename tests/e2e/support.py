"""Helpers for the browser tests."""

from playwright.sync_api import expect

START_MS = 60_000
SNAPSHOT_IS_MADE = """async (deadline) => {
    const holdsOne = async (name) => (await (await caches.open(name)).keys()).length > 0;
    for (const started = Date.now(); Date.now() - started < deadline; ) {
        const name = (await caches.keys()).find((name) => name.startsWith("chancery-snapshot"));
        if (name && await holdsOne(name)) return;
        await new Promise((resolve) => setTimeout(resolve, 100));
    }
    throw new Error("No snapshot was made.");
}"""


def wait_ready(page):
    """Wait until Python answers in a page, frame or frame locator. A failed start is reported at once."""
    page.locator("html:not([data-state=loading])[data-state]").wait_for(state="attached", timeout=START_MS)
    state = page.locator("html").get_attribute("data-state")
    assert state == "ready", page.get_by_test_id("problem").text_content()
    return page


def open_app(page, fragment=""):
    """Start the app afresh at a fragment such as "#/roll?game=warps&dice=4"."""
    if page.url != "about:blank":
        page.goto("about:blank")  # A change of fragment alone would not reload.
    page.goto(f"index.html#{fragment.removeprefix('#')}" if fragment else "index.html")
    return wait_ready(page)


def reload_app(page):
    page.reload()
    return wait_ready(page)


def expect_rolls(page, count):
    expect(page.get_by_test_id("log")).to_have_attribute("data-count", str(count))


def wait_for_snapshot(page):
    """Wait until the device holds the site and a snapshot. The device needs `offline_copy=True`."""
    page.evaluate(SNAPSHOT_IS_MADE, START_MS)
