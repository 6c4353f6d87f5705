"""Comparing the sums that profiles show with the matches that they were summed from."""

from collections.abc import Iterable

from games.models import Career, Rivalry
from games.services.ratings.careers import recount, rival_of

_TALLY = ("played", "wins", "draws", "losses")
# Not the streaks: two matches that end together may have been counted in either order.
_SUMS = (*_TALLY, "ended", "left", "basras", "rounds")


def audit_career(user_id: int) -> list[str]:
    while True:
        stored = _stored(user_id)
        rivalries = _records(Rivalry.objects.filter(user=user_id))
        right, right_rivalries = recount(user_id)
        findings = [
            f"it has {name} {getattr(stored, name)}, but the matches give {getattr(right, name)}"
            for name in _SUMS
            if getattr(stored, name) != getattr(right, name)
        ]
        if rivalries != _records(right_rivalries):
            findings.append("its record against opponents is not what the matches give")
        # Or a match ended while this was being read.
        if not findings or _stored(user_id).ended == stored.ended:
            return findings


def _stored(user_id: int) -> Career:
    return Career.objects.filter(user=user_id).first() or Career()


def _records(rivalries: Iterable[Rivalry]) -> dict[object, list[int]]:
    return {rival_of(rivalry): [getattr(rivalry, name) for name in _TALLY] for rivalry in rivalries}
