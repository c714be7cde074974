"""Start, switch, rename and delete campaigns."""

import time
from dataclasses import dataclass

from htpy import Node

from chancery.campaign.archive import game_of
from chancery.campaign.campaign import Campaign, Progress
from chancery.campaign.party import NAME_CAMPAIGN, Title
from chancery.campaign.text import named
from chancery.rules.errors import ChanceryError
from chancery.rules.games import GAMES
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import REFOLDING, App, Dialog, Page
from chancery.screens.core.wording import counted
from chancery.screens.keeping import entries_in_no_backup, gaps_warning
from chancery.screens.pages import backup
from chancery.screens.widgets.dialogs import dialog_frame
from chancery.screens.widgets.fields import options, text_field
from chancery.screens.widgets.parts import aside, button, link_button
from chancery.screens.widgets.tags import div, h2, li, p, section, ul


@dataclass
class CampaignsPage(Page):
    """The campaigns on this device."""

    def draw(self, app: App) -> Node:
        rows = [_row(app, campaign_id) for campaign_id in app.store.campaigns()]
        return section(".card.narrow")[
            h2["Campaigns"],
            ul(".rows")[rows] if rows else aside("None yet. Your first roll starts one, or name one now."),
            div(".row")[
                [
                    button(f"New {game.name} campaign", on(_new, game.id), picture="plus")
                    for game in GAMES.values()
                ],
                link_button("Restore a backup", "#/backup", picture="save"),
            ],
        ]


def _row(app: App, campaign_id: str) -> Node:
    name, is_open = app.store.name_of(campaign_id), bool(app.open_campaign) and app.campaign.id == campaign_id
    return li[
        button(
            name, on(switch, campaign_id), "choice", note=GAMES[game_of(campaign_id)].name, pressed=is_open
        ),
        button("", on(_rename, campaign_id), "quiet", picture="edit", name=f"Rename {name}"),
        button("Delete", on(_ask_to_delete, campaign_id), "quiet", name=f"Delete {name}"),
    ]


@action
def switch(app: App, campaign_id: str) -> None:
    app.enter(_existing(app, campaign_id))
    app.store.choose(app.campaign)
    app.go("roll")


@action
def _new(app: App, game: str) -> None:
    app.open(NameDialog(game=game))
    app.host.focus("field-name")


@action
def _rename(app: App, campaign_id: str) -> None:
    app.open(NameDialog(campaign_id, app.store.name_of(campaign_id)))
    app.host.focus("field-name")


@dataclass
class NameDialog(Dialog):
    """Renames a campaign or, with no `campaign_id`, starts one of that game."""

    campaign_id: str = ""
    name: str = ""
    game: str = ""

    def draw(self, app: App) -> Node:
        games = [(game.id, game.name) for game in GAMES.values()]
        body = [
            text_field("Name", self.field(lambda form: form.name), enter=on(self.save)),
            not self.campaign_id and options("Game", self.field(lambda form: form.game), games),
        ]
        title, text = ("Rename campaign", "Save") if self.campaign_id else ("New campaign", "Start")
        return dialog_frame(app, title, body, button(text, on(self.save), "primary", once=True))

    @action
    def save(self, app: App) -> None:
        title = Title(name=named(self.name, "A campaign’s name"))
        if not self.campaign_id:
            app.enter(app.store.create(self.game))
            app.go("roll")
        if app.open_campaign and self.campaign_id in ("", app.campaign.id):
            app.record(NAME_CAMPAIGN, title)
        else:
            app.jobs.start(REFOLDING, _rename_other(app, _existing(app, self.campaign_id), title))
        app.close()


def _existing(app: App, campaign_id: str) -> Campaign:
    if campaign_id not in app.store.campaigns():
        app.close()
        raise ChanceryError("That campaign was deleted in another tab.")
    return app.store.open(campaign_id)


def _rename_other(app: App, campaign: Campaign, title: Title) -> Progress:
    yield from campaign.rebuild()
    campaign.record(NAME_CAMPAIGN, title, "", app.store.writer(), int(time.time()))
    app.store.note_name(campaign)


@action
def _ask_to_delete(app: App, campaign_id: str) -> None:
    _existing(app, campaign_id)
    app.open(DeleteDialog(campaign_id))


@dataclass
class DeleteDialog(Dialog):
    """Asks before a campaign is deleted, and says how much of it would be lost."""

    campaign_id: str

    def refresh(self, app: App) -> None:
        campaign = app.store.opened.get(self.campaign_id) or _existing(app, self.campaign_id)
        if campaign.stale and not app.jobs.blocking:
            app.jobs.start(REFOLDING, campaign.rebuild())

    def draw(self, app: App) -> Node:
        campaign = app.store.opened[self.campaign_id]
        if entries_in_no_backup(app, campaign):
            safety = "It is not all in a backup yet."
        elif campaign.gaps:
            safety = "Your last backup holds only the part that is here."
        else:
            safety = "Your last backup holds all of it."
        rolls = counted(campaign.rolls, "roll")
        body = [
            p[f"This removes “{campaign.name}” and its {rolls} from this device for good."],
            gaps_warning(campaign, "A backup made here lacks that history too."),
            aside(safety),
        ]
        buttons = [
            button("Delete for good", on(_delete, campaign.id), "danger", once=True),
            button("Download a backup first", on(backup.download, campaign.id), "primary", picture="save"),
        ]
        return dialog_frame(app, "Delete this campaign?", body, buttons)


@action
def _delete(app: App, campaign_id: str) -> None:
    app.store.delete(campaign_id)
    for note in ("picture", "game", f"view:{game_of(campaign_id)}", f"view:{campaign_id}"):
        app.store.remove_local(note)
    if app.open_campaign and app.campaign.id == campaign_id:
        app.enter(app.store.latest())
    app.close()
