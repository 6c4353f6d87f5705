"""Which tournaments a viewer's lists show."""

from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, Q

from games.extension import hidden_from
from games.features.clubs.models import INSIDE, Member

from . import cup
from .entries import entries_of
from .models import UNFINISHED, Pairing, Stage, Tournament

MOST_LISTED = 50
# From its start time, or from when it was made if it has none.
PUBLIC_FOR = timedelta(days=7)
# So that no number of finished ones pushes out one that is to come.
UNFINISHED_FIRST = (F("ended_at").desc(nulls_first=True), F("starts_at").asc(nulls_last=True), "-pk")


def cup_for(user_id: int | None) -> Tournament | None:
    """The evening cup that this player is still in, or else the next one. Its `has_entered` says if they are in it."""
    own = entries_of(user_id).filter(tournament=OuterRef("pk"), withdrawn=False)
    lost = Q(first=OuterRef("pk"), halves__0=0) | Q(second=OuterRef("pk"), halves__1=0)
    still_in = own.filter(~Exists(Pairing.objects.filter(lost, tournament=OuterRef("tournament"))))
    cups = cup.unfinished().annotate(has_entered=Exists(still_in))
    return cups.filter(Q(status=Stage.OPEN) | Q(has_entered=True)).first()


def tournaments_for(user_id: int | None, now: datetime) -> tuple[list[Tournament], list[Tournament]]:
    """Their own and their clubs', and then the public ones. An open evening cup is in neither."""
    clubs = Member.objects.filter(user=user_id or 0, role__in=INSIDE).values("club")
    by_link = Q(club=None) & (Q(organiser=user_id or 0) | Q(pk__in=entries_of(user_id).values("tournament")))
    is_own = by_link | Q(club__in=clubs)
    shown = Tournament.objects.exclude(status=Stage.OPEN, cup_day__isnull=False).select_related("club")
    ordered = shown.order_by(*UNFINISHED_FIRST)
    own = list(ordered.filter(is_own)[:MOST_LISTED]) if user_id else []
    recent = Q(starts_at__gte=now - PUBLIC_FOR) | Q(created_at__gte=now - PUBLIC_FOR)
    public = (
        ordered.filter(recent, listed=True, status__in=(*UNFINISHED, Stage.FINISHED))
        .exclude(pk__in=[one.pk for one in own])
        .exclude(club__private=True)
        .exclude(organiser__is_active=False)
        .exclude(organiser__in=hidden_from(user_id))
    )
    return own, list(public[:MOST_LISTED])
