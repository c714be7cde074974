"""A fresh device, tablet throttling and tables for the benchmarks. Their server is in tests/hosting.py."""

import tempfile
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.hosting import CHROMIUM, TABLET

CPU_SLOWDOWN = 4
BYTES_PER_SECOND = 20_000_000 / 8
LATENCY_MS = 40
LAUNCH_MS = 1000


@contextmanager
def fresh_device(**options):
    """A Chromium context with a new profile on disk, so that its caches behave as a visitor's do."""
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as profile:
        context = playwright.chromium.launch_persistent_context(profile, **CHROMIUM | TABLET | options)
        context.set_default_timeout(120_000)
        # A visitor's browser is running already. One that is still launching doubles a blank page's time.
        context.pages[0].wait_for_timeout(LAUNCH_MS)
        try:
            yield context
        finally:
            context.close()


def slow_to_tablet(page):
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    session.send("Network.enable")
    speeds = {"downloadThroughput": BYTES_PER_SECOND, "uploadThroughput": BYTES_PER_SECOND}
    session.send("Network.emulateNetworkConditions", {"offline": False, "latency": LATENCY_MS, **speeds})


def moment(page, name="chancery:ready"):
    """Wait for a mark or a paint, and return its milliseconds since navigation."""
    return page.evaluate(
        """name => new Promise(resolve => new PerformanceObserver(list => {
            for (const entry of list.getEntriesByName(name)) resolve(entry.startTime);
        }).observe({type: name.endsWith("paint") ? "paint" : "mark", buffered: true}))""",
        name,
    )


def print_table(heading, rows):
    """Print Markdown, ready for docs/performance.md."""
    rows = [[str(cell) for cell in row] for row in (heading, *rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    for row in rows:
        print("| " + " | ".join(map(str.ljust, row, widths)) + " |", flush=True)
