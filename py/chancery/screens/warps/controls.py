"""Pickers that the roller and its sheets share."""

from collections.abc import Callable, Mapping
from typing import Any

from htpy import Node, button, span, strong

from chancery.campaign.warps.characters import score_of
from chancery.campaign.warps.sides import check_of
from chancery.rules.warps import Stat
from chancery.screens.actions import Do, action, by_name, on
from chancery.screens.app import App
from chancery.screens.parts import group, kept, labelled, show_sheet, stepper, tap
from chancery.screens.warps import picks
from chancery.screens.warps.plan import Plan


def stat_tiles(check: str, stats: Mapping[str, Any] | None, pick: Callable[[str], Do]) -> Node:
    picked = check_of(check).stats if check else ()
    return [
        _tile(stat, score_of(stats, stat) if stats else None, stat in picked, pick(stat.value))
        for stat in Stat
    ]


@kept
def _tile(stat: Stat, score: int | None, pressed: bool, do: Do) -> Node:
    name = stat.full_name if score is None else f"{stat.full_name} {score}"
    return button(data_do=do, aria_pressed=str(pressed).lower(), aria_label=name, title=stat.full_name)[
        span[stat.value], score is not None and strong[score]
    ]


def own_stats(plan: Plan) -> Node:
    return group("Stats", "stats", stat_tiles(plan.check, plan.sheet, lambda stat: on(picks.stat, stat)))


def check_field(app: App, caption: str, name: str) -> Node:
    """A check kept in `app.fields`."""
    check = app.fields.get(name, "")
    tiles = stat_tiles(check, None, lambda stat: on(_toggle, name, stat))
    return labelled(f"{caption}: {check}" if check else caption, "stats", tiles)


@action
def _toggle(app: App, name: str, stat: str) -> None:
    app.fields[name] = picks.toggled(app.fields.get(name, ""), Stat(stat))


def sheet_named(name: str, *args: str) -> Do:
    """Opens a sheet whose module is not imported until then."""
    return on(show_sheet, by_name(f"warps.{name}", *args))


def apart_switch(app: App, plan: Plan) -> Node:
    switch = on(picks.put, "apart", not plan.draft.apart)
    return (
        app.is_gm
        and plan.can_be_apart
        and tap("Each rolls on their own device", switch, picture="table", pressed=plan.draft.apart)
    )


def signed(number: int, unit: str) -> str:
    return f"{number:+}{unit}".replace("-", "−")


@kept
def dial(caption: str, field: str, value: int, allowed: range, shown: str = "") -> Node:
    """A stepper for one of the draft's numbers."""
    less, more = (
        on(picks.put, field, max(value - 1, allowed[0])),
        on(picks.put, field, min(value + 1, allowed[-1])),
    )
    return stepper(caption, shown or str(value), less, more, value <= allowed[0], value >= allowed[-1])
