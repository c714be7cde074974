"""The nine stats, and the checks made of them."""

import re
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from chancery.rules.errors import ChanceryError

MAX_STAT = 12


class Stat(StrEnum):
    """A stat's value is its short name, as the game writes it in a check."""

    STRENGTH = "Str"
    FORTITUDE = "Fort"
    ENDURANCE = "Endr"
    AGILITY = "Agl"
    DEXTERITY = "Dex"
    SENSE = "Sense"
    CHARISMA = "Cha"
    INTELLECT = "Int"
    SPIRIT = "Spirit"

    @cached_property
    def full_name(self) -> str:
        return self.name.title()


class Check(NamedTuple):
    """Two stats together, or one stat plus 1D."""

    first: Stat
    second: Stat | None = None

    @property
    def stats(self) -> tuple[Stat, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)

    @property
    def notation(self) -> str:
        return f"{self.first}+{self.second or '1D'}"


_SPELLINGS = {spelling.casefold(): stat for stat in Stat for spelling in (stat.value, stat.name)}


def read_stat(text: str) -> Stat:
    """Read a short or full name, in any case."""
    if stat := _SPELLINGS.get(text.strip().casefold()):
        return stat
    raise ChanceryError(f"“{text.strip()[:30]}” is not a stat. The stats are {', '.join(Stat)}.")


def read_check(text: str) -> Check:
    """Read "Str+Agl" or "charisma + 1d". A space joins them too: that is what a link makes of a plus."""
    parts = re.findall(r"[^\s+\uff0b&,]+", re.sub(r"1\s*d6?\b", " 1d ", text.casefold()))
    stats = [read_stat(part) for part in parts if part != "1d"]
    if len(parts) != 2 or not stats:
        raise ChanceryError(
            f"“{text.strip()[:30]}” is not a check. Give two stats, as in Str+Agl, "
            "or one stat and 1D, as in Cha+1D."
        )
    if len(set(stats)) < len(stats):
        raise ChanceryError(f"A check takes two different stats, not {stats[0].full_name} twice.")
    return Check(*stats)
