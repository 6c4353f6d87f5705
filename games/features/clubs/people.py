"""Who a typed name stands for.

A result that was typed before someone joined keeps its name, and is only counted with their account. Anyone can
register a name, so that gives the account no say over the result, and an organiser can part the two again.
"""

from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from accounts.names import fold

from .models import Club, Line, Namesake, Role


def repeated_name(names: Iterable[str]) -> str | None:
    """The first name that is another spelling of an earlier one. Spellings of one person share a `fold`."""
    seen = set()
    for name in names:
        if (key := fold(name)) in seen:
            return name
        seen.add(key)
    return None


def namesakes(club: Club) -> QuerySet[Namesake, Any]:
    return Namesake.objects.filter(club=club).values("user")


def known_to(club: Club) -> QuerySet[User]:
    """Its members, those whom it has removed, and those who have left with results in it."""
    members = club.members.exclude(role=Role.ASKING).values("user")
    has_played = Exists(Line.objects.filter(result__club=club, user=OuterRef("pk")))
    return User.objects.filter(Q(pk__in=members) | has_played, deleted_at=None)


def name_holders(club: Club) -> QuerySet[User]:
    """The accounts for which their name, typed in this club, counts."""
    return known_to(club).exclude(pk__in=namesakes(club))


def typed_lines(club: Club) -> QuerySet[Line]:
    return Line.objects.filter(result__club=club, user=None)


def set_namesake(club: Club, account: User, is_namesake: bool) -> None:
    """The club is locked."""
    if not is_namesake:
        Namesake.objects.filter(club=club, user=account).delete()
        return
    Namesake.objects.get_or_create(club=club, user=account)
    # What others have typed since the account joined was meant for the first holder of the name too.
    since = Line.objects.filter(result__club=club, result__match=None, user=account).exclude(result__typed_by=account)
    if earlier := typed_lines(club).filter(name_key=account.name_key).first():
        since.update(user=None, name=earlier.name, name_key=earlier.name_key)
