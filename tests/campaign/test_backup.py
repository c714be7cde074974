import copy
import json
from collections import Counter
from functools import partial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chancery.campaign import backup
from chancery.campaign.campaign import finish
from chancery.campaign.event_types import event_types_of
from chancery.campaign.formats import FORMAT
from chancery.rules.errors import ChanceryError
from chancery.rules.games import GAMES
from tests.campaign.last_odyssey.long import events
from tests.campaign.support import events_of, holding, long_campaign

CAMPAIGN = holding(events(30))
CAMPAIGN.record(CAMPAIGN.types.by_name["title"], {"name": "Zoë’s 旅 🎲"}, "", "aaaaaaaaaa", 1)
TEXT = finish(backup.write(CAMPAIGN))


def read(content):
    return finish(backup.read(content))


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("cp1252"),
        ("\n\n  " + TEXT + "\n\n").encode(),
        f"```json\r\n{TEXT}```\r\n".encode("utf-8-sig"),
        f"\n~~~~ JSON\n{TEXT}~~~~".encode("utf-16"),
        json.dumps(json.loads(TEXT), indent="\t", sort_keys=True, ensure_ascii=False).encode(),
    ],
    ids=["plain", "marked", "notepad", "big-endian", "ansi", "padded", "fenced", "tildes", "re-indented"],
)
def test_a_backup_reads_the_same_however_it_was_saved(content):
    assert read(content) == (CAMPAIGN.id, "Zoë’s 旅 🎲", events_of(CAMPAIGN), 0)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("name,score\nAda,3", "not a Chancery backup"),
        ("[" * 100_000, "not a Chancery backup"),
        ('{"version": 3}', "not a Chancery backup"),
        (TEXT[: len(TEXT) // 2], "cut short"),
        (TEXT.replace(f'"format": {FORMAT}', f'"format": {FORMAT + 1}'), "newer release"),
        (TEXT.replace('"anima": 6', '"anima": 60', 1), "Entry 1 .* anima must be from 0 to 10"),
        (TEXT.replace('"kind": "roll"', '"kind": "spell"', 1), "“spell” is not part of this game"),
        (TEXT.replace("last-odyssey.", "chess.", 1), "which campaign"),
    ],
    ids=range(9),
)
def test_a_wrong_file_is_refused_with_the_cause(content, cause):
    with pytest.raises(ChanceryError, match=cause):
        read(content.encode())


@pytest.mark.parametrize("filler", ["{},", "[],", "0,"])
def test_a_file_of_millions_of_values_is_refused_before_it_is_parsed(filler, monkeypatch):
    monkeypatch.delattr(json, "loads")
    with pytest.raises(ChanceryError, match="more than a backup can"):
        read(TEXT.replace('"events": [', '"events": [' + filler * 4_100_000).encode())


def test_an_oversized_file_is_refused_before_it_is_read():
    with pytest.raises(ChanceryError, match="40 MB at most"):
        backup.check_size(backup.MOST_BYTES + 1)


@settings(max_examples=200)
@given(st.integers(0, len(TEXT)), st.integers(0, 30), st.binary(max_size=4))
def test_mutated_bytes_give_a_campaign_or_our_own_error(start, length, junk):
    try:
        restored = read(TEXT.encode()[:start] + junk + TEXT.encode()[start + length :])
    except ChanceryError:
        return
    assert events_of(holding(restored.events)) == restored.events


ODD_VALUES = (True, False, 0, 1, 1.0, -99, 10**12, "", "body", "a\nb", "x" * 300, None, [], ["cold"], {})


@pytest.mark.parametrize("game", GAMES)
def test_records_checked_together_get_the_verdict_that_each_gets_alone(game):
    types, luck, verdicts = event_types_of(game), Random(1), Counter()
    records = [event._asdict() for event in long_campaign(game, 40)]

    def verdict(check):
        try:
            return check()
        except ChanceryError:
            return None

    for _ in range(400):
        changed = copy.deepcopy(records)
        record = luck.choice(changed)
        holder = record["data"] if record["data"] and luck.random() < 0.8 else record
        name = luck.choice([*holder, "unheard of"])
        if luck.random() < 0.1:
            holder.pop(name, None)
        else:
            holder[name] = luck.choice(ODD_VALUES)
        alone = verdict(lambda changed=changed: list(map(types.validate, changed)))
        assert verdict(partial(types.validate_all, changed)) == alone
        verdicts[alone is None] += 1
    assert min(verdicts[True], verdicts[False]) > 10


def test_a_damaged_entry_far_into_a_backup_is_named_by_its_number():
    document = json.loads(finish(backup.write(holding(events(2500)))))
    number = next(n for n, event in enumerate(document["events"], 1) if n > 2100 and event["kind"] == "roll")
    document["events"][number - 1]["data"]["face"] = True
    with pytest.raises(ChanceryError, match=f"Entry {number} of the backup is damaged: face must be a whole"):
        read(json.dumps(document).encode())
