"""The core's own parts of the audit."""

from collections.abc import Iterator, Sequence

from accounts.models import User
from games.models import Match, Rating

from . import marks
from .careers import audit_career
from .each import Each, Finding, one_by_one
from .matches import audit_match, suspects_among
from .ratings import audit_rating, missing_ratings


def _matches(ids: Sequence[int]) -> Iterator[Finding]:
    yield from one_by_one(Match, _match)(suspects_among(ids))


def _match(match_id: int) -> list[str]:
    match, findings = audit_match(match_id)
    return [f"Match {match.code}: {finding}." for finding in findings]


def _rating(rating_id: int) -> list[str]:
    rating, findings = audit_rating(rating_id)
    return [f"The {rating.pool} rating of {rating.user.username}: {finding}." for finding in findings]


def _career(user_id: int) -> list[str]:
    return [f"The career of {User.objects.get(pk=user_id).username}: {finding}." for finding in audit_career(user_id)]


def lost_ratings() -> list[str]:
    return [f"The {pool} rating of {name}: it has changes but is not stored." for name, pool in missing_ratings()]


MATCHES = Each("matches", marks.of_matches, _matches)
RATINGS = Each("ratings", marks.of_ratings, one_by_one(Rating, _rating))
CAREERS = Each("careers", marks.of_careers, one_by_one(User, _career))
