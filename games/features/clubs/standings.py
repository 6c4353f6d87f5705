"""What a club's results add up to. They never touch Elo."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Case, Count, Max, OuterRef, Q, Subquery, Sum, When
from django.db.models.functions import JSONObject

from accounts.models import shown_name
from games.extension import (
    Page,
    not_void,
    portrait,
    read_page,
)

from .models import Club, Line, Role
from .people import name_holders

STANDINGS_A_PAGE = 100


class Standing(NamedTuple):
    name: str
    user_id: int | None
    played: int
    wins: int
    typed: int
    score: float
    avatar: str
    rank: int = 0

    @property
    def portrait(self) -> str:
        """A name that was typed in has its initial."""
        return portrait(self.avatar, self.user_id or 0, self.name)


def standings_of(club: Club, span: tuple[datetime, datetime] | None = None, page: int = 1) -> Page[Standing]:
    """A win scores 1 and a draw a half. Of equal scores, the one from fewer matches is ahead, or they share a rank."""
    lines = Line.objects.filter(not_void("result__match__"), result__club=club, result__counts=True)
    if span:
        lines = lines.filter(result__played_at__gte=span[0], result__played_at__lt=span[1])
    removed = club.members.filter(role=Role.REMOVED).values("user")
    holder = name_holders(club).filter(name_key=OuterRef("name_key"))
    is_out = Case(When(Q(is_active=False) | Q(pk__in=removed), then=1), default=0)
    account = JSONObject(pk="pk", name="username", avatar="avatar", is_out=is_out)
    listed = lines.filter(Q(user=None) | Q(user__is_active=True) & ~Q(user__in=removed))
    rows = listed.values("user", "user__username", "user__guest_name", "user__avatar", "name_key").annotate(
        shown=Max("name"),
        played=Count("pk"),
        wins=Count("pk", filter=Q(halves=2)),
        typed=Count("pk", filter=Q(result__match=None)),
        total=Sum("halves"),
    )
    people: dict[int | str, Standing] = {}
    for row in rows.annotate(account=Subquery(holder.values(json=account)[:1])).order_by("name_key", "user"):
        name = row["shown"] or shown_name(row["user__username"], row["user__guest_name"])
        who = row["account"] or {"pk": row["user"], "name": name, "avatar": row["user__avatar"], "is_out": False}
        if not who["is_out"]:
            sums = [row["played"], row["wins"], row["typed"], row["total"] / 2]
            if other := people.get(key := who["pk"] or row["name_key"]):
                sums = [
                    sum(both) for both in zip(sums, (other.played, other.wins, other.typed, other.score), strict=True)
                ]
            people[key] = Standing(who["name"], who["pk"], sums[0], sums[1], sums[2], sums[3], who["avatar"] or "")
    ranked: list[Standing] = []
    first_with: dict[tuple[float, int], int] = {}
    for place, one in enumerate(sorted(people.values(), key=lambda one: (-one.score, one.played, one.user_id or 0)), 1):
        ranked.append(one._replace(rank=first_with.setdefault((one.score, one.played), place)))
    return read_page(page, STANDINGS_A_PAGE, between=lambda start, end: ranked[start:end], count=lambda: len(ranked))
