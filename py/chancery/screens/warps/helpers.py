"""Dialogs for the others at the table: who helps, who rolls too, and who has the expertise."""

from dataclasses import dataclass

from htpy import Node

from chancery.campaign.party import GUEST, name_of, party
from chancery.campaign.schema import without_empty
from chancery.campaign.text import NAME_LENGTH, named
from chancery.campaign.warps import draft as drafts
from chancery.campaign.warps.characters import subjects_by_name
from chancery.campaign.warps.check import USUAL_DICE
from chancery.campaign.warps.offers import OFFER_HELP, OFFERS, Offer, as_helper, offered_to
from chancery.campaign.warps.plan import Plan
from chancery.campaign.warps.sides import DICE, Helper, pool_of
from chancery.rules import warps
from chancery.rules.errors import ChanceryError
from chancery.rules.warps import Kind
from chancery.screens.core.actions import action, on, on_input
from chancery.screens.core.app import App, Dialog
from chancery.screens.core.links import whole_number
from chancery.screens.core.wording import listed
from chancery.screens.warps import odds, picks
from chancery.screens.warps.controls import apart_switch, own_stats, signed
from chancery.screens.warps.describe import help_notation
from chancery.screens.warps.roller import draft_of, plan_of, set_draft
from chancery.screens.widgets.dialogs import close, dialog_frame, done_button
from chancery.screens.widgets.fields import number_field, options, stepper, text_field, text_input
from chancery.screens.widgets.parts import aside, button, labelled
from chancery.screens.widgets.tags import div, li, span, strong, ul

_AMOUNTS = range(21)


@action
def open_help(app: App) -> None:
    app.open(HelpDialog())


@action
def open_together(app: App) -> None:
    app.open(TogetherDialog())


@action
def open_expertise(app: App) -> None:
    app.open(ExpertiseDialog())


@dataclass
class HelpDialog(Dialog):
    """Who helps with this roll, and at a table, this character's help with someone else's."""

    helper: str = ""
    to: str = ""
    dice: str = "1"
    successes: str = "0"

    def draw(self, app: App) -> Node:
        helpers = {helper["name"]: helper for helper in draft_of(app).check.adjustments.helpers}
        offers = offered_to(app.state, app.character)
        busy = {app.character, *(offer["character"] for offer in offers)}
        members = [member["name"] for member in party(app.state) if member["character"] not in busy]
        rows = [_helper(helpers.get(name, Helper(name=name))) for name in dict.fromkeys([*members, *helpers])]
        is_at_table = app.table is not None or not app.viewer.may("play-anyone")
        body = [
            odds.in_dialog(app),
            ul(".rows")[[_offered(offer) for offer in offers], rows],
            div(".row.entry")[
                text_field(
                    "Someone else", self.field(lambda form: form.helper), hint="Name", enter=on(self.add)
                ),
                button("Add", on(self.add)),
            ],
            bool(app.character) and is_at_table and self._chipping_in(app),
        ]
        return dialog_frame(app, "Who helps?", body, done_button())

    def _chipping_in(self, app: App) -> Node:
        others = [
            (member["character"], member["name"])
            for member in party(app.state)
            if member["character"] != app.character
        ]
        if not others:
            return None
        take_backs = [
            button(
                f"Take back +{help_notation(as_helper(offer))} from {name_of(app.state, offer['to'])}",
                on(_withdraw, app.character, offer["to"]),
                "quiet",
                once=True,
            )
            for offer in OFFERS.of(app.state).values()
            if offer["character"] == app.character
        ]
        caption = f"Or {name_of(app.state, app.character)} helps with the next roll of"
        return div(".card")[
            options(caption, self.field(lambda form: form.to), others),
            div(".row")[
                number_field("dice", self.field(lambda form: form.dice), _AMOUNTS),
                number_field("successes", self.field(lambda form: form.successes), _AMOUNTS),
                button("Chip in", on(self.chip_in), "primary", disabled=not self.to, once=True),
                take_backs,
            ],
        ]

    @action
    def add(self, app: App) -> None:
        picks.give(app, named(self.helper, "A helper’s name"), 1, 0)
        self.helper = ""

    @action
    def chip_in(self, app: App) -> None:
        dice = whole_number(self.dice, "The dice", _AMOUNTS)
        successes = whole_number(self.successes, "The successes", _AMOUNTS)
        if not dice and not successes:
            raise ChanceryError("Chip in at least one die or one success.")
        name = name_of(app.state, app.character)
        offer = without_empty(
            Offer(character=app.character, name=name, to=self.to, dice=dice, successes=successes)
        )
        app.record(OFFER_HELP, offer)
        app.close()
        app.notice = (
            f"{name} adds {help_notation(as_helper(offer))} to {name_of(app.state, self.to)}’s next roll."
        )


def _helper(helper: Helper) -> Node:
    name, dice, successes = helper["name"], helper.get("dice", 0), helper.get("successes", 0)
    fewer_dice, more_dice = (on(picks.give, name, dice + step, successes) for step in (-1, 1))
    fewer_successes, more_successes = (on(picks.give, name, dice, successes + step) for step in (-1, 1))
    most = _AMOUNTS[-1]
    return li(".helper")[
        span(".words")[strong[name]],
        stepper(f"dice from {name}", signed(dice, "D"), fewer_dice, more_dice, not dice, dice >= most),
        stepper(
            f"successes from {name}",
            signed(successes, "S"),
            fewer_successes,
            more_successes,
            not successes,
            successes >= most,
        ),
    ]


def _offered(offer: Offer) -> Node:
    return li[
        span(".words")[strong[f"{offer['name']} chips in +{help_notation(as_helper(offer))}"]],
        button("Decline", on(_withdraw, offer["character"], offer["to"]), "quiet", once=True),
    ]


@action
def _withdraw(app: App, helper: str, whom: str) -> None:
    app.record(OFFER_HELP, Offer(character=helper, name=name_of(app.state, helper), to=whom))


@dataclass
class TogetherDialog(Dialog):
    """Who attempts the check with the roller."""

    def draw(self, app: App) -> Node:
        plan = plan_of(app)
        members = [
            button(
                member["name"],
                on(_partner, member["character"]),
                note=pool_of(plan.member(member["character"], plan.stats)).notation if plan.stats else "",
                pressed=member["character"] in plan.partners,
            )
            for member in party(app.state)
            if member["character"] not in (plan.character, plan.rival)
        ]
        guests = [
            stepper(
                f"dice for {GUEST} {place + 2}",
                f"{dice}D",
                on(_guest, place, dice - 1),
                on(_guest, place, dice + 1),
                at_most=dice == DICE[-1],
            )
            for place, dice in enumerate(plan.check.guests)
        ]
        roller = name_of(app.state, plan.character)
        body = [
            odds.in_dialog(app),
            not plan.sheet and bool(plan.partners) and own_stats(plan),
            bool(members) and labelled("From the party", "chips", members),
            div(".row")[guests, button("Add a guest", on(_guest, len(guests), USUAL_DICE), picture="plus")],
            aside(f"{_group_rule(plan)} Bonuses and help for this roll change only {roller}’s pool."),
            apart_switch(plan),
        ]
        return dialog_frame(app, "Who rolls too?", body, done_button())


def _group_rule(plan: Plan) -> str:
    if plan.challenge.kind is Kind.COMPARISON:
        return "Each rolls, and the best roll counts."
    if plan.challenge.adds_failures and not plan.is_cumulative:
        return "Each rolls, and one who falls short fails them all."
    return "Everyone’s successes go into one total."


@action
def _partner(app: App, character: str) -> None:
    plan = plan_of(app)
    chosen = set(plan.partners) ^ {character}
    partners = [member["character"] for member in party(app.state) if member["character"] in chosen]
    set_draft(app, drafts.with_group(plan.draft, partners, plan.check.guests))


@action
def _guest(app: App, place: int, dice: int) -> None:
    """Set a guest's dice. One with none left steps out."""
    plan = plan_of(app)
    guests = list(plan.check.guests)
    guests[place : place + 1] = [dice] if dice else []
    set_draft(app, drafts.with_group(plan.draft, plan.partners, guests))


@dataclass
class ExpertiseDialog(Dialog):
    """The subject that the check calls for."""

    def draw(self, app: App) -> Node:
        check, may_rule = draft_of(app).check, app.viewer.may("rule")
        if check.expertise and not may_rule:
            words = aside(f"This needs expertise in {check.expertise}. Only the GM can waive it.")
            return dialog_frame(app, "Expertise", words, done_button())
        known, current = subjects_by_name(app.state), check.expertise.casefold()
        subjects = {subject.casefold(): subject for subjects in known.values() for subject in subjects}
        chips = [
            button(
                subject,
                on(picks.expertise, "" if key == current else subject),
                note=listed(warps.experts(subject, known)),
                pressed=key == current,
            )
            for key, subject in subjects.items()
        ]
        box = text_input(
            "Subject",
            "subject",
            check.expertise,
            on_input(picks.expertise),
            hint="None needed",
            enter=on(close),
            limit=NAME_LENGTH,
        )
        body = [
            bool(chips) and labelled("Known in the party", "chips", chips),
            may_rule and box,
            aside("Only a character with this subject may roll. Add subjects by editing a character."),
        ]
        waived = check.adjustments.waived
        waive = check.expertise and button("Waive it", on(picks.waive, not waived), pressed=waived)
        return dialog_frame(app, "Does it need expertise?", body, [waive, done_button()])
