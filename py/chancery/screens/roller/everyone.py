"""Everyone rolls: choosing who, their odds, and Roll, which at a shared table becomes a call."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod

from htpy import Node

from chancery.campaign.party import name_of, party
from chancery.rules.errors import ChanceryError
from chancery.rules.odds import exact, percent
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App, Dialog
from chancery.screens.core.game import Proposal, Screens, screens_for
from chancery.screens.core.links import Link
from chancery.screens.core.memo import cached_while
from chancery.screens.core.typed_dice import Hand
from chancery.screens.roller.roll_bar import frame, odds, question, roll_controls
from chancery.screens.widgets import keypad
from chancery.screens.widgets.colours import colour_of
from chancery.screens.widgets.dialogs import dialog_frame, done_button
from chancery.screens.widgets.parts import aside, button, group
from chancery.screens.widgets.tags import li, rendered, small, span, strong, ul


def with_party_rolls(game: Screens) -> Screens:
    """The same screens, which roll for the party while Everyone is pressed."""

    def follow_link(app: App, link: Link) -> None:
        """A prepared challenge is a link too, and keeps whoever is rolling unless it says otherwise."""
        is_for_everyone = link.choice("who", {"everyone": True})
        if is_for_everyone:
            app.as_guest = False
            app.choose_everyone()
        app.roller.is_secret |= bool(link.flag("secret"))
        game.follow_link(app, link)
        if is_for_everyone and app.as_guest:
            raise link.fault("who", "cannot go with a guest’s own number")

    def link_values(app: App) -> dict[str, str]:
        return game.link_values(app) | ({"who": "everyone"} if app.party else {})

    return game._replace(
        follow_link=follow_link,
        link_values=link_values,
        odds=lambda app: _choices(app) if app.party else game.odds(app),
        hands=lambda app: _hands(app) if app.party else game.hands(app),
        roll=lambda app: _roll(app) if app.party else game.roll(app),
    )


@action
def choose(app: App) -> None:
    """The first tap picks the whole party, and the next lets some sit it out."""
    if app.party:
        app.open(WhoDialog())
    else:
        app.choose_everyone()


def propose(app: App, characters: Sequence[str], at_once: bool) -> Proposal | str:
    """The check as they would roll it, or why they cannot."""
    try:
        return screens_for(app).calls.propose(app, characters, at_once)
    except ChanceryError as refusal:
        return str(refusal)


def _is_call(app: App) -> bool:
    return app.table is not None and not app.embedded and not app.is_secret


def _grounds(app: App) -> object:
    return app.state, app.campaign.version, app.roller.draft, app.party, _is_call(app)


@cached_while[App](_grounds)
def _proposal(app: App) -> Proposal | str:
    return propose(app, app.party, not _is_call(app))


@cached_while[App](_grounds)
def _hands(app: App) -> Sequence[Hand]:
    """Real dice are thrown here, even at a table."""
    proposal = propose(app, app.party, True) if _is_call(app) else _proposal(app)
    return () if isinstance(proposal, str) else proposal.hands


def _roll(app: App) -> None:
    calls = screens_for(app).calls
    if _is_call(app) and not keypad.are_real(app):
        keypad.require_no_faces(app)
        calls.send(app, app.party)
    else:
        calls.roll(app, app.party)


def roll_bar(app: App, obstruction: Node = None, way_on: Node = None) -> Node:
    """If the party cannot roll, a game's `obstruction` says why, or the refusal does with a `way_on`."""
    proposal = _proposal(app)
    if isinstance(proposal, str):
        words = span(role="alert", data_testid="problem")[proposal] if way_on else proposal
        outlook, chances = obstruction or question("warning", words, way_on), None
    else:
        outlook, chances = _chart(app), _chance_for_all(proposal)
    text = "Call" if _is_call(app) else "Roll"
    controls = roll_controls(app, _hands(app), not isinstance(proposal, str), text, can_be_called=False)
    return frame(outlook, chances, controls)


def _chance_for_all(proposal: Proposal) -> Node:
    chances = [prospect.chance for prospect in proposal.prospects if prospect.chance is not None]
    if not chances or proposal.is_together:
        return bool(chances) and odds(chances[0])
    return odds(prod(chances, start=Fraction(1)), "all succeed")


@cached_while[App](_grounds)
def _chart(app: App) -> Node:
    proposal = _proposal(app)
    return not isinstance(proposal, str) and rendered(prospects(app, proposal, "chart"))


def prospects(app: App, proposal: Proposal, style: str = "") -> Node:
    """Each character's chance and terms, and why any are left out."""
    rows = []
    for character, terms, chance in proposal.prospects:
        has_own_chance = chance is not None and not proposal.is_together
        rows.append(
            li(
                class_=colour_of(app.state, character),
                data_testid="prospect",
                data_chance=None if chance is None else exact(chance),
            )[
                span[name_of(app.state, character)],
                " ",
                strong[percent(chance) if chance is not None and has_own_chance else terms],
                has_own_chance and [" ", small[terms]],
            ]
        )
    for character, reason in proposal.left_out.items():
        rows.append(
            li(".left-out")[span[name_of(app.state, character)], " ", strong["Out"], " ", small[reason]]
        )
    return ul(class_=["prospects", style], aria_label="Each one’s odds")[rows]


def _choices(app: App) -> Node:
    chips = [
        button(member["name"], on(_toggle, member["character"]), pressed=member["character"] in app.party)
        for member in party(app.state)
    ]
    proposal = _proposal(app)
    return [
        group("Who rolls", "chips", chips),
        aside(proposal) if isinstance(proposal, str) else prospects(app, proposal),
    ]


@dataclass
class WhoDialog(Dialog):
    def draw(self, app: App) -> Node:
        return dialog_frame(app, "Who rolls?", _choices(app), done_button())


@action
def _toggle(app: App, character: str) -> None:
    roller = app.roller
    if app.party == (character,):
        raise ChanceryError("Somebody has to roll. Add another first.")
    others = tuple(other for other in roller.left_out if other != character)
    roller.left_out = others if character in roller.left_out else (*others, character)
