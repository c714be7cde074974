"""Challenges that only an expert may attempt."""

from collections.abc import Iterable, Mapping

from chancery.rules.errors import ChanceryError


def experts(subject: str, party: Mapping[str, Iterable[str]]) -> tuple[str, ...]:
    """Who knows the subject, whatever its case or spacing. `party` maps each name to their subjects."""
    words = subject.casefold().split()
    return tuple(
        name
        for name, subjects in party.items()
        if any(known.casefold().split() == words for known in subjects)
    )


def require_expertise(
    subject: str, who: str, party: Mapping[str, Iterable[str]], *, waived: bool = False
) -> None:
    """Refuse a character who lacks the subject, and say who has it. A blank subject bars nobody."""
    able = experts(subject, party)
    if waived or not subject.strip() or who in able:
        return
    *others, last = able or ("Nobody in the party",)
    holders = f"{', '.join(others)} and {last} have" if others else f"{last} has"
    raise ChanceryError(
        f"This needs expertise in {subject.strip()}, which {who or 'a guest'} lacks. {holders} it."
    )
