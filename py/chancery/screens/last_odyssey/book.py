"""The book of rulings: browse, search, add ahead of play, amend and retire."""

import json
from dataclasses import dataclass

from htpy import Node

from chancery.campaign.last_odyssey import book, picks, rulings
from chancery.campaign.last_odyssey.characters import MOST_CIRCUMSTANCES
from chancery.campaign.last_odyssey.rulings import PREPARE_RULING, PREPARED, RULINGS, Ruling, Variant
from chancery.campaign.state import State
from chancery.campaign.text import LINE_LENGTH, key_of
from chancery.rules.errors import ChanceryError
from chancery.rules.last_odyssey import Attribute
from chancery.screens.core.actions import action, by_name, on
from chancery.screens.core.app import App, Dialog, Page
from chancery.screens.core.wording import counted
from chancery.screens.last_odyssey import barred
from chancery.screens.last_odyssey.controls import attribute_field, modifier_field
from chancery.screens.last_odyssey.roller import plan_of, recall_of, set_draft
from chancery.screens.widgets.dialogs import dialog_frame
from chancery.screens.widgets.fields import page_of, text_field
from chancery.screens.widgets.parts import aside, button, labelled
from chancery.screens.widgets.tags import div, h2, header, li, section, ul

_PAGE = 12


@dataclass
class RulingsPage(Page):
    search: str = ""
    page: int = 0

    def refresh(self, app: App) -> None:
        """Retiring the last ruling of a page leaves the one before it."""
        if app.open_campaign:
            self.page = min(self.page, max(len(_keys(app.state)) - 1, 0) // _PAGE)

    def draw(self, app: App) -> Node:
        keys, turning = _keys(app.state), None
        if self.search.strip():
            shown = recall_of(app).search(app.state, self.search[:LINE_LENGTH], _PAGE)
            nothing = "No ruling is like that."
        else:
            every = filter(None, (rulings.ruling_at(app.state, key) for key in sorted(keys)))
            shown, turning = page_of(self.field(lambda form: form.page), every, _PAGE)
            nothing = "Name a task when you roll, or add a ruling ahead of play."
        return section(".card.narrow")[
            header[
                h2[counted(len(keys), "ruling")],
                button("Add a ruling", on(self.add), "primary", picture="plus"),
            ],
            text_field(
                "Search", self.field(lambda form: form.search), hint="Any words of the task or obstacle"
            ),
            ul(".rows")[[_row(app.state, ruling) for ruling in shown]] if shown else aside(nothing),
            turning,
        ]

    @action
    def add(self, app: App) -> None:
        app.open(RulingDialog(task=self.search))


def _keys(state: State) -> set[str]:
    return RULINGS.of(state).keys() | PREPARED.of(state).keys()


def _row(state: State, ruling: Ruling) -> Node:
    task, note = ruling["task"], rulings.ruling_in_words(ruling)
    if rulings.played_ruling(state, task) is None:
        note = f"Prepared · {note}"
    return li[
        button(task, on(_open, task, 0), "choice quiet", note=note),
        button("Roll", on(_use, task), picture="die", name=f"Roll: {task}"),
    ]


@action
def _use(app: App, task: str) -> None:
    set_draft(app, picks.cleared(plan_of(app))._replace(task=task))
    app.go("roll")


@action
def _open(app: App, task: str, place: int) -> None:
    """Open a ruling at one of its variants, counted from 0. Past the last is a new one."""
    ruling = rulings.ruling_on(app.state, task)
    if ruling is None:
        raise ChanceryError("That ruling has been retired or renamed meanwhile.")
    dialog = RulingDialog(was=ruling["task"], task=ruling["task"])
    if place < len(ruling["calls"]):
        dialog.edited = variant = ruling["calls"][place]
        dialog.attribute, dialog.modifier = variant["attribute"], variant["modifier"]
        dialog.circumstances = ", ".join(variant.get("circumstances", ()))
    elif ruling["calls"]:
        dialog.attribute = ruling["calls"][0]["attribute"]
    app.open(dialog)


@dataclass
class RulingDialog(Dialog):
    """Adds a ruling, or amends the one called `was` at its variant `edited`."""

    was: str = ""
    edited: Variant | None = None
    task: str = ""
    circumstances: str = ""
    attribute: Attribute = "body"
    modifier: int | None = None

    def draw(self, app: App) -> Node:
        ruling, save = rulings.ruling_on(app.state, self.was), on(self.save)
        hint = "None for the plain ruling; burdened, say"
        body = [
            ruling and [barred.marks(ruling), self._variants(ruling)],
            text_field("Task", self.field(lambda form: form.task), enter=save),
            text_field("Circumstances", self.field(lambda form: form.circumstances), hint=hint, enter=save),
            attribute_field(self.field(lambda form: form.attribute)),
            modifier_field("Modifier", self.field(lambda form: form.modifier)),
        ]
        buttons = [ruling and self._other_actions(ruling), button("Save", save, "primary", once=True)]
        return dialog_frame(app, "Amend the ruling" if self.was else "A new ruling", body, buttons)

    def _variants(self, ruling: Ruling) -> Node:
        task, variants = ruling["task"], ruling["calls"]
        current = self.edited and rulings.situation_key(self.edited)
        buttons = [
            button(
                rulings.situation_in_words(variant) or "Plain",
                on(_open, task, place),
                pressed=rulings.situation_key(variant) == current,
            )
            for place, variant in enumerate(variants)
        ]
        another = button(
            "Another variant", on(_open, task, len(variants)), picture="plus", pressed=not current
        )
        return bool(variants) and labelled("Variants", "chips", [buttons, another])

    def _other_actions(self, ruling: Ruling) -> Node:
        task, variants = ruling["task"], ruling["calls"]
        gift = json.dumps([[PREPARE_RULING.name, {"task": task, **variant}] for variant in variants])
        return div(".row")[
            bool(variants)
            and button("Share", by_name("share.dialogs:share_gift", task, gift), "quiet", picture="share"),
            button("Retire ruling", on(self.retire, True), "danger", once=True),
            len(variants) > 1
            and self.edited is not None
            and button("Retire this variant", on(self.retire, False), "quiet", once=True),
        ]

    def _variant(self) -> Variant | None:
        if self.modifier is None:
            return None
        typed = map(picks.circumstance_name, filter(str.strip, self.circumstances.split(",")))
        names = list({key_of(name): name for name in typed}.values())
        if len(names) > MOST_CIRCUMSTANCES:
            raise ChanceryError(f"A ruling can have {MOST_CIRCUMSTANCES} circumstances at most.")
        is_aided = self.edited is not None and self.edited.get("aided", False)
        return rulings.make_variant(self.attribute, self.modifier, names, is_aided)

    @action
    def save(self, app: App) -> None:
        variant = self._variant()
        if variant is None and (not self.was or self.circumstances.strip()):
            raise ChanceryError("Pick a modifier.")
        if self.was:
            # A variant that was left as it opened may have been amended elsewhere meanwhile.
            touched = None if variant == self.edited else variant
            book.amend(app.state, app.record, self.was, self.edited, self.task, touched)
            self._follow_renaming(app)
        elif variant:
            book.prepare(app.state, app.record, self.task, variant)
        app.close()

    def _follow_renaming(self, app: App) -> None:
        """The roller keeps to the ruling, and so to whatever is closed under it."""
        plan = plan_of(app)
        if key_of(plan.task) == key_of(self.was):
            set_draft(app, plan.draft._replace(task=self.task.strip()))

    @action
    def retire(self, app: App, whole: bool) -> None:
        book.retire(app.state, app.record, self.was, None if whole else self.edited)
        app.close()
