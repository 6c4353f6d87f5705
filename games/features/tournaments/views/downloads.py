"""A tournament's results as JSON, and its standings as CSV."""

import csv

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext, pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.features.tournaments.access import tournament_or_404

from .board import Board

# A spreadsheet runs a cell that starts with one of these.
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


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
    disposition = content_disposition_header(as_attachment=True, filename=f"basra-{code}.csv")
    # Without the byte-order mark, Excel reads Arabic in a legacy encoding.
    response = HttpResponse("\ufeff", "text/csv; charset=utf-8", headers={"Content-Disposition": disposition})
    writer = csv.writer(response)
    headings = pgettext("leaderboard", "Rank"), gettext("Player"), pgettext("standings", "Score")
    writer.writerow([*headings, gettext("Opponents' scores"), gettext("Points difference")])
    for name, row, _ in board.standings:
        text = f"'{name}" if name.startswith(_FORMULA_STARTS) else name
        # Where the list separator is a semicolon, Excel would start a new cell at one inside a name.
        writer.writerow([row.place, text.replace(";", ","), _number(row.score), _number(row.opponents), row.difference])
    return response
