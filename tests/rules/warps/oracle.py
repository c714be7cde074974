"""The same rules in icepool, from the faces up."""

from fractions import Fraction

import icepool


def successes(dice, automatic=0, six_only=0, determined=False):
    plain = icepool.d6.map(lambda face: int(face >= 5)).simplify()
    own = icepool.d6.map(lambda face: int(face == 6)) if six_only else plain
    total = max(0, dice) @ own + (2 * determined) @ plain + automatic - max(0, six_only - 1)
    return total.map(lambda count: max(0, count))


def add_round(total, gained, goal):
    return (total + gained).map(lambda count: min(count, goal))


def expected_rounds(total, each_round, goal):
    """icepool solves this as an absorbing Markov chain."""
    if total >= goal:
        return Fraction(0)
    return icepool.mean_time_to_absorb(lambda reached: add_round(reached, each_round, goal), total)
