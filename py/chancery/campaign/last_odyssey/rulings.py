"""Rulings: for each task a plain one, and variants for circumstances and aid.

A played ruling is known to the whole table. A prepared one is the GM's secret until a roll uses it, so
nothing that happens to `RULINGS` may depend on what `PREPARED` holds.
"""

from collections.abc import Iterable, Sequence
from typing import Annotated, NamedTuple, NotRequired, TypedDict

from chancery.campaign.event_types import EventType
from chancery.campaign.events import Entry, Event, EventId
from chancery.campaign.last_odyssey.characters import Circumstances, Modifier
from chancery.campaign.state import State, Table
from chancery.campaign.text import Line, key_of
from chancery.rules.errors import ChanceryError
from chancery.rules.last_odyssey.tables import BARS, Attribute, Bar, difficulty_name

Task = Annotated[Line, range(1, 1000)]

# How many of the obstacles that a ruling was used on can still find it.
_OBSTACLES_KEPT = 6


class Situation(TypedDict):
    """What sets a variant apart. With neither field, it is the plain ruling's."""

    circumstances: NotRequired[Circumstances]
    aided: NotRequired[bool]


class SituationKey(NamedTuple):
    """Equal for two spellings of one situation. The plain ruling's sorts first."""

    circumstances: tuple[str, ...] = ()
    aided: bool = False


class Variant(Situation):
    """The attribute and modifier for a task in one situation."""

    attribute: Attribute
    modifier: Modifier


class Ruling(TypedDict):
    task: Task
    # Its variants, the plain one first.
    calls: list[Variant]
    # Why the task is no skill challenge, and the attributes that are no help with it.
    barred: NotRequired[Bar]
    unsuited: NotRequired[list[Attribute]]


class Usage(TypedDict):
    """The campaign's clock at a ruling's last roll, and the latest obstacles that it was used on."""

    at: int
    obstacles: NotRequired[list[Task]]


class FormerName(TypedDict):
    """What a task was called until the event `until`."""

    task: Task
    until: EventId


class Amendment(Variant):
    """Sets one variant of a task's ruling."""

    task: Task
    # The variant that this one takes the place of, when its circumstances have changed.
    replaces: NotRequired[Situation]


class Preparation(Amendment):
    # The prepared ruling's earlier name.
    was: NotRequired[Task]


class Renaming(TypedDict):
    task: Task
    was: Task


class Retirement(TypedDict):
    task: Task
    # Without this, the whole ruling goes.
    variant: NotRequired[Situation]


class Barring(TypedDict):
    """The GM's word that an attempt is no skill challenge."""

    reason: Bar
    task: NotRequired[Task]
    # The attribute that is unsuited. Format 1 did not say which.
    attribute: NotRequired[Attribute]


class Unbarring(TypedDict):
    task: Task
    # Lets this attribute be used again. Without it, the task itself is a challenge again.
    attribute: NotRequired[Attribute]


def terms_in_words(variant: Variant) -> str:
    return check_in_words(variant["attribute"], variant["modifier"])


def check_in_words(attribute: str, modifier: int) -> str:
    """Such as "Body, Easy −3"."""
    return f"{attribute.title()}, {difficulty_name(modifier) if modifier else 'no modifier'}"


def situation_in_words(variant: Situation) -> str:
    """Such as "burdened, aided", or "" for the plain ruling."""
    return ", ".join([*variant.get("circumstances", ()), *(["aided"] if variant.get("aided") else [])])


def variant_in_words(variant: Variant) -> str:
    return ": ".join(filter(None, [situation_in_words(variant), terms_in_words(variant)]))


def ruling_in_words(ruling: Ruling) -> str:
    """All that a ruling says, without its task."""
    marks = [BARS[ruling["barred"]].name] if "barred" in ruling else []
    marks += [f"{attribute.title()} is unsuited" for attribute in ruling.get("unsuited", ())]
    return " · ".join([*marks, *map(variant_in_words, ruling["calls"])])


def _relied_on(ruling: Ruling) -> str:
    return f"{ruling['task']}: {ruling_in_words(ruling)}"


RULINGS: Table[Ruling] = Table("rulings", Ruling, _relied_on)
PREPARED: Table[Ruling] = Table("prepared rulings", Ruling)
USAGE: Table[Usage] = Table("ruling usage", Usage)
FORMER_NAMES: Table[list[FormerName]] = Table("former names", list[FormerName])

PLAIN = SituationKey()


def situation(circumstances: Sequence[str] = (), aided: bool = False) -> Situation:
    described: Situation = {"circumstances": list(circumstances)} if circumstances else {}
    if aided:
        described["aided"] = True
    return described


def situation_of(variant: Situation) -> Situation:
    return situation(variant.get("circumstances", ()), variant.get("aided", False))


def situation_key(variant: Situation) -> SituationKey:
    if "circumstances" not in variant and "aided" not in variant:
        return PLAIN
    circumstances = sorted(set(map(key_of, variant.get("circumstances", ()))))
    return SituationKey(tuple(circumstances), variant.get("aided", False))


def make_variant(
    attribute: Attribute, modifier: int, circumstances: Sequence[str] = (), aided: bool = False
) -> Variant:
    return {"attribute": attribute, "modifier": modifier, **situation(circumstances, aided)}


def variant_in(record: Variant) -> Variant:
    """A variant's own fields, out of an event that holds more."""
    return {"attribute": record["attribute"], "modifier": record["modifier"], **situation_of(record)}


def agree(first: Variant, second: Variant) -> bool:
    return (first["attribute"], first["modifier"]) == (second["attribute"], second["modifier"])


def variant_for(ruling: Ruling | None, wanted: SituationKey) -> Variant | None:
    for variant in ruling["calls"] if ruling else ():
        if situation_key(variant) == wanted:
            return variant
    return None


def played_ruling(state: State, task: str) -> Ruling | None:
    return RULINGS.get(state, key_of(task))


def ruling_on(state: State, task: str, sees_notebook: bool = True) -> Ruling | None:
    return ruling_at(state, key_of(task), sees_notebook)


def ruling_at(state: State, key: str, sees_notebook: bool = True) -> Ruling | None:
    """The played ruling under that key. For the GM, what was prepared lies over it."""
    played = RULINGS.get(state, key)
    prepared = PREPARED.get(state, key) if sees_notebook else None
    if played and prepared:
        return {**played, "calls": _overlaid(played["calls"], prepared["calls"])}
    return played or prepared


def was_called(state: State, task: str, name: str, event_id: str) -> bool:
    """Whether `name` meant this task at the time of that event, before its ruling was renamed."""
    former = FORMER_NAMES.get(state, key_of(task)) or ()
    return any(key_of(entry["task"]) == key_of(name) and event_id < entry["until"] for entry in former)


def put_variant(state: State, table: Table[Ruling], task: str, variant: Variant) -> None:
    ruling = table.get(state, key_of(task)) or Ruling(task=task, calls=[])
    table.put(state, key_of(task), {**ruling, "calls": _overlaid(ruling["calls"], [variant])})


def remove_variant(state: State, table: Table[Ruling], task: str, unwanted: SituationKey) -> None:
    ruling = table.get(state, key_of(task))
    if ruling and variant_for(ruling, unwanted):
        others = [variant for variant in ruling["calls"] if situation_key(variant) != unwanted]
        _put(state, table, {**ruling, "calls": others})


def move_ruling(state: State, table: Table[Ruling], was: str, task: str) -> None:
    """Give a ruling another name. It keeps any variants that are under that name already."""
    if moved := table.get(state, key_of(was)):
        table.put(state, key_of(was), None)
        there = table.get(state, key_of(task))
        variants = _overlaid(there["calls"], moved["calls"]) if there else moved["calls"]
        table.put(state, key_of(task), {**moved, "task": task, "calls": variants})


def move_usage(state: State, was: str, task: str) -> None:
    if usage := USAGE.get(state, key_of(was)):
        USAGE.put(state, key_of(was), None)
        USAGE.put(state, key_of(task), usage)


def is_settled(state: State, task: str) -> bool:
    """Whether the task's plain ruling has been played, and nothing is prepared for it."""
    key = key_of(task)
    return variant_for(RULINGS.get(state, key), PLAIN) is not None and PREPARED.get(state, key) is None


def file_variant(state: State, task: str, variant: Variant, overrules: bool) -> None:
    """Remember what a roll used. The first variant in a situation stays, unless it is overruled."""
    key, wanted = key_of(task), situation_key(variant)
    played = variant_for(RULINGS.get(state, key), wanted)
    if played is None or (overrules and not agree(played, variant)):
        put_variant(state, RULINGS, task, variant)
    prepared = variant_for(PREPARED.get(state, key), wanted)
    if prepared and (overrules or agree(prepared, variant)):
        remove_variant(state, PREPARED, task, wanted)


def note_usage(state: State, task: str, obstacle: str, at: int) -> None:
    key = key_of(task)
    earlier = USAGE.get(state, key)
    names = earlier.get("obstacles", []) if earlier else []
    # An obstacle that the task itself names would find the ruling anyway.
    if obstacle and f" {key_of(obstacle)} " not in f" {key} " and key_of(obstacle) not in map(key_of, names):
        names = [*names, obstacle][-_OBSTACLES_KEPT:]
    USAGE.put(state, key, {"at": at, "obstacles": names} if names else {"at": at})


def _overlaid(under: Iterable[Variant], over: Iterable[Variant]) -> list[Variant]:
    by_situation = {situation_key(variant): variant for variant in (*under, *over)}
    return [by_situation[key] for key in sorted(by_situation)]


def _put(state: State, table: Table[Ruling], ruling: Ruling) -> None:
    """Store a ruling, or remove it once it says nothing."""
    says_something = ruling["calls"] or "barred" in ruling or "unsuited" in ruling
    table.put(state, key_of(ruling["task"]), ruling if says_something else None)


def _fold_preparation(state: State, event: Event[Preparation], about: Entry | None) -> None:
    preparation = event.data
    task, variant = preparation["task"], variant_in(preparation)
    if "was" in preparation:
        move_ruling(state, PREPARED, preparation["was"], task)
    if "replaces" in preparation:
        remove_variant(state, PREPARED, task, situation_key(preparation["replaces"]))
    played = variant_for(played_ruling(state, task), situation_key(variant))
    if played and agree(played, variant):
        remove_variant(state, PREPARED, task, situation_key(variant))
    else:
        put_variant(state, PREPARED, task, variant)


def _fold_discarding(state: State, event: Event[Retirement], about: Entry | None) -> None:
    _retire(state, PREPARED, event.data)


def _fold_amendment(state: State, event: Event[Amendment], about: Entry | None) -> None:
    amendment = event.data
    task, variant = amendment["task"], variant_in(amendment)
    if "replaces" in amendment:
        for table in (RULINGS, PREPARED):
            remove_variant(state, table, task, situation_key(amendment["replaces"]))
    put_variant(state, RULINGS, task, variant)
    remove_variant(state, PREPARED, task, situation_key(variant))


def _fold_renaming(state: State, event: Event[Renaming], about: Entry | None) -> None:
    task, was = event.data["task"], event.data["was"]
    if played_ruling(state, was) is None:
        raise ChanceryError(f"“{was}” no longer has a ruling.")
    if key_of(was) != key_of(task):
        if other := played_ruling(state, task):
            raise ChanceryError(f"“{other['task']}” already has a ruling. Amend or retire that one.")
        earlier = FORMER_NAMES.get(state, key_of(was)) or []
        FORMER_NAMES.put(state, key_of(task), [*earlier, {"task": was, "until": event.id}])
    for table in (RULINGS, PREPARED):
        move_ruling(state, table, was, task)
    move_usage(state, was, task)


def _fold_retirement(state: State, event: Event[Retirement], about: Entry | None) -> None:
    if played_ruling(state, event.data["task"]) is None:
        raise ChanceryError("That ruling was already retired.")
    for table in (RULINGS, PREPARED):
        _retire(state, table, event.data)
    if "variant" not in event.data:
        USAGE.put(state, key_of(event.data["task"]), None)


def _retire(state: State, table: Table[Ruling], retirement: Retirement) -> None:
    if "variant" in retirement:
        remove_variant(state, table, retirement["task"], situation_key(retirement["variant"]))
    else:
        table.put(state, key_of(retirement["task"]), None)


def _fold_barring(state: State, event: Event[Barring], about: Entry | None) -> None:
    barring = event.data
    if "task" not in barring:
        return
    ruling = played_ruling(state, barring["task"]) or Ruling(task=barring["task"], calls=[])
    if "attribute" in barring:
        unsuited = sorted({*ruling.get("unsuited", ()), barring["attribute"]})
        _put(state, RULINGS, {**ruling, "unsuited": unsuited})
    else:
        _put(state, RULINGS, {**ruling, "barred": barring["reason"]})


def _fold_unbarring(state: State, event: Event[Unbarring], about: Entry | None) -> None:
    known = played_ruling(state, event.data["task"])
    if known is None:
        return
    ruling = known.copy()
    if "attribute" not in event.data:
        ruling.pop("barred", None)
    elif others := [name for name in ruling.pop("unsuited", []) if name != event.data["attribute"]]:
        ruling["unsuited"] = others
    _put(state, RULINGS, ruling)


# Shared links hold a ruling as events of this kind, so its name and fields are released.
PREPARE_RULING = EventType("ruling", Preparation, _fold_preparation, is_prepared=True)
DISCARD_RULING = EventType("discard-ruling", Retirement, _fold_discarding, is_prepared=True)
AMEND_RULING = EventType("amend-ruling", Amendment, _fold_amendment)
RENAME_RULING = EventType("rename-ruling", Renaming, _fold_renaming)
RETIRE_RULING = EventType("drop-ruling", Retirement, _fold_retirement)
BAR = EventType("bar", Barring, _fold_barring)
UNBAR = EventType("unbar", Unbarring, _fold_unbarring)
