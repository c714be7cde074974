"""Exact chances as people read them."""

from decimal import Decimal
from fractions import Fraction


def percent(chance: Fraction) -> str:
    """Round to a whole percent, but never to 0% or 100% unless the chance is exactly that."""
    top, bottom = chance.numerator, chance.denominator
    rounded = (200 * top + bottom) // (2 * bottom)
    if rounded == 0 and top:
        return "<1%"
    if rounded == 100 and top != bottom:
        return ">99%"
    return f"{rounded}%"


def exact(chance: Fraction) -> str:
    """Lowest terms: "7/10", "0" or "1". Unlike `str`, it is not limited to 4300 digits."""
    top, bottom = Decimal(chance.numerator), Decimal(chance.denominator)
    return f"{top}" if bottom == 1 else f"{top}/{bottom}"
