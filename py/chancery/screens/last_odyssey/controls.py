"""Pickers that the roller and its dialogs share."""

from collections.abc import Callable

from htpy import Node

from chancery.campaign.party import GUEST, party
from chancery.campaign.state import State
from chancery.rules.last_odyssey import (
    ATTRIBUTES,
    DIFFICULTIES,
    MODIFIERS,
    SCORES,
    Attribute,
    difficulty_name,
    signed,
)
from chancery.screens.core.actions import Action, on
from chancery.screens.core.forms import Field
from chancery.screens.core.links import whole_number
from chancery.screens.last_odyssey import picks
from chancery.screens.widgets.fields import number_field, options, sets
from chancery.screens.widgets.parts import button, cached_html, group, labelled
from chancery.screens.widgets.tags import div

_NAMES = {step.modifier: step.name for step in DIFFICULTIES}


def scale(current: int | None, pick: Callable[[int], Action], below: int = MODIFIERS.stop) -> Node:
    """A button for each modifier. Only those under `below` can be picked."""
    return [
        button(
            signed(value),
            pick(value),
            "named" if value in _NAMES else "",
            pressed=value == current,
            disabled=value >= below,
            name=f"Modifier {difficulty_name(value)}",
        )
        for value in MODIFIERS
    ]


def difficulties(current: int | None, pick: Callable[[int], Action]) -> Node:
    """The whole scale, with its named steps labelled."""
    steps = [
        button(_NAMES[value], pick(value), note=signed(value), pressed=value == current)
        if value in _NAMES
        else button(signed(value), pick(value), pressed=value == current, name=f"Modifier {signed(value)}")
        for value in MODIFIERS
    ]
    return group("Difficulty", "difficulties", steps)


@cached_html
def guest_scores(attribute: Attribute, current: int) -> Node:
    name = attribute.title()
    buttons = [
        button(str(score), on(picks.score, score), pressed=score == current, name=f"{name} {score}")
        for score in SCORES
    ]
    return labelled(f"The guest’s {name}", "scale scores", buttons)


def modifier_field(caption: str, field: Field[int | None], below: int = MODIFIERS.stop) -> Node:
    heading = caption if field.value is None else f"{caption}: {difficulty_name(field.value)}"
    return labelled(heading, "scale", scale(field.value, lambda value: sets(field, value), below))


def attribute_field(field: Field[Attribute], caption: str = "Attribute") -> Node:
    return options(caption, field, [(name, uses.name) for name, uses in ATTRIBUTES.items()])


def investigation_field(field: Field[Attribute]) -> Node:
    return options(
        "By", field, [(name, f"{uses.investigation} · {uses.name}") for name, uses in ATTRIBUTES.items()]
    )


def guest_score_field(field: Field[str]) -> Node:
    return div(".row")[number_field("Guest’s score", field, SCORES)]


def guest_score(text: str) -> int:
    return whole_number(text, "The guest’s score", SCORES)


def rollers(state: State) -> list[tuple[str, str]]:
    """The party and a guest, as choices."""
    return [*((member["character"], member["name"]) for member in party(state)), ("", GUEST)]
