"""The GM chooses whom to call, and sees the odds that each of them will get."""

from dataclasses import dataclass, field

from htpy import Node

from chancery.campaign.party import party
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import App, Dialog
from chancery.screens.core.game import screens_for
from chancery.screens.roller import everyone
from chancery.screens.widgets.dialogs import dialog_frame
from chancery.screens.widgets.fields import toggles
from chancery.screens.widgets.parts import aside, button
from chancery.screens.widgets.tags import p, strong

_TITLE = "Call for a roll"


@action
def begin(app: App) -> None:
    app.open(CallDialog())


@dataclass
class CallDialog(Dialog):
    who: list[str] = field(default_factory=list)

    def draw(self, app: App) -> Node:
        members = {member["character"]: member["name"] for member in party(app.state)}
        if not members:
            advice = aside("Add the party’s characters first, here or on their own tablets.")
            return dialog_frame(app, _TITLE, advice)
        proposal = everyone.propose(app, self._chosen(app, not self.who), at_once=False)
        body = [
            not isinstance(proposal, str) and p[strong[proposal.title]],
            toggles("Who rolls?", self.field(lambda form: form.who), members.items()),
            aside(proposal) if isinstance(proposal, str) else everyone.prospects(app, proposal),
            app.is_secret and aside("A call is never secret: the players see it, and roll it."),
        ]
        style = "" if self.who else "primary"
        buttons = [
            button("Call everyone", on(self.call, True), style, testid="call-everyone", once=True),
            bool(self.who) and button("Call them", on(self.call, False), "primary", once=True),
        ]
        return dialog_frame(app, _TITLE, body, buttons)

    def _chosen(self, app: App, is_everyone: bool) -> list[str]:
        members = (member["character"] for member in party(app.state))
        return [character for character in members if is_everyone or character in self.who]

    @action
    def call(self, app: App, is_everyone: bool) -> None:
        screens_for(app).calls.send(app, self._chosen(app, is_everyone))
        app.close()
