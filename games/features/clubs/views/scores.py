"""A club's standings and latest results. An open page is sent them again only when they have changed."""

import zlib
from contextlib import suppress
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from basra_site.web.dates import month_of, next_month, start_of
from basra_site.web.watched import Reading, Watched, piece, with_tokens
from games.extension import Page, page_number
from games.features.clubs import results
from games.features.clubs.models import Club
from games.features.clubs.standings import Standing, standings_of

from .now import ShownResult, draw_result, shown_result

RESULTS_SHOWN = 10
# Results from tables and tournaments, and voiding, do not change the club's version, so they may be this late.
KEPT_SECONDS = 30


class Asked(NamedTuple):
    club: Club
    # None for all time.
    month: date | None
    page: int


class Facts(NamedTuple):
    month: date | None
    standings: Page[Standing]
    latest: list[ShownResult]


def _read(asked: Asked) -> Facts:
    club, month, page = asked
    span = (start_of(month), start_of(next_month(month))) if month else None
    latest = results.results_of(club).filter(counts=True)[:RESULTS_SHOWN]
    return Facts(month, standings_of(club, span, page), [shown_result(one) for one in latest])


_scores = Watched(_read, KEPT_SECONDS)


def _month(club: Club, asked: str) -> date | None:
    with suppress(ValueError):
        return min(max(date.fromisoformat(f"{asked}-01"), month_of(club.created_at)), month_of())
    return None if asked == "all" else month_of()


def _reading(request: HttpRequest, club: Club, *, afresh: bool = False) -> Reading[Facts]:
    month, page = _month(club, request.GET.get("month", "")), page_number(request.GET.get("page", ""))
    return _scores.reading(Asked(club, month, page), f"{club.code} {month} {page}", club.version, afresh=afresh)


def _version(facts: Facts, role: str) -> str:
    shown = repr((facts.standings, [one.shown for one in facts.latest], role))
    return f"{zlib.crc32(shown.encode()):x}"


def scores_context(request: HttpRequest, club: Club, role: str) -> dict[str, Any]:
    """For the whole page."""
    return _context(request, club, role, _reading(request, club, afresh=True))


def scores_if_changed(request: HttpRequest, club: Club, role: str) -> str:
    """For a poll, which sends the version that its page shows as `scores`."""
    if "scores" not in request.GET:
        return ""
    reading = _reading(request, club)
    if reading.drawn(_version, role) == request.GET["scores"]:
        return ""
    # The pager's links repeat the query.
    query = request.GET.copy()
    for name in ("scores", "version"):
        query.pop(name, None)
    request.GET = query  # type: ignore[assignment]
    return render_to_string("clubs/scores.html", _context(request, club, role, reading), request)


def _context(request: HttpRequest, club: Club, role: str, reading: Reading[Facts]) -> dict[str, Any]:
    (month, standings, latest), viewer_id = reading.facts, request.user.pk
    rows = [_row(row, bool(viewer_id) and row.user_id == viewer_id) for row in standings.rows]
    drawn = [draw_result(club.code, one, False, results.may_remove(one.result, viewer_id, role)) for one in latest]
    has_earlier = month and month > month_of(club.created_at)
    return {
        "standings": standings,
        "standings_rows": SafeString("".join(rows)),
        "results": with_tokens(request, "".join(drawn)),
        "month": month,
        "latest_month": month_of(),
        "month_before": (month - timedelta(days=1)).replace(day=1) if month and has_earlier else None,
        "scores_version": reading.drawn(_version, role),
    }


@piece
def _row(row: Standing, is_own: bool) -> SafeString:
    return render_to_string("clubs/standing.html", {"row": row, "is_own": is_own})
