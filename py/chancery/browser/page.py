"""Starts the app, and passes on what happens in the browser."""

from functools import partial

from pyodide.ffi import create_proxy
from pyscript import document, window

from chancery.browser.host import Browser
from chancery.screens import session
from chancery.screens.core.host import WakeLock


def start() -> None:
    browser = Browser()
    app = session.start(browser, window.location.hash)

    def returned(_: object) -> None:
        if document.visibilityState == "visible":
            session.wake(app)

    def wake_lock_changed(state: WakeLock) -> None:
        browser.wake_lock = state
        app.perform(lambda: None)

    browser.bridge.watchWakeLock(create_proxy(wake_lock_changed))
    window.addEventListener("hashchange", create_proxy(lambda _: session.visit(app, window.location.hash)))
    document.addEventListener("visibilitychange", create_proxy(returned))
    window.addEventListener("online", create_proxy(lambda _: session.wake(app)))
    browser.bridge.connect(
        create_proxy(partial(session.tap, app)), create_proxy(partial(session.storage_changed, app))
    )
    document.documentElement.dataset.state = "ready"
    window.performance.mark("chancery:ready")
