"""`/m/<id>/terms/`: the new-table form, for the host of a waiting table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import User
from basra_site.web import stale
from games.models import Match, Status
from games.services.matches import terms
from games.services.matches.loading import load
from games.views.common.actions import for_players

from .new_table import show_errors, show_form
from .table_form import TableForm, fields_of


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_players
def change_terms(request: HttpRequest, user: User, code: str) -> HttpResponse:
    match = get_object_or_404(Match, code=code)
    if request.method != "POST" and (match.status != Status.WAITING or match.host_id != user.pk):
        return redirect(match)
    terms.check_may_change(load(match.id), user.pk)
    shown = {"heading": gettext("Change the table"), "button": gettext("Save"), "changing": match}
    if request.method != "POST":
        return show_form(request, user, fields_of(terms.terms_of(match)), stored=match.revision, **shown)
    form = TableForm(request.POST)
    if not form.is_valid():
        return show_errors(request, form, stored=match.revision, **shown)
    terms.change_terms(match.id, user.pk, form.options, request.POST.get(stale.FIELD))
    return redirect(match)
