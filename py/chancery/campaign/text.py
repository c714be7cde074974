"""Text that people type: its limits, and when two spellings name the same thing."""

import re
import unicodedata
from functools import lru_cache
from typing import Annotated

from chancery.rules.errors import ChanceryError

NAME_LENGTH = 60
LINE_LENGTH = 200

# Control characters and half surrogates cannot be shown or encoded.
_UNFIT = "\x00-\x1f\ud800-\udfff"
Name = Annotated[str, range(1, NAME_LENGTH + 1), f"[^{_UNFIT}]*"]
Line = Annotated[str, range(LINE_LENGTH + 1), f"[^{_UNFIT}]*"]

_ARTICLES = frozenset({"a", "an", "the"})
_IRREGULAR = {"men": "man", "women": "woman", "children": "child", "feet": "foot", "teeth": "tooth"}
_IRREGULAR |= {"knives": "knife", "wives": "wife", "axes": "axe", "mice": "mouse", "people": "person"}
_IRREGULAR |= {
    f"{stem}ves": f"{stem}f" for stem in ("wol", "el", "thie", "dwar", "shel", "hal", "hoo", "loa")
}


def clean(text: str, what: str, limit: int = LINE_LENGTH) -> str:
    text = " ".join(re.sub(f"[{_UNFIT}]", " ", text).split())
    if len(text) > limit:
        raise ChanceryError(f"{what} can be {limit} characters at most; this one has {len(text)}.")
    return text


def named(text: str, what: str, limit: int = NAME_LENGTH) -> str:
    if name := clean(text, what, limit):
        return name
    raise ChanceryError(f"{what} cannot be empty.")


def unaccented(text: str) -> str:
    """Only Latin-style accents go: in other scripts a mark makes another word."""
    return re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text).casefold())


@lru_cache(maxsize=4096)
def singular(word: str) -> str:
    """A stem that a word shares with its English plural."""
    word = _IRREGULAR.get(word, word)
    if len(word) <= 3:
        return word
    word = re.sub("(?<=..)ies?$", "y", word)
    return re.sub("(?<=ch|sh|ss|.x|.o)es?$|(?<![su])s$", "", word)


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """Equal for names that differ only in case, accents, punctuation, articles or plurals."""
    words = re.findall("[^\\s!-/:-@\\[-`{-~\u2010-\u2027]+", unaccented(name))
    return " ".join([singular(word) for word in words if word not in _ARTICLES] or words) or name
