"""Keeps the connection in step with the open campaign and with the seat stored for it."""

import time

from htpy import Node

from chancery.campaign.campaign import Campaign
from chancery.campaign.events import Event
from chancery.rules.errors import ChanceryError
from chancery.screens.core.app import App, Attendance
from chancery.screens.roller import throws
from chancery.screens.table import calls, status
from chancery.screens.widgets.tags import a, li
from chancery.sync.invite import Seat
from chancery.sync.member import Member
from chancery.sync.seats import seat_at, take_seat
from chancery.sync.timers import Work
from chancery.sync.wire import Events


class Seating(Attendance):
    """This device at a table. It is the member's clock and listener."""

    def __init__(self, app: App, seat: Seat) -> None:
        self._app = app
        self.member = Member(app.campaign, seat, app.store, self, app.host.relay, self)

    def now(self) -> float:
        return time.time()

    def later(self, work: Work, seconds: float) -> None:
        self._app.host.later(work, seconds)

    def perform(self, work: Work) -> None:
        self._app.perform(work)

    def arrived(self, events: Events, is_live: bool) -> None:
        app = self._app
        shown = throws.latest_roll(app) if is_live else None
        if shown and any(event.id == shown.latest for event in events):
            app.thrown = shown.latest
            throws.announce(app, shown.event.id, reveal=False)

    def made(self, campaign: Campaign, event: Event[object]) -> None:
        if campaign is self.member.campaign:
            self.member.made(event)

    def wake(self) -> None:
        self.member.connect()

    def unsent(self) -> frozenset[str]:
        # On a good line an entry is out before anyone could read that it is not.
        return frozenset(() if self.member.is_well else self.member.unsent)

    def awaited(self, app: App, call_id: str) -> list[str]:
        return next((call.waiting for call in calls.open_calls(app) if call.event.id == call_id), [])

    def banner(self, app: App) -> Node:
        trouble = status.lines(app, self.member.status)
        return [trouble and li[a(".to-table", href="#/table")[trouble]], calls.draw(app)]


def member_of(app: App) -> Member:
    if isinstance(app.table, Seating):
        return app.table.member
    raise ChanceryError("This device is no longer at a table.")


def sit(app: App, seat: Seat | None) -> None:
    """Take a seat at the open campaign's table, or give it up."""
    take_seat(app.store, app.campaign.id, seat)
    if seat:
        app.store.choose(app.campaign)


def attend(app: App) -> None:
    """Runs before every draw while there is a table."""
    seating, campaign = app.table, app.open_campaign
    seat = seat_at(app.store, campaign.id) if campaign else None
    if isinstance(seating, Seating) and (seating.member.campaign, seating.member.seat) != (campaign, seat):
        seating.member.leave()
        app.listeners.remove(seating.made)
        app.table, app.answering = None, ""
    if seat and app.table is None:
        app.table = Seating(app, seat)
        app.listeners.append(app.table.made)
    app.role = seat.role if seat else "gm"
    if isinstance(app.table, Seating):
        app.table.member.look_around(app.character)
        calls.keep_up(app)
