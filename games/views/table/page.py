"""The page around the table, and the panels that it fetches when they are opened."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import naming
from games.engine.observation import Observation
from games.services.matches import sql
from games.services.matches.loading import load
from games.services.matches.table import Table
from games.services.matches.visibility import check_may_watch

from .drawing import draw_table, scene_for
from .last_move import draw_move, in_words
from .people import name_of
from .phrases import PHRASES
from .scores import score_sheet_of


def match_id_or_404(code: str) -> int:
    if match_id := sql.match_ids([code]).get(code):
        return match_id
    raise Http404


def table_to_watch(request: HttpRequest, code: str) -> Table:
    table = load(match_id_or_404(code))
    check_may_watch(table.info, request.user.pk)
    return table


@require_safe
@never_cache
def table_page(request: HttpRequest, code: str) -> HttpResponse:
    table = table_to_watch(request, code)
    link = settings.PUBLIC_URL + request.path if settings.PUBLIC_URL else request.build_absolute_uri(request.path)
    context = {
        "info": table.info,
        "table": draw_table(table, request.user.pk),
        "link": link,
        "link_is_local": _is_loopback(urlsplit(link).hostname or ""),
        "levels": naming.LEVEL_NAMES,
        "phrases": PHRASES,
        "tempo": str(settings.TEMPO),
    }
    return render(request, "table/page.html", context)


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


@require_safe
@never_cache
def scores(request: HttpRequest, code: str) -> HttpResponse:
    """Every round's itemised score, the latest first."""
    scene = scene_for(table_to_watch(request, code), None)
    view = scene.view
    sheets = []
    if isinstance(view, Observation):
        sheets = [score_sheet_of(scene.info, view, number) for number in range(view.round_number, -1, -1)]
    return render(request, "table/scores.html", {"sheets": sheets})


@require_safe
@never_cache
def last_moves(request: HttpRequest, code: str) -> HttpResponse:
    """Each seat's last move."""
    scene = scene_for(table_to_watch(request, code), None)
    rows = []
    for sitter, move in zip(scene.info.sitters, scene.view.last_by_seat if scene.view else (), strict=False):
        name = name_of(scene.info, sitter)
        shown = {"cards": draw_move(move, scene.language), "words": in_words(move, name)} if move else {}
        rows.append({"sitter": sitter, "name": name, **shown})
    return render(request, "table/last_moves.html", {"rows": rows})
