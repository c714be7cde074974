from fractions import Fraction

import pytest

from chancery.rules.odds import percent


@pytest.mark.parametrize(
    ("chance", "text"),
    [("0", "0%"), ("1", "100%"), ("7/10", "70%"), ("11/27", "41%"), ("1/8", "13%"), ("1/200", "1%")],
)
def test_a_chance_rounds_to_the_nearest_percent(chance, text):
    assert percent(Fraction(chance)) == text


@pytest.mark.parametrize("sliver", [Fraction(1, 201), Fraction(1, 6**6000)], ids=["small", "minute"])
def test_only_certainty_reads_as_certain(sliver):
    assert percent(sliver) == "<1%"
    assert percent(1 - sliver) == ">99%"
