"""Days in a row on which a player finished all the boards. A void day, or one when the site was down, breaks none."""

from datetime import date
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from .models import Day, Streak


def _unbroken(user: Any, today: date | Subquery) -> QuerySet[Streak]:
    missed = Day.objects.filter(date__gt=OuterRef("last_day"), date__lt=today, void=False)
    return Streak.objects.filter(~Exists(missed), user=user)


def streak_of(user_id: int, today: date) -> int:
    return _unbroken(user_id, today).values_list("length", flat=True).first() or 0


def extend(user_id: int, today: date) -> None:
    if not Streak.objects.filter(user=user_id, last_day=today).exists():
        Streak.objects.update_or_create(
            user_id=user_id, defaults={"length": streak_of(user_id, today) + 1, "last_day": today}
        )


_LATEST_DAY = Subquery(Day.objects.order_by("-date").values("date")[:1])
ON_PROFILE = Subquery(_unbroken(OuterRef("pk"), _LATEST_DAY).values("length"))
