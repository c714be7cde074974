"""What the screens ask of the browser."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

from chancery.campaign.storage import MemoryStorage, Storage
from chancery.rules.errors import ChanceryError

if TYPE_CHECKING:
    # A device with no table imports none of its code.
    from chancery.sync.invite import Invite
    from chancery.sync.relay import Relay

WakeLock = Literal["off", "held", "refused", "unavailable"]


class Drawing(NamedTuple):
    """HTML for each region of the page, and the data attributes of its root."""

    regions: Mapping[str, str]
    traits: Mapping[str, str]
    title: str


class Host:
    """This base does nothing, which suits pages drawn at build time. The browser overrides all of it."""

    address = "index.html"
    # A frame's storage is "shared" with the full app, "apart" from it, "none", or a "preview"'s.
    keeping = "shared"
    # True where the browser drops a site's storage after a week without a visit.
    clears_storage = False
    # On such a browser: whether this is the installed app, which is spared, and where that app goes.
    is_installed = False
    home = "Home Screen"
    # None until the browser has answered a request to keep this site's storage.
    persisted: bool | None = None
    # What came of the request to keep the screen on.
    wake_lock: WakeLock = "off"

    def __init__(self, storage: Storage | None = None) -> None:
        self.storage = storage or MemoryStorage()
        # What this tab alone keeps, through a reload.
        self.tab_storage: Storage = MemoryStorage()

    def paint(self, page: Drawing) -> None:
        """Show the page. Regions that it leaves out are emptied."""

    def say(self, text: str) -> None:
        """Announce to a screen reader."""

    def later(self, work: Callable[[], None], seconds: float) -> None:
        """Call back once."""

    def soon(self, work: Callable[[], None]) -> None:
        """Do this once a tap is answered, or as the page closes. It replaces any that is still waiting."""
        work()

    def go(self, fragment: str, replace: bool = False) -> None:
        """Change the address, without following it."""

    def focus(self, element_id: str) -> None:
        """Move focus, after the next paint."""

    def reveal(self, element_id: str) -> None:
        """Scroll into view, after the next paint."""

    def fill(self, element_id: str, text: str) -> None:
        """Set a text area's value after the next paint. Long text would slow every morph."""

    def text_in(self, element_id: str) -> str:
        return ""

    def read_file(
        self, element_id: str, check_size: Callable[[int], None], done: Callable[[bytes], None]
    ) -> None:
        """Read the file chosen in that input."""

    def download(self, name: str, text: str, media_type: str) -> None:
        """Save a file."""

    def can_share(self) -> bool:
        """Whether the system's share sheet takes a file."""
        return False

    def share(self, name: str, text: str, done: Callable[[bool], None]) -> None:
        """Offer a file to the system's share sheet."""

    def copy(self, text: str, done: Callable[[bool], None]) -> None:
        """Put text on the clipboard."""

    def paste(self, done: Callable[[str], None]) -> None:
        """Read the clipboard. `done` gets "" if that is refused."""

    def guard_leaving(self, would_lose: Callable[[], bool] | None) -> None:
        """Have the browser ask before the page closes, if `would_lose` then says so. None stops that."""

    def keep_awake(self, wanted: bool) -> None:
        """Hold the screen on, or let it go."""

    def persist(self) -> None:
        """Ask the browser not to clear this site's storage."""

    def relay(self, invite: "Invite") -> "Relay":
        raise ChanceryError("A table needs a browser.")

    def report(self, fault: str) -> None:
        """Write to the console."""
