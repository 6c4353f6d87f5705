"""The report form: for one player from their profile, or for anyone at a table from the table or its review."""

from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import User
from basra_site.web import limits
from basra_site.web.too_many import network_of, try_again_in, with_wait
from games import naming
from games.extension import RefusedError, check_may_watch, player_named, refuse
from games.features.moderation.models import Reason
from games.features.moderation.reports import file_report
from games.models import Match

from .fields import TextField

REPORTS = limits.Rate("reports", 10, 24 * 3600)
# Accounts and guests cost nothing to make, but a café shares one address.
REPORTS_FROM_AN_ADDRESS = limits.Rate("reports-from-address", 50, 3600)
LONGEST_TEXT = 1000


class ReportForm(forms.Form):
    player = forms.TypedChoiceField(
        coerce=int,
        error_messages={"required": _("Choose a player."), "invalid_choice": _("That player is not at this table.")},
    )
    reason = forms.ChoiceField(
        choices=Reason.choices,
        error_messages={"required": _("Choose a reason."), "invalid_choice": _("Choose a reason.")},
    )
    text = TextField(label=_("What happened? (optional)"), max_length=LONGEST_TEXT, required=False)

    def __init__(self, data: Any, people: list[User], at_table: bool) -> None:
        super().__init__(data, initial={"player": people[0].pk} if len(people) == 1 else {})
        if at_table:
            self.fields["player"].choices = [(one.pk, one.display_name) for one in people]  # type: ignore[attr-defined]
        else:
            del self.fields["player"]


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def report_player(request: HttpRequest, username: str) -> HttpResponse:
    if not (player := player_named(username)):
        raise Http404
    back = reverse("profile", args=[player.username])
    if player == request.user:
        return refuse(request, gettext("You cannot report yourself."), HTTPStatus.BAD_REQUEST, back)
    return _report(request, [player], None, back)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def report_at_table(request: HttpRequest, code: str) -> HttpResponse:
    """A guest has no profile, so this is the way to report one."""
    match = get_object_or_404(Match, code=code)
    check_may_watch(match, request.user.pk)
    seats = match.seats.select_related("user").order_by("index")
    people = [seat.user for seat in seats if seat.user and seat.user != request.user and not seat.user.deleted_at]
    back = reverse("review", args=[code]) if "review" in request.GET else match.get_absolute_url()
    if not people:
        # A waiting table's menu has the link from the start, since it is not drawn again when someone sits down.
        status = HTTPStatus.CONFLICT if request.method == "POST" else HTTPStatus.OK
        return render(request, "moderation/nobody.html", {"back": back}, status=status)
    return _report(request, people, match, back)


def _report(request: HttpRequest, people: list[User], match: Match | None, back: str) -> HttpResponse:
    if not isinstance(request.user, User):
        return redirect_to_login(request.path)
    form = ReportForm(request.POST if request.method == "POST" else None, people, at_table=bool(match))
    context = {"form": form, "player": people[0], "match": match, "back": back, "sent": "sent" in request.GET}

    def refused(status: int, explanation: str = "") -> HttpResponse:
        """The form again, with what was typed."""
        return render(request, "moderation/report.html", context | {"sent": False, "error": explanation}, status=status)

    if not form.is_bound:
        return render(request, "moderation/report.html", context)
    if not form.is_valid():
        return refused(HTTPStatus.BAD_REQUEST)
    if wait := limits.spend((REPORTS, request.user.pk), (REPORTS_FROM_AN_ADDRESS, network_of(request))):
        explanation = " ".join([gettext("That is too many reports."), try_again_in(wait)])
        return with_wait(refused(HTTPStatus.TOO_MANY_REQUESTS, explanation), wait)
    fields = form.cleaned_data
    player_id, match_id = fields.get("player", people[0].pk), match.pk if match else None
    try:
        file_report(request.user, player_id, fields["reason"], fields["text"], match_id, timezone.now())
    except RefusedError as refusal:
        return refused(refusal.status, naming.error_text(refusal))
    return redirect(request.path + ("?sent&review" if "review" in request.GET else "?sent"))
