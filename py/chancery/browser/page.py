"""Draws the app and answers taps."""

from pyscript import document, window

from chancery.screens.static import first_screen


def start() -> None:
    document.getElementById("app").innerHTML = first_screen()
    document.documentElement.dataset.state = "ready"
    window.performance.mark("chancery:ready")
