"""A tournament's results as JSON, and its standings as CSV."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext, pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from basra_site.web import spreadsheets
from games.features.tournaments.access import tournament_or_404
from games.features.tournaments.formats.state import Format
from games.features.tournaments.models import Stage, Tournament

from .board import Board, Line


def _number(value: float) -> float:
    return int(value) if value.is_integer() else value


def _standing(line: Line) -> dict[str, object]:
    marks = {
        "tie_break": line.tie_break,
        "disqualified": line.is_disqualified,
        "never_came": line.never_came,
        "left_out": line.is_left_out,
    }
    that_apply = {key: value for key, value in marks.items() if value}
    return {"name": line.name, "place": line.place, "score": _number(line.score), **that_apply}


def _row(line: Line, tournament: Tournament) -> list[str | float]:
    """A cell is empty where the page has no figure: a cancelled knockout has no places, and the absent no score."""
    is_cancelled = tournament.status == Stage.CANCELLED
    has_place = not (is_cancelled and tournament.format == Format.KNOCKOUT)
    figures = (_number(line.score), _number(line.opponents), line.difference) if line.has_score else ("", "", "")
    notes = [
        gettext("The tournament was cancelled") if is_cancelled else "",
        gettext("Shared place") if has_place and line.is_shared and line.has_score else "",
        line.note,
    ]
    return [line.place if has_place else "", line.name, *figures, " · ".join(filter(None, notes))]


@require_safe
@never_cache
def results_json(request: HttpRequest, code: str) -> HttpResponse:
    board = Board(tournament_or_404(code, request.user.pk))
    document = {
        "status": board.tournament.status,
        "standings": [_standing(line) for line in board.standings],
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
    headings += [gettext("Opponents' scores"), gettext("Points difference"), pgettext("standings", "Note")]
    rows = [_row(line, board.tournament) for line in board.standings]
    text = spreadsheets.BYTE_ORDER_MARK + spreadsheets.lines([headings, *rows])
    return HttpResponse(text, headers=spreadsheets.headers(f"basra-{code}.csv"))
