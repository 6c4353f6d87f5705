"""A club's results with real cards: typing one in, and confirming or removing it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from django.db import transaction
from django.db.models import OuterRef, Prefetch, Q, QuerySet, Subquery

from accounts.models import User
from accounts.names import fold
from basra_site.web import limits
from games.engine.errors import N_
from games.extension import (
    NotAllowedError,
    RefusedError,
    check_rate,
)
from games.models import Seat

from .membership import check_member, insiders, locked, role_of
from .models import INSIDE, Club, Line, Result, Role, Sheet
from .people import namesakes, repeated_name

TYPED_RESULTS = limits.Rate("typed-results", 120, 3600)
# For this long after a result that counts, the same figures from another member are the same match.
SAME_MATCH_WITHIN = timedelta(hours=24)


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
