"""Beside Roll: the ruling that applies, what is closed, and the odds."""

from collections.abc import Sequence

from htpy import Node

from chancery.campaign.last_odyssey.characters import SHEETS
from chancery.campaign.last_odyssey.obstacles import Attempt, Obstacle, failures
from chancery.campaign.last_odyssey.picks import after_roll
from chancery.campaign.last_odyssey.plan import Plan
from chancery.campaign.last_odyssey.rolls import ROLL
from chancery.campaign.last_odyssey.rulings import Variant, situation_in_words, terms_in_words
from chancery.campaign.party import name_of
from chancery.rules.errors import ChanceryError
from chancery.rules.last_odyssey import BARS, MODIFIERS, SIDES, Challenge, difficulty_name, signed
from chancery.rules.odds import percent
from chancery.screens.core.actions import on
from chancery.screens.core.app import App
from chancery.screens.core.typed_dice import Hand
from chancery.screens.core.wording import listed, shortened
from chancery.screens.last_odyssey import anima, barred, circumstances, picks
from chancery.screens.last_odyssey.controls import scale
from chancery.screens.last_odyssey.roller import plan_of, set_draft
from chancery.screens.roller import everyone
from chancery.screens.roller.roll_bar import frame, note, odds, odds_in_dialog, question, roll_controls
from chancery.screens.roller.throws import latest_roll, record_throw
from chancery.screens.widgets.keypad import throw
from chancery.screens.widgets.parts import aside, button, cached_html, group
from chancery.screens.widgets.rule_help import rule_help
from chancery.screens.widgets.tags import div, li, ol, p, small, span, strong, ul

_NAME_IN_A_NOTE = 18
_HANDS = (Hand("Your roll", 1, SIDES),)


def roll(app: App) -> None:
    plan = plan_of(app)
    if plan.refusal:
        raise ChanceryError(plan.refusal)
    [[face]] = throw(app, _HANDS)
    event = record_throw(app, ROLL, plan.roll(face), app.answering)
    set_draft(app, after_roll(plan, event.id))


def hands(app: App) -> Sequence[Hand]:
    return _HANDS


def draw(app: App) -> Node:
    plan = plan_of(app)
    if app.party:
        is_stuck = plan.unsettled_terms or (plan.closed and not plan.each)
        is_shared = plan.place and not plan.each and app.viewer.may("rule")
        way_on = is_shared and button("Each for themselves", on(picks.face_it, True), once=True)
        return everyone.roll_bar(app, is_stuck and _notes(app, plan), way_on)
    challenge = _challenge(plan)
    return frame(
        [_notes(app, plan), challenge and _strip(challenge.highest_success)],
        challenge and odds(challenge.chance),
        roll_controls(app, _HANDS, allowed=not plan.refusal),
    )


def full_odds(app: App) -> Node:
    """The check's chance, face by face, and what it would be one step easier or harder."""
    plan = plan_of(app)
    challenge = _challenge(plan)
    if challenge is None:
        return aside("There are no odds until the check is complete.")
    neighbours = [
        li[f"{difficulty_name(modifier)}: ", strong[percent(Challenge(plan.score, modifier).chance)]]
        for modifier in (plan.modifier - 1, plan.modifier + 1)
        if modifier in MODIFIERS
    ]
    return [
        div(".row.apart")[odds_in_dialog(challenge.chance), rule_help("odds", "the odds")],
        _strip(challenge.highest_success),
        p[f"The die, {signed(plan.modifier)}, must come to {plan.attribute.title()} {plan.score} or less."],
        ul(".facts", aria_label="One step away")[neighbours],
    ]


def _challenge(plan: Plan) -> Challenge | None:
    has_odds = plan.score and not (plan.needs_modifier or plan.is_impossible or plan.is_unsuited)
    return Challenge(plan.score, plan.modifier) if has_odds else None


@cached_html
def _strip(highest: int) -> Node:
    faces = [li(class_={"lit": face <= highest})[face] for face in range(1, SIDES + 1)]
    return div(".chart.strip")[
        ol(aria_label=f"Faces up to {highest} succeed")[faces],
        small[span["1 always succeeds"], " ", span[f"{SIDES} always fails"]],
    ]


def _notes(app: App, plan: Plan) -> Node:
    if not plan.score and not app.party:
        return note("", f"Pick the guest’s {plan.attribute.title()}.")
    if plan.obstacle and plan.closed:
        return _closed(app, plan.obstacle, plan.closed)
    if plan.is_impossible or plan.is_unsuited:
        return _barred(app, plan)
    if not plan.task and plan.obstacle and failures(plan.obstacle):
        return note("lock", "Name the new approach under Task. What failed cannot be repeated.")
    reason = plan.ruling.get("barred") if plan.ruling else None
    return [
        reason and note("barred", [strong[BARS[reason].name, ". "], BARS[reason].advice]),
        plan.guide and _ruling(app, plan, plan.guide),
    ]


def _barred(app: App, plan: Plan) -> Node:
    bar = BARS["impossible" if plan.is_impossible else "unsuited"]
    name = bar.name if plan.is_impossible else f"Unsuited to {plan.attribute.title()}"
    lifting = on(barred.lift, plan.task, None if plan.is_impossible else plan.attribute)
    answers = not app.embedded and [
        plan.is_impossible and button("Another approach", on(picks.another_approach)),
        app.viewer.may("rule") and button("Allow it after all", lifting, once=True),
    ]
    return question("barred", [strong[name, ". "], bar.advice], answers)


def _ruling(app: App, plan: Plan, guide: Variant) -> Node:
    situation = situation_in_words(guide)
    ruled = [
        f"Ruled before ({situation}): " if situation else "Ruled before: ",
        strong[terms_in_words(guide)],
    ]
    here = f"for {listed(plan.circumstances)}" if plan.circumstances else "for the plain task"
    if plan.needs_modifier:
        has_picks = not app.embedded and (not app.answering or app.viewer.may("call"))
        choices = scale(None, lambda value: on(picks.modifier_for_this_check, value))
        words = [ruled, f". That is only a guide: pick the modifier {here}."]
        return [question("book", words, None), not has_picks and group("Modifier", "scale", choices)]
    if plan.borrows:
        return note("book", [ruled, f". It applies until a modifier is picked {here}."])
    if not plan.ruled:
        return note("book", [ruled, f". This roll makes the ruling {here}."])
    if plan.is_new_ruling:
        return note("book", [ruled, ". This roll makes the new ruling."])
    return _departure(app, plan, ruled) if plan.departs else note("book", ruled)


def _departure(app: App, plan: Plan, ruled: Node) -> Node:
    source = "The link says" if plan.draft.source == "link" else "You picked"
    answers: Node = [
        button("Use the ruling", on(picks.follow_ruling)),
        not app.embedded
        and [
            button("Circumstance", on(circumstances.choose), "wide-only"),
            app.viewer.may("rule") and button("New ruling", on(picks.overrule)),
            plan.is_undecided and button("Not this task", on(picks.new_check)),
        ],
    ]
    return question("book", [ruled, f". {source} ", strong[terms_in_words(plan.variant)], "."], answers)


def _closed(app: App, obstacle: Obstacle, attempt: Attempt) -> Node:
    name, sheet = name_of(app.state, attempt["character"]), SHEETS.get(app.state, attempt["character"])
    remains = (
        "With no Anima left, what remains is" if sheet and not sheet["anima"] else "What remains is Anima, or"
    )
    words: Node = [
        strong["Closed. " if obstacle["each"] else "Closed to everyone. "],
        f"{shortened(name, _NAME_IN_A_NOTE)} failed at this.",
        span(".wide-only")[f" {remains} another approach."],
    ]
    shown = latest_roll(app)
    is_on_result_panel = shown is not None and shown.event.id == attempt["roll"]
    answers = [
        not is_on_result_panel and anima.for_attempt(app, obstacle, attempt),
        not app.embedded and button("Another approach", on(picks.another_approach)),
        app.viewer.may("rule") and button("Not the same obstacle", on(picks.different_one)),
    ]
    return question("lock", words, answers)
