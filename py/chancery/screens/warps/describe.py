"""WARPS's entries in plain words."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from chancery.campaign.events import AnyEvent, Entry
from chancery.campaign.party import name_of
from chancery.campaign.state import State
from chancery.campaign.warps.characters import SHEETS
from chancery.campaign.warps.cumulative import CHANGE_TERMS, END_ROUND, GIVE_UP, RESTATED
from chancery.campaign.warps.follow_ups import AGAIN, DETERMINATION, HIT, REASSIGNED, TIEBREAK, FollowUp
from chancery.campaign.warps.offers import OFFER_HELP, as_helper
from chancery.campaign.warps.prepared import RETIRE, SAVE_CHALLENGE, SAVE_OPPONENT
from chancery.campaign.warps.resolution import Resolution, Step, resolve
from chancery.campaign.warps.rolls import ROLL, Roll, RolledCheck, faces_thrown
from chancery.campaign.warps.shared_rolls import SHARED_ROLLS, STOP_WAITING
from chancery.campaign.warps.sides import Helper, faces_of, key_of_side, name_of_side, pool_of, roll_of
from chancery.campaign.warps.terms import Terms, challenge_of, title_of
from chancery.rules.warps import Kind, Measure, Origin, Result, Source
from chancery.screens.core.game import Description
from chancery.screens.core.wording import counted, listed

Value = TypeVar("Value")

_REMEMBERED = 100
_FORMS = {
    "extra": "Determination: 2D more",
    "reroll": "Determination: a reroll",
    "swap": "Kept the other roll",
}


def remembered(work: Callable[[State, Entry], Value]) -> Callable[[State, Entry], Value]:
    """Caches a function of a roll. Every tap draws the latest rolls again, and few taps change them."""
    known: dict[str, tuple[object, Value]] = {}

    def recall(state: State, entry: Entry) -> Value:
        event_id = entry.event.id
        shared = SHARED_ROLLS.get(state, ROLL.data_of(entry.event).get("joint", ""))
        grounds = entry, shared, RESTATED.get(state, event_id), SHEETS.stamp(state)
        found = known.get(event_id)
        if found is None or found[0] != grounds:
            if len(known) > _REMEMBERED:
                known.clear()
            found = known[event_id] = grounds, work(state, entry)
        return found[1]

    return recall


resolution_of = remembered(resolve)


def successes(count: int) -> str:
    return counted(count, "success", "successes")


def help_notation(helper: Helper) -> str:
    return Source(Origin.HELPER, "", helper.get("dice", 0), helper.get("successes", 0)).notation


def goal_words(terms: Terms) -> str:
    """What a cumulative challenge asks: "6 successes in 2 rounds", or "20 ft, 2 successes a roll"."""
    words = f"{terms['feet']} ft" if "feet" in terms else successes(terms.get("goal", 1))
    if "limit" in terms:
        words += f" in {counted(terms['limit'], 'round')}"
    if terms.get("need", 1) > 1:
        words += f", {successes(terms['need'])} a roll"
    return words


def describe(state: State, entry: Entry) -> Description:
    event = entry.event
    if ROLL.matches(event):
        return _roll(state, entry)
    if OFFER_HELP.matches(event):
        offer = event.data
        amount = (
            f"+{help_notation(as_helper(offer))}"
            if offer.get("dice") or offer.get("successes")
            else "Withdrawn"
        )
        return Description(f"Help for {name_of(state, offer['to'])}", amount, (offer["character"],))
    return _follow_up(state, event) or _ruling(event)


def _follow_up(state: State, event: AnyEvent) -> Description | None:
    def thrown(title: str, data: FollowUp, *hands: str) -> Description:
        owner = REASSIGNED.get(state, event.id)
        character = data.get("character") if owner is None else owner
        return Description(
            title,
            " against ".join(" ".join(faces) for faces in hands),
            () if character is None else (character,),
            typed=data.get("typed", False),
            all_faces=faces_of("".join(hands)),
        )

    if DETERMINATION.matches(event):
        return thrown(_FORMS[event.data["form"]], event.data, event.data.get("faces", ""))
    if HIT.matches(event):
        return thrown("Rolled to hit an ally", event.data, event.data["faces"])
    if AGAIN.matches(event):
        return thrown("Rolled again after a tie", event.data, *event.data["hands"])
    if TIEBREAK.matches(event):
        return thrown("Settled a tie by an even chance", event.data, str(event.data["face"]))
    return None


def _ruling(event: AnyEvent) -> Description:
    """What the GM did about a challenge under way, or in the book."""
    if END_ROUND.matches(event):
        title = _titled(f"Ended round {event.data['round']}", event.data.get("title"))
        return Description(title, "Out of time" if event.data.get("out_of_rounds") else "")
    if GIVE_UP.matches(event):
        return Description(_titled("Given up", event.data.get("title")), f"In round {event.data['round']}")
    if CHANGE_TERMS.matches(event):
        terms = event.data["terms"]
        return Description(_titled("Changed the challenge", title_of(terms)), f"Now {goal_words(terms)}")
    if STOP_WAITING.matches(event):
        return Description(_titled("Stopped waiting", event.data.get("title")))
    if SAVE_OPPONENT.matches(event):
        return Description(f"Saved an opponent: {event.data['name']}")
    if SAVE_CHALLENGE.matches(event):
        return Description(f"Saved a challenge: {event.data['own']['name']}")
    return Description(f"Retired from the book: {RETIRE.data_of(event)['name']}")


def _titled(what: str, title: str | None) -> str:
    return f"{what}: {title}" if title else what


@remembered
def _roll(state: State, entry: Entry) -> Description:
    return _described(state, ROLL.data_of(entry.event), resolution_of(state, entry))


def describe_roll(state: State, entry: Entry) -> Description:
    """For a search or an export, which reads each roll once and has no use for remembering it."""
    return _described(state, ROLL.data_of(entry.event), resolve(state, entry))


def _described(state: State, roll: Roll, now: Resolution) -> Description:
    own = now.rolled.sides[0]
    rollers = [own] if "joint" in roll else now.rolled.sides
    working, meant = _working(state, now), list(meaning(state, now))
    # Who did best matters more than each one's number, and a long line is cut at its end.
    parts = [*meant, working] if now.result and now.result.finders else [working, *meant]
    return Description(
        title_of(roll) or roll.get("check") or pool_of(own).notation,
        " · ".join(filter(None, [*parts, *_notes(now.rolled)])),
        tuple(dict.fromkeys(side.get("character", "") for side in rollers)),
        now.outcome,
        _verdict(now),
        faces_of(own["faces"]),
        roll.get("typed", False),
        faces_thrown(roll),
        total=now.total,
    )


def _verdict(now: Resolution) -> str:
    if now.total is not None:
        return successes(now.total)
    if now.band:
        return now.band.name
    if now.step:
        return f"{now.step.progress.total} of {now.step.progress.goal}"
    return successes(roll_of(now.rolled.sides[0]).successes)


def _working(state: State, now: Resolution) -> str:
    """How the dice came to the verdict."""
    rolled, result = now.rolled, now.result
    if now.step:
        return _step(now.step)
    if result is None:
        names = listed(name_of(state, seat) for seat in now.awaited)
        return f"Waiting for {names}" if names else "One side of a shared roll"
    if now.total is not None:
        return (
            _each_roll(state, rolled) if len(rolled.sides) > 1 else f"On {pool_of(rolled.sides[0]).notation}"
        )
    if challenge_of(rolled.terms).kind is Kind.COMPARISON:
        return _each_roll(state, rolled)
    if result.shortfalls:
        short = f"{result.shortfall} short in all" if result.shortfall else "nobody short"
        return f"{_each_roll(state, rolled)}, each against {result.against}: {short}"
    ours = successes(result.successes)
    if len(rolled.sides) > 1:
        ours += " together"
    if rolled.against is None:
        return f"{ours}, needing {result.against}" if result.against else ours
    if rolled.terms.get("simulate"):
        return f"{ours}, needing the {result.against} that {pool_of(rolled.against).notation} rolled"
    whose = f"{name_of_side(state, rolled.against)}’s " if key_of_side(rolled.against) else ""
    return f"{ours} to {whose}{result.against}: {_margin(result)}"


def _each_roll(state: State, rolled: RolledCheck) -> str:
    return ", ".join(f"{name_of_side(state, side)} {roll_of(side).successes}S" for side in rolled.sides)


def _margin(result: Result) -> str:
    return f"{'won' if result.margin > 0 else 'lost'} by {abs(result.margin)}" if result.margin else "level"


def _step(step: Step) -> str:
    progress = step.progress
    when = f"round {step.round} of {progress.limit}" if progress.limit else f"round {step.round}"
    if progress.feet:
        how_far = f"{progress.feet_covered:g} of {progress.feet:g} ft covered"
    elif progress.remaining:
        how_far = f"{progress.remaining} to go"
    else:
        how_far = f"{progress.total} of {progress.goal}"
    return f"{successes(step.gain)} in {when}: {how_far}"


def meaning(state: State, now: Resolution, with_advice: bool = True) -> Iterator[str]:
    """What the verdict means in play. The advice is a band's word to the table on what happens next."""
    result, rolled = now.result, now.rolled
    if result and result.tiebreak:
        yield f"settled by an even chance, on a {result.tiebreak}"
    if now.challengers_band and now.challengers_band.text and rolled.against:
        yield f"For {name_of_side(state, rolled.against)}: {now.challengers_band.name}"
    if result and result.finders:
        names = [name_of_side(state, rolled.sides[place]) for place in result.finders]
        yield f"{listed(names)} {challenge_of(rolled.terms).leader_verb(len(names))}"
    if result:
        yield _amount(result, rolled.terms.get("up", False))
    if rolled.hit:
        yield f"The hit on the ally scores {rolled.hit.successes}S, and the GM directs it"
    elif now.band and with_advice:
        yield now.band.text.removesuffix(".")


def _amount(result: Result, up: bool) -> str:
    amount, left = f"{result.amount:g}", f"{round(result.left, 4):g}"
    match result.measure:
        case Measure.FEET_JUMPED:
            jumped = f"{amount} ft {'up' if up else 'forward'}"
            return f"{jumped}, {left} ft short" if result.left else jumped
        case Measure.FEET_CROSSED:
            return f"{amount} ft covered, {left} ft to go" if result.left else f"{amount} ft covered"
        case Measure.FATIGUE_CANCELLED:
            return f"{amount} cancelled, {left} to take"
        case Measure.PREPARATIONS:
            return counted(int(result.amount), "preparation")
    return ""


def _notes(rolled: RolledCheck) -> Iterator[str]:
    if rolled.ties:
        yield f"after {counted(rolled.ties, 'tie')}"
    if helpers := rolled.sides[0].get("helpers"):
        yield f"helped by {listed(helper['name'] for helper in helpers)}"
    if any(side.get("determined") or "aside" in side for side in rolled.everyone):
        yield "with Determination"
    if rolled.terms.get("waived"):
        yield "expertise waived"
