"""What a seeker is shown of their search, and their answers: at a table of the regulars, or on a page that looks."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.views.decorators.http import require_POST
from django_htmx.middleware import HtmxDetails

from accounts.models import User
from games import naming
from games.engine.presets import PRESETS
from games.models import Answer
from games.services.lobby import offers, quick_match, searches
from games.services.lobby.searches import Search
from games.services.matches.opening import USUAL_PACE
from games.views.common.actions import for_players
from games.views.common.rendering import render_frame
from games.views.common.typed import read_id
from games.views.common.your_game import your_game


def difference(preset: str, teams: bool, own_preset: str, own_teams: bool) -> str:
    """How a table differs from what its reader asked for, in a line."""
    seating = gettext("Two against two, with a partner") if teams else gettext("One against one, with no partner")
    parts = (seating if teams != own_teams else "", naming.difference_line(PRESETS[preset], PRESETS[own_preset]))
    return " · ".join(filter(None, parts))


def search_frame(search: Search, *, at_table: bool = True) -> SafeString:
    offer, seek, line = search.offer, search.seek, ""
    if offer and seek:
        line = difference(offer.preset, offer.teams, seek.preset, seek.teams)
    shown = {"difference": line, "note": _note(search), "pace": USUAL_PACE}
    return render_frame("lobby/search", search=search, at_table=at_table, **shown)


def _note(search: Search) -> str:
    if not search.lapsed:
        return ""
    if search.lapsed.answer == Answer.IDLE:
        return gettext("You missed two offers, so the search has stopped. The menu starts it again.")
    if not search.seek or search.lapsed.answer in (Answer.DECLINED, Answer.LEFT):
        return ""
    return gettext("That match did not come about. The search goes on.")


def own_search_frame(user_id: int) -> SafeString:
    """For a page that looks, and asks again and again."""
    return search_frame(searches.searches_of([user_id], timezone.now()).get(user_id, Search()), at_table=False)


def _done(request: HttpRequest) -> HttpResponse:
    """The page's socket, or its next request, brings what has changed."""
    return HttpResponse(status=204) if HtmxDetails(request) else redirect("play_back")


@require_POST
@for_players
def answer(request: HttpRequest, user: User) -> HttpResponse:
    offers.answer(user.pk, read_id(request.POST.get("offer", "")), accepts="accept" in request.POST)
    return _done(request)


@require_POST
@for_players
def switch(request: HttpRequest, user: User) -> HttpResponse:
    """Starts or stops the search behind a match. It runs only while such a match is open."""
    if "looking" not in request.POST:
        quick_match.stop_seeking(user)
        return _done(request)
    try:
        match = searches.search_behind(user, your_game(request).rules, timezone.now())
    except quick_match.SeekStoppedError as stopped:
        return redirect(f"{stopped.page}?play=on")
    return redirect(match) if match else _done(request)
