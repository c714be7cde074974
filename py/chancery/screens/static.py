"""The pages that are written at build time."""

from htpy import h1


def first_screen() -> str:
    return str(h1["Chancery"])


def pages() -> dict[str, str]:
    return {}
