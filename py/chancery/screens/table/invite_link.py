"""An invite as a link, and the card that shows one."""

from htpy import Node

from chancery.campaign.schema import SchemaError, validate
from chancery.rules.errors import ChanceryError
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App
from chancery.screens.core.links import Link, bare, fragment_for
from chancery.screens.share.qr import qr_code, reach_of
from chancery.screens.table import seating
from chancery.screens.widgets.parts import button
from chancery.screens.widgets.tags import div, input, label, span
from chancery.sync.invite import PUBLIC_RELAY, Invite, Seat, relay_address


def address_of(app: App, seat: Seat, is_for_gm: bool) -> str:
    """The key comes last, so that a GM's invite that was cut short cannot pass for a player's."""
    values = seat.invite._asdict()
    key = values.pop("key")
    notebook = {"gm": seat.notebook} if is_for_gm else {}
    return app.host.address + fragment_for("table", {**values, **notebook, "key": key})


def seat_in(link: Link, page_address: str) -> Seat:
    """The seat that an invite offers."""
    values = {name: bare(link.raw(name)) for name in Invite._fields}
    notebook = bare(link.raw("gm"))
    # The relay is checked last: in a link that was cut, it is seldom what is wrong.
    written = {"invite": values | {"relay": PUBLIC_RELAY}, "is_player": not notebook, "notebook": notebook}
    try:
        seat = validate(Seat, written)
    except SchemaError as fault:
        name = "gm" if fault.path[-1] == "notebook" else fault.path[-1]
        raise ChanceryError(
            f"The invite is cut short or garbled: its “{name}” is not whole. Ask for the link again."
        ) from None
    link.allow((*Invite._fields, "gm"))
    return seat._replace(invite=seat.invite._replace(relay=relay_address(link.raw("relay"), page_address)))


def draw(app: App, seat: Seat, is_for_gm: bool) -> Node:
    address = address_of(app, seat, is_for_gm)
    testid = "gm-invite-link" if is_for_gm else "invite-link"
    return [
        reach_of(address),
        div(".invite-code")[qr_code(address, "QR code of the invite")],
        label(".field")[
            span(".caption")["The GM’s own invite link" if is_for_gm else "Invite link"],
            input(type="text", readonly=True, value=address, data_testid=testid),
        ],
        div(".row")[button("Copy the link", on(_copy, is_for_gm))],
    ]


@action
def _copy(app: App, is_for_gm: bool) -> None:
    def copied(worked: bool) -> None:
        if not worked:
            raise ChanceryError("The browser did not allow that. Select the link and copy it.")
        app.notice = "The invite link is copied."

    address = address_of(app, seating.member_of(app).seat, is_for_gm)
    app.host.copy(address, lambda worked: app.perform(lambda: copied(worked)))
