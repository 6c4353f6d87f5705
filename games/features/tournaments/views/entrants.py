"""The organiser's page of entrants: reading a list of names, showing it as it was read, and taking people out."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from accounts.models import User
from basra_site.web import stale
from games import naming
from games.engine.errors import N_, BasraError, MalformedError, RecordError
from games.engine.loose_json import decoded
from games.extension import for_accounts, read_id, status_of
from games.features.tournaments import entries, typed_names
from games.features.tournaments.access import check_runs, tournament_or_404
from games.features.tournaments.models import Tournament
from games.features.tournaments.name_lists.markup import plain
from games.features.tournaments.name_lists.reading import Reading, readings

LONGEST_LIST, MOST_LINES = 60_000, 1000
MOST_LEFT_OUT_SHOWN = 12


@require_http_methods(["GET", "HEAD", "POST"])
@for_accounts
def entrants_page(request: HttpRequest, user: User, code: str) -> HttpResponse:
    tournament = tournament_or_404(code, user.pk)
    check_runs(tournament, user.pk)
    context = {
        "tournament": tournament,
        "entrants": tournament.entrants.select_related("user", "partner").order_by("pk"),
        "takes_newcomers": entries.takes_newcomers(tournament),
        "names": request.POST.get("names", ""),
        "most_left_out": MOST_LEFT_OUT_SHOWN,
    }
    try:
        if request.method == "POST" and (answer := _act(request, user, tournament, context)):
            return answer
    except BasraError as refusal:
        context["error"] = naming.error_text(refusal)
        return render(request, "tournaments/entrants.html", context, status=status_of(refusal))
    return render(request, "tournaments/entrants.html", context)


def _act(request: HttpRequest, user: User, tournament: Tournament, context: dict[str, Any]) -> HttpResponse | None:
    """Gives nothing if the page is to be shown again, with what has been added to `context`."""
    if "names" in request.POST or request.FILES:
        return _take_list(request, user, tournament, context)
    entrant_id = read_id(request.POST.get("entrant", "0"))
    if "namesake" in request.POST:
        typed_names.disown(tournament.pk, user, entrant_id)
    else:
        entries.set_removed(tournament.pk, user, entrant_id, "remove" in request.POST, request.POST.get(stale.FIELD))
    return redirect("entrants", tournament.code)


def _take_list(
    request: HttpRequest, user: User, tournament: Tournament, context: dict[str, Any]
) -> HttpResponse | None:
    entries.check_takes_names(tournament)
    text, is_preview = _list_sent(request), "preview" in request.POST
    if "checked" in request.POST and not is_preview:
        # The organiser has seen these lines, so whatever they still hold is meant.
        reading = Reading([line for line in text.splitlines() if line.strip()], [])
    else:
        found = every = readings(text, tournament.pairs)
        if not is_preview:
            found = [one for one in found if not one.is_unlikely]
        if "reading" in request.POST:
            found = found[read_id(request.POST.get("reading", "")) :][:1]
        if not found:
            raise MalformedError(N_("no names were found in that list; write one on each line, below any titles"))
        if len(found) > 1:
            context |= {"readings": every, "names": text}
            if is_preview:
                return None
            raise MalformedError(
                N_("this list can be read in more than one way; choose one, or write a name on each line")
            )
        reading = found[0]
    if is_preview or "checked" in request.POST:
        context |= {"reading": reading, "names": "\n".join(reading.names)}
    if is_preview:
        context["problems"] = [
            naming.error_text(one) for one in entries.check_names(tournament, reading.names).problems
        ]
        return None
    entries.add_names(tournament.pk, user, reading.names)
    if reading.left_out:
        shown = " · ".join(line[:60] for line in reading.left_out[:MOST_LEFT_OUT_SHOWN])
        messages.info(request, f"{gettext('Not taken as names:')} {shown}")
    return redirect(tournament)


def _list_sent(request: HttpRequest) -> str:
    text, files = request.POST.get("names", ""), request.FILES.getlist("file")
    if len(files) + bool(text.strip()) > 1:
        raise MalformedError(N_("send one file or a pasted list, not both"))
    too_long = MalformedError(N_("that list is too long; send only the part with the names"))
    if files:
        if (files[0].size or 0) > 4 * LONGEST_LIST:
            raise too_long
        try:
            text = decoded(files[0].read())
        except RecordError:
            raise MalformedError(
                N_("that file is not UTF-8 text; save it as “CSV UTF-8”, or paste its names")
            ) from None
    if len(text) > LONGEST_LIST:
        raise too_long
    rows = sum(bool(line.strip(' ,;"\t')) for line in plain(text).splitlines())
    if rows > MOST_LINES:
        raise too_long
    # No list of words holds every title, and nobody makes a file for one entrant.
    if files and rows == 1:
        raise MalformedError(N_("that file has only one row, which is taken for its titles; paste the names instead"))
    return text
