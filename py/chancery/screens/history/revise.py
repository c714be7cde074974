"""Undoing and correcting an entry, with a warning first if that would change others."""

import time
from collections.abc import Collection
from dataclasses import dataclass
from typing import TypeVar

from htpy import Node

from chancery.campaign.calls import action_of
from chancery.campaign.campaign import Progress
from chancery.campaign.event_types import CORRECT, UNDO, Correction, EventType, Nothing, correction
from chancery.campaign.events import Event
from chancery.rules.errors import ChanceryError
from chancery.screens.core.actions import action, on
from chancery.screens.core.app import REFOLDING, App, Dialog
from chancery.screens.history import effects
from chancery.screens.history.describe import in_words
from chancery.screens.widgets.dialogs import dialog_frame
from chancery.screens.widgets.parts import button
from chancery.screens.widgets.tags import p, strong

Data = TypeVar("Data")


def undo(app: App, event_id: str, foretold: Collection[str] = ()) -> None:
    """Undo an entry and close the dialog. `foretold` are those that the player knows will fall with it."""
    _revise(app, event_id, None, foretold)


def correct(
    app: App, event_id: str, event_type: EventType[Data], data: Data, foretold: Collection[str] = ()
) -> None:
    """Give an entry the data that it should have had, and close the dialog."""
    _revise(app, event_id, correction(event_type, data), foretold)


def _revise(app: App, event_id: str, corrected: Correction | None, foretold: Collection[str]) -> None:
    campaign, writer, now = app.campaign, app.store.writer(), int(time.time())
    target = campaign.entry(event_id)
    if target and not app.viewer.may_change(target.event):
        raise ChanceryError("Only the GM can change what was done on another device.")
    proposed: Event[object] = (
        campaign.propose(CORRECT, corrected, event_id, writer, now)
        if corrected
        else campaign.propose(UNDO, Nothing(), event_id, writer, now)
    )

    def work() -> Progress:
        foreseen = yield from campaign.foresee([proposed])
        chain = campaign.chain_from(event_id)
        foreseen = foreseen.apart_from(*chain)
        changed = [*foreseen.set_aside, *foreseen.revived, *foreseen.undone]
        # Restoring an entry is meant to bring back what fell with it.
        returning = [
            entry.event.id
            for entry in map(campaign.entry, foreseen.revived if len(chain) > 1 else ())
            if entry and entry.event.about in chain
        ]
        # A party's rolls were one action, and go as one.
        thrown_with_it = [
            event.id
            for event in filter(None, map(campaign.find, foreseen.undone))
            if action_of(campaign, event).id == chain[-1]
        ]
        if set(changed) <= {*foretold, *returning, *thrown_with_it}:
            _commit(app, event_id, corrected, changed)
            app.notice = " ".join(effects.rewordings(app, foreseen))
        else:
            form = app.dialog.origin if app.dialog else ""
            lines = effects.in_words(app, campaign, foreseen)
            app.open(WarningDialog(event_id, corrected, changed, lines, form))

    app.jobs.start(REFOLDING, work())


def _commit(app: App, event_id: str, corrected: Correction | None, changed: list[str]) -> None:
    revision: Event[object] = (
        app.record(CORRECT, corrected, event_id) if corrected else app.record(UNDO, Nothing(), event_id)
    )
    app.foretold.update(changed)
    app.close()
    app.host.say(f"{'Corrected' if corrected else 'Undone'}. {in_words(app.campaign, revision.about)}")


@dataclass
class WarningDialog(Dialog):
    """What else an undo or a correction would change. `form` is the origin of the dialog that asked."""

    event_id: str
    corrected: Correction | None
    changed: list[str]
    lines: list[str]
    form: str

    def draw(self, app: App) -> Node:
        target = app.campaign.find(self.event_id)
        verb = "Correct" if self.corrected else "Restore" if target and UNDO.matches(target) else "Undo"
        body = [p[strong[in_words(app.campaign, self.event_id)]], effects.draw(self.lines)]
        buttons = [
            button("Leave it as it is", on(self.cancel), once=True),
            button(f"{verb} it anyway", on(self.confirm), "primary", testid="revise-confirm", once=True),
        ]
        return dialog_frame(app, "This changes other entries", body, buttons)

    @action
    def confirm(self, app: App) -> None:
        _commit(app, self.event_id, self.corrected, self.changed)
        app.unfinished.pop(self.form, None)

    @action
    def cancel(self, app: App) -> None:
        app.close()
        app.dialog = app.unfinished.pop(self.form, None)
