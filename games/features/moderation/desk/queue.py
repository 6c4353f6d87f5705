"""The players who have an open report or case. Whoever has waited longest comes first."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Min, Prefetch
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from accounts.models import User
from games.features.moderation.models import Case, Report

from .pages import draw, for_operators, page_of

REPORTS_QUOTED = 3


class Waiting(NamedTuple):
    since: datetime
    player_id: int
    reports: int


def waiting_for(operator: User) -> list[Waiting]:
    visible = {} if operator.is_superuser else {"player__is_staff": False}
    reports = Report.objects.filter(closed_at=None, **visible).values_list("player")
    cases = Case.objects.filter(closed_at=None, **visible).values_list("player")
    found = {pk: Waiting(since, pk, count) for pk, since, count in reports.annotate(Min("created_at"), Count("pk"))}
    for pk, since in cases.annotate(Min("opened_at")):
        known = found.get(pk, Waiting(since, pk, 0))
        found[pk] = known._replace(since=min(since, known.since))
    return sorted(found.values())


@for_operators()
@require_safe
def queue(request: HttpRequest, operator: User) -> HttpResponse:
    page = page_of(request, waiting_for(operator))
    ids = [row.player_id for row in page.rows]
    oldest = Report.objects.filter(closed_at=None).order_by("pk")[:REPORTS_QUOTED]
    players = User.objects.prefetch_related(Prefetch("reports", oldest, to_attr="quoted")).in_bulk(ids)
    cases = defaultdict(list)
    for case in Case.objects.filter(player__in=ids, closed_at=None).order_by("pk"):
        cases[case.player_id].append(case)
    rows = [
        {
            "player": players[row.player_id],
            "since": row.since,
            "cases": cases[row.player_id],
            "more_reports": max(0, row.reports - REPORTS_QUOTED),
        }
        for row in page.rows
        if row.player_id in players
    ]
    return draw(request, "queue", gettext("Reports and cases"), page=page, rows=rows)
