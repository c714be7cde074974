"""What can be changed about a table once seated: its relay, its invite, and the GM's devices."""

from dataclasses import dataclass

from htpy import Node

from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App, Dialog
from chancery.screens.table import invite_link, seating
from chancery.screens.widgets.dialogs import dialog_frame, done_button
from chancery.screens.widgets.fields import text_field
from chancery.screens.widgets.parts import aside, button
from chancery.screens.widgets.tags import p
from chancery.sync.invite import Seat, new_invite, relay_address


@dataclass
class RelayDialog(Dialog):
    """Mends the relay's address. The table keeps its topic and key."""

    relay: str

    def draw(self, app: App) -> Node:
        save = on(self.save)
        address = self.field(lambda form: form.relay)
        advice = (
            "Everyone must use the same relay. The invite will carry the new address, so show it again."
            if app.viewer.may("invite")
            else "It must lead to the same relay as the GM’s."
        )
        body = [
            text_field("Relay (an ntfy server)", address, mode="url", enter=save, testid="relay-url"),
            aside(advice),
        ]
        return dialog_frame(app, "Change the relay", body, button("Connect", save, "primary"))

    @action
    def save(self, app: App) -> None:
        seat, relay = seating.member_of(app).seat, relay_address(self.relay, app.host.address)
        app.store.set_local("relay", relay)
        seating.sit(app, seat._replace(invite=seat.invite._replace(relay=relay)))
        app.close()


@action
def invite_gm_device(app: App) -> None:
    """Until this is asked for, the notebook has no topic and costs no message."""
    if app.viewer.may("invite"):
        seating.sit(app, seating.member_of(app).seat.with_notebook())
        app.open(GmInviteDialog())


@dataclass
class GmInviteDialog(Dialog):
    def draw(self, app: App) -> Node:
        seat = seating.member_of(app).seat
        body = [
            p["Keep this from the players: it opens your notebook. A wiped device also rejoins by it."],
            bool(seat.notebook) and invite_link.draw(app, seat, is_for_gm=True),
        ]
        return dialog_frame(app, "Add a GM device", body, done_button())


@dataclass
class CloseDialog(Dialog):
    """Asks before closing the table, or with `renew` before moving it to a new invite."""

    renew: bool

    def draw(self, app: App) -> Node:
        after = "Everyone who stays must join again." if self.renew else "Every device keeps its copy."
        title = "Issue a new invite" if self.renew else "Close the table"
        body = p[f"The old invite will get nothing more from this device. {after}"]
        return dialog_frame(app, f"{title}?", body, button(title, on(self.confirm), "primary", once=True))

    @action
    def confirm(self, app: App) -> None:
        member = seating.member_of(app)
        member.close_table()
        renewed = Seat(new_invite(app.campaign.id, member.seat.invite.relay), is_player=False)
        seating.sit(app, renewed if self.renew else None)
        app.close()
