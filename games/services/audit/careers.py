"""Comparing the sums that profiles show with the matches that they were summed from."""

from collections.abc import Iterable

from games.models import Career, Rivalry
from games.services.ratings.careers import SUMS, recount, rival_of, tally_of


def audit_career(user_id: int) -> list[str]:
    while True:
        stored = _stored(user_id)
        rivalries = list(Rivalry.objects.filter(user=user_id))
        right, right_rivalries = recount(user_id)
        findings = [
            f"it has {name} {getattr(stored, name)}, but the matches give {getattr(right, name)}"
            for name in SUMS
            if getattr(stored, name) != getattr(right, name)
        ]
        if _records(rivalries) != _records(right_rivalries) or _first_wins(rivalries) - _first_wins(right_rivalries):
            findings.append("its record against opponents is not what the matches give")
        # Or a match ended, or was voided, while this was being read.
        if not findings or _sums(_stored(user_id)) == _sums(stored):
            return findings


def _stored(user_id: int) -> Career:
    return Career.objects.filter(user=user_id).first() or Career()


def _sums(career: Career) -> list[int]:
    return [getattr(career, name) for name in SUMS]


def _first_wins(rivalries: Iterable[Rivalry]) -> set[object]:
    return {(rival_of(rivalry), rivalry.first_won_at) for rivalry in rivalries if rivalry.first_won_at}


def _records(rivalries: Iterable[Rivalry]) -> dict[object, list[int]]:
    return {rival_of(rivalry): tally_of(rivalry) for rivalry in rivalries}
