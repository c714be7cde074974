"""The other side of a contest: picking one, and the GM's saved opponents."""

from dataclasses import dataclass
from typing import cast

from htpy import Node

from chancery.campaign.events import token
from chancery.campaign.party import party
from chancery.campaign.warps import draft as drafts
from chancery.campaign.warps import prepared
from chancery.campaign.warps.characters import FIELDS, SHEETS, score_of
from chancery.campaign.warps.check import USUAL_DICE, CheckSpec, modes_of
from chancery.campaign.warps.prepared import OPPONENTS, RETIRE, SAVE_OPPONENT, Opponent, Retirement
from chancery.campaign.warps.sides import DICE
from chancery.rules.warps import Stat
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App, Dialog, Page
from chancery.screens.core.links import whole_number
from chancery.screens.core.wording import counted
from chancery.screens.warps import book, character, odds, picks
from chancery.screens.warps.controls import apart_switch, stat_tiles
from chancery.screens.warps.roller import draft_of, plan_of, set_draft
from chancery.screens.widgets.dialogs import dialog_frame, done_button
from chancery.screens.widgets.fields import number_field, options, text_field
from chancery.screens.widgets.parts import button, labelled
from chancery.screens.widgets.tags import div, li


@action
def choose(app: App) -> None:
    app.open(OpponentPicker())


@dataclass
class OpponentPicker(Dialog):
    # The opponent's stats that were tapped here. The first tap starts their check afresh.
    stats: str = ""

    def draw(self, app: App) -> Node:
        plan, has_book = plan_of(app), app.viewer.may("see-notebook")

        def chip(name: str, key: str) -> Node:
            return button(name, on(picks.face, key), pressed=key == plan.rival)

        members = [
            chip(member["name"], member["character"])
            for member in party(app.state)
            if member["character"] != plan.character
        ]
        others = [
            chip("Just dice", ""),
            has_book and [chip(saved["name"], saved["key"]) for saved in prepared.opponents(app.state)],
            has_book and button("New opponent", on(_edit, ""), "quiet", picture="plus"),
        ]
        body = [
            odds.in_dialog(app),
            bool(members) and labelled("A party member", "chips", members),
            labelled("Or", "chips", others),
        ]
        rival = SHEETS.get(app.state, plan.rival) or OPPONENTS.get(app.state, plan.rival)
        if rival and "dice" not in rival and not plan.opponent_fault:
            tiles = stat_tiles(plan.rival_stats, rival, lambda stat: on(self.pick_stat, stat.value))
            body.append(labelled(f"{rival['name']} rolls {plan.rival_stats or '…'}", "stats", tiles))
        return dialog_frame(app, "Against whom?", [body, apart_switch(plan)], done_button())

    @action
    def pick_stat(self, app: App, name: str) -> None:
        self.stats, draft = drafts.toggled(self.stats, Stat(name)), draft_of(app)
        set_draft(app, drafts.with_opposition(draft, drafts.contest_of(draft)._replace(stats=self.stats)))


@dataclass
class OpponentsPage(Page):
    needs_campaign = True

    page: int = 0

    def draw(self, app: App) -> Node:
        saved = prepared.opponents(app.state)
        return book.card(
            counted(len(saved), "opponent"),
            button("New opponent", on(_edit, ""), "primary", picture="plus"),
            saved,
            _row,
            self.field(lambda form: form.page),
            "Save a foe’s stats once, and any contest can use them.",
        )


def _row(opponent: Opponent) -> Node:
    name, key = opponent["name"], opponent["key"]
    if "dice" in opponent:
        gist = f"{opponent['dice']}D for every check"
    else:
        gist = " · ".join(f"{stat} {score_of(opponent, stat)}" for stat in FIELDS)
    return li[
        button(name, on(_edit, key), "choice quiet", note=gist),
        button("Contest", on(_contest, key), picture="die", name=f"Contest: {name}"),
    ]


@action
def _contest(app: App, key: str) -> None:
    draft = draft_of(app)
    if "contest" not in modes_of(draft.check.challenge):
        set_draft(app, drafts.with_challenge(draft, CheckSpec()))
    picks.face(app, key)
    app.go("roll")


@action
def _edit(app: App, key: str) -> None:
    saved = OPPONENTS.get(app.state, key)
    dialog = OpponentDialog(key, character.stat_texts(saved))
    if saved:
        dialog.name, dialog.has_stats = saved["name"], "dice" not in saved
        dialog.dice = str(saved.get("dice", USUAL_DICE))
    else:
        app.host.focus("field-name")
    app.open(dialog)


@dataclass
class OpponentDialog(Dialog):
    # Empty for a new opponent.
    key: str
    stats: dict[str, str]
    name: str = ""
    has_stats: bool = True
    dice: str = str(USUAL_DICE)

    def draw(self, app: App) -> Node:
        body = [
            text_field("Name", self.field(lambda form: form.name), enter=on(self.save)),
            options(
                "It has", self.field(lambda form: form.has_stats), [(True, "Stats"), (False, "One pool")]
            ),
            character.stat_fields(lambda name: self.field(lambda form: form.stats[name]))
            if self.has_stats
            else div(".steppers")[number_field("Dice", self.field(lambda form: form.dice), DICE)],
        ]
        buttons = [
            self.key and button("Retire", on(self.retire), "danger", once=True),
            button("Save", on(self.save), "primary", once=True),
        ]
        return dialog_frame(app, "Edit opponent" if self.key else "New opponent", body, buttons)

    @action
    def save(self, app: App) -> None:
        name = prepared.unused_opponent_name(app.state, self.name, self.key)
        opponent = Opponent(key=self.key or token(6), name=name)
        if self.has_stats:
            opponent = cast(Opponent, {**opponent, **character.read_stats(self.stats)})
        else:
            opponent["dice"] = whole_number(self.dice, "Dice", DICE)
        app.record(SAVE_OPPONENT, opponent)
        app.close()
        if app.link.path == "roll":
            picks.face(app, opponent["key"])

    @action
    def retire(self, app: App) -> None:
        if saved := OPPONENTS.get(app.state, self.key):
            app.record(RETIRE, Retirement(key=self.key, name=saved["name"]))
        app.close()
