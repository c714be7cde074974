"""What the app has to say unasked: faults in storage, overruled entries, and when a backup is due."""

import time

from htpy import Node

from chancery.campaign.campaign import Campaign
from chancery.campaign.events import AnyEvent
from chancery.screens.core.actions import Action, action, by_name, on
from chancery.screens.core.app import App
from chancery.screens.core.wording import counted, listed
from chancery.screens.history import overruled
from chancery.screens.keeping import entries_in_no_backup, gap_in_words
from chancery.screens.pages import home_screen
from chancery.screens.widgets.icons import icon
from chancery.screens.widgets.parts import box, button, link_button
from chancery.screens.widgets.tags import div, span

_NOTICE_SECONDS = 12
_PAUSE_SECONDS = 15 * 60
_SNOOZE_SECONDS = 20 * 3600


def draw(app: App) -> Node:
    # A dialog or keypad shows the problem beside its own fields.
    alarm = app.problem if not app.dialog and not app.keypad else ""
    changes = " ".join(app.overruled)
    toasts = [
        alarm and _toast("problem", alarm, on(_dismiss)),
        changes and _toast("problem", changes, on(overruled.dismiss), "overruled"),
        app.notice and _toast("notice", app.notice, on(_dismiss)),
        app.is_backup_due and bool(app.open_campaign) and app.link.path == "roll" and _backup_prompt(app),
    ]
    return [not app.embedded and _storage_fault(app), box("toasts", toasts)]


class Fader:
    """Clears a notice after a while. A problem stays until the next tap."""

    def __init__(self) -> None:
        self._fading = ""

    def watch(self, app: App) -> None:
        words = app.notice

        def clear() -> None:
            if app.notice == words:
                app.notice = ""

        if words and words != self._fading:
            app.later(clear, _NOTICE_SECONDS)
        self._fading = words


def watch_for_pauses(app: App) -> None:
    """Ask for a backup at a start, or after a quiet quarter of an hour, when it interrupts nobody."""

    def check() -> None:
        app.is_backup_due = bool(app.open_campaign) and _is_backup_due(app)
        app.later(check, _PAUSE_SECONDS / 3)

    def played(campaign: Campaign, event: AnyEvent) -> None:
        app.is_backup_due = False

    app.listeners.append(played)
    check()


def _is_backup_due(app: App) -> bool:
    campaign, now = app.campaign, time.time()
    latest = next(campaign.newest(), None)
    return (
        latest is not None
        and not app.embedded
        and app.viewer.may("keep-backups")
        # An entry that is dated ahead must not put the question off until then.
        and abs(now - latest.at) > _PAUSE_SECONDS
        and entries_in_no_backup(app, campaign) >= (3 if app.host.clears_storage else 25)
        and now - app.store.get_local("snoozed", int, 0) > _SNOOZE_SECONDS
    )


def _backup_prompt(app: App) -> Node:
    unsaved, is_at_risk = entries_in_no_backup(app, app.campaign), app.host.clears_storage
    words = f"Not yet in a backup: {counted(unsaved, 'entry', 'entries')}."
    return (
        unsaved > 0
        and div(class_=["toast", "problem" if is_at_risk else "notice"], role="status")[
            icon("save"),
            span[f"{words} {home_screen.RISK}" if is_at_risk else words],
            button("Back up now", _download(app.campaign), "primary"),
            is_at_risk and home_screen.how_button(app),
            button("Later", on(_snooze), "quiet"),
        ]
    )


def _download(campaign: Campaign) -> Action:
    return by_name("pages.backup:download", campaign.id)


def _storage_fault(app: App) -> Node:
    campaign, unsaved = app.open_campaign, app.store.unsaved
    if campaign and campaign.archive.too_new:
        words = "Not saving: a newer release of Chancery has written to this campaign. Reload to update."
        return _banner(words, button("Download a backup", _download(campaign)))
    if unsaved:
        names = listed(f"“{other.name}”" for other in unsaved)
        words = (
            "Not saving: this browser’s storage is full or blocked. "
            f"What is new in {names} lasts until this page closes."
        )
        downloads = [
            button("Download a backup" if other is campaign else f"Download “{other.name}”", _download(other))
            for other in unsaved
        ]
        return _banner(words, [downloads, link_button("Make room", "#/campaigns")])
    if campaign and campaign.archive.damaged:
        pieces = counted(len(campaign.archive.damaged), "stored piece")
        words = f"This campaign has {pieces} damaged. The rest is open, and the damaged text is kept."
        return _banner(words, link_button("Rescue", "#/backup"))
    if campaign and not app.jobs.blocking and app.link.path != "backup" and (gap := campaign.gap("restore")):
        return _banner(gap_in_words(gap), link_button("Restore again", "#/backup"))
    return None


def _banner(words: str, buttons: Node) -> Node:
    return div(".banner.problem", role="alert", data_testid="problem")[icon("warning"), span[words], buttons]


def _toast(style: str, words: str, dismiss: Action, testid: str = "problem") -> Node:
    is_problem = style == "problem"
    return div(
        class_=["toast", style], role="alert" if is_problem else "status", data_testid=is_problem and testid
    )[
        icon("warning" if is_problem else "success"),
        span[words],
        button("", dismiss, "quiet", picture="failure", name="Dismiss"),
    ]


@action
def _dismiss(app: App) -> None:
    app.problem = app.notice = ""


@action
def _snooze(app: App) -> None:
    app.is_backup_due = False
    app.store.set_local("snoozed", int(time.time()))
