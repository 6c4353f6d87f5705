"""The table's buttons. Each calls one service; the socket then brings every viewer the new table."""

from concurrent.futures import BrokenExecutor

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event
from django_htmx.middleware import HtmxDetails

from accounts.guests import name_guest
from accounts.models import User
from accounts.redirects import stays_on_site
from basra_site.web import limits, queues
from basra_site.web.too_many import player_or_network
from games.bots.levels import LEVELS, choose
from games.engine.errors import N_, MalformedError
from games.engine.text import tidy
from games.services.lobby.rematch import rematch as offer_rematch
from games.services.matches import hints, leaving, pauses, seating
from games.services.matches.bot_levels import check_may_search
from games.services.refusals import NotAllowedError, RefusedError, TooFastError
from games.services.workers.pool import workers
from games.views.common.actions import for_players
from games.views.common.guests import ask_for_another_name, open_to_visitors
from games.views.common.unfinished import asks_before_giving_up

from .drawing import scene_for
from .finding import match_id_or_404, table_to_watch
from .seeding import takes_seed

HINT_TIMEOUT = 15


def _done(request: HttpRequest, code: str) -> HttpResponse:
    return HttpResponse(status=204) if HtmxDetails(request) else redirect("table", code)


def _seat(request: HttpRequest, field: str = "seat") -> int:
    text = tidy(request.POST.get(field, "")).strip()
    if not text.isdecimal() or len(text) > 2:
        raise MalformedError(N_("this table has no such seat"))
    return int(text)


def _seat_if_any(request: HttpRequest) -> int | None:
    return _seat(request) if request.POST.get("seat") else None


@require_POST
@open_to_visitors
@for_players
@takes_seed
def join(request: HttpRequest, user: User, code: str) -> HttpResponse:
    revision = request.POST.get("revision", "")
    if revision and not (revision.isdecimal() and len(revision) < 10):
        raise MalformedError(N_("that message was not understood"))
    seating.join(match_id_or_404(code), user, _seat_if_any(request), int(revision) if revision else None)
    # A new guest's page and socket were opened with no session.
    return redirect("table", code) if "guest" in request.POST else _done(request, code)


@require_POST
@for_players
def give_name(request: HttpRequest, user: User, code: str) -> HttpResponse:
    match_id_or_404(code)
    try:
        name_guest(user, request.POST.get("name", ""))
    except ValidationError as error:
        return ask_for_another_name(request, error)
    return redirect("table", code)


@require_POST
@for_players
def stand_up(request: HttpRequest, user: User, code: str) -> HttpResponse:
    seating.stand_up(match_id_or_404(code), user.pk)
    back = request.POST.get("next", "")
    return redirect(back if stays_on_site(request, back) else "lobby")


@require_POST
@for_players
def add_bots(request: HttpRequest, user: User, code: str) -> HttpResponse:
    level, mixed = request.POST.get("level", LEVELS[0]), "mixed" in request.POST
    seating.add_bots(match_id_or_404(code), user.pk, level, _seat_if_any(request), mixed=mixed)
    return _done(request, code)


@require_POST
@for_players
def free_seat(request: HttpRequest, user: User, code: str) -> HttpResponse:
    seating.free_seat(match_id_or_404(code), user.pk, _seat(request))
    return _done(request, code)


@require_POST
@for_players
def swap_seats(request: HttpRequest, user: User, code: str) -> HttpResponse:
    seating.swap_seats(match_id_or_404(code), user.pk, _seat(request), _seat(request, "to"))
    return _done(request, code)


@require_POST
@for_players
def resign(request: HttpRequest, user: User, code: str) -> HttpResponse:
    leaving.resign(match_id_or_404(code), user.pk)
    return _done(request, code)


@require_POST
@for_players
def claim_absence(request: HttpRequest, user: User, code: str) -> HttpResponse:
    leaving.claim_absence(match_id_or_404(code), user.pk, _seat(request))
    return _done(request, code)


@require_POST
@for_players
def pause(request: HttpRequest, user: User, code: str) -> HttpResponse:
    pauses.pause(match_id_or_404(code), user.pk)
    return _done(request, code)


@require_POST
@for_players
def resume(request: HttpRequest, user: User, code: str) -> HttpResponse:
    pauses.resume(match_id_or_404(code), user.pk)
    return _done(request, code)


@require_POST
@for_players
def stand_in(request: HttpRequest, user: User, code: str) -> HttpResponse:
    pauses.let_a_bot_play(match_id_or_404(code), user.pk, _seat(request))
    return _done(request, code)


@require_POST
@for_players
@asks_before_giving_up
def rematch(request: HttpRequest, user: User, code: str) -> HttpResponse:
    return redirect("table", offer_rematch(match_id_or_404(code), user).info.code)


@queues.served_by(queues.WAITING)
@require_POST
@for_players
def hint(request: HttpRequest, user: User, code: str) -> HttpResponse:
    table = table_to_watch(request, code)
    scene = scene_for(table, user.pk)
    if scene.origin.why_no_hints:
        raise NotAllowedError(scene.origin.why_no_hints)
    if table.info.is_house:
        raise NotAllowedError(N_("there are no hints in a rated match"))
    if not scene.may_ask_for_hints:
        raise NotAllowedError(N_("hints are only for matches against bots"))
    if scene.view is None or table.on_turn is not scene.own:
        raise RefusedError(N_("it is not your turn"))
    check_may_search()
    if wait := limits.spend((limits.SEARCHES, player_or_network(request))):
        raise TooFastError(N_("you have asked for many hints just now"), wait)
    try:
        move = workers.submit(choose, LEVELS[-1], scene.view).result(HINT_TIMEOUT)
    except (BrokenExecutor, TimeoutError):
        raise RefusedError(N_("no hint came in time; try again")) from None
    if not hints.note(table):
        return HttpResponse(status=204)
    return trigger_client_event(HttpResponse(status=204), "hint", {"move": str(move), "ply": table.ply})
