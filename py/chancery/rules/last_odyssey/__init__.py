"""Last Odyssey: skill challenges and investigation rolls."""

from chancery.rules.last_odyssey.challenge import Challenge, aided, spend_anima
from chancery.rules.last_odyssey.investigation import Investigation, question_dice
from chancery.rules.last_odyssey.tables import (
    ANIMA,
    ATTRIBUTES,
    BARS,
    CONSEQUENCES,
    DIFFICULTIES,
    MODIFIERS,
    SCORES,
    SIDES,
    STARTING,
    Attribute,
    attribute_for,
    difficulty_name,
    signed,
)

__all__ = [
    "ANIMA",
    "ATTRIBUTES",
    "BARS",
    "CONSEQUENCES",
    "DIFFICULTIES",
    "MODIFIERS",
    "SCORES",
    "SIDES",
    "STARTING",
    "Attribute",
    "Challenge",
    "Investigation",
    "aided",
    "attribute_for",
    "difficulty_name",
    "question_dice",
    "signed",
    "spend_anima",
]
