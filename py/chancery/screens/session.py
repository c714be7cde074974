"""What the browser reports: a start, a tap, a new address, or another tab's write."""

from chancery.campaign.campaign import Campaign
from chancery.rules.errors import ChanceryError
from chancery.rules.games import GAMES
from chancery.screens import frame, notices, routes, tabs
from chancery.screens.core.app import App
from chancery.screens.core.game import screens_for, screens_of
from chancery.screens.core.host import Host
from chancery.screens.core.links import Link
from chancery.screens.core.parameters import PRESENTATION
from chancery.screens.core.resume import remember, resume
from chancery.screens.history import overruled
from chancery.screens.nights import pauses
from chancery.screens.widgets import keypad


def new_app(host: Host) -> App:
    return App(host, frame.draw_or_recover, lambda game_id: screens_of(game_id).roller())


def start(host: Host, fragment: str) -> App:
    app = new_app(host)
    app.watchers += [
        _mind_the_table,
        pauses.Watcher().watch,
        routes.settle,
        tabs.Keeper().watch,
        overruled.Watcher().watch,
        notices.Fader().watch,
    ]

    def begin() -> None:
        _arrive(app, fragment, starting=True)
        host.keep_awake(app.settings.awake)
        notices.watch_for_pauses(app)

    app.perform(begin)
    return app


def visit(app: App, fragment: str) -> None:
    app.host.reveal("app")
    app.perform(lambda: _arrive(app, fragment))


def tap(app: App, action: str, *more: str) -> None:
    def work() -> None:
        if app.jobs.blocking:
            app.waiting.append(work)
            return
        app.problem = app.notice = ""
        before = _check_on_screen(app)
        try:
            if keypad.awaits(app, action):
                keypad.commit(app)
            else:
                app.call(action, *more)
        finally:
            if not app.embedded:
                # Once the check differs from its link, a reload must not put the link's values back.
                if _is_challenge(app.link) and before != _check_on_screen(app):
                    app.link = Link("#/roll")
                    app.host.go("#/roll", replace=True)
                app.host.soon(lambda: remember(app))

    app.perform(work)


def storage_changed(app: App) -> None:
    app.perform(lambda: tabs.catch_up(app))


def wake(app: App) -> None:
    """A sleeping page loses its wake lock and its relay, and misses other tabs' writes."""
    app.host.keep_awake(app.settings.awake)
    if app.table:
        app.table.wake()
    storage_changed(app)


def _mind_the_table(app: App) -> None:
    """Without a table, none of its code is even imported."""
    if app.table or (app.open_campaign and app.store.is_at_table(app.campaign.id)):
        from chancery.screens.table import seating

        seating.attend(app)


def _is_challenge(link: Link) -> bool:
    return link.path == "roll" and bool(link.values.keys() - PRESENTATION)


def _check_on_screen(app: App) -> object:
    return app.roller.draft, app.as_guest, app.party, app.is_secret, app.open_campaign


def _arrive(app: App, fragment: str, starting: bool = False) -> None:
    app.problem = app.notice = app.bad_link = ""
    app.page = None
    app.put_aside()
    app.jobs.drop_background()
    try:
        app.link = link = Link(fragment)
        link.path = link.path or "roll"
        app.embedded = bool(link.flag("embed"))
        if _is_challenge(link):
            _follow(app, link)
    except ChanceryError as fault:
        app.bad_link = str(fault)
    if app.open_campaign is None:
        game_id = app.store.get_local("game", str, "")
        own = tabs.own_campaign(app)
        app.enter(own or (_campaign_for(app, game_id) if game_id in GAMES else app.store.latest()))
        if app.open_campaign and starting:
            resume(app)


def _campaign_for(app: App, game_id: str) -> Campaign:
    if app.open_campaign and app.open_campaign.game == game_id:
        return app.open_campaign
    return tabs.own_campaign(app, game_id) or app.store.for_game(game_id)


def _follow(app: App, link: Link) -> None:
    app.enter(_campaign_for(app, link.game()))
    # Whether this is a player's device decides which rulings the link may draw on.
    _mind_the_table(app)
    app.as_guest, app.keypad = False, None
    app.roller.everyone, app.roller.is_secret = False, bool(link.flag("secret"))
    screens_for(app).follow_link(app, link)
