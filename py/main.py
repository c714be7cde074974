"""The page's entry point, run by PyScript."""

from chancery.browser.page import start

start()
