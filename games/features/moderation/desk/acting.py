"""Imposing and lifting a sanction, and closing reports and cases."""

from datetime import timedelta
from http import HTTPStatus

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from basra_site.web import stale
from games.engine.errors import N_
from games.extension import NotAllowedError, lock_user
from games.features.moderation.models import Kind
from games.features.moderation.reports import close
from games.features.moderation.sanctions import impose, lift
from games.features.moderation.views.fields import TextField

from .pages import draw, for_operators, ids_in, only_posted, player_for

LONGEST_REASON = 500
VERBS = {
    Kind.WARNING: _("Warn"),
    Kind.RENAME: _("Force a new name"),
    Kind.BAR: _("Bar from rated play"),
    Kind.BAN: _("Ban"),
}
HOURS = {
    1: _("An hour"),
    24: _("A day"),
    24 * 7: _("A week"),
    24 * 30: _("30 days"),
    24 * 365: _("A year"),
    0: _("For good"),
}


class ReasonForm(forms.Form):
    reason = TextField(label=_("Reason"), max_length=LONGEST_REASON)


class TimedForm(ReasonForm):
    hours = forms.TypedChoiceField(
        label=_("For how long"), choices=list(HOURS.items()), coerce=int, initial=24 * 7, widget=forms.RadioSelect
    )


def _kind_or_404(text: str) -> Kind:
    if text not in Kind.values:
        raise Http404
    return Kind(text)


@for_operators()
def sanction(request: HttpRequest, operator: User, pk: int, kind: str) -> HttpResponse:
    player, kind = player_for(operator, pk), _kind_or_404(kind)
    if player == operator:
        raise NotAllowedError(N_("you cannot do this to your own account"))
    form = (ReasonForm if kind == Kind.RENAME else TimedForm)(request.POST if request.method == "POST" else None)
    if form.is_valid():
        now, hours = timezone.now(), form.cleaned_data.get("hours")
        until = now + timedelta(hours=hours) if hours else None
        with transaction.atomic():
            lock_user(pk)
            in_force = player.sanctions.filter(kind=kind).first()
            if not stale.is_stale(request.POST.get(stale.FIELD), in_force.pk if in_force else 0):
                impose(operator, pk, kind, form.cleaned_data["reason"], until, now)
                messages.success(request, gettext("Done. The player will see your reason."))
                return redirect("desk:player", pk)
        form.add_error(None, stale.EXPLANATION)
    return draw(
        request,
        "sanction",
        VERBS[kind],
        HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK,
        player=player,
        kind=kind,
        form=form,
        replaces=player.sanctions.filter(kind=kind).first(),
    )


@for_operators()
@only_posted
def lift_sanction(request: HttpRequest, operator: User, pk: int, kind: str) -> HttpResponse:
    if player_for(operator, pk) == operator:
        raise NotAllowedError(N_("you cannot do this to your own account"))
    if lift(operator, pk, _kind_or_404(kind), timezone.now(), ids_in(request.POST, "sanction")):
        messages.success(request, gettext("The sanction is lifted."))
    else:
        messages.info(request, gettext("That sanction had already ended."))
    return redirect("desk:player", pk)


@for_operators()
@only_posted
def close_items(request: HttpRequest, operator: User, pk: int) -> HttpResponse:
    """The form names each report and case, so one that arrived after the page was drawn stays open."""
    player, upheld = player_for(operator, pk), request.POST.get("outcome") == "upheld"
    closed = close(
        operator, player, ids_in(request.POST, "report"), ids_in(request.POST, "case"), upheld, timezone.now()
    )
    if not closed:
        messages.warning(request, gettext("Nothing was closed. Tick a report or a case that is still open."))
        return redirect("desk:player", pk)
    words = ngettext("%(count)s report or case is closed.", "%(count)s reports or cases are closed.", closed)
    messages.success(request, words % {"count": closed})
    return redirect("desk:queue")
