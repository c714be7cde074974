"""A challenge as a link, and back."""

from collections.abc import Sequence

from chancery.campaign.last_odyssey import rulings
from chancery.campaign.last_odyssey.plan import Draft
from chancery.campaign.last_odyssey.rulings import known_ruling
from chancery.rules.last_odyssey import ATTRIBUTES, DIFFICULTIES, MODIFIERS, SCORES, signed
from chancery.screens.app import App
from chancery.screens.game import Brief
from chancery.screens.last_odyssey.controls import called
from chancery.screens.last_odyssey.plan import plan_of
from chancery.screens.links import Link

_PARAMETERS = ("game", "task", "goal", "obstacle", "each", "attribute", "difficulty", "modifier", "score")


def follow(app: App, link: Link) -> None:
    link.allow(_PARAMETERS)
    skills = {uses.skill.lower(): name for name, uses in ATTRIBUTES.items()}
    attribute = link.choice("attribute", {name: name for name in ATTRIBUTES} | skills)
    named = link.choice("difficulty", {step.name.lower(): step.modifier for step in DIFFICULTIES})
    modifier = link.number("modifier", MODIFIERS)
    if named is not None and modifier not in (None, named):
        raise link.fault("difficulty", f"means {signed(named)}, which disagrees with its “modifier”")
    modifier = named if modifier is None else modifier
    task, score = link.text("task"), link.number("score", SCORES)
    ruled = rulings.call_for(known_ruling(app.state, task, app.is_gm), "") or rulings.make_call("body", 0, ())
    app.draft = Draft(
        goal=link.text("goal"),
        task=task,
        obstacle=link.text("obstacle"),
        attribute=attribute or ruled["attribute"],
        modifier=ruled["modifier"] if modifier is None else modifier,
        source="ruling" if attribute is None and modifier is None else "link",
        score=score or 0,
        each=link.flag("each"),
    )
    app.as_guest = score is not None


def values(app: App) -> dict[str, str]:
    """The guest's score is left out: whoever opens the link brings their own."""
    plan = plan_of(app)
    found = {
        "attribute": plan.attribute,
        "modifier": str(plan.unaided),
        "task": plan.task,
        "obstacle": plan.named,
        "goal": plan.draft.goal.strip(),
        "each": str(int(plan.each)) if plan.place and plan.each == bool(plan.named) else "",
    }
    return {name: value for name, value in found.items() if value}


def brief(app: App) -> Brief:
    plan = plan_of(app)
    terms = [called({"attribute": plan.attribute, "modifier": plan.unaided}), plan.named]
    title = plan.task or "Skill challenge"
    return Brief(title, " · ".join(filter(None, terms)), "score", plan.attribute.title(), SCORES)


def call_values(app: App, characters: Sequence[str]) -> dict[str, str]:
    """Several who are called each face the obstacle for themselves, unless the GM has said otherwise."""
    plan = plan_of(app)
    undecided = plan.place and plan.obstacle is None and plan.draft.each is None
    return values(app) | ({"each": "1"} if undecided and len(characters) > 1 else {})
