"""A tournament's results as JSON, and its standings as CSV."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext, pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from basra_site.web import spreadsheets
from games.features.tournaments.access import tournament_or_404

from .board import Board


def _number(value: float) -> float:
    return int(value) if value.is_integer() else value


@require_safe
@never_cache
def results_json(request: HttpRequest, code: str) -> HttpResponse:
    board = Board(tournament_or_404(code, request.user.pk))
    document = {
        "status": board.tournament.status,
        "standings": [
            {"name": name, "place": row.place, "score": _number(row.score)} for name, row, _ in board.standings
        ],
        "rounds": [
            [
                {
                    "sides": [side.name for side in row.sides],
                    "match": row.table,
                    "scores": [_number(side.score or 0.0) for side in row.sides] if row.how else None,
                }
                for row in rows
            ]
            for rows in board.played_rounds
        ],
    }
    return JsonResponse(document, json_dumps_params={"ensure_ascii": False})


@require_safe
@never_cache
def standings_csv(request: HttpRequest, code: str) -> HttpResponse:
    board = Board(tournament_or_404(code, request.user.pk))
    headings = [pgettext("leaderboard", "Rank"), gettext("Player"), pgettext("standings", "Score")]
    headings += [gettext("Opponents' scores"), gettext("Points difference")]
    rows = [
        [row.place, name, _number(row.score), _number(row.opponents), row.difference]
        for name, row, _ in board.standings
    ]
    text = spreadsheets.BYTE_ORDER_MARK + spreadsheets.lines([headings, *rows])
    return HttpResponse(text, headers=spreadsheets.headers(f"basra-{code}.csv"))
