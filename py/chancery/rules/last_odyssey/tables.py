"""The game's scales and lists, written once for the roller, the reference and links."""

from typing import Literal, NamedTuple

from chancery.rules.errors import ChanceryError

Attribute = Literal["body", "mind", "spirit"]
Bar = Literal["impossible", "puzzle", "unsuited"]
Loss = Literal["injury", "battle", "cr", "other"]

SIDES = 10
SCORES = range(1, 13)
MODIFIERS = range(-7, 8)
ANIMA = range(11)
STARTING = {"body": 2, "mind": 2, "spirit": 2, "anima": 5, "cr": 10}


class Uses(NamedTuple):
    name: str
    skill: str
    feats: str
    investigation: str


ATTRIBUTES: dict[Attribute, Uses] = {
    "body": Uses("Body", "Athleticism", "Run, leap, climb, swim", "Tracking"),
    "mind": Uses("Mind", "Mechanics", "Sums, games of strategy, repurposed devices", "Research"),
    "spirit": Uses("Spirit", "Emotion", "Move others with a feeling, true or put on", "Gossip"),
}


class Difficulty(NamedTuple):
    name: str
    modifier: int
    meaning: str


DIFFICULTIES = (
    Difficulty("Trivial", -7, "Routine on a normal day"),
    Difficulty("Easy", -3, "No strain if all goes well"),
    Difficulty("Likely", -1, "A little in your favour"),
    Difficulty("Unlikely", 1, "A little against you"),
    Difficulty("Hard", 4, "You must work for it"),
    Difficulty("Impossible", 7, "Too much for most folk"),
)


class Guidance(NamedTuple):
    name: str
    advice: str


BARS: dict[Bar, Guidance] = {
    "impossible": Guidance("Physically impossible", "No roll can do this. Ask for another approach."),
    "puzzle": Guidance("A puzzle", "Let the players work it out. Forcing it is very hard, or barred."),
    "unsuited": Guidance("Unsuited to the attribute", "That attribute is no help here. Try one that is."),
}

CONSEQUENCES: dict[Loss, str] = {
    "injury": "An injury",
    "battle": "A battle",
    "cr": "Lost cr",
    "other": "Another loss",
}


def attribute_for(word: str) -> Attribute:
    """The attribute of that name, or the one that a skill or a kind of investigation calls on."""
    for attribute, uses in ATTRIBUTES.items():
        if word.strip().title() in (uses.name, uses.skill, uses.investigation):
            return attribute
    raise ChanceryError(f"The attribute must be Body, Mind or Spirit, not “{word}”.")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def difficulty_name(modifier: int) -> str:
    """ "Easy −3" for a named step, and just "−4" between the names."""
    names = [step.name for step in DIFFICULTIES if step.modifier == modifier]
    return " ".join([*names, signed(modifier)])
