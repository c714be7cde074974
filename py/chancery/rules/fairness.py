"""Whether a tally of faces is what fair dice give: Pearson's chi-squared test."""

from collections.abc import Sequence
from math import erfc, exp, gamma, sqrt

# The test's approximation needs about this many expected throws of each face.
FEWEST_PER_FACE = 5


def luck_needed(counts: Sequence[int]) -> float | None:
    """How often fair dice stray at least this far, for a die with an even number of sides."""
    expected = sum(counts) / len(counts)
    if expected < FEWEST_PER_FACE:
        return None
    half = sum((count - expected) ** 2 for count in counts) / expected / 2
    terms = (half ** (step + 0.5) / gamma(step + 1.5) for step in range((len(counts) - 1) // 2))
    return min(1.0, erfc(sqrt(half)) + exp(-half) * float(sum(terms)))
