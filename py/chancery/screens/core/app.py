"""All that the page knows, and the one way that it changes: do something, then draw."""

import json
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import ClassVar, Literal, NamedTuple, Self, TypeVar

from htpy import Node

from chancery.campaign.campaign import Campaign
from chancery.campaign.device import DeviceStore
from chancery.campaign.event_types import EventType
from chancery.campaign.events import AnyEvent, Event
from chancery.campaign.party import CHARACTERS, party
from chancery.campaign.state import State
from chancery.campaign.viewer import Role, Viewer
from chancery.rules.errors import ChanceryError
from chancery.screens.core.actions import decode
from chancery.screens.core.forms import Form
from chancery.screens.core.host import Drawing, Host
from chancery.screens.core.jobs import Jobs
from chancery.screens.core.links import Link
from chancery.screens.core.typed_dice import TypedDice

Data = TypeVar("Data")

# A job's progress is drawn this often at most, and seldom enough to take only this share of the time.
_PROGRESS_SECONDS, _PROGRESS_SHARE = 0.25, 0.05
# However slow the drawing, progress never stands still for longer than these seconds.
_LONGEST_STILL = 1
# What was just painted reaches the screen before a job goes on.
_FRAME_SECONDS = 0.016
REFOLDING = "Going through the campaign’s history"
_CATCHING_UP = "Taking in older history"
_MOST_UNFINISHED = 4


class Settings(NamedTuple):
    theme: Literal["auto", "light", "dark"] = "auto"
    awake: bool = False
    shortcuts: bool = True


class Part(Form):
    """A part of the app that owns its state. Its methods may be actions."""

    @classmethod
    def of(cls, app: "App") -> Self:
        """The one of this class that is in use."""
        for part in app.parts():
            if isinstance(part, cls):
                return part
        raise ChanceryError("That is no longer on the screen.")

    def parts(self) -> tuple["Part", ...]:
        """Itself, and any parts that it is made of."""
        return (self,)

    def refresh(self, app: "App") -> None:
        """Runs before each draw. Drawing only reads, so this is the place to start a search or a timer."""


@dataclass
class Page(Part):
    """What an address shows. Each campaign keeps its pages as they were left."""

    needs_campaign: ClassVar[bool] = False

    def arrive(self, app: "App") -> None:
        """Runs when the address is opened. A ChanceryError here is shown as a fault in the link."""

    def draw(self, app: "App") -> Node:
        raise NotImplementedError

    def regions(self, app: "App") -> dict[str, Node]:
        return {"page": self.draw(app)}


@dataclass
class Dialog(Part):
    """What opens over a page. One is open at a time."""

    # Its values when it was opened, and whether it has since been put aside and taken up again.
    origin: str = field(default="", init=False, compare=False)
    is_resumed: bool = field(default=False, init=False, compare=False)

    def draw(self, app: "App") -> Node:
        raise NotImplementedError


@dataclass
class Roller(Part):
    """The check being built. Each game narrows `draft` to its own type, an immutable one."""

    draft: object = None
    # Whether the party rolls it, but for those who are left out; and whether it stays in the GM's notebook.
    everyone: bool = False
    left_out: tuple[str, ...] = ()
    is_secret: bool = False
    # The id of the call whose check was put here and is still to be rolled, and of those put here before it.
    call: str = ""
    calls_offered: tuple[str, ...] = ()

    def switched(self, app: "App") -> None:
        """Runs after another character is chosen."""


class Attendance(Part):
    """This device's place at a shared table."""

    def wake(self) -> None:
        """Connect again after the page has slept."""

    def unsent(self) -> frozenset[str]:
        """The entries to mark as not having reached the relay."""
        return frozenset()

    def awaited(self, app: "App", call_id: str) -> list[str]:
        """The characters who still owe that call a roll."""
        return []

    def banner(self, app: "App") -> Node:
        """Calls and trouble with the connection, as list items for the roller."""


class App:
    """The open campaign, what is on the screen, and who is looking at it."""

    def __init__(
        self, host: Host, draw: Callable[["App"], Drawing], new_roller: Callable[[str], Roller]
    ) -> None:
        self.host, self._draw, self._new_roller = host, draw, new_roller
        self.store = DeviceStore(host.storage)
        self.tab = DeviceStore(host.tab_storage)
        self.settings = self.store.get_local("settings", Settings, Settings())
        self.link, self.bad_link, self.embedded = Link(), "", False
        self.open_campaign: Campaign | None = None
        self.roller = Roller()
        self.chosen, self.as_guest = "", False
        # None until the next upkeep has found the link's page among `pages`, by campaign and path.
        self.page: Page | None = None
        self.pages: dict[tuple[str, str], Page] = {}
        self.dialog: Dialog | None = None
        self.unfinished: dict[str, Dialog] = {}
        self.keypad: TypedDice | None = None
        self.problem = self.notice = ""
        self.is_backup_due = False
        # What to tell of entries that changed in passing, and the ids or words of those told of beforehand.
        self.overruled: list[str] = []
        self.foretold: set[str] = set()
        # The roll or follow-up that was just made, whose dice tumble; and the roll that an embed shows.
        self.thrown = self.embed_roll = ""
        # At a shared table: this device's seat and role, and the call that the check on the roller answers.
        self.table: Attendance | None = None
        self.role: Role = "gm"
        self.answering = ""
        self.jobs = Jobs()
        # Taps that came while a job blocked them.
        self.waiting: list[Callable[[], None]] = []
        # Told of each event made on this device.
        self.listeners: list[Callable[[Campaign, AnyEvent], object]] = []
        # Run before each draw.
        self.watchers: list[Callable[[App], None]] = []
        self._played = ""
        self._is_compacting = self._is_stepping = False
        self._progress_due = 0.0

    @property
    def campaign(self) -> Campaign:
        if self.open_campaign is None:
            raise ChanceryError("Pick a game first.")
        return self.open_campaign

    @property
    def state(self) -> State:
        return self.campaign.state

    @property
    def character(self) -> str:
        """The id of whoever is rolling, or "" for a guest or the party."""
        if self.party:
            return ""
        member = CHARACTERS.get(self.state, self.chosen) if self.open_campaign and not self.as_guest else None
        return self.chosen if member and not member.get("retired") else ""

    @property
    def party(self) -> tuple[str, ...]:
        """The characters who all roll, while Everyone is pressed. A player rolls only for their own."""
        if not (self.roller.everyone and self.open_campaign and Viewer(self.role).may("play-anyone")):
            return ()
        members = (member["character"] for member in party(self.state))
        return tuple(character for character in members if character not in self.roller.left_out)

    @property
    def is_secret(self) -> bool:
        """Whether the next roll stays in the GM's notebook."""
        return self.roller.is_secret and Viewer(self.role).may("see-notebook")

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.role, self.character, self.store.device)

    def parts(self) -> Iterator[Part]:
        """The parts that are in use, topmost first."""
        return (
            part
            for whole in (self.dialog, self.page, self.roller, self.table)
            if whole
            for part in whole.parts()
        )

    def enter(self, campaign: Campaign | None) -> None:
        """Show a campaign. Nothing is stored until the player does something."""
        if campaign is self.open_campaign:
            return
        self.open_campaign, self.as_guest = campaign, False
        self.page = self.dialog = self.keypad = None
        self.unfinished = {}
        if campaign:
            self.roller = self._new_roller(campaign.game)
            self.chosen = self.store.get_local(f"{campaign.id}:character", str, "")

    def choose(self, character: str) -> None:
        """Make that character, or with "" a guest, the one who rolls."""
        if character != self.character:
            self.roller.call, self.roller.calls_offered = "", ()
        self.chosen, self.as_guest, self.roller.everyone = character, False, False
        self.store.set_local(f"{self.campaign.id}:character", character)
        self.roller.switched(self)

    def choose_everyone(self) -> None:
        self.roller.everyone, self.roller.left_out, self.roller.call = True, (), ""
        self.roller.switched(self)

    def record(
        self, event_type: EventType[Data], data: Data, about: str = "", secret: bool = False
    ) -> Event[Data]:
        """Save what happened, or raise ChanceryError if the rules refuse it. Only the GM rolls in secret."""
        if secret and not self.viewer.may("see-notebook"):
            raise ChanceryError("Only the GM can roll in secret.")
        campaign = self.campaign
        event = campaign.record(event_type, data, about, self.store.writer(), int(time.time()), secret)
        if self._played != campaign.id:
            self._played = campaign.id
            self.store.choose(campaign)
            self.host.persist()
        for listener in self.listeners:
            listener(campaign, event)
        return event

    def open(self, dialog: Dialog) -> None:
        """Open a dialog or, if that very one was put aside half filled in, take that up again."""
        self.put_aside()
        dialog.origin = json.dumps(dialog.saved())
        self.dialog = self.unfinished.pop(dialog.origin, dialog)
        self.dialog.is_resumed = self.dialog is not dialog

    def put_aside(self) -> None:
        """Close the dialog, and keep whatever was entered in it for when it is opened again."""
        if self.dialog and self.dialog.origin != json.dumps(self.dialog.saved()):
            earlier = list(self.unfinished.items())[-_MOST_UNFINISHED:]
            self.unfinished = dict([*earlier, (self.dialog.origin, self.dialog)])
        self.close()

    def close(self) -> None:
        """Close a dialog that has done its work, with its keypad. Real dice typed on the roller stay."""
        self.dialog = None
        if self.keypad and self.keypad.is_in_dialog:
            self.keypad = None

    def go(self, path: str, replace: bool = False) -> None:
        self.link, self.bad_link, self.page = Link(f"#/{path}"), "", None
        self.close()
        self.host.go(f"#/{path}", replace)

    def call(self, action: str, *more: str) -> None:
        """Do an action. A method's does nothing once its part has left the screen."""
        function, arguments = decode(action)
        if "." not in function.__qualname__:
            function(self, *arguments, *more)
        elif owners := [
            part for part in self.parts() if getattr(type(part), function.__name__, None) is function
        ]:
            function(owners[0], self, *arguments, *more)

    def perform(self, work: Callable[[], object]) -> None:
        """Every tap, timer and message comes through here, so that no fault can stop the page."""
        self._guard(work)
        self._guard(self._upkeep)
        began = time.monotonic()
        self.host.paint(self._draw(self))
        pause = max(_PROGRESS_SECONDS, (time.monotonic() - began) / _PROGRESS_SHARE)
        self._progress_due = began + min(pause, _LONGEST_STILL)
        self._keep_working(_FRAME_SECONDS)

    def later(self, work: Callable[[], object], seconds: float = 0) -> None:
        self.host.later(lambda: self.perform(work), seconds)

    def fail(self, fault: Exception) -> None:
        if isinstance(fault, ChanceryError):
            self.problem = str(fault)
            return
        from traceback import format_exception

        self.host.report("".join(format_exception(fault)))
        self.problem = f"Something went wrong ({type(fault).__name__}: {fault}). Your campaign is unharmed."

    def _guard(self, work: Callable[[], object]) -> None:
        try:
            work()
        except Exception as fault:
            self.fail(fault)

    def _keep_working(self, delay: float = 0) -> None:
        if self.jobs and not self._is_stepping:
            self._is_stepping = True
            self.host.later(self._next_slice, delay)

    def _next_slice(self) -> None:
        self._is_stepping, count = False, len(self.jobs)
        # Browsers hold a timer back for 4 ms. Set first, it has waited by the time that the slice ends.
        self._keep_working()
        self._guard(self.jobs.step)
        if len(self.jobs) != count or (self.jobs and time.monotonic() >= self._progress_due):
            self.perform(lambda: None)

    def _compact(self) -> None:
        self._is_compacting = False
        if self.open_campaign and not self.jobs.blocking:
            self.open_campaign.compact()

    def _upkeep(self) -> None:
        campaign = self.open_campaign
        if campaign and campaign.stale and not self.jobs.blocking:
            if not campaign.is_filling:
                self.jobs.start(REFOLDING, campaign.rebuild())
            elif not self.jobs.find(_CATCHING_UP):
                self.jobs.start(_CATCHING_UP, campaign.rebuild(), blocks=False)
        if self.waiting and not self.jobs.blocking:
            self.later(self.waiting.pop(0))
        if campaign and campaign.needs_compacting and not self._is_compacting:
            self._is_compacting = True
            self.later(self._compact, 1)
        for watcher in self.watchers:
            watcher(self)
        for part in list(self.parts()):
            part.refresh(self)
