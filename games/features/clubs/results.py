"""A club's results, online and typed in, and the standings that they add up to. They never touch Elo."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from django.db import transaction
from django.db.models import Case, Count, Max, OuterRef, Prefetch, Q, QuerySet, Subquery, Sum, When
from django.db.models.functions import JSONObject

from accounts.models import User, shown_name
from accounts.names import fold
from basra_site.web import limits
from games.engine.errors import N_
from games.extension import (
    Each,
    Marks,
    MatchEnd,
    NotAllowedError,
    Page,
    RefusedError,
    check_rate,
    marks_of,
    not_void,
    only,
    origin_of,
    portrait,
    read_page,
    through,
)
from games.models import Result as Outcome
from games.models import Seat

from .membership import check_member, insiders, locked, role_of
from .models import INSIDE, Club, ClubMatch, Line, Result, Role, Sheet
from .people import name_holders, namesakes, repeated_name
from .tables import AtClub

TYPED_RESULTS = limits.Rate("typed-results", 120, 3600)
# For this long after a result that counts, the same figures from another member are the same match.
SAME_MATCH_WITHIN = timedelta(hours=24)
STANDINGS_A_PAGE = 100
_HALVES: dict[str, int] = {Outcome.WIN: 2, Outcome.DRAW: 1, Outcome.LOSS: 0}


class Side(NamedTuple):
    # A member's name stands for their account.
    names: Sequence[str]
    points: int
    # Players whose accounts are known, so that their names are never copied.
    user_ids: Sequence[int] = ()


class Taken(Enum):
    """What became of a typed result."""

    WAITS = auto()
    COUNTS = auto()
    # It counts, as one with another member's.
    AGREES = auto()
    DELETED = auto()


class Standing(NamedTuple):
    name: str
    user_id: int | None
    played: int
    wins: int
    typed: int
    score: float
    avatar: str

    @property
    def portrait(self) -> str:
        """A name that was typed in has its initial."""
        return portrait(self.avatar, self.user_id or 0, self.name)


def count_online_match(end: MatchEnd) -> None:
    """A match with a bot in it counts for nothing."""
    table = end.table
    if not isinstance(origin_of(table.info), AtClub) or not end.places or any(seat.bot for seat in end.seats):
        return
    for club_id in ClubMatch.objects.filter(match=table.id).values_list("club", flat=True):
        result = Result.objects.create(
            club_id=club_id, match_id=table.id, source=f"match:{table.id}", counts=True, played_at=end.now
        )
        side_of = table.info.rules.side_of
        Line.objects.bulk_create(
            Line(result=result, user=one.user, side=side_of(one.index), points=one.points, halves=_HALVES[one.result])
            for one in end.seats
        )


def _marks(marks: Marks) -> dict[int, int]:
    online = Result.objects.exclude(match=None)
    played = through(online.values_list("pk", "match"), marks.matches)
    return only(online, played + marks_of(Line.objects.all(), "result"))


def _check(ids: Sequence[int]) -> Iterator[tuple[int, str]]:
    """Each online result against the seats of its match."""
    for result in Result.objects.filter(pk__in=ids).prefetch_related("match__seats", "lines").order_by("pk"):
        assert result.match
        due = {(seat.user_id, seat.points, _HALVES.get(seat.result)) for seat in result.match.seats.all()}
        if due != {(line.user_id, line.points, line.halves) for line in result.lines.all()}:
            yield result.pk, f"Match {result.match.code}: its club has a result that the match does not give."


audit = Each("clubs' results", _marks, _check)


@transaction.atomic
def store_typed(club: Club, source: str, sides: Sequence[Side], now: datetime, **columns: object) -> None:
    """Replaces any result from the same source."""
    keys = [fold(name) for side in sides for name in side.names]
    named = insiders(club).filter(user__name_key__in=keys).exclude(user__in=namesakes(club))
    members = dict(named.values_list("user__name_key", "user"))
    result, _ = Result.objects.update_or_create(
        club=club, source=source, defaults=columns, create_defaults={"played_at": now, **columns}
    )
    result.lines.all().delete()
    points = [side.points for side in sides]
    for number, side in enumerate(sides):
        halves = 0 if side.points < max(points) else 2 if points.count(side.points) == 1 else 1
        for user_id in side.user_ids:
            result.lines.create(side=number, points=side.points, halves=halves, user_id=user_id)
        for name in side.names:
            who = {"user_id": members[fold(name)]} if fold(name) in members else {"name": name, "name_key": fold(name)}
            result.lines.create(side=number, points=side.points, halves=halves, **who)


def type_in(club: Club, user: User, sheet: str, sides: Sequence[Side], now: datetime, sending: str = "") -> Taken:
    """`sheet` is the pad's id for the match. A `sending` that has come before changes nothing."""
    with locked(club):
        check_member(club, user.pk)
        source = f"pad:{user.pk}:{sheet}"
        sent = Sheet.objects.filter(club=club, source=source).first()
        if sent and sending and sent.sending == sending:
            return _taken(sent.result, source)
        check_rate(TYPED_RESULTS, user.pk)
        if repeated_name(name for side in sides for name in side.names):
            raise RefusedError(N_("each player needs a different name"))
        # An earlier release kept no sheets.
        result = sent.result if sent else Result.objects.filter(club=club, source=source).first()
        role = role_of(club, user.pk)
        if not (result and _says_the_same(result, sides)):
            result = _replace(club, user, role, source, result, sides, now)
        if not result.counts and may_confirm(result, user.pk, role):
            result.counts = True
            result.save(update_fields=["counts"])
        Sheet.objects.update_or_create(club=club, source=source, defaults={"result": result, "sending": sending})
        return _taken(result, source)


def _taken(result: Result | None, source: str) -> Taken:
    if result is None:
        return Taken.DELETED
    if not result.counts:
        return Taken.WAITS
    return Taken.COUNTS if result.source == source else Taken.AGREES


def _replace(
    club: Club, user: User, role: str, source: str, earlier: Result | None, sides: Sequence[Side], now: datetime
) -> Result:
    """The result that now stands for this sheet: another member's with these figures, or else its own."""
    twin = _sent_by_another(club, user, sides, now)
    if earlier and earlier.counts:
        if role != Role.ORGANISER:
            raise RefusedError(N_("this result has been confirmed; to correct it, ask an organiser to delete it"))
        if not twin:
            store_typed(club, earlier.source, sides, now)
            return earlier
    if earlier and (earlier.counts or earlier.source == source):
        # A new row, so that a confirmation of the old figures cannot pass for these.
        earlier.delete()
    if twin:
        return twin
    store_typed(club, source, sides, now, typed_by=user, counts=False)
    return Result.objects.get(club=club, source=source)


def _sent_by_another(club: Club, user: User, sides: Sequence[Side], now: datetime) -> Result | None:
    """Never one that this member has sent too: from them, a second sheet is a second match."""
    is_recent = Q(counts=False) | Q(played_at__gt=now - SAME_MATCH_WITHIN)
    alike = Result.objects.filter(is_recent, club=club, source__startswith="pad:", lines__points=sides[0].points)
    others = alike.exclude(typed_by=user).exclude(sheets__source__startswith=f"pad:{user.pk}:")
    return next((one for one in others.distinct().order_by("counts", "pk") if _says_the_same(one, sides)), None)


def _says_the_same(result: Result, sides: Sequence[Side]) -> bool:
    """In any order of sides and partners, and any spelling."""
    stored: dict[tuple[int, int | None], set[str]] = {}
    for line in result.lines.select_related("user"):
        stored.setdefault((line.side, line.points), set()).add(line.user.name_key if line.user else line.name_key)
    sent = {(frozenset(map(fold, side.names)), side.points) for side in sides}
    return sent == {(frozenset(keys), points) for (_, points), keys in stored.items()}


def may_confirm(result: Result, user_id: int | None, role: str) -> bool:
    """An organiser, or a member on another side than the typist's. If the typist did not play, one who did not win."""
    if role == Role.ORGANISER:
        return True
    lines = {line.user_id: line for line in result.lines.all() if line.user_id}
    own, typists = lines.get(user_id or 0), lines.get(result.typed_by_id or 0)
    if role not in INSIDE or not own or user_id == result.typed_by_id:
        return False
    return own.side != typists.side if typists else own.halves < 2


def may_remove(result: Result, user_id: int | None, role: str) -> bool:
    if not result.source.startswith("pad:"):
        return False
    disputes = not result.counts and (user_id == result.typed_by_id or may_confirm(result, user_id, role))
    return role == Role.ORGANISER or disputes


def judge(club: Club, user: User, result_id: int, confirm: bool) -> None:
    with locked(club):
        role, result = role_of(club, user.pk), Result.objects.filter(club=club, pk=result_id).first()
        if result is None:
            raise RefusedError(N_("that result has been changed or removed"))
        if not (may_confirm if confirm else may_remove)(result, user.pk, role):
            raise NotAllowedError(N_("only an organiser can do that"))
        if confirm:
            Result.objects.filter(pk=result_id).update(counts=True)
        else:
            result.delete()


def results_of(club: Club) -> QuerySet[Result]:
    """The latest first, with their lines. An online match's line has its seat's `left_why`."""
    seat = Seat.objects.filter(match=OuterRef("result__match"), user=OuterRef("user"))
    with_leaving = Line.objects.annotate(left_why=Subquery(seat.values("left_why")[:1]))
    lines = Prefetch("lines", with_leaving.select_related("user").order_by("side", "pk"))
    return Result.objects.filter(club=club).select_related("match").prefetch_related(lines).order_by("-played_at")


def standings(club: Club, span: tuple[datetime, datetime] | None = None, page: int = 1) -> Page[Standing]:
    """A win scores 1 and a draw a half. Of equal scores, the one from fewer matches is ahead."""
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
    ranked = sorted(people.values(), key=lambda one: (-one.score, one.played, one.user_id or 0))
    return read_page(page, STANDINGS_A_PAGE, between=lambda start, end: ranked[start:end], count=lambda: len(ranked))
