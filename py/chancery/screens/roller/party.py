"""Who is rolling: the row of characters, and the dialog that holds the whole party."""

from dataclasses import dataclass

from htpy import Node

from chancery.campaign.party import ANY_NEW_CHARACTER, CHARACTERS, GUEST, name_of, party
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App, Dialog
from chancery.screens.core.game import screens_for
from chancery.screens.core.memo import cached_while
from chancery.screens.nights import endings
from chancery.screens.roller import everyone
from chancery.screens.widgets.colours import colour_of
from chancery.screens.widgets.dialogs import dialog_frame, opens
from chancery.screens.widgets.icons import icon
from chancery.screens.widgets.parts import button, cached_html, group
from chancery.screens.widgets.tags import button_element, div, li, rendered, small, span, strong, ul

# With more characters than this, a narrow row leaves the guest to the party's dialog.
_ROOMY = 3
# So many take two rows on a phone, and smaller type on a tablet.
_LARGE = 5


@cached_while[App](lambda app: (CHARACTERS.stamp(app.state), app.character, app.party, app.role))
def row(app: App) -> Node:
    members = [member["character"] for member in party(app.state)]
    if app.character and not app.viewer.may("play-anyone"):
        # A player at a shared table sees only their own character.
        return rendered([group("Who rolls", "roster own", _member(app, app.character)), _party_button()])
    is_guest = not app.character and not app.party
    guest = _who("", GUEST, "no sheet", (), "spare" if len(members) > _ROOMY else "", is_guest)
    style = "roster large" if len(members) >= _LARGE else "roster"
    return rendered(
        [
            not app.viewer.may("play-anyone") and strong(".ask")["Who do you play?"],
            group("Who rolls", style, [[_member(app, character) for character in members], guest]),
            len(members) > 1 and app.viewer.may("play-anyone") and _everyone_button(app, len(members)),
            _party_button() if members else _first_steps(app),
        ]
    )


def _member(app: App, character: str) -> Node:
    screens, state = screens_for(app), app.state
    note, conditions = screens.blurb(state, character), screens.conditions(state, character)
    style = colour_of(state, character) + (" included" if character in app.party else "")
    return _who(character, name_of(state, character), note, conditions, style, character == app.character)


@cached_html
def _who(
    character: str, name: str, note: str, conditions: tuple[str, ...], style: str, is_rolling: bool
) -> Node:
    return button_element(
        id=f"who-{character}",
        class_=["who", style],
        data_do=on(choose, character),
        data_testid="character" if character else None,
        aria_pressed=str(is_rolling).lower(),
    )[
        strong[name],
        " ",
        small[note],
        bool(conditions) and [" ", span(".conditions")[icon("warning"), span[", ".join(conditions)]]],
    ]


def _everyone_button(app: App, members: int) -> Node:
    few = f"{len(app.party)} of {members}" if 0 < len(app.party) < members else ""
    return button_element(
        ".upright.everyone",
        data_do=on(everyone.choose),
        data_testid="everyone",
        aria_pressed=str(bool(app.party)).lower(),
        aria_label=f"Everyone: {few or f'all {members}'}",
        aria_keyshortcuts="e",
    )[icon("dice"), span[few] if few else [span(".wide-only")["Everyone"], span(".narrow-only")["All"]]]


def _party_button() -> Node:
    return button("Party", opens(PartyDialog()), "quiet upright", picture="table", key="p")


def _first_steps(app: App) -> Node:
    return [
        button("Add a character", on(edit, ""), "quiet upright", picture="plus"),
        app.viewer.may("play-anyone")
        and button("Sample party", on(_add_sample_party), "quiet upright", picture="table", once=True),
    ]


@dataclass
class PartyDialog(Dialog):
    """Everyone's lasting numbers and conditions, to change in a tap."""

    def draw(self, app: App) -> Node:
        screens, plays_anyone = screens_for(app), app.viewer.may("play-anyone")
        rows = [
            li(class_=["member", colour_of(app.state, character)])[
                button(name, on(edit, character), "quiet name", picture="edit", name=f"Edit {name}"),
                div(".row")[screens.character_tools(app, character)],
            ]
            for character, name in ((member["character"], member["name"]) for member in party(app.state))
            if app.viewer.plays(character)
        ]
        buttons = [
            button("Roll as a guest" if plays_anyone else "Play someone else", on(_step_out), "quiet"),
            button("Add a character", on(edit, ""), "primary", picture="plus"),
        ]
        body = [
            plays_anyone and screens.party_tools(app),
            ul(".rows")[rows],
            div(".night-tools")[endings.buttons(app)],
        ]
        return dialog_frame(app, "The party", body, buttons)


@action
def choose(app: App, character: str) -> None:
    app.choose(character)


@action
def _step_out(app: App) -> None:
    app.close()
    app.choose("")


@action
def edit(app: App, character: str) -> None:
    """Open a character's form, or with "" that of a new one."""
    app.open(screens_for(app).character_dialog(app.state, character))
    if not character:
        app.host.focus("field-name")


@action
def _add_sample_party(app: App) -> None:
    if not party(app.state):
        added = [app.record(ANY_NEW_CHARACTER, member) for member in screens_for(app).sample_party()]
        app.choose(added[0].data["character"])
