"""The organiser's form for a start time and a listing, and the calendar file."""

from datetime import UTC, datetime, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from basra_site.web import stale
from basra_site.web.addresses import public_address
from basra_site.web.dates import site_time
from games.engine.errors import N_
from games.extension import RefusedError, for_accounts, refuse
from games.features.tournaments import reminders, schedule
from games.features.tournaments.access import check_runs, tournament_or_404
from games.features.tournaments.forms import StartForm
from games.features.tournaments.models import Stage
from games.naming import error_text

# A calendar needs an end, which nobody knows.
USUAL_LENGTH = timedelta(hours=1)
LONGEST_LINE_BYTES = 75
_ESCAPES = str.maketrans({"\\": "\\\\", ";": "\\;", ",": "\\,", "\n": "\\n", "\r": ""})


@require_http_methods(["GET", "HEAD", "POST"])
@for_accounts
def start_time(request: HttpRequest, user: User, code: str) -> HttpResponse:
    tournament = tournament_or_404(code, user.pk)
    check_runs(tournament, user.pk)
    context = {"tournament": tournament, "club": tournament.club}
    if request.method != "POST":
        starts_at = tournament.starts_at
        typed = f"{site_time(starts_at):%Y-%m-%dT%H:%M}" if starts_at else ""
        sent = {"starts_at": typed, "public": tournament.listed}
        return render(request, "tournaments/start_time.html", context | {"sent": sent, "stored_time": starts_at})
    if not (form := StartForm(request.POST)).is_valid():
        return render(
            request, "tournaments/start_time.html", context | {"sent": request.POST, "form": form}, status=400
        )
    chosen = form.cleaned_data
    schedule.change(tournament.pk, user, chosen["starts_at"], chosen["public"], request.POST.get(stale.FIELD))
    return redirect(tournament)


@require_safe
@never_cache
def calendar_file(request: HttpRequest, code: str) -> HttpResponse:
    """RFC 5545. Opened again after a change, it replaces the event that a calendar has."""
    tournament = tournament_or_404(code, request.user.pk)
    path, starts_at = tournament.get_absolute_url(), tournament.starts_at
    if not starts_at:
        return refuse(request, error_text(RefusedError(N_("this tournament has no start time"))), 409, path)
    address, title = public_address(request, path), tournament.title.translate(_ESCAPES)
    lines = [
        *("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Basra//Tournaments//EN", "BEGIN:VEVENT"),
        f"UID:{address.translate(_ESCAPES)}",
        f"SEQUENCE:{tournament.version}",
        f"DTSTAMP:{_in_utc(timezone.now())}",
        f"DTSTART:{_in_utc(starts_at)}",
        f"DTEND:{_in_utc(starts_at + USUAL_LENGTH)}",
        f"STATUS:{'CANCELLED' if tournament.status == Stage.CANCELLED else 'CONFIRMED'}",
        f"SUMMARY:{title}",
        f"DESCRIPTION:{address.translate(_ESCAPES)}",
        f"URL:{address}",
        *("BEGIN:VALARM", "ACTION:DISPLAY", f"DESCRIPTION:{title}", f"TRIGGER:-PT{reminders.NOTICE.seconds // 60}M"),
        *("END:VALARM", "END:VEVENT", "END:VCALENDAR"),
    ]
    headers = {"Content-Disposition": f'attachment; filename="basra-{code}.ics"'}
    return HttpResponse("".join(map(_folded, lines)), content_type="text/calendar; charset=utf-8", headers=headers)


def _in_utc(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y%m%dT%H%M%SZ}"


def _folded(line: str) -> str:
    """A long line goes on after a space on the next, and never breaks inside a letter."""
    parts = [""]
    for letter in line:
        if len((parts[-1] + letter).encode()) > LONGEST_LINE_BYTES:
            parts.append(" ")
        parts[-1] += letter
    return "\r\n".join(parts) + "\r\n"
