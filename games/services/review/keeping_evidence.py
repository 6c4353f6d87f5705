"""Stores what analyses say of each person's level. `games/services/level/` reads it."""

from accounts.models import User
from games.models import RoundEvidence, Seat

from .evidence import GradedMatch


def rows_for(graded: GradedMatch) -> list[RoundEvidence]:
    """Unsaved. A void match has its rows too, and is left out when they are read."""
    people = Seat.objects.filter(match=graded.match, user__isnull=False, user__deleted_at=None)
    return [
        RoundEvidence(seat_id=seat_id, number=number, is_duel=played.is_duel, sums=list(played.evidence))
        for seat_id, index in people.values_list("pk", "index")
        for number, played in enumerate(graded.played.get(index, ()))
        if played.evidence.choices
    ]


def store(graded: GradedMatch) -> None:
    """In place of any that the match had. The caller has locked its analysis."""
    RoundEvidence.objects.filter(seat__match=graded.match).delete()
    RoundEvidence.objects.bulk_create(rows_for(graded))


# An analysis cannot lock accounts, so it may end while one is being deleted. Each does this after its commit, when
# the later of the two sees the other's work.
def erase_in_match(graded: GradedMatch) -> None:
    if left := list(RoundEvidence.objects.filter(seat__match=graded.match, seat__user__deleted_at__isnull=False)):
        RoundEvidence.objects.filter(pk__in=[row.pk for row in left]).delete()


def erase_of_player(user: User) -> None:
    RoundEvidence.objects.filter(seat__user=user.pk).delete()
