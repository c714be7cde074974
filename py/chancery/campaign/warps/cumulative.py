"""Cumulative challenges under way. Every roll repeats the terms, so whichever comes first opens one."""

from collections.abc import Collection, Sequence
from typing import Annotated, NamedTuple, NotRequired, TypedDict

from chancery.campaign.event_types import EventType
from chancery.campaign.events import Entry, Event, EventId, Token
from chancery.campaign.state import State, Table
from chancery.campaign.text import Line, key_of
from chancery.campaign.warps.characters import is_retired
from chancery.campaign.warps.sides import Notation, PoolSpec, Side, key_of_side, name_of_side, roll_of
from chancery.campaign.warps.terms import Terms, challenge_of, feet_of, title_of
from chancery.rules.dice import Outcome
from chancery.rules.errors import ChanceryError
from chancery.rules.warps import MAX_POOLS, Contribution, Cumulative, Kind

MOST_OPEN = 20
# Determination, or a roll that crossed with the last one, may still reach one that is just over.
_KEPT_WHEN_OVER = 4
# Determination on a roll moves the running total of this many later ones.
_ROLLS_LISTED = 200

Count = Annotated[int, range(10**6)]
Contributors = Annotated[list[Line], range(MAX_POOLS + 1)]
Title = Annotated[str, range(300)]


class Tally(TypedDict):
    """One cumulative challenge as it stands."""

    terms: Terms
    check: Notation
    # Those who were called, what each who has rolled has added, and who has rolled in this round.
    contributors: Contributors
    totals: Annotated[dict[Line, Count], range(MAX_POOLS + 1)]
    rolled: Contributors
    rounds_ended: Count
    # The latest roll, and the round that it fell in.
    last: EventId
    last_round: Count
    given_up: NotRequired[bool]


class Course(TypedDict):
    """How a challenge came to stand as it does: its latest rolls, and the last round that the GM ended."""

    rolls: Annotated[list[EventId], range(_ROLLS_LISTED + 1)]
    ended_by_hand: Count


class Stake(TypedDict, total=False):
    """What a roll toward a cumulative challenge holds: which one, and how it stood for the roller."""

    effort: Token
    before: Count
    round: Count
    called: Contributors
    # With this roll, the last round is over.
    ends_round: bool
    # The roll falls in whichever round is being played, and retired characters are waited for. That was
    # format 1's rule, and it suits a roll that a correction has moved to another crossing.
    infer_round: bool


class Restatement(TypedDict, total=False):
    """How a roll's place differs from its `Stake`, after an undo, a correction or another device's roll."""

    shift: int
    round: Count
    ends_round: bool
    terms: Terms


class Position(NamedTuple):
    """A roll's place in its challenge."""

    terms: Terms
    before: int
    round: int
    is_last_chance: bool


class Pause(TypedDict):
    effort: Token
    round: Count
    title: NotRequired[Title]
    out_of_rounds: NotRequired[bool]


class NewTerms(TypedDict):
    effort: Token
    terms: Terms


CUMULATIVES: Table[Tally] = Table("efforts", Tally)
COURSES: Table[Course] = Table("courses", Course)
# By the roll's id. Most rolls have none, so the table stays small.
RESTATED: Table[Restatement] = Table("restated", Restatement)


def begin(terms: Terms, check: str = "") -> Tally:
    """A challenge that nobody has rolled for. A waiver is one roll's, so it is no part of that."""
    lasting = terms.copy()
    lasting.pop("waived", None)
    return Tally(
        terms=lasting,
        check=check,
        contributors=[],
        totals={},
        rolled=[],
        rounds_ended=0,
        last="",
        last_round=0,
    )


def title_of_tally(tally: Tally) -> str:
    return title_of(tally["terms"]) or tally["check"] or "Cumulative challenge"


def numbers_of(terms: Terms) -> tuple[int | None, int | None, int | None, str | None]:
    """The terms that decide what a roll adds, and when the challenge ends."""
    return terms.get("goal"), terms.get("limit"), terms.get("need"), terms.get("feet")


def is_namesake(terms: Terms, other: Terms) -> bool:
    return key_of(title_of(terms)) == key_of(title_of(other))


def takes_rolls_of(tally: Tally, who: str) -> bool:
    """A crossing is one character's. Anyone may add to any other challenge."""
    return "feet" not in tally["terms"] or who in tally["totals"]


def retired_from(state: State, tally: Tally) -> set[str]:
    return {who for who in (*tally["contributors"], *tally["totals"]) if is_retired(state, who)}


def progress_of(tally: Tally, absent: Collection[str] = ()) -> Cumulative:
    """The rules' view of it, with each contributor's rolls as one sum. No round waits for the absent."""
    terms, ended = tally["terms"], tally["rounds_ended"]
    sums = [
        Contribution(ended + 1 if who in tally["rolled"] or who in absent else ended, who, total)
        for who, total in tally["totals"].items()
    ]
    return Cumulative(
        terms.get("goal", 1),
        terms.get("limit"),
        tuple(who for who in tally["contributors"] if who not in absent),
        terms.get("need", 0),
        feet_of(terms),
        tuple(sums),
        ended,
    )


def is_open(tally: Tally) -> bool:
    return not tally.get("given_up") and progress_of(tally).outcome is None


def under_way(state: State) -> list[tuple[str, Tally]]:
    """The open challenges with their keys. The latest to be rolled for comes first."""
    tallies = [(key, tally) for key, tally in CUMULATIVES.of(state).items() if is_open(tally)]
    return sorted(tallies, key=lambda pair: pair[1]["last"], reverse=True)


def open_tally(state: State, key: str) -> Tally:
    tally = CUMULATIVES.get(state, key)
    if tally is None or not is_open(tally):
        raise ChanceryError("That challenge is over.")
    return tally


def gained(terms: Terms, side: Side) -> int:
    """What a side's roll adds. On a crossing, one that misses the need adds nothing."""
    rolled = Contribution(1, "", roll_of(side).successes)
    return Cumulative(1, need=terms.get("need", 0), contributions=(rolled,)).total


def position_of(state: State, roll_id: str, terms: Terms, stake: Stake) -> Position:
    restated = RESTATED.get(state, roll_id) or Restatement()
    return Position(
        restated.get("terms", terms),
        stake.get("before", 0) + restated.get("shift", 0),
        restated.get("round", stake.get("round", 1)),
        restated.get("ends_round", stake.get("ends_round", False)),
    )


def require_turn(state: State, progress: Cumulative, sides: Sequence[PoolSpec]) -> None:
    for side in sides:
        if progress.round == progress.limit and key_of_side(side) in progress.rolled:
            raise ChanceryError(f"{name_of_side(state, side)} has already rolled in the last round.")


def contribute(state: State, roll_id: str, fresh: Tally, stake: Stake, sides: Sequence[Side]) -> None:
    """Count a roll. One that crossed with the finishing roll still adds to the total."""
    key = stake.get("effort", "")
    before = CUMULATIVES.get(state, key)
    if before is None and len(CUMULATIVES.of(state)) >= MOST_OPEN and len(under_way(state)) >= MOST_OPEN:
        raise ChanceryError(f"{MOST_OPEN} cumulative challenges are open. Finish one or give it up first.")
    tally = (before or fresh).copy()
    if tally.get("given_up"):
        raise ChanceryError("That challenge was given up.")
    tally["contributors"] = list(dict.fromkeys([*tally["contributors"], *stake.get("called", ())]))
    gains = {key_of_side(side): gained(tally["terms"], side) for side in sides}
    if len({*tally["contributors"], *tally["totals"], *gains}) > MAX_POOLS:
        raise ChanceryError(f"A challenge takes up to {MAX_POOLS} contributors.")

    so_far, course = progress_of(tally), _course(state, key)
    outcome = so_far.outcome
    if outcome is not Outcome.SUCCESS:
        absent: set[str] = set()
        if not stake.get("infer_round"):
            absent = retired_from(state, tally) - gains.keys()
            tally = _in_round(tally, course, stake.get("round", 1), gains.keys())
        progress = progress_of(tally, absent)
        require_turn(state, progress, sides)
        after = progress.add_together(list(gains.items()))
        tally["rolled"] = [who for who in dict.fromkeys(after.rolled) if who not in absent]
        tally["rounds_ended"], tally["last_round"] = after.rounds_ended, after.contributions[-1].round
        outcome = after.outcome
    if so_far.outcome is Outcome.FAILURE:
        _restate(state, tally["last"], {"ends_round": False})

    restated = Restatement()
    if shift := so_far.total - stake.get("before", 0):
        restated["shift"] = shift
    if tally["last_round"] != stake.get("round", 1):
        restated["round"] = tally["last_round"]
    if outcome is not Outcome.SUCCESS and (outcome is Outcome.FAILURE) != stake.get("ends_round", False):
        restated["ends_round"] = outcome is Outcome.FAILURE
    if numbers_of(tally["terms"]) != numbers_of(fresh["terms"]):
        restated["terms"] = tally["terms"]
    _restate(state, roll_id, restated)

    tally["last"] = roll_id
    COURSES.put(state, key, {**course, "rolls": [*course["rolls"], roll_id][-_ROLLS_LISTED:]})
    _put(state, key, _with_gains(tally, gains))


def _in_round(tally: Tally, course: Course, number: int, rollers: Collection[str]) -> Tally:
    """The tally, moved to the round that a roll was made in, so that undoing one roll moves no other."""
    ended = tally["rounds_ended"]
    if number > ended + 1:
        return {**tally, "rolled": [], "rounds_ended": number - 1}
    ended_itself = number == ended == tally["last_round"] != course["ended_by_hand"]
    if ended_itself and not any(who in tally["totals"] for who in rollers):
        # The round ended because nobody knew that these would roll in it too.
        return {**tally, "rolled": list(tally["totals"]), "rounds_ended": number - 1}
    return tally


def amend(state: State, key: str, roll_id: str, who: str, change: int) -> None:
    """Change what a roll added, as Determination does."""
    tally = CUMULATIVES.get(state, key)
    if tally is None or tally.get("given_up") or who not in tally["totals"]:
        raise ChanceryError("That challenge is over.")
    for later in _course(state, key)["rolls"]:
        if later > roll_id and change:
            shift = (RESTATED.get(state, later) or Restatement()).get("shift", 0)
            _restate(state, later, {"shift": shift + change})
    _replace(state, key, tally, _with_gains(tally, {who: change}))


def _course(state: State, key: str) -> Course:
    return COURSES.get(state, key) or Course(rolls=[], ended_by_hand=0)


def _with_gains(tally: Tally, gains: dict[str, int]) -> Tally:
    totals = {who: max(0, tally["totals"].get(who, 0) + gain) for who, gain in gains.items()}
    return {**tally, "totals": tally["totals"] | totals}


def _restate(state: State, roll_id: str, changes: Restatement) -> None:
    if changes:
        RESTATED.put(state, roll_id, (RESTATED.get(state, roll_id) or Restatement()) | changes)


def _replace(state: State, key: str, before: Tally, after: Tally) -> None:
    """Store a change that is no roll. If time runs out with it, or no longer has, the last roll says so."""
    was, now = progress_of(before).outcome, progress_of(after).outcome
    if was is not now and now is not Outcome.SUCCESS:
        _restate(state, after["last"], {"ends_round": now is Outcome.FAILURE})
    _put(state, key, after)


def _put(state: State, key: str, tally: Tally) -> None:
    CUMULATIVES.put(state, key, tally)
    if not is_open(tally):
        over = [(other["last"], name) for name, other in CUMULATIVES.of(state).items() if not is_open(other)]
        for _, oldest in sorted(over)[:-_KEPT_WHEN_OVER]:
            CUMULATIVES.put(state, oldest, None)
            COURSES.put(state, oldest, None)


def pause_of(state: State, key: str) -> Pause:
    """The data for giving up a challenge in the round being played."""
    tally = open_tally(state, key)
    return Pause(effort=key, round=progress_of(tally).round, title=title_of_tally(tally))


def round_end_of(state: State, key: str) -> Pause:
    """The data for ending the round being played."""
    pause = pause_of(state, key)
    if progress_of(open_tally(state, key)).end_round().outcome:
        pause["out_of_rounds"] = True
    return pause


def require_room(tally: Tally, terms: Terms) -> None:
    """Refuse new terms that the challenge has already outgrown."""
    now, then = progress_of(tally), progress_of({**tally, "terms": terms})
    if then.limit is not None and then.limit < now.round:
        raise ChanceryError(f"It is already in round {now.round}, so its limit cannot be {then.limit}.")


def _fold_end_round(state: State, event: Event[Pause], about: Entry | None) -> None:
    key, number = event.data["effort"], event.data["round"]
    tally = open_tally(state, key)
    if progress_of(tally).round != number:
        raise ChanceryError("That round has already ended.")
    COURSES.put(state, key, {**_course(state, key), "ended_by_hand": number})
    _replace(state, key, tally, {**tally, "rolled": [], "rounds_ended": number})


def _fold_give_up(state: State, event: Event[Pause], about: Entry | None) -> None:
    key = event.data["effort"]
    _put(state, key, {**open_tally(state, key), "given_up": True})


def _fold_new_terms(state: State, event: Event[NewTerms], about: Entry | None) -> None:
    key, terms = event.data["effort"], event.data["terms"]
    tally = open_tally(state, key)
    require_room(tally, terms)
    _put(state, key, {**tally, "terms": terms})


def _verify_new_terms(change: NewTerms) -> None:
    challenge_of(change["terms"]).require_kind(Kind.CUMULATIVE)
    if "goal" not in change["terms"]:
        raise ChanceryError("A cumulative challenge needs a goal.")


END_ROUND = EventType("end-round", Pause, _fold_end_round)
GIVE_UP = EventType("give-up", Pause, _fold_give_up)
CHANGE_TERMS = EventType("change-terms", NewTerms, _fold_new_terms, verify=_verify_new_terms)
