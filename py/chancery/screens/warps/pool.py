"""The roller's pool: its size, where its dice come from, and the bonuses that change it."""

from htpy import Node

from chancery.campaign.warps.plan import Plan
from chancery.campaign.warps.sides import BONUSES, pool_of
from chancery.rules.errors import ChanceryError
from chancery.rules.warps import Origin, Pool, Source
from chancery.screens.core.actions import Action
from chancery.screens.core.app import App
from chancery.screens.warps.controls import dial, signed
from chancery.screens.widgets.parts import button, cached_html
from chancery.screens.widgets.tags import div, li, span, strong, ul

_ADDED = (Origin.BONUS, Origin.HELPER, Origin.DETERMINATION)


def _pool_or_reason(app: App, plan: Plan) -> Pool | str:
    if app.party and not plan.counts_plain_dice:
        return "Each rolls their own pool"
    has_pool = plan.draft.guest_dice is not None if plan.takes_dice else bool(plan.stats)
    try:
        return pool_of(plan.own()) if has_pool else "No pool yet"
    except ChanceryError:
        return "Too many dice"


def tile(app: App, plan: Plan, adjust: Action) -> Node:
    """The pool's size, as the button that ends the row of stats."""
    pool = _pool_or_reason(app, plan)
    notation = "–D" if isinstance(pool, str) else pool.notation
    size, _, condition = notation.partition(" ")
    note = condition or "pool"
    return button(size, adjust, "notation", note=note, name=f"{notation} pool: adjust", testid="pool")


def sources(app: App, plan: Plan) -> Node:
    return _sources(_pool_or_reason(app, plan))


@cached_html
def _sources(pool: Pool | str) -> Node:
    if isinstance(pool, str):
        return div(".sources")[span(".aside")[pool]]
    return div(".sources")[ul(aria_label="Where the pool comes from")[list(map(_source, pool.parts))]]


def _source(source: Source) -> Node:
    amount = f"+{source.notation}" if source.origin in _ADDED else source.notation
    return li(class_=source.origin.value)[
        source.name != source.notation and f"{source.name} ", strong[amount]
    ]


@cached_html
def bonuses(dice: int, successes: int) -> Node:
    return div(".dials")[
        dial("bonus dice", "bonus-dice", dice, BONUSES, signed(dice, "D")),
        dial("successes", "bonus-successes", successes, BONUSES, signed(successes, "S")),
    ]
