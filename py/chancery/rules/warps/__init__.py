"""The WARPS challenge rules.

Build a `Pool`, set the terms in an `Attempt`, ask for its `odds`, and `resolve` it with each `Roll`.
A `Cumulative` carries successes over rounds, and `forecast` gives its odds.
"""

from chancery.rules.warps.attempt import Attempt, Result
from chancery.rules.warps.challenge import (
    MAX_BANDS,
    PLAIN_BANDS,
    Band,
    Challenge,
    Effect,
    Kind,
    Measure,
    own_challenge,
)
from chancery.rules.warps.chances import (
    BandChance,
    DeterminationOdds,
    FinderOdds,
    Gain,
    Odds,
    determination_odds,
    finder_odds,
    gain,
    odds,
    success_chances,
)
from chancery.rules.warps.cumulative import MAX_ROUNDS, Contribution, Cumulative
from chancery.rules.warps.difficulty import (
    DIFFICULTIES,
    EXERTIONS,
    GOALS,
    MAX_GOAL,
    Difficulty,
    Direction,
    need_for_feet,
    read_difficulty,
    read_feet,
    simulation,
)
from chancery.rules.warps.expertise import experts, require_expertise
from chancery.rules.warps.listed import ALLY_HIT, GROUPS, LISTED, PLAIN, find_challenge
from chancery.rules.warps.outlook import (
    Forecast,
    ForecastGain,
    RoundChance,
    chance_by_round,
    chance_without_failing,
    chances_by_round,
    forecast,
    forecast_gain,
)
from chancery.rules.warps.pool import (
    DETERMINATION_DICE,
    MAX_AUTOMATIC,
    MAX_DICE,
    MAX_POOLS,
    SIDES,
    Origin,
    Pool,
    Source,
)
from chancery.rules.warps.roll import Die, Roll
from chancery.rules.warps.saved import rebuild
from chancery.rules.warps.stats import MAX_STAT, Check, Stat, read_check, read_stat

__all__ = [
    "ALLY_HIT",
    "DETERMINATION_DICE",
    "DIFFICULTIES",
    "EXERTIONS",
    "GOALS",
    "GROUPS",
    "LISTED",
    "MAX_AUTOMATIC",
    "MAX_BANDS",
    "MAX_DICE",
    "MAX_GOAL",
    "MAX_POOLS",
    "MAX_ROUNDS",
    "MAX_STAT",
    "PLAIN",
    "PLAIN_BANDS",
    "SIDES",
    "Attempt",
    "Band",
    "BandChance",
    "Challenge",
    "Check",
    "Contribution",
    "Cumulative",
    "DeterminationOdds",
    "Die",
    "Difficulty",
    "Direction",
    "Effect",
    "FinderOdds",
    "Forecast",
    "ForecastGain",
    "Gain",
    "Kind",
    "Measure",
    "Odds",
    "Origin",
    "Pool",
    "Result",
    "Roll",
    "RoundChance",
    "Source",
    "Stat",
    "chance_by_round",
    "chance_without_failing",
    "chances_by_round",
    "determination_odds",
    "experts",
    "find_challenge",
    "finder_odds",
    "forecast",
    "forecast_gain",
    "gain",
    "need_for_feet",
    "odds",
    "own_challenge",
    "read_check",
    "read_difficulty",
    "read_feet",
    "read_stat",
    "rebuild",
    "require_expertise",
    "simulation",
    "success_chances",
]
