"""Making, entering and running a tournament."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from basra_site.web import stale
from games import naming
from games.engine.errors import N_, BasraError, MalformedError
from games.extension import RefusedError, for_accounts, offer, player_named, read_id, read_points, status_of, your_game
from games.features.clubs import membership
from games.features.clubs.models import Club, Role
from games.features.tournaments import deciding, entries, running
from games.features.tournaments.access import check_runs, pairing_or_404, tournament_or_404
from games.features.tournaments.forms import (
    FORMAT_NAMES,
    USUAL_GRACE,
    USUAL_ROUNDS,
    TournamentForm,
    with_own_length,
)

from .pages import own_table

_ABSENT = {"first": (True, False), "second": (False, True), "both": (True, True)}


def _again(request: HttpRequest, template: str, context: dict[str, Any], refusal: BasraError) -> HttpResponse:
    """The form as it was sent, with the reason."""
    return render(request, template, context | {"error": naming.error_text(refusal)}, status=status_of(refusal))


@require_http_methods(["GET", "HEAD", "POST"])
@for_accounts
def new_tournament(request: HttpRequest, user: User) -> HttpResponse:
    code = request.POST.get("club") or request.GET.get("club")
    if club := get_object_or_404(Club, code=code) if code else None:
        membership.check_organiser(club, user.pk)
    usual = club.usual_table if club else your_game(request).fields
    sent = with_own_length({name: request.POST.get(name, "") for name in request.POST}) or usual
    context: dict[str, Any] = offer(sent) | {"club": club, "sent": sent, "formats": FORMAT_NAMES}
    context |= {"usual_rounds": USUAL_ROUNDS, "usual_grace": USUAL_GRACE}
    if context["own_target"]:
        # It is shown among the lengths, and not in its box.
        context["own"]["own_target"] = ""
    if request.method != "POST":
        return render(request, "tournaments/new.html", context)
    if not (form := TournamentForm(request.POST)).is_valid():
        return render(request, "tournaments/new.html", context | {"form": form}, status=400)
    try:
        tournament = running.create(form.tournament(organiser=user, club=club))
    except RefusedError as refusal:
        return _again(request, "tournaments/new.html", context, refusal)
    if form.cleaned_data["enter"] and not tournament.pairs:
        entries.join(tournament.pk, user)
    return redirect(tournament)


@require_POST
@for_accounts
def join(request: HttpRequest, user: User, code: str) -> HttpResponse:
    tournament, name = tournament_or_404(code, user.pk), request.POST.get("partner", "").strip()
    partner = player_named(name) if name else None
    if name and not partner:
        raise RefusedError(N_("no player has that name"))
    if tournament.club and "join_club" in request.POST:
        membership.join(tournament.club, user)
        if membership.role_of(tournament.club, user.pk) == Role.ASKING:
            return redirect(tournament.club)
    entries.join(tournament.pk, user, partner)
    return redirect(tournament)


@require_POST
@for_accounts
def withdraw(request: HttpRequest, user: User, code: str) -> HttpResponse:
    entries.withdraw(tournament_or_404(code, user.pk).pk, user)
    return redirect("tournament", code)


@require_POST
@for_accounts
def start(request: HttpRequest, user: User, code: str) -> HttpResponse:
    tournament = tournament_or_404(code, user.pk)
    running.start(tournament.pk, user, read_id(request.POST.get("after", "0")))
    return redirect(own_table(tournament, user.pk) or tournament)


@require_POST
@for_accounts
def cancel(request: HttpRequest, user: User, code: str) -> HttpResponse:
    running.cancel(tournament_or_404(code, user.pk).pk, user)
    return redirect("tournament", code)


@require_http_methods(["GET", "HEAD", "POST"])
@for_accounts
def pairing_result(request: HttpRequest, user: User, code: str, number: int) -> HttpResponse:
    pairing = pairing_or_404(code, number)
    tournament = pairing.tournament
    check_runs(tournament, user.pk)
    typed = [*(request.POST.getlist("points") or map(str, pairing.points)), "", ""][:2]
    context = {"tournament": tournament, "pairing": pairing, "sides": list(zip(pairing.sides, typed, strict=True))}
    context["is_in_dispute"] = deciding.is_in_dispute(pairing)
    if request.method != "POST":
        return render(request, "tournaments/pairing.html", context)
    try:
        if len(request.POST.getlist("points")) > 2:
            raise MalformedError(N_("that message was not understood"))
        if absent := _ABSENT.get(request.POST.get("absent", "")):
            decision = deciding.Decision.by_absence(absent)
        else:
            decision = deciding.Decision.by_points(*map(read_points, typed))
        sides, seen = request.POST.get("sides"), request.POST.get(stale.FIELD)
        deciding.decide(tournament.pk, user, pairing.pk, sides, decision, seen)
    except BasraError as refusal:
        return _again(request, "tournaments/pairing.html", context, refusal)
    return redirect(f"{tournament.get_absolute_url()}#pairing-{pairing.pk}")
