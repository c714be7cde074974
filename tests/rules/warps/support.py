from chancery.rules.warps import Attempt, Pool, Roll, find_challenge


def scoring(successes, who=""):
    """Six dice that show this many successes."""
    return Roll.of(Pool.of(6, who=who), [5] * successes + [1] * (6 - successes))


def play(name, *successes, opposing=None, **terms):
    """Attempt a listed challenge with these rolls, and return the attempt and its result."""
    rolls = [scoring(count) for count in successes]
    theirs = None if opposing is None else scoring(opposing)
    if theirs and not terms.get("simulate"):
        terms["against"] = theirs.pool
    attempt = Attempt(find_challenge(name), tuple(roll.pool for roll in rolls), **terms)
    return attempt, attempt.resolve(rolls, theirs)


def result_of(name, *successes, **terms):
    return play(name, *successes, **terms)[1]
