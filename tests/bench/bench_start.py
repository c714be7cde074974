"""Start-up: Chancery beside a stock one-line PyScript page, on the same Pyodide and the same server."""

import os
from collections import defaultdict
from statistics import median

from chancery.publish.folder import read_site
from tests.bench.harness import fresh_device, moment, print_table, slow_to_tablet
from tests.e2e.support import wait_for_snapshot
from tests.hosting import CHECKOUT, built_site, serving, under

ROUNDS = int(os.environ.get("ROUNDS", "3"))
STAY_MS = 4000  # A real visit lasts long enough for the browser to store the code that it compiled.
PAINT = "first-contentful-paint"
ONE_LINE = b'import js; js.performance.mark("chancery:ready")'
STOCK_PAGE = b"""<!doctype html>
<script type="module" src="runtime/pyscript/core.js"></script>
<script type="py" config='{"interpreter": "runtime/pyodide/pyodide.mjs"}'>
%s
</script>"""


def stock_site():
    """Its files go under runtime/, so that the server lets the browser cache them as it does Chancery's."""
    packages = CHECKOUT / "node_modules"
    return {
        "index.html": STOCK_PAGE % ONE_LINE,
        **under("runtime/pyscript/", read_site(packages / "@pyscript/core/dist")),
        **under("runtime/pyodide/", read_site(packages / "pyodide")),
    }


def visit(device, url, tablet):
    page = device.new_page()
    if tablet:
        slow_to_tablet(page)
    page.goto(url, wait_until="commit")
    return page


def two_visits(root, name, tablet, sent):
    """Yield the measures of a first visit and of a return in a new tab."""
    speed = "as a tablet" if tablet else "unthrottled"
    with fresh_device() as device:
        sent.clear()
        page = visit(device, f"{root}{name}/", tablet)
        yield f"first visit {speed}, ready", moment(page)
        if name == "chancery":
            if tablet:
                yield "first screen", moment(page, PAINT)
            wait_for_snapshot(page)
        page.wait_for_timeout(STAY_MS)
        yield "bytes", sum(size for _, size in sent)
        page.close()
        yield f"return visit {speed}, ready", moment(visit(device, f"{root}{name}/", tablet))


def main():
    files = (
        under("chancery/", built_site())
        | under("stock/", stock_site())
        | {"line.html": b"<!doctype html><p>A line"}
    )
    samples, sent = defaultdict(list), []
    with serving(files, sent=sent) as root:
        for name in ("stock", "chancery"):  # Unrecorded: the server compresses each file on first use.
            list(two_visits(root, name, False, sent))
        for _ in range(ROUNDS):
            for tablet in (False, True):
                for name in ("stock", "chancery"):
                    for measure, value in two_visits(root, name, tablet, sent):
                        samples[measure, name].append(value)
            for name, address in (
                ("reference", "chancery/reference.html"),
                ("one line of HTML", "line.html"),
            ):
                with fresh_device() as device:
                    samples[name, "chancery"].append(
                        moment(visit(device, root + address, tablet=True), PAINT)
                    )
    report({key: median(values) for key, values in samples.items()})


def report(medians):
    rows = []
    for measure in sorted(measure for measure, name in medians if name == "stock" and measure != "bytes"):
        stock, ours = medians[measure, "stock"], medians[measure, "chancery"]
        rows.append((measure, f"{stock / 1000:.2f} s", f"{ours / 1000:.2f} s", f"{stock / ours:.1f}x sooner"))
    stock, ours = medians["bytes", "stock"], medians["bytes", "chancery"]
    sizes = f"{stock / 1e6:.2f} MB", f"{ours / 1e6:.2f} MB"
    rows.append(("bytes for a first visit, offline copy included", *sizes, f"{ours / stock:.2f} of stock"))
    for page in ("first screen", "reference", "one line of HTML"):
        rows.append(
            (f"{page} painted, first visit as a tablet", "", f"{medians[page, 'chancery'] / 1000:.2f} s", "")
        )
    print_table((f"median of {ROUNDS}", "stock", "Chancery", "ratio"), rows)
