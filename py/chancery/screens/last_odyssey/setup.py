"""The roller's picks: what is attempted, the attribute and the difficulty."""

from htpy import Node

from chancery.campaign.last_odyssey.picks import TextField
from chancery.campaign.last_odyssey.plan import Plan
from chancery.campaign.text import key_of
from chancery.rules.last_odyssey import ATTRIBUTES, SCORES, Attribute, signed
from chancery.screens.core.actions import on
from chancery.screens.core.app import App
from chancery.screens.core.wording import listed
from chancery.screens.last_odyssey import aid, circumstances, link, options, picks, suggestions
from chancery.screens.last_odyssey.controls import difficulties
from chancery.screens.last_odyssey.roller import plan_of
from chancery.screens.roller import check
from chancery.screens.widgets.dialogs import opens
from chancery.screens.widgets.fields import stepper
from chancery.screens.widgets.parts import aside, button, cached_html, group
from chancery.screens.widgets.tags import button_element, p, small, span, strong

_UNNAMED_HINT = "Name a task, and its ruling is remembered."
_NAMED_HINT = "An obstacle or a goal can go under Options."
_PLACES: tuple[TextField, ...] = ("obstacle", "goal")


def draw(app: App) -> Node:
    plan = plan_of(app)
    if app.answering and app.roller.call and not app.viewer.may("call"):
        return _called(app, plan)
    scores = tuple(plan.sheet[name] if plan.sheet else 0 for name in ATTRIBUTES)
    chips = [*_in_force(plan), *suggestions.offers(app, "task")]
    rows = [
        _naming(plan.draft.task, not (plan.place or plan.draft.goal)),
        check.shelf(
            app,
            [
                not plan.sheet and not app.party and _guest_score(plan.attribute, plan.score),
                chips or small[_NAMED_HINT if plan.task else _UNNAMED_HINT],
            ],
        ),
        attributes(plan.attribute, scores),
        _difficulty(None if plan.needs_modifier else plan.unaided),
    ]
    return check.card("", rows)


def _called(app: App, plan: Plan) -> Node:
    """The GM has made every pick, so the player has only to roll."""
    brief = link.brief(app)
    extras = [
        plan.draft.goal,
        *plan.circumstances,
        f"aided by {listed(plan.draft.helpers)}" if plan.is_aided else "",
    ]
    rows = [
        p(".task")[brief.title],
        p[brief.terms],
        aside(" · ".join(filter(None, extras))),
        button("Roll something else first", on(picks.clear), "quiet"),
    ]
    return check.card("called", rows)


@cached_html
def _naming(task: str, is_blank: bool) -> Node:
    field = options.field("task", task)
    return check.naming(
        field,
        on(picks.clear),
        is_blank,
        options.common_tools("quiet upright"),
        opens(options.OptionsDialog()),
    )


def _in_force(plan: Plan) -> list[Node]:
    draft, applied = plan.draft, set(map(key_of, plan.circumstances))
    chips = [check.in_force(name, on(circumstances.toggle, name)) for name in plan.circumstances]
    if plan.is_aided:
        chips.append(
            check.in_force(f"Aided by {listed(draft.helpers)}: {signed(plan.modifier)}", on(aid.withdraw))
        )
    for field, text in zip(_PLACES, (draft.obstacle, draft.goal), strict=True):
        if text.strip():
            chips.append(check.in_force(f"{field.title()}: {text}", on(picks.write, field, "")))
    for name in plan.sheet["circumstances"] if plan.sheet else ():
        if key_of(name) not in applied:
            chips.append(check.offer(f"{name}: not this roll", on(circumstances.toggle, name)))
    return chips


@cached_html
def _guest_score(attribute: Attribute, score: int) -> Node:
    less, more = on(picks.score, score - 1), on(picks.score, score + 1)
    return stepper(
        f"Guest’s {attribute.title()}", str(score or "?"), less, more, score <= SCORES[0], score >= SCORES[-1]
    )


@cached_html
def attributes(current: Attribute, scores: tuple[int, ...]) -> Node:
    cards = [_attribute(name, score, name == current) for name, score in zip(ATTRIBUTES, scores, strict=True)]
    return group("Attribute", "attributes", cards)


@cached_html
def _attribute(name: Attribute, score: int, pressed: bool) -> Node:
    uses = ATTRIBUTES[name]
    return button_element(
        data_do=on(picks.attribute, name), aria_pressed=str(pressed).lower(), title=uses.feats
    )[span[strong[uses.name], " ", small[uses.skill]], bool(score) and [" ", strong(".score")[score]]]


@cached_html
def _difficulty(current: int | None) -> Node:
    return difficulties(current, lambda value: on(picks.modifier, value))
