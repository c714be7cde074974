"""Work on a whole campaign: in the page as a tablet, from Python, and by the command."""

import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from chancery.campaign.last_odyssey.play import Play
from tests.bench.harness import fresh_device, print_table
from tests.bench.playing import LONG, first_visit, return_visit
from tests.campaign.support import long_campaign
from tests.e2e.playing import DOUBLE_TAP_MS, backup_of, go, tap, write
from tests.e2e.support import reload_app
from tests.hosting import CHECKOUT, built_site, serving

SIZES = (3000, LONG)
PATIENCE_MS = 300_000
SHOWS = (
    "([selector, words]) => [...document.querySelectorAll(selector)].some(e => e.textContent.includes(words))"
)


def seconds(work):
    start = perf_counter()
    work()
    return perf_counter() - start


def in_the_page(device, root, rolls):
    events = list(long_campaign("last-odyssey", rolls))
    marked = events[-1000]._replace(kind="title", data={"name": "Milestone"}, about="")
    content, page = backup_of([*events[:-1000], marked, *events[-999:]]), return_visit(device, root, {})

    def until(selector, words=""):
        # Playwright's own waits look as seldom as once a second, which would be counted as work.
        page.wait_for_function(SHOWS, arg=[selector, words], polling=50, timeout=PATIENCE_MS)

    def press(selector, words=""):
        until(selector, words)
        page.locator(selector, has_text=words).dispatch_event("click")

    def restore(file):
        page.get_by_test_id("import-file").set_input_files(file)
        press("[data-testid=import-confirm]")
        until("#notices", "is open, with")

    def download(name):
        with page.expect_download(timeout=PATIENCE_MS):
            press("#page button", name)

    def search(words, count):
        write(page, "Search", words)
        until("#page .log:not(:has(progress)) h2", count)

    def open_line(line):
        line.tap()
        page.wait_for_timeout(DOUBLE_TAP_MS)

    def undo(is_warned_of):
        press("#dialog button", "Undo this")
        if is_warned_of:
            press("[data-testid=revise-confirm]")
        until("#dialog:not([open])")

    go(page, "backup")
    # Bytes would be timed on their slow way through Playwright's script in the page.
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "backup.json")
        file.write_bytes(content)
        yield "page: restore a backup", seconds(lambda: restore(file))
    yield "page: download a backup", seconds(lambda: download("Download"))
    go(page, "log")
    yield "page: export the log as CSV", seconds(lambda: download("CSV"))
    # The export has left the log's words in memory, and a first search must do without them.
    reload_app(page)
    yield "page: search back to the first entry", seconds(lambda: search("joined", "5 matches"))
    yield "page: search again", seconds(lambda: search("milestone", "1 match"))
    open_line(page.locator("#page .line").last)
    yield "page: undo an entry 1,000 back", seconds(lambda: undo(False))
    search("joined", "5 matches")
    open_line(page.locator("#page .line").last)
    yield "page: undo the first entry, past its warning", seconds(lambda: undo(True))
    tap(page, "Show everything")
    open_line(page.locator("#page .line.success:not(.struck)").first)
    yield "page: then undo a recent entry", seconds(lambda: undo(False))
    page.close()


def from_python(rolls):
    content = backup_of(long_campaign("last-odyssey", rolls))
    yield "Python: open a backup", seconds(lambda: Play(content))
    play = Play(content)
    attempt = {"attribute": "body", "modifier": 0}
    yield (
        "Python: 1,000 attempts",
        seconds(lambda: [play.attempt("Ada", f"Task {n}", 5, **attempt) for n in range(1000)]),
    )


def main():
    with serving(built_site()) as root, fresh_device() as device:
        first_visit(device, root)
        short, long = (dict([*in_the_page(device, root, rolls), *from_python(rolls)]) for rolls in SIZES)
    rows = [
        (name, f"{short[name]:.2f} s", f"{long[name]:.2f} s", f"{long[name] / short[name]:.1f}x")
        for name in short
    ]
    print_table(("one run", *(f"{rolls:,} rolls" for rolls in SIZES), "ratio"), rows)
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "chancery.publish", "build", folder, "--site", CHECKOUT / "dist"]
        print(
            "\n`chancery build`: "
            f"{seconds(lambda: subprocess.run(command, check=True, capture_output=True)):.2f} s"
        )
