"""The page around the table, and the panels that it fetches when they are opened."""

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Speech, User
from games.engine.observation import Observation
from games.models import Result, Seat, Status
from games.services.lobby.searches import may_search_behind
from games.services.matches.origins import origin_of
from games.services.matches.table import Table
from games.views.common.bots import choice_of_regulars

from .drawing import draw_table, scene_for
from .finding import table_and_sight, table_to_watch
from .invitation import invitation_context
from .last_move import draw_move, in_words
from .people import name_of
from .phrases import GROUPS
from .scores import score_sheet_of
from .since import moves_since_own
from .speech import speech_of


@require_safe
@never_cache
def table_page(request: HttpRequest, code: str) -> HttpResponse:
    table, sight = table_and_sight(request, code)
    origin = origin_of(table.info)
    context = {
        "info": table.info,
        "origin": origin,
        "heading": origin.title(table.info),
        "finish_by": origin.finish_by(table.info),
        "table": draw_table(table, request.user.pk, why_no_seat=sight.why_no_seat),
        **invitation_context(request, table.info),
        "suggestion": _suggestion(request.user, table.id),
        "since": moves_since_own(table, request.user.pk),
        "ply": table.ply,
        "is_before_first_card": _is_before_first_card(table, request.user.pk),
        "may_search": may_search_behind(table.info, request.user.pk),
        **choice_of_regulars(),
        "phrases": GROUPS,
        "speech": speech_of(request, table.info.rules.preset.name),
        "speeches": Speech.choices,
        "tempo": str(settings.TEMPO),
    }
    return render(request, "table/page.html", context)


def _is_before_first_card(table: Table, user_id: int | None) -> bool:
    """Seat 0 leads the first round, so a seat's number is the number of cards played before its first."""
    own = table.info.sitter_for(user_id)
    is_yet_to_play = table.info.status == Status.PLAYING and own is not None and table.ply <= own.index
    return table.info.status == Status.WAITING or is_yet_to_play


def _suggestion(user: User | AnonymousUser, match_id: int) -> str:
    """What to ask for when this match ends, if it is the player's first: an account, or an e-mail address."""
    if not isinstance(user, User) or not (user.is_guest or (settings.SENDS_MAIL and not user.email)):
        return ""
    earlier = Seat.objects.filter(user=user, ended_at__gt=user.date_joined).exclude(result=Result.ABORTED)
    return "" if earlier.exclude(match=match_id).exists() else "account" if user.is_guest else "email"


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
