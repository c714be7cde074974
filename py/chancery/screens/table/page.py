"""Starting, joining and leaving a table."""

from dataclasses import dataclass

from htpy import Node

from chancery.campaign.archive import game_of
from chancery.campaign.party import NAME_CAMPAIGN, Title
from chancery.rules.errors import ChanceryError
from chancery.rules.games import GAMES
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App, Page
from chancery.screens.core.wording import counted
from chancery.screens.share import paste
from chancery.screens.share.qr import reach_of
from chancery.screens.table import invite_link, seating, status
from chancery.screens.table.dialogs import CloseDialog, RelayDialog, invite_gm_device
from chancery.screens.widgets.dialogs import opens
from chancery.screens.widgets.fields import options, text_field
from chancery.screens.widgets.parts import aside, button, labelled, link_button, problem
from chancery.screens.widgets.tags import div, h2, li, p, section, strong, ul
from chancery.sync.invite import PUBLIC_RELAY, Seat, new_invite, relay_address
from chancery.sync.member import Member
from chancery.sync.seats import seat_on_joining

_TRUST = "Whoever holds the players’ invite can read and change everything but the GM’s notebook."


@dataclass
class TablePage(Page):
    relay: str = ""
    # For a device that has no campaign yet.
    game: str = next(iter(GAMES))

    def arrive(self, app: App) -> None:
        self.relay = self.relay or app.store.get_local("relay", str, PUBLIC_RELAY)

    def draw(self, app: App) -> Node:
        if app.link.values:
            return _invitation(app)
        return _seated(app, seating.member_of(app)) if app.table else self._start_form(app)

    def _start_form(self, app: App) -> Node:
        try:
            relay, fault = relay_address(self.relay, app.host.address), ""
        except ChanceryError as error:
            relay, fault = "", str(error)
        games, start = [(game.id, game.name) for game in GAMES.values()], on(self.start)
        address = self.field(lambda page: page.relay)
        return section(".card.narrow")[
            h2["One table, many tablets"],
            p["Share this campaign live. Call for rolls, and see each result on every device. No accounts."],
            app.open_campaign is None and options("Game", self.field(lambda page: page.game), games),
            text_field("Relay (an ntfy server)", address, mode="url", enter=start, testid="relay-url"),
            problem(fault) if fault else _facts(relay),
            reach_of(app.host.address),
            div(".row")[
                button("Start a table as the GM", start, "primary", testid="start-table", once=True),
                _paste_button("Paste an invite"),
            ],
            aside("Players join by scanning the GM’s code, or by opening the invite link."),
        ]

    @action
    def start(self, app: App) -> None:
        try:
            relay = relay_address(self.relay, app.host.address)
        except ChanceryError:
            # The form already says why.
            app.host.focus("field-relay")
            return
        if app.open_campaign is None:
            app.enter(app.store.create(self.game))
        if app.campaign.is_blank:
            app.record(NAME_CAMPAIGN, Title(name=app.campaign.name))
        app.store.set_local("relay", relay)
        seating.sit(app, Seat(new_invite(app.campaign.id, relay), is_player=False))


def _facts(relay: str) -> Node:
    return ul(".facts")[
        li["Messages will pass through ", strong[relay], ". Nothing is sent before you tap."],
        li["They are encrypted on each device, so the relay sees no names or rolls."],
        li[_TRUST],
    ]


def _invitation(app: App) -> Node:
    try:
        seat = invite_link.seat_in(app.link, app.host.address)
    except ChanceryError as fault:
        return section(".card.narrow")[h2["This invite cannot be used"], problem(str(fault))]
    game = GAMES[game_of(seat.invite.campaign)].name
    return section(".card.narrow")[
        h2[f"Join a {game} table" if seat.is_player else f"Join your {game} table as the GM"],
        p[
            "You will share the GM’s campaign live, and roll on this device."
            if seat.is_player
            else "This device will get the whole campaign, with the GM’s notebook."
        ],
        _facts(seat.invite.relay),
        div(".row")[
            button("Join", on(_join), "primary", testid="join-table", once=True),
            link_button("Not now", "#/", "button quiet"),
        ],
        aside("Using Chancery from the Home Screen? Copy this page’s address, and tap “Paste a link” there."),
    ]


@action
def _join(app: App) -> None:
    offered = invite_link.seat_in(app.link, app.host.address)
    app.enter(app.store.open(offered.invite.campaign))
    seating.sit(app, seat_on_joining(app.store, offered))
    # The key does not stay in the address bar, where it could be shared by accident.
    app.go("roll", replace=True)


def _seated(app: App, member: Member) -> Node:
    seat, table, is_gm = member.seat, member.status, app.viewer.may("invite")
    relay = seat.invite.relay
    words = f"Connected to the relay at {relay}." if table.is_connected else f"Connecting to {relay}…"
    if table.sending:
        words += f" Sending history: {counted(table.sending, 'entry', 'entries')} to go."
    is_stuck = is_gm and table.missing > 0 and not table.is_flowing
    return div(".pair")[
        is_gm
        and section(".card")[
            h2["Invite the players"], invite_link.draw(app, seat, is_for_gm=False), aside(_TRUST)
        ],
        section(".card")[
            h2["You are the GM" if is_gm else "You are a player"],
            p[
                "Set up a check on the roller, then tap Call."
                if is_gm
                else "The GM’s calls appear on your roller."
            ],
            status.lines(app, table, otherwise=words),
            labelled("Last heard from", "", status.heard_from(app, table)),
            div(".stack")[
                link_button("Go to the roller", "#/", "button primary"),
                is_stuck and button("Stop waiting for the missing entries", on(_stop_waiting)),
                is_gm and button("Add a GM device", on(invite_gm_device)),
                button("Change the relay", opens(RelayDialog(relay))),
                is_gm and button("Issue a new invite", opens(CloseDialog(renew=True))),
                not is_gm and _paste_button("Paste a new invite"),
                is_gm and button("Close the table", opens(CloseDialog(renew=False)), "danger"),
                button("Leave the table", on(_leave), "quiet", once=True),
            ],
            aside("A device that leaves keeps its copy of the campaign."),
        ],
    ]


def _paste_button(text: str) -> Node:
    return button(text, on(paste.begin))


@action
def _stop_waiting(app: App) -> None:
    seating.member_of(app).stop_waiting()


@action
def _leave(app: App) -> None:
    seating.sit(app, None)
