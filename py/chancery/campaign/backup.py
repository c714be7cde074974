"""The backup file: readable JSON with one event to a line."""

import json
import re
from collections.abc import Generator
from typing import NamedTuple

from chancery.campaign.archive import game_of
from chancery.campaign.campaign import Campaign, Progress
from chancery.campaign.device import CAMPAIGN_ID
from chancery.campaign.event_types import SUMMARY, EventTypes, event_types_of
from chancery.campaign.events import AnyEvent
from chancery.campaign.formats import FORMAT
from chancery.rules.errors import ChanceryError

MOST_BYTES = 40_000_000
MOST_EVENTS = 100_000
_LINES_AT_ONCE, _RECORDS_AT_ONCE = 50, 2000
_MARK = "campaign backup"
# Parsing makes an object of each value, so a file with more than any backup has is refused unparsed.
_MOST_BRACKETS, _MOST_COMMAS = 10 * MOST_EVENTS, 40 * MOST_EVENTS
# A backup that was kept in a chat or a wiki comes back inside a code fence.
_OPENING_FENCE = re.compile(r"(`+|~~~+)[ \t]*[\w-]*")
_NOT_A_BACKUP = "That is not a Chancery backup. A backup is JSON text that names Chancery at its top."
_encode = json.JSONEncoder(check_circular=False).encode


class Backup(NamedTuple):
    """A backup that has been read and checked."""

    campaign: str
    name: str
    events: list[AnyEvent]
    # How many entries the device that wrote it knew itself to lack, apart from those in a summary.
    lacks: int = 0


def write(campaign: Campaign) -> Generator[float, None, str]:
    """The backup's text. It is plain ASCII, so that no editor's choice of encoding can harm it."""
    lines: list[str] = []
    for event_id, at, kind, data, about in campaign.archive.newest_first():
        if kind == SUMMARY.name and event_id <= campaign.whole_upto:
            continue
        # Ids and kinds hold nothing that JSON escapes.
        ending = f', "about": "{about}"}}' if about else "}"
        lines.append(f'{{"id": "{event_id}", "at": {at}, "kind": "{kind}", "data": {_encode(data)}{ending}')
        if len(lines) % _LINES_AT_ONCE == 0:
            yield len(lines) / max(campaign.entries, len(lines))
    head: dict[str, object] = {
        "chancery": _MARK,
        "format": FORMAT,
        "campaign": campaign.id,
        "name": campaign.name,
    }
    if lacks := max((gap.entries for gap in campaign.gaps if gap.cause != "summary"), default=0):
        head["lacks"] = lacks
    # No indentation, which mail would turn into no-break spaces.
    return json.dumps(head, indent=0)[:-2] + ',\n"events": [\n' + ",\n".join(reversed(lines)) + "\n]\n}\n"


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise ChanceryError(
            f"That is {size / 1e6:.1f} MB, and a backup can be {MOST_BYTES // 10**6} MB at most."
        )


def read(content: bytes) -> Generator[float, None, Backup]:
    """The backup in a file. Every event is checked before any is used, so a refused file changes nothing."""
    document = _document(content)
    version = _version(document)
    campaign, records = document.get("campaign"), document.get("events")
    if not isinstance(campaign, str) or not re.fullmatch(CAMPAIGN_ID, campaign):
        raise ChanceryError("The backup does not say which campaign and game it belongs to.")
    if not isinstance(records, list):
        raise ChanceryError("The backup has no list of events.")
    if len(records) > MOST_EVENTS:
        raise ChanceryError(f"The backup has {len(records):,} entries; the limit is {MOST_EVENTS:,}.")
    types, events = event_types_of(game_of(campaign)), dict[str, AnyEvent]()
    for start in range(0, len(records), _RECORDS_AT_ONCE):
        part = _events_in(types, records[start : start + _RECORDS_AT_ONCE], version, start + 1)
        for number, event in enumerate(part, start + 1):
            if (earlier := events.setdefault(event.id, event)) is not event and earlier != event:
                raise ChanceryError(f"Entry {number} of the backup has the same id as a different entry.")
        yield (start + len(part)) / len(records)
    lacks = document.get("lacks", 0)
    if type(lacks) is not int or not 0 <= lacks < 10**6:
        raise ChanceryError("The backup’s count of the entries that it lacks is damaged.")
    ordered = [events[event_id] for event_id in sorted(events)]
    return Backup(campaign, str(document.get("name", ""))[:60], ordered, lacks)


def _events_in(types: EventTypes, records: list[object], version: int, first_number: int) -> list[AnyEvent]:
    try:
        return types.validate_all(records, version)
    except ChanceryError:
        for number, record in enumerate(records, first_number):
            try:
                types.validate(record, version)
            except ChanceryError as fault:
                cause = str(fault).rstrip(".")
                raise ChanceryError(f"Entry {number} of the backup is damaged: {cause}.") from None
        raise


def missing_from(campaign: Campaign, backup: Backup) -> Generator[float, None, list[AnyEvent]]:
    """The backup's events that the campaign does not hold."""
    held = set(campaign.archive.unchunked)
    chunks = list(campaign.archive.chunks.values())
    for done, chunk in enumerate(chunks):
        held.update(chunk.events)
        yield done / len(chunks)
    return [event for event in backup.events if event.id not in held]


def restore(campaign: Campaign, backup: Backup, missing: list[AnyEvent]) -> Progress:
    """Merge what `missing_from` found. If that is cut short, or the backup lacks entries, a gap says so."""
    yield from campaign.rebuild()
    if backup.events:
        upto = backup.events[-1].id
        if missing:
            campaign.expect("restore", campaign.held_upto(upto) + count_entries(missing), upto)
        if backup.lacks:
            campaign.expect("backup", count_entries(backup.events) + backup.lacks, upto)
    yield from (done * 0.3 for done in campaign.merge_many(missing))
    yield from (0.3 + done * 0.7 for done in campaign.rebuild())


def count_entries(events: list[AnyEvent]) -> int:
    """How many of these are entries, which a summary is not."""
    return sum(event.kind != SUMMARY.name for event in events)


def _text(content: bytes) -> str:
    try:
        text = content.decode(json.detect_encoding(content)).strip()
    except UnicodeDecodeError:
        if _MARK.encode() in content:
            raise ChanceryError("The backup is garbled: it is not UTF-8. Save it again as UTF-8.") from None
        raise ChanceryError(_NOT_A_BACKUP) from None
    if fence := _OPENING_FENCE.match(text):
        return text[fence.end() :].rstrip("`~")
    return text


def _document(content: bytes) -> dict[str, object]:
    check_size(len(content))
    text = _text(content)
    if not text:
        raise ChanceryError("There is nothing to restore: the file or text is empty.")
    if _MARK not in text:
        raise ChanceryError(_NOT_A_BACKUP)
    if text.count("{") + text.count("[") > _MOST_BRACKETS or text.count(",") > _MOST_COMMAS:
        raise ChanceryError(f"That holds more than a backup can: the limit is {MOST_EVENTS:,} entries.")
    try:
        document: object = json.loads(text)
    except json.JSONDecodeError as fault:
        raise ChanceryError(
            f"The backup is cut short or garbled at line {fault.lineno}, column {fault.colno}. "
            "It must be whole, with nothing before or after it."
        ) from None
    except (ValueError, RecursionError):
        raise ChanceryError(_NOT_A_BACKUP) from None
    if not isinstance(document, dict) or document.get("chancery") != _MARK:
        raise ChanceryError(_NOT_A_BACKUP)
    return document


def _version(document: dict[str, object]) -> int:
    version = document.get("format")
    if type(version) is not int or version < 1:
        raise ChanceryError("The backup does not state its format as a whole number, such as 2.")
    if version > FORMAT:
        raise ChanceryError(
            "That backup is from a newer release of Chancery. Reload to update, then try again."
        )
    return version
