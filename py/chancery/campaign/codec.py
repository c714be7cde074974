"""The text of one stored value: `<format>:<checksum>:<payload>`."""

import json
import re
import zlib
from base64 import b64decode, b64encode
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, repeat
from operator import sub
from sys import intern
from typing import Any, NamedTuple

from chancery.campaign.events import Event
from chancery.campaign.formats import FORMAT, TooNew
from chancery.campaign.tuples import maker_of
from chancery.rules.errors import ChanceryError

# For each event: its clock's step, its writer, its clock's lead on its time, what it is about, and its
# layout's number. Then each layout, as a kind and its fields' names; and the values of each field.
Columns = tuple[
    list[int], list[str], list[int], list[str], list[int], Sequence[Sequence[str]], dict[str, list[object]]
]


class Damaged(ChanceryError):
    """A stored value that fails its checksum."""


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


class Stored(NamedTuple):
    """A stored value's payload, and the format that it was written in."""

    version: int
    payload: str


def wrap(payload: str, version: int = FORMAT) -> str:
    return f"{version}:{checksum(payload)}:{payload}"


def _version(text: str) -> int:
    digits = re.match("([0-9]{1,3}):", text)
    return int(digits[1]) if digits else 0


def is_too_new(text: str) -> bool:
    return _version(text) > FORMAT


def unwrap(text: str) -> Stored:
    if is_too_new(text):
        raise TooNew("It was saved by a newer release of Chancery.")
    version = _version(text)
    payload = text[len(wrap("", version)) :]
    if not version or text != wrap(payload, version):
        raise Damaged("It is damaged.")
    return Stored(version, payload)


def to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def compress(value: object, level: int = 6) -> str:
    return b64encode(zlib.compress(to_json(value).encode(), level)).decode()


def decompress(payload: str) -> Any:
    """What `compress` was given. Its checksum has vouched for it, so its caller knows its type."""
    return json.loads(zlib.decompress(b64decode(payload)))


def to_columns(events: Sequence[Event[object]]) -> Columns:
    """Events with like values side by side, which compresses to about half the size."""
    clocks = [int(event.id[:10]) for event in events]
    layouts: dict[tuple[str, ...], int] = {}
    rows, fields = [], defaultdict[str, list[object]](list)
    for event in events:
        data = event.data
        assert isinstance(data, dict)
        rows.append(layouts.setdefault((event.kind, *data), len(layouts)))
        for name, value in data.items():
            fields[name].append(value)
    return (
        list(map(sub, clocks, [0, *clocks])),
        [event.id[11:] for event in events],
        [clock - event.at for clock, event in zip(clocks, events, strict=True)],
        [event.about for event in events],
        rows,
        list(layouts),
        fields,
    )


def from_columns(columns: Columns) -> list[Event[object]]:
    """The events that `to_columns` took apart. The loops are `map` and `zip`, which run at C's speed."""
    steps, writers, leads, abouts, rows, layouts, fields = columns
    values = {name: iter(column) for name, column in fields.items()}
    # An interned name is found without comparing its letters.
    kinds = [intern(layout[0]) for layout in layouts]
    records = [_records([*map(intern, layout[1:])], values) for layout in layouts]
    clocks = list(accumulate(steps))
    parts = zip(
        map("%010d-%s".__mod__, zip(clocks, writers, strict=True)),
        map(sub, clocks, leads),
        map(kinds.__getitem__, rows),
        map(next, map(records.__getitem__, rows)),
        abouts,
        strict=True,
    )
    return list(map(maker_of(Event), parts))


def _records(names: Sequence[str], values: dict[str, Iterator[object]]) -> Iterator[dict[str, object]]:
    """Records with these fields. Each takes the next value from their columns only when it is asked for."""
    rows = zip(*(values[name] for name in names), strict=False) if names else repeat(())
    return map(dict, map(zip, repeat(names), rows))
