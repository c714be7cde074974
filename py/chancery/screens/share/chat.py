"""A result as one line for a chat."""

from dataclasses import dataclass

from htpy import Node

from chancery.campaign.codec import checksum
from chancery.screens.core.actions import action
from chancery.screens.core.app import App, Dialog
from chancery.screens.history.describe import describe, status_of, who
from chancery.screens.history.log import entry_of
from chancery.screens.share.escaping import chat
from chancery.screens.widgets.dialogs import dialog_frame, done_button
from chancery.screens.widgets.parts import aside
from chancery.screens.widgets.tags import label, span, textarea


@action
def copy(app: App, event_id: str) -> None:
    """Copy an entry, or show its line if the browser will not."""
    entry = entry_of(app, event_id)
    said = describe(app.campaign, entry)
    names, verdict = chat(who(app.state, said)), chat(said.verdict)
    parts = [names and f"**{names}**", chat(said.title), verdict and f"**{verdict}**", chat(said.detail)]
    line = " · ".join(filter(None, [*parts, chat(status_of(entry))]))

    def note(worked: bool) -> None:
        if worked:
            app.close()
            app.notice = "Copied as a line for a chat."
        else:
            app.open(LineDialog(line))

    app.host.copy(line, lambda worked: app.perform(lambda: note(worked)))


@dataclass
class LineDialog(Dialog):
    line: str

    def draw(self, app: App) -> Node:
        box = textarea(id=f"line-{checksum(self.line)}", readonly=True, rows=3)[self.line]
        body = [
            aside("Copying is not allowed here. Select the text instead."),
            label(".field")[span(".caption")["The line"], box],
        ]
        return dialog_frame(app, "A line for a chat", body, done_button())
