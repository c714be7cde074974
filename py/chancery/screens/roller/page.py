"""The home screen, which lays out what the game draws."""

from dataclasses import dataclass, field
from itertools import islice

from htpy import Node

from chancery.campaign.notebook import is_revealed
from chancery.screens.core.actions import by_name
from chancery.screens.core.app import App, Page
from chancery.screens.core.game import screens_for
from chancery.screens.core.memo import cached_while
from chancery.screens.core.wording import counted
from chancery.screens.history import log
from chancery.screens.roller import party, result_panel, roll_bar
from chancery.screens.roller.throws import latest_roll
from chancery.screens.widgets.icons import icon
from chancery.screens.widgets.parts import aside, button, cached_frame, link_button
from chancery.screens.widgets.tags import h2, header, li, p, rendered, section, span, ul

_RECENT_LINES = 4
_FRESH_SECONDS = 120


@dataclass
class RollerPage(Page):
    needs_campaign = True

    # The newest roll or follow-up that this page has shown, and whether it still counts as news.
    newest: str | None = field(default=None, init=False)
    is_fresh: bool = field(default=False, init=False)
    # A new one for each time that the page is drawn with no dialog over it.
    showing: object = field(default_factory=object, init=False, compare=False)

    def refresh(self, app: App) -> None:
        """A result is fresh from when it arrives, since another device's clock may be wrong."""
        if not app.dialog:
            self.showing = object()
        shown = latest_roll(app)
        latest = shown.latest if shown else ""
        if self.newest is None:
            self.newest, self.is_fresh = latest, bool(latest) and latest == app.thrown
        elif latest > self.newest:
            self.newest, self.is_fresh = latest, True
            app.later(lambda: self._age(latest), _FRESH_SECONDS)

    def _age(self, latest: str) -> None:
        if latest == self.newest:
            self.is_fresh = False

    def regions(self, app: App) -> dict[str, Node]:
        check, bar = _check_and_roll_bar(app)
        return {
            "party": party.row(app),
            "check": check,
            "keypad": roll_bar.open_keypad(app),
            "roll-bar": bar,
            "result-panel": _result(app),
            "under-way": _under_way(app),
            "recent": _recent(app),
        }


def _check_grounds(app: App) -> object:
    """In full view the check is drawn at every tap. Behind a dialog, only when one of these changes."""
    roller = app.roller
    check = roller.draft, roller.call, app.party, app.is_secret, app.answering, app.link
    return RollerPage.of(app).showing, app.campaign.version, app.viewer, app.table, len(app.jobs), check


@cached_while[App](_check_grounds)
def _check_and_roll_bar(app: App) -> tuple[Node, Node]:
    screens = screens_for(app)
    return rendered(screens.setup(app)), rendered(screens.roll_bar(app))


def _news(app: App) -> str | None:
    page = RollerPage.of(app)
    return page.newest if page.is_fresh else None


def _result_grounds(app: App) -> object:
    """An entry's dialog has follow-ups too, and takes their keys over."""
    return app.campaign.version, app.viewer, app.table, _news(app), isinstance(app.dialog, log.EntryDialog)


@cached_while[App](_result_grounds)
def _result(app: App) -> Node:
    shown = latest_roll(app)
    return rendered(result_panel.draw(app, shown, shown is not None and shown.latest == _news(app)))


def _under_way(app: App) -> Node:
    return _under_way_panel(
        [app.table.banner(app) if app.table else _table_elsewhere(app), screens_for(app).ongoing(app)]
    )


@cached_frame
def _under_way_panel(rows: Node) -> Node:
    return section(".panel", aria_label="Under way")[
        header[h2(".heading")["Under way"]], ul[rows] if rows else aside("Nothing is under way.")
    ]


@cached_while[App](lambda app: app.campaign)
def _table_elsewhere(app: App) -> Node:
    """A link to the other game takes a player away from their table, where calls may be waiting."""
    for campaign_id in app.store.seated():
        seat = app.store.get_local(f"{campaign_id}:table", dict[str, object], None)
        if campaign_id != app.campaign.id and seat and seat.get("is_player"):
            words = f"Your table plays “{app.store.name_of(campaign_id)}”. Its calls do not show here."
            back = button("Return", by_name("pages.campaigns:switch", campaign_id))
            return rendered(li[p(".table-status")[icon("table"), span[words]], back])
    return None


@cached_while[App](lambda app: (app.campaign.version, app.role, app.table and app.table.unsent()))
def _recent(app: App) -> Node:
    """The latest rolls. Undo is here only for a step that is not the result's, which has its own."""
    campaign, shown, step = app.campaign, latest_roll(app), log.last_step(app)
    rolls = (
        entry
        for entry in campaign.recent()
        if campaign.types.of(entry.event).has_result and not entry.undone and not is_revealed(entry)
    )
    heading = link_button(f"Log · {counted(campaign.rolls, 'roll')}", "#/log", "heading")
    is_on_result = shown is not None and result_panel.own_last_step(app, shown) is not None
    # Players may be looking at this screen, and Undo would name what the GM has prepared.
    has_undo = step is not None and not is_on_result and not campaign.types.of(step.event).is_unlisted
    return rendered(
        section(".panel", aria_label="Log", data_testid="log", data_count=campaign.rolls)[
            header[heading, has_undo and log.undo_button(app)],
            log.lines(app, islice(rolls, _RECENT_LINES)),
        ]
    )
