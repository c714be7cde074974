"""Leads from Safari, which erases a site's data after a week, to the installed app, which keeps it."""

from dataclasses import dataclass

from htpy import Node

from chancery.screens.core.actions import action, by_name, on
from chancery.screens.core.app import App, Dialog
from chancery.screens.widgets.dialogs import dialog_frame, done_button
from chancery.screens.widgets.icons import icon
from chancery.screens.widgets.parts import aside, button
from chancery.screens.widgets.tags import div, li, ol, p, span, strong

RISK = "This browser erases a site’s data after a week without a visit."
_PASTE = "Paste my campaign"


def how_button(app: App, style: str = "") -> Node:
    return button(f"Add to the {app.host.home}", on(_explain), style)


def offer(app: App) -> Node:
    """For a device with nothing to lose yet: the way to the installed app, or the last step of that way."""
    if app.host.clears_storage:
        words = f"{RISK} In the {app.host.home} app, a campaign is safe from that."
        return div(".offer")[icon("warning"), span[words], how_button(app, "primary")]
    if app.host.is_installed:
        words = "Played in the browser before? This app has its own storage, so bring your campaign over."
        return div(".offer")[icon("save"), span[words], button(_PASTE, by_name("pages.backup:paste"))]
    return None


@action
def _explain(app: App) -> None:
    app.open(HomeScreenDialog())


@dataclass
class HomeScreenDialog(Dialog):
    """The steps to install Chancery and take the open campaign along."""

    def draw(self, app: App) -> Node:
        home, campaign = app.host.home, app.open_campaign
        menu = "Open the File menu" if home == "Dock" else "Tap the browser’s Share button"
        steps: list[Node] = [
            [f"{menu}, and choose ", strong[f"Add to {home}"], "."],
            f"Open Chancery from the {home}, now and whenever you play.",
        ]
        if campaign and not campaign.is_blank:
            copy = button("Copy the campaign", by_name("pages.backup:copy"), "primary")
            copied = app.notice and strong(role="status")["Copied."]
            first = div(".row")[span[f"Take “{campaign.name}” along."], copy, copied]
            steps = [first, *steps, ["There, choose ", strong[_PASTE], "."]]
        body = [
            p[f"{RISK} The {home} app keeps its data, in storage of its own."],
            ol(".steps")[[li[step] for step in steps]],
            aside("Bring any other campaign with its backup. At a shared table, join again from the app."),
        ]
        return dialog_frame(app, f"Add Chancery to the {home}", body, done_button())
