"""The text of one stored value: `<format>:<checksum>:<payload>`."""

import json
import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

from chancery.campaign.events import FORMAT, Event, clock_of
from chancery.rules.errors import ChanceryError


class Damaged(ChanceryError):
    pass


class TooNew(ChanceryError):
    pass


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def wrap(payload: str) -> str:
    return f"{FORMAT}:{checksum(payload)}:{payload}"


def is_too_new(text: str) -> bool:
    version = re.match("([0-9]{1,3}):", text)
    return version is not None and int(version[1]) > FORMAT


def unwrap(text: str) -> str:
    if is_too_new(text):
        raise TooNew("It was saved by a newer release of Chancery.")
    payload = text[len(wrap("")) :]
    if text != wrap(payload):
        raise Damaged("It is damaged.")
    return payload


def to_json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def squeeze(value: Any, level: int = 9) -> str:
    return b64encode(zlib.compress(to_json(value).encode(), level)).decode()


def expand(payload: str) -> Any:
    return json.loads(zlib.decompress(b64decode(payload)))


def to_columns(events: Sequence[Event]) -> list[Any]:
    """Like values side by side compress to about half the size of whole events."""
    clocks = [clock_of(event.id) for event in events]
    layouts: dict[tuple[str, ...], int] = {}
    rows = [layouts.setdefault((event.kind, *event.data), len(layouts)) for event in events]
    fields: dict[str, list[Any]] = {}
    for event in events:
        for name, value in event.data.items():
            fields.setdefault(name, []).append(value)
    return [
        [later - earlier for earlier, later in pairwise([0, *clocks])],
        [event.id[11:] for event in events],
        [clock - event.at for clock, event in zip(clocks, events, strict=True)],
        [event.about for event in events],
        rows,
        list(layouts),
        fields,
    ]


def from_columns(columns: list[Any]) -> list[Event]:
    steps, writers, leads, abouts, rows, layouts, fields = columns
    values = {name: iter(column) for name, column in fields.items()}
    plans = [(kind, [(name, values[name]) for name in names]) for kind, *names in layouts]
    events = []
    for clock, writer, lead, about, row in zip(accumulate(steps), writers, leads, abouts, rows, strict=True):
        kind, plan = plans[row]
        data = {name: next(column) for name, column in plan}
        events.append(Event(f"{clock:010}-{writer}", clock - lead, kind, data, about))
    return events
