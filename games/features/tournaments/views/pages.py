"""A tournament's page, its view for a big screen, and the list of a player's tournaments."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from basra_site.web import large_parts
from basra_site.web.middleware import wants_fragment
from games.extension import options_from, qr_response
from games.features.clubs.membership import role_of
from games.features.clubs.models import INSIDE, Role
from games.features.tournaments import entries, listing, progress
from games.features.tournaments.access import runs, tournament_or_404
from games.features.tournaments.models import Game, Stage, Tournament
from games.models import Match

from .drawing import Facts, draw_board, reading_of


def own_table(tournament: Tournament, user_id: int | None) -> Match | None:
    games = Game.objects.filter(pairing__tournament=tournament, counted=False, ended=False).values("match")
    return Match.objects.filter(pk__in=games, seats__user=user_id).first() if user_id else None


def _own_part(tournament: Tournament, user_id: int | None, facts: Facts) -> dict[str, Any]:
    own = entries.entries_of(user_id).filter(tournament=tournament).select_related("partner").first()
    invited = tournament.entrants.filter(partner=user_id or 0, complete=False, removed=False, user__is_active=True)
    role = role_of(tournament.club, user_id) if tournament.club else Role.MEMBER
    return {
        "own": own,
        "is_knocked_out": own and own.pk in facts.knocked_out,
        "is_outside_club": role not in INSIDE,
        "is_kept_out": role == Role.REMOVED,
        "own_table": own_table(tournament, user_id),
        "invitations": invited.select_related("user") if tournament.pairs else (),
        "takes_newcomers": entries.takes_newcomers(tournament),
        "may_come_back": own and own.withdrawn and entries.may_come_back(tournament, own),
        "round_is_over": tournament.status == Stage.PLAYING and progress.round_is_over(tournament),
    }


@require_safe
@never_cache
def tournament_page(request: HttpRequest, code: str, on_screen: bool = False) -> HttpResponse:
    tournament = tournament_or_404(code, request.user.pk)
    organises = not on_screen and runs(tournament, request.user.pk)
    reading = reading_of(tournament)
    board = reading.drawn(draw_board, organises)
    if wants_fragment(request) and request.GET.get("version") == board.version:
        return HttpResponse(status=204)
    context = {
        "tournament": tournament,
        "options": options_from(tournament.table),
        "organises": organises,
        "on_screen": on_screen,
        "board": large_parts.PLACE,
        "version": board.version,
        "page_socket": f"/ws/t/{code}/",
        **_own_part(tournament, None if on_screen else request.user.pk, reading.facts),
    }
    whole = "tournaments/screen.html" if on_screen else "tournaments/page.html"
    page = render(request, "tournaments/live.html" if wants_fragment(request) else whole, context)
    return board.whole.send_in(page, request)


@require_safe
@never_cache
def tournament_list(request: HttpRequest) -> HttpResponse:
    own, public = listing.tournaments_for(request.user.pk, timezone.now())
    return render(request, "tournaments/list.html", {"own": own, "public": public})


@require_safe
def tournament_of_match(request: HttpRequest, code: str) -> HttpResponse:
    return redirect(
        tournament_or_404(get_object_or_404(Game, match__code=code).pairing.tournament.code, request.user.pk)
    )


@require_safe
@never_cache
def next_table(request: HttpRequest, code: str) -> HttpResponse:
    """Sends a result's page on to the player's next table in that tournament, if they have yet to come to it."""
    tournament = Tournament.objects.filter(pairings__games__match__code=code).first()
    table = own_table(tournament, request.user.pk) if tournament else None
    if table and table.code != code and table.seats.filter(user=request.user.pk, seed="").exists():
        return HttpResponseClientRedirect(table.get_absolute_url())
    return HttpResponse(status=204)


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    return qr_response(request, get_object_or_404(Tournament, code=code).get_absolute_url())
