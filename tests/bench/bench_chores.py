"""Work on a whole campaign: in the page as a tablet, from Python, and by the command."""

import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from chancery.campaign.last_odyssey.play import Play as LastOdysseyPlay
from chancery.campaign.warps.play import Play as WarpsPlay
from tests.bench.harness import fresh_device, print_table
from tests.bench.playing import LONG, first_visit, return_visit
from tests.campaign.support import long_campaign
from tests.e2e.playing import DOUBLE_TAP_MS, backup_of, go, tap, write
from tests.e2e.support import reload_app
from tests.hosting import CHECKOUT, built_site, serving

SIZES = (3000, LONG)
PLAYS = {
    "last-odyssey": (
        LastOdysseyPlay,
        lambda play, task: play.attempt("Ada", task, 5, attribute="body", modifier=0),
    ),
    "warps": (WarpsPlay, lambda play, task: play.roll("Ash", play.check(stats="Str+1D", task=task))),
}
PATIENCE_MS = 300_000
SHOWS = (
    "([selector, words]) => [...document.querySelectorAll(selector)].some(e => e.textContent.includes(words))"
)


def seconds(work):
    start = perf_counter()
    work()
    return perf_counter() - start


def in_the_page(device, root, game, rolls):
    events = list(long_campaign(game, rolls))
    marked = events[-1000]._replace(kind="title", data={"name": "Milestone"}, about="")
    content, page = backup_of([*events[:-1000], marked, *events[-999:]], game), return_visit(device, root, {})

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

    def undo():
        press("#dialog button", "Undo this")
        until("#dialog:not([open]), [data-testid=revise-confirm]")
        if page.get_by_test_id("revise-confirm").count():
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
    yield "page: undo an entry 1,000 back", seconds(undo)
    search("joined", "5 matches")
    open_line(page.locator("#page .line").last)
    yield "page: undo the first entry, past any warning", seconds(undo)
    tap(page, "Show everything")
    open_line(page.locator("#page .line.success:not(.struck)").first)
    yield "page: then undo a recent entry", seconds(undo)
    page.close()


def from_python(game, rolls):
    content, (play_class, attempt) = backup_of(long_campaign(game, rolls), game), PLAYS[game]
    yield "Python: open a backup", seconds(lambda: play_class(content))
    play = play_class(content)
    yield "Python: 1,000 rolls", seconds(lambda: [attempt(play, f"Task {n}") for n in range(1000)])


def main():
    cases = [(game, rolls) for game in PLAYS for rolls in SIZES]
    with serving(built_site()) as root, fresh_device() as device:
        first_visit(device, root)
        columns = [dict([*in_the_page(device, root, *case), *from_python(*case)]) for case in cases]
    rows = [(name, *(f"{column[name]:.2f} s" for column in columns)) for name in columns[0]]
    print_table(("one run", *(f"{game}, {rolls:,} rolls" for game, rolls in cases)), rows)
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "chancery.publish", "build", folder, "--site", CHECKOUT / "dist"]
        print(
            "\n`chancery build`: "
            f"{seconds(lambda: subprocess.run(command, check=True, capture_output=True)):.2f} s"
        )
