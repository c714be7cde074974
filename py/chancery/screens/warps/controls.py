"""Pickers that the roller and its dialogs share."""

from collections.abc import Callable, Mapping

from htpy import Node

from chancery.campaign.warps.characters import FIELDS, score_of
from chancery.campaign.warps.draft import toggled
from chancery.campaign.warps.plan import Plan
from chancery.campaign.warps.sides import check_of
from chancery.rules.warps import Stat
from chancery.screens.core.actions import Action, by_name, on
from chancery.screens.core.forms import Field
from chancery.screens.warps import picks
from chancery.screens.widgets.fields import sets
from chancery.screens.widgets.parts import button, cached_html, group, labelled
from chancery.screens.widgets.tags import button_element, span, strong


def stat_tiles(notation: str, scores: Mapping[str, object] | None, pick: Callable[[Stat], Action]) -> Node:
    picked = check_of(notation).stats if notation else ()
    return [
        _tile(stat, score_of(scores, stat) if scores else None, stat in picked, pick(stat)) for stat in Stat
    ]


@cached_html
def _tile(stat: Stat, score: int | None, pressed: bool, do: Action) -> Node:
    return button_element(
        class_={"scored": score is not None},
        data_do=do,
        aria_pressed=str(pressed).lower(),
        title=stat.full_name,
    )[
        stat.full_name != stat.value and span(".unseen")[f"{stat.full_name}, "],
        span[stat.value],
        score is not None and [" ", strong[score]],
    ]


def own_tiles(plan: Plan) -> Node:
    sheet = plan.sheet
    scores = tuple((name, score_of(sheet, stat)) for stat, name in FIELDS.items()) if sheet else ()
    return _own_tiles(plan.stats, scores)


def own_stats(plan: Plan) -> Node:
    return group("Stats", "stats", own_tiles(plan))


@cached_html
def _own_tiles(notation: str, scores: tuple[tuple[str, int], ...]) -> Node:
    return stat_tiles(notation, dict(scores), lambda stat: on(picks.stat, stat.value))


def check_field(caption: str, field: Field[str]) -> Node:
    """A choice of a check's stats, bound to a field that holds their notation."""
    tiles = stat_tiles(field.value, None, lambda stat: sets(field, toggled(field.value, stat)))
    return labelled(f"{caption}: {field.value}" if field.value else caption, "stats", tiles)


def apart_switch(plan: Plan) -> Node:
    if not plan.viewer.may("play-anyone") or not plan.can_be_apart:
        return None
    switch = on(picks.apart, not plan.draft.apart)
    return button("Each rolls on their own device", switch, picture="table", pressed=plan.draft.apart)


def signed(number: int, unit: str) -> str:
    return f"{number:+}{unit}".replace("-", "−")


@cached_html
def dial(caption: str, which: picks.Number, value: int, allowed: range, shown: str = "") -> Node:
    """A stepper for one of the draft's numbers. A tap on the number lets a distant one be typed."""
    lowest, highest = allowed[0], allowed[-1]
    less, more = (on(picks.number, which, min(max(value + step, lowest), highest)) for step in (-1, 1))
    ask = by_name("warps.number_dialog:ask", caption, which, lowest, highest)
    buttons = [
        button("", less, picture="minus", name=f"Less {caption}", disabled=value <= lowest),
        button(shown or str(value), ask, "figure", note=caption),
        button("", more, picture="plus", name=f"More {caption}", disabled=value >= highest),
    ]
    return group(caption, "stepper", buttons)
