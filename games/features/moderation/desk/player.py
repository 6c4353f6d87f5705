"""One player's page: the open reports and cases with their evidence, and everything that can be done."""

from collections import Counter
from typing import Any

from django.db.models import F, Sum
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.models import User
from games.extension import level_of_player
from games.features.moderation.models import Case
from games.features.moderation.voiding import voidable_of
from games.models import Match, Seat

from .acting import VERBS
from .matches import describe
from .pages import draw, for_operators, page_of, player_for
from .record import entries

# Further reports appear once these are closed.
MOST_REPORTS = 50
# Of a case's accounts, and of its matches.
MOST_EVIDENCE = 50
# Of closed reports, and of the record.
MOST_HISTORY = 10


@for_operators()
@require_safe
def player_page(request: HttpRequest, operator: User, pk: int) -> HttpResponse:
    player = player_for(operator, pk)
    reports = player.reports.select_related("reporter")
    still_open = list(reports.filter(closed_at=None).order_by("pk")[:MOST_REPORTS])
    reported = {one.match.pk: one for one in describe(Match.objects.filter(pk__in=[r.match_id for r in still_open]))}
    ended = Seat.objects.filter(user=player).exclude(ended_at=None).order_by("-ended_at")
    page = page_of(request, ended.values_list("match", flat=True))
    return draw(
        request,
        "player",
        player.display_name,
        player=player,
        ratings=player.ratings.order_by("pk"),
        level=level_of_player(player.pk),
        sanctions=player.sanctions.order_by("pk"),
        verbs=[] if player == operator or player.deleted_at else list(VERBS.items()),
        has_voidable=voidable_of(player).exists(),
        reports=[(report, reported.get(report.match_id or 0)) for report in still_open],
        cases=[_evidence(case) for case in Case.objects.filter(player=player, closed_at=None).order_by("pk")],
        closed_reports=reports.exclude(closed_at=None).order_by("-pk")[:MOST_HISTORY],
        entries=entries().filter(player=player)[:MOST_HISTORY],
        page=page,
        matches=describe(Match.objects.filter(pk__in=page.rows).order_by("-ended_at")),
    )


def _evidence(case: Case) -> dict[str, Any]:
    accounts, matches = case.evidence["accounts"], case.evidence["matches"]
    return {
        "case": case,
        "findings": _findings(case.evidence.get("findings", [])),
        "accounts": _with_matches(accounts[:MOST_EVIDENCE], matches),
        "more_accounts": max(0, len(accounts) - MOST_EVIDENCE),
        "matches": describe(Match.objects.filter(pk__in=sorted(matches)[-MOST_EVIDENCE:]).order_by("-pk")),
        "more_matches": max(0, len(matches) - MOST_EVIDENCE),
    }


def _findings(stored: list[dict[str, Any]]) -> list[dict[str, Any]]:
    moves = [move for finding in stored for move in finding["moves"]]
    matches = Match.objects.in_bulk({move["match"] for move in moves})
    people = User.objects.in_bulk({move["player"] for move in moves})

    def link(move: dict[str, int]) -> tuple[Match, int, User]:
        return matches[move["match"]], move["ply"], people[move["player"]]

    return [finding | {"moves": [link(move) for move in finding["moves"]]} for finding in stored]


def _with_matches(user_ids: list[int], match_ids: list[int]) -> list[tuple[User, int, int]]:
    """Each account, with how many of the case's matches it played, and how many rated matches in all."""
    in_case = Counter(Seat.objects.filter(match__in=match_ids).values_list("user", flat=True))
    people = User.objects.filter(pk__in=user_ids).order_by("date_joined")
    totals = people.annotate(total=Sum(F("ratings__matches") + F("ratings__voided"), default=0))
    return [(person, in_case[person.pk], person.total) for person in totals]
