"""Clearing away tables that closed before a deal: lapsed invitations, challenges, rematches and quick matches."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, ForeignObjectRel, OuterRef, QuerySet

from games.models import Match, Status

# Until then, its link says why it closed.
KEPT_FOR = timedelta(days=90)
MOST_CLEARED_AT_ONCE = 50


def _unused(now: datetime) -> QuerySet[Match]:
    """One that any row refers to stays, such as a report, a tournament's game or unread news."""
    tables = Match.objects.filter(status=Status.ABORTED, started_at=None, ended_at__lt=now - KEPT_FOR)
    for relation in Match._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel):
            referring = relation.field.model._base_manager.filter(**{relation.field.name: OuterRef("pk")})
            tables = tables.filter(~Exists(referring))
    return tables


def clear_unused_tables(now: datetime) -> bool:
    # The search takes no lock, so moves wait only for the deleting.
    if found := list(_unused(now).values_list("pk", flat=True)[:MOST_CLEARED_AT_ONCE]):
        with transaction.atomic():
            own = list(
                Match.objects.filter(pk__in=found).select_for_update(skip_locked=True).values_list("pk", flat=True)
            )
            # If another process holds them, it carries on.
            return _unused(now).filter(pk__in=own).delete()[0] == MOST_CLEARED_AT_ONCE
    return False
