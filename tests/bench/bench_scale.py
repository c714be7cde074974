"""What a long campaign costs: start-up, a roll, finding rulings and room in storage."""

import os
from collections import defaultdict
from statistics import median

from chancery.rules.games import GAMES
from tests.bench.harness import fresh_device, moment, print_table
from tests.bench.playing import LONG, first_visit, p95, return_visit, stored
from tests.campaign.last_odyssey.long import tasks
from tests.hosting import built_site, serving

ROUNDS = 2 * int(os.environ.get("ROUNDS", "3")) + 1
CHECKS = {"last-odyssey": "attribute=body&modifier=-1", "warps": "check=Str+Agl&need=1"}
TYPE = """async phrases => {
    const times = [];
    for (const phrase of phrases) for (let end = 1; end <= phrase.length; end++) {
        const field = document.getElementById("field-task");
        field.focus();
        await new Promise(done => setTimeout(done, 120));
        times.push(await timed(() => typeInto(field, phrase.slice(0, end))));
    }
    return times;
}"""


def link(game):
    return f"#/roll?game={game}&{CHECKS[game]}"


def against_an_empty_campaign(device, root, game):
    values, samples = {rolls: stored(game, rolls) for rolls in (0, LONG)}, defaultdict(list)
    for _ in range(ROUNDS):
        for rolls in values:
            page = return_visit(device, root, values[rolls], link(game))
            samples["start-up", rolls].append(moment(page))
            samples["a roll", rolls] += page.evaluate("timeRolls(8)")
            page.close()
    for measure in ("start-up", "a roll"):
        empty, long = (median(samples[measure, rolls]) for rolls in values)
        yield game, measure, f"{empty:.0f} ms", f"{long:.0f} ms", f"{long / empty:.2f}x"
    size = 2 * sum(len(key) + len(text) for key, text in values[LONG].items())
    yield (
        game,
        "storage, two bytes a character",
        "",
        f"{size / 2**20:.2f} MiB",
        f"{size / (5 * 2**20):.2f} of 5 MiB",
    )


def finding_rulings(device, root):
    """Phrases from another seed than the campaign's, with two letters swapped in every other one."""
    phrases = [task.lower() for task in tasks(8, seed=99)]
    phrases[::2] = [text[:-4] + text[-3] + text[-4] + text[-2:] for text in phrases[::2]]
    page = return_visit(device, root, stored("last-odyssey", LONG))
    times = page.evaluate(TYPE, phrases)
    page.close()
    figures = f"median {median(times):.0f} ms, 95th {p95(times):.0f} ms, slowest {max(times):.0f} ms"
    print(f"\nA keystroke among 2,000 rulings, as a tablet: {figures}.")


def main():
    with serving(built_site()) as root, fresh_device() as device:
        first_visit(device, root)
        rows = [row for game in GAMES for row in against_an_empty_campaign(device, root, game)]
        print_table(("game", "as a tablet", "empty", f"{LONG:,} rolls", "ratio"), rows)
        finding_rulings(device, root)
