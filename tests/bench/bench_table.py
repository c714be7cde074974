"""How soon a roll shows on the other devices, through a real ntfy on loopback."""

from statistics import median

from playwright.sync_api import sync_playwright

from tests.bench.harness import print_table
from tests.bench.playing import p95
from tests.campaign.support import long_campaign
from tests.e2e.playing import backup_of, restore
from tests.e2e.seating import join_table, start_table, topic_of
from tests.e2e.support import expect_rolls, open_app
from tests.hosting import CHROMIUM, TABLET, built_site, serving
from tests.relay import Ntfy

ROLLS = 20
# Every page is on this machine, so they share a clock.
WATCH = """() => {
    window.shown = [];
    const log = document.querySelector("[data-testid=log]");
    new MutationObserver(() => requestAnimationFrame(() => shown.push(Date.now())))
        .observe(log, { attributeFilter: ["data-count"] });
}"""
ROLL = "button => { const now = Date.now(); button.click(); return now }"


def night(browser, root, history):
    with Ntfy() as relay:
        gm, *players = pages = [browser.new_page(**TABLET, base_url=root) for _ in range(6)]
        restore(open_app(gm), backup_of(long_campaign("last-odyssey", history)))
        invite = start_table(gm, relay)
        for page in players:
            expect_rolls(join_table(page, invite), history)
        gm.wait_for_timeout(15_000)
        joining = len(relay.messages(topic_of(invite)))
        for page in pages:
            page.evaluate(WATCH)
        delays = []
        for turn in range(ROLLS):
            roller = pages[turn % len(pages)]
            start = roller.get_by_test_id("roll").evaluate(ROLL)
            gm.wait_for_timeout(1000)
            delays += [page.evaluate("shown.at(-1)") - start for page in pages if page is not roller]
        rolling = len(relay.messages(topic_of(invite))) - joining
        for page in pages:
            expect_rolls(page, history + ROLLS)
            page.close()
    return f"{history:,}", f"{median(delays):.0f}", f"{p95(delays):.0f}", joining, rolling


def main():
    with serving(built_site()) as root, sync_playwright() as playwright:
        browser = playwright.chromium.launch(**CHROMIUM)
        rows = [night(browser, root, history) for history in (10, 3000)]
    heading = ("six devices, rolls before", "median ms", "95th", "messages: five joins", f"{ROLLS} rolls")
    print_table(heading, rows)
