"""The one error family."""


class ChanceryError(ValueError):
    """Something that cannot be done. The message names the cause and is fit to show a player."""


def within(name: str, value: int, lowest: int, highest: int) -> int:
    """Return the value, or refuse it: a number out of range is never clamped."""
    if type(value) is not int or not lowest <= value <= highest:
        raise ChanceryError(f"{name} must be a whole number from {lowest} to {highest}, not {value!r}.")
    return value
