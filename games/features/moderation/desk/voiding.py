"""The pages that confirm the voiding of one match, or of all of a player's."""

from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.db.models import F, QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from accounts.models import User
from games.engine.errors import N_
from games.extension import NotAllowedError
from games.features.moderation import voiding
from games.models import Match, Rating, RatingChange

from .acting import ReasonForm
from .matches import describe
from .pages import draw, for_operators, ids_in, player_for

MOST_EFFECTS = 30


@for_operators("moderation.void_matches")
def void_one(request: HttpRequest, operator: User, code: str) -> HttpResponse:
    match = get_object_or_404(Match, code=code)
    matches = voiding.voidable().filter(pk=match.pk)
    _refuse_own(operator, matches)
    back = reverse("desk:search", query={"q": code})
    if seat := match.seats.filter(user__in=ids_in(request.GET, "player")).first():
        back = reverse("desk:player", args=[seat.user_id])
    form = ReasonForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        _say_done(request, voiding.void_one(operator, match, form.cleaned_data["reason"], timezone.now()))
        return redirect(back)
    played = describe(Match.objects.filter(pk=match.pk))[0]
    return _confirm(request, gettext("Void this match"), form, matches, back, played=played)


@for_operators("moderation.void_matches")
def void_all(request: HttpRequest, operator: User, pk: int) -> HttpResponse:
    player, back = player_for(operator, pk), reverse("desk:player", args=[pk])
    matches = voiding.voidable_of(player)
    _refuse_own(operator, matches)
    form = ReasonForm(request.POST if request.method == "POST" else None)
    if form.is_valid() and any(shown < matches.count() for shown in ids_in(request.POST, "count")):
        form.add_error("reason", gettext("More matches have ended since. Check the list, and confirm again."))
    if form.is_valid():
        _say_done(request, voiding.void_all(operator, player, form.cleaned_data["reason"], timezone.now()))
        return redirect(back)
    return _confirm(request, gettext("Void all rated matches"), form, matches, back, player=player)


def _refuse_own(operator: User, matches: QuerySet[Match]) -> None:
    """A superuser may, since a small site has no other operator. The record shows it."""
    if not operator.is_superuser and matches.filter(seats__user=operator).exists():
        raise NotAllowedError(N_("you cannot void a match that you played in"))


def _confirm(
    request: HttpRequest, title: str, form: ReasonForm, matches: QuerySet[Match], back: str, **subject: Any
) -> HttpResponse:
    changes = RatingChange.objects.filter(match__in=matches).values_list("user", "pool")
    refunds = sorted(changes.annotate(refund=Sum(F("before") - F("after"))), key=lambda row: -abs(row[2]))
    listed = Rating.objects.filter(user__in=[user_id for user_id, _, _ in refunds[:MOST_EFFECTS]])
    ratings = {(rating.user_id, rating.pool): rating for rating in listed.select_related("user")}
    return draw(
        request,
        "void",
        title,
        HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK,
        form=form,
        back=back,
        count=matches.count(),
        effects=[_effect(ratings[user_id, pool], refund) for user_id, pool, refund in refunds[:MOST_EFFECTS]],
        more_effects=max(0, len(refunds) - MOST_EFFECTS),
        **subject,
    )


def _effect(rating: Rating, refund: float) -> tuple[User, str, int]:
    """Rounded as the player's profile will show it."""
    return rating.user, rating.pool, round(rating.value + refund) - round(rating.value)


def _say_done(request: HttpRequest, count: int) -> None:
    if count:
        words = ngettext("%(count)s match is voided.", "%(count)s matches are voided.", count)
        messages.success(request, words % {"count": int(count)})
    else:
        messages.info(request, gettext("There is no finished rated match left to void here."))
