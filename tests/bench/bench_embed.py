"""What twenty challenges cost a wiki page, as plain links, as iframes and with the one-line script."""

import os
from collections import defaultdict
from statistics import median
from time import perf_counter

from tests.bench.harness import fresh_device, moment, print_table
from tests.e2e.embedding import PLAIN, frame_of, interpreters, roller
from tests.hosting import built_site, serving

ROUNDS = int(os.environ.get("ROUNDS", "3"))
CHALLENGES = 20
ROLLED = 3
FRAMES = {"iframes": lambda page, number: page.frame_locator(f"iframe >> nth={number}"), "script": roller}


def wikis(app):
    addresses = [f"{app}{PLAIN}&goal={number}" for number in range(CHALLENGES)]
    links = "".join(f'<p><a href="{address}">A challenge</a></p>' for address in addresses)
    frames = "".join(f"<p>{frame_of(address + '&embed=1', 'loading=lazy')}</p>" for address in addresses)
    pages = {
        "links": links,
        "iframes": frames,
        "script": f'<script src="{app}embed.js" defer></script>{links}',
    }
    return {name + ".html": f"<!doctype html><h1>A wiki</h1>{body}".encode() for name, body in pages.items()}


def visit(wiki, name):
    with fresh_device() as device:
        page = device.new_page()
        page.goto(f"{wiki}{name}.html")
        yield "wiki text painted, ms", moment(page, "first-contentful-paint")
        if name not in FRAMES:
            return
        page.wait_for_timeout(2000)
        yield "interpreters before a touch", interpreters(page)
        for number in range(ROLLED):
            frame = FRAMES[name](page, number)
            frame.get_by_test_id("roll").hover()
            started = perf_counter()
            frame.get_by_test_id("roll").click()
            frame.get_by_test_id("result").wait_for()
            yield (
                f"tap to result, {'later' if number else 'first'} roller, ms",
                (perf_counter() - started) * 1000,
            )
        yield f"interpreters after {ROLLED} rollers", interpreters(page)


def main():
    samples = defaultdict(lambda: defaultdict(list))
    names = ("links", *FRAMES)
    with serving(built_site()) as app, serving(wikis(app), host="localhost") as wiki:
        for _ in range(ROUNDS):
            for name in names:
                for measure, value in visit(wiki, name):
                    samples[measure][name].append(value)
    rows = [
        (measure, *(f"{median(values[name]):.0f}" if name in values else "" for name in names))
        for measure, values in samples.items()
    ]
    print_table((f"{CHALLENGES} challenges, median of {ROUNDS}", *names), rows)
    later = samples["tap to result, later roller, ms"]
    print(
        "\nWith the script, a later roller answers "
        f"{median(later['iframes']) / median(later['script']):.1f}x sooner."
    )
