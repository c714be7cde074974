"""The compact roller for a wiki page: one challenge, whoever rolls it, and its own latest result."""

from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple

from htpy import Node

from chancery.campaign.codec import checksum
from chancery.campaign.party import GUEST, name_of, party
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App, Dialog, Page, Roller
from chancery.screens.core.game import Brief, screens_for
from chancery.screens.core.links import Link, fragment_for, whole_number
from chancery.screens.core.memo import cached_while
from chancery.screens.core.parameters import PRESENTATION
from chancery.screens.core.resume import note_who_rolls
from chancery.screens.core.typed_dice import TypedDice
from chancery.screens.core.wording import counted
from chancery.screens.embed import layout
from chancery.screens.roller import result_panel, roll_bar, throws
from chancery.screens.widgets.fields import sets, text_field
from chancery.screens.widgets.parts import button, group
from chancery.screens.widgets.tags import div, p, rendered, span, strong

_QUICK_NUMBERS = 12
_MOST_REMEMBERED = 100


@dataclass
class Question:
    """Who rolls: a guest's own number, and how far the asking for it has got."""

    number: int | None = None
    typed: str = ""
    is_choosing: bool = False
    # Roll was tapped before the answer.
    is_waiting: bool = False


class Left(NamedTuple):
    """A roller as it was last seen. `roller` is None while it did not know who rolls."""

    question: Question
    dialog: Dialog | None
    keypad: TypedDice | None
    roller: Roller | None
    chosen: str
    as_guest: bool


@dataclass
class EmbedPage(Page):
    question: Question = field(default_factory=Question)
    # One Python may serve many rollers in turn, and each is taken up as it was left.
    left: dict[str, Left] = field(default_factory=dict, init=False)

    def arrive(self, app: App) -> None:
        app.link.game()
        self.question, app.thrown = Question(), ""
        app.embed_roll = _recall(app, "rolls").get(_key(app), "")
        brief = screens_for(app).brief(app)
        if brief.parameter in app.link:
            self.question.number = app.link.number(brief.parameter, brief.allowed)
        elif (
            brief.asks
            and not (app.character or app.party)
            and (number := _recall(app, "numbers").get(_asked(app, brief)))
        ):
            self._become_guest(app, brief, whole_number(number, brief.asks, brief.allowed))
        if left := self.left.get(_key(app)):
            app.dialog, app.keypad = left.dialog, left.keypad
            if left.roller:
                app.roller, app.chosen, app.as_guest = left.roller, left.chosen, left.as_guest
            else:
                left.question.number = self.question.number
            self.question = left.question

    def refresh(self, app: App) -> None:
        if app.embed_roll != _recall(app, "rolls").get(_key(app), ""):
            _remember(app, "rolls", _key(app), app.embed_roll)
        roller = None if self._must_ask(app) else copy(app.roller)
        self.left[_key(app)] = Left(self.question, app.dialog, app.keypad, roller, app.chosen, app.as_guest)

    def regions(self, app: App) -> dict[str, Node]:
        screens, must_ask = screens_for(app), self._must_ask(app)
        brief = screens.brief(app)
        regions = layout.regions(
            layout.heading(brief.title, brief.terms, self._who(app, brief)),
            layout.early_roll_bar(on(roll, ""), False, self.question.is_waiting)
            if must_ask
            else screens.roll_bar(app),
            self._asking(app, brief) if must_ask or self.question.is_choosing else _result(app),
            layout.foot(app.host.address + fragment_for("roll", _values(app)), [_keeping(app)]),
            _tally_and_carry_link(app),
        )
        return regions if must_ask else {**regions, "keypad": roll_bar.open_keypad(app)}

    def _must_ask(self, app: App) -> bool:
        return (
            not app.character
            and not app.party
            and self.question.number is None
            and bool(screens_for(app).brief(app).asks)
        )

    def _who(self, app: App, brief: Brief) -> Node:
        if app.party:
            return layout.who_rolls(_name(app))
        choosing = sets(self.field(lambda page: page.question.is_choosing), not self.question.is_choosing)
        change = choosing if brief.asks and brief.parameter not in app.link else None
        if app.character:
            return layout.who_rolls(_name(app), change=change)
        if self.question.number is None:
            return layout.who_rolls(GUEST)
        return layout.who_rolls(f"{brief.asks} {self.question.number}", "Guest with", change)

    def _asking(self, app: App, brief: Brief) -> Node:
        current = None if app.character else self.question.number
        numbers: list[Node] = [
            button(
                str(number),
                on(self.give, str(number)),
                pressed=number == current,
                name=f"{brief.asks} {number}",
                once=True,
            )
            for number in brief.allowed
            if 0 < number <= _QUICK_NUMBERS
        ]
        if len(brief.allowed) > len(numbers):
            typed = self.field(lambda page: page.question.typed)
            numbers[-1] = text_field(
                "Another number", typed, hint="…", enter=on(self.give_typed), mode="numeric"
            )
        members = [
            button(
                member["name"],
                on(self.choose, member["character"]),
                pressed=member["character"] == app.character,
                once=True,
            )
            for member in party(app.state)
        ]
        words = ": tap your number to roll" if self.question.is_waiting or app.keypad else ": tap your number"
        return div("#asking.result.own-number", tabindex=-1)[
            p(role="status")[strong[brief.asks], words],
            group(brief.asks, "numbers", numbers),
            bool(members) and group("Or a character", "chips", members),
        ]

    def roll_when_known(self, app: App) -> None:
        self.question.is_waiting = True
        if self.question.typed.strip():
            self.give_typed(app)
        elif self._must_ask(app):
            app.host.focus("asking")
        else:
            self._carry_on(app)

    @action
    def give(self, app: App, text: str) -> None:
        brief = screens_for(app).brief(app)
        number = whole_number(text, brief.asks, brief.allowed)
        self._become_guest(app, brief, number)
        _remember(app, "numbers", _asked(app, brief), str(number))
        self._carry_on(app)

    @action
    def give_typed(self, app: App) -> None:
        self.give(app, self.question.typed)

    @action
    def choose(self, app: App, character: str) -> None:
        app.choose(character)
        note_who_rolls(app)
        self._carry_on(app)

    def _carry_on(self, app: App) -> None:
        was_waiting, self.question = self.question.is_waiting, Question(self.question.number)
        if app.keypad:
            app.host.focus("field-faces0")
        elif was_waiting:
            throws.roll(app)

    def _become_guest(self, app: App, brief: Brief, number: int) -> None:
        values = {
            "game": app.campaign.game,
            **screens_for(app).link_values(app),
            brief.parameter: str(number),
        }
        screens_for(app).follow_link(app, Link(fragment_for("roll", values)))
        self.question.number = number


@action
def roll(app: App, announced: str) -> None:
    """Roll, or first ask who does. A function, so that the page can name it before Python starts.

    `announced` is the name that the page showed meanwhile, or "" for a guest. Nobody else is rolled for.
    """
    if not isinstance(app.page, EmbedPage):
        return
    name = _name(app)
    if name == announced:
        app.page.roll_when_known(app)
    else:
        note_who_rolls(app)
        app.notice = f"Nothing is rolled yet: this would roll as {name or 'a guest'}. Tap Roll to go ahead."


def _name(app: App) -> str:
    """Whom a roll would be for, or "" for a guest."""
    if app.party:
        return "Everyone"
    return name_of(app.state, app.character) if app.character else ""


def _result(app: App) -> Node:
    entry = throws.latest_roll(app)
    if entry is None:
        return layout.no_result(app.campaign.game)
    return div(".felt", data_roll=entry.event.id)[result_panel.draw(app, entry, app.thrown == entry.latest)]


def _keeping(app: App) -> str:
    return "none" if app.campaign.archive.unsaved else app.host.keeping


@cached_while[App](lambda app: (app.campaign.version, _keeping(app)))
def _tally_and_carry_link(app: App) -> Node:
    campaign = app.campaign
    tally = span(".tally", data_testid="log", data_count=campaign.rolls)[counted(campaign.rolls, "roll")]
    if _keeping(app) in ("shared", "preview") or not campaign.rolls:
        return rendered(tally)
    # Imported here, since most embeds never need it.
    from chancery.screens.share import packed_link

    fragment, rolls, is_whole = packed_link.carry(campaign)
    words = "Carry them over" if is_whole else f"Carry the latest {rolls}"
    return rendered([tally, rolls > 0 and layout.carry_link(app.host.address + fragment, words)])


def _values(app: App) -> dict[str, str]:
    return {name: value for name, value in app.link.values.items() if name not in PRESENTATION}


def _key(app: App) -> str:
    """Tells this roller's challenge from the others on the device."""
    return checksum(repr(sorted(_values(app).items())))


def _asked(app: App, brief: Brief) -> str:
    return f"{app.campaign.game}:{brief.asks}"


def _recall(app: App, what: str) -> dict[str, str]:
    return app.store.get_local(f"embed:{what}", dict[str, str], None) or {}


def _remember(app: App, what: str, key: str, value: str) -> None:
    others = [(other, held) for other, held in _recall(app, what).items() if other != key]
    app.store.set_local(f"embed:{what}", dict([*others[-_MOST_REMEMBERED:], (key, value)]))
