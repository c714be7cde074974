"""A control's own "?": one section of the reference, over the screen that asked for it."""

from dataclasses import dataclass

from htpy import Node

from chancery.screens.core.app import App, Dialog
from chancery.screens.core.links import fragment_for
from chancery.screens.pages import reference_tables
from chancery.screens.widgets.dialogs import dialog_frame, opens
from chancery.screens.widgets.parts import button, cached_html, link_button
from chancery.screens.widgets.tags import div


@dataclass
class RuleDialog(Dialog):
    topic: str

    def draw(self, app: App) -> Node:
        game = app.campaign.game
        part = next(part for part in reference_tables.sections_of(game) if part.id == self.topic)
        body = div(".reference.asked")[reference_tables.part_of(game, part, "")]
        everything = link_button("All the rules", fragment_for("reference", {"topic": self.topic}))
        return dialog_frame(app, part.title, body, everything)


@cached_html
def rule_help(topic: str, subject: str, style: str = "") -> Node:
    return button("", opens(RuleDialog(topic)), f"quiet {style}", picture="help", name=f"The rule: {subject}")
