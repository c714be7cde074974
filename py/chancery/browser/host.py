"""The browser's side of what the screens ask for."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pyodide.ffi import create_once_callable, create_proxy, to_js
from pyscript import document, window

from chancery.browser.collector import Collector
from chancery.browser.promises import settle
from chancery.browser.storage import WebStorage
from chancery.screens.core.host import Drawing, Host

if TYPE_CHECKING:
    from chancery.sync.invite import Invite
    from chancery.sync.relay import Relay

_DOWNLOAD_SECONDS = 60
_INSTALLED = "(display-mode: standalone), (display-mode: fullscreen)"


class Browser(Host):
    """Plain http and sandboxed frames lack many features, so each is asked for before it is used."""

    def __init__(self) -> None:
        super().__init__()
        self._collector = Collector(self.later)
        self.bridge, self._navigator = window.chancery, window.navigator
        self.address = window.location.href.partition("#")[0]
        self._is_framed = window.self != window.top
        self.keeping = self.bridge.keeping
        if self.keeping != "preview":
            self.storage, self.tab_storage = WebStorage("localStorage"), WebStorage("sessionStorage")
        # Every browser on an iPad is WebKit, which spares only sites on the Home Screen.
        is_webkit = "Apple" in self._navigator.vendor
        self.is_installed = is_webkit and (
            getattr(self._navigator, "standalone", False) is True or window.matchMedia(_INSTALLED).matches
        )
        self.clears_storage = is_webkit and not self.is_installed
        self.home = "Dock" if is_webkit and not self._navigator.maxTouchPoints else "Home Screen"
        self._shown = Drawing({}, {}, "")
        self._after_paint: list[list[str]] = []
        # One proxy serves every tap.
        self._waiting: Callable[[], None] = lambda: None
        self._do_waiting = create_proxy(lambda: self._waiting())

    def paint(self, page: Drawing) -> None:
        shown, first = self._shown, not self._shown.title
        changed = dict.fromkeys(shown.regions.keys() - page.regions.keys(), "")
        changed |= {name: html for name, html in page.regions.items() if html != shown.regions.get(name)}
        self._shown, after, self._after_paint = page, self._after_paint, []
        if changed or after or page[1:] != shown[1:]:
            self.bridge.paint(json.dumps([changed, dict(page.traits), page.title, after, first]))
        self._collector.collect_soon()

    def say(self, text: str) -> None:
        self._after_paint.append(["say", text])

    def focus(self, element_id: str) -> None:
        self._after_paint.append(["focus", element_id])

    def reveal(self, element_id: str) -> None:
        self._after_paint.append(["reveal", element_id])

    def fill(self, element_id: str, text: str) -> None:
        self._after_paint.append(["fill", element_id, text])

    def later(self, work: Callable[[], None], seconds: float) -> None:
        window.setTimeout(create_once_callable(work), seconds * 1000)

    def soon(self, work: Callable[[], None]) -> None:
        self._waiting = work
        self.bridge.soon(self._do_waiting)

    def go(self, fragment: str, replace: bool = False) -> None:
        history = window.history
        if replace:
            history.replaceState(history.state, "", fragment)
        else:
            history.pushState(None, "", fragment)
            window.scrollTo(0, 0)

    def text_in(self, element_id: str) -> str:
        return str(document.getElementById(element_id).value)

    def read_file(
        self, element_id: str, check_size: Callable[[int], None], done: Callable[[bytes], None]
    ) -> None:
        picker = document.getElementById(element_id)
        if not picker.files.length:
            return
        file = picker.files.item(0)
        # Otherwise choosing the same file again would go unnoticed.
        picker.value = ""
        check_size(file.size)
        settle(file.arrayBuffer(), lambda buffer: done(buffer.to_bytes()), lambda _: done(b""))

    def download(self, name: str, text: str, media_type: str) -> None:
        link = document.createElement("a")
        link.href, link.download = window.URL.createObjectURL(_file(name, text, media_type)), name
        link.click()
        self.later(lambda: window.URL.revokeObjectURL(link.href), _DOWNLOAD_SECONDS)

    def can_share(self) -> bool:
        files = to_js([_file("chancery.txt", "", "text/plain")])
        return hasattr(self._navigator, "canShare") and bool(self._navigator.canShare(files=files))

    def share(self, name: str, text: str, done: Callable[[bool], None]) -> None:
        sharing = self._navigator.share(files=to_js([_file(name, text, "text/plain")]))
        settle(
            sharing, lambda _: done(True), lambda fault: None if fault.name == "AbortError" else done(False)
        )

    def copy(self, text: str, done: Callable[[bool], None]) -> None:
        if hasattr(self._navigator, "clipboard"):
            settle(self._navigator.clipboard.writeText(text), lambda _: done(True), lambda _: done(False))
        else:
            self.later(lambda: done(False), 0)

    def paste(self, done: Callable[[str], None]) -> None:
        if hasattr(getattr(self._navigator, "clipboard", None), "readText"):
            settle(self._navigator.clipboard.readText(), done, lambda _: done(""))
        else:
            self.later(lambda: done(""), 0)

    def guard_leaving(self, would_lose: Callable[[], bool] | None) -> None:
        def leaving(event: Any) -> None:
            if would_lose and would_lose():
                event.preventDefault()

        window.onbeforeunload = create_proxy(leaving) if would_lose else None

    def keep_awake(self, wanted: bool) -> None:
        self.bridge.keepAwake(wanted)

    def persist(self) -> None:
        if not self._is_framed and hasattr(getattr(self._navigator, "storage", None), "persist"):
            settle(self._navigator.storage.persist(), lambda kept: setattr(self, "persisted", kept))

    def relay(self, invite: "Invite") -> "Relay":
        from chancery.browser.relay import Ntfy

        return Ntfy(invite)

    def report(self, fault: str) -> None:
        window.console.error(fault)


def _file(name: str, text: str, media_type: str) -> Any:
    # Text that is not ASCII would cross to JavaScript one character at a time.
    return window.File.new(to_js([text.encode(errors="replace")]), name, type=media_type)
