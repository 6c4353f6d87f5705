"""The Friends tab, and the buttons that act on another player."""

from collections.abc import Callable

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import Challengers, User
from basra_site.web import stale
from basra_site.web.middleware import wants_fragment
from games.engine.errors import N_, MalformedError
from games.extension import (
    Handler,
    RefusedError,
    TableForm,
    for_accounts,
    hidden_by_viewer,
    player_named,
    player_or_404,
    show_errors,
    show_form,
    stays_on_site,
    stop_seeking,
    table_to_watch,
)

from . import challenges, relations
from .friends import friends_of
from .models import Follow

MOST_OFFERED = 8


@require_safe
@never_cache
def friends(request: HttpRequest) -> HttpResponse:
    people = friends_of(request.user) if isinstance(request.user, User) else []
    context = {
        "followed": [friend for friend in people if friend.is_followed],
        "recent": [friend for friend in people if not friend.is_followed],
    }
    return render(request, "social/lists.html" if wants_fragment(request) else "social/friends.html", context)


def _relation_view(change: Callable[[User, User], None]) -> Handler:
    @require_POST
    @for_accounts
    def view(request: HttpRequest, user: User, username: str) -> HttpResponse:
        other = player_or_404(username)
        change(user, other)
        if wants_fragment(request):
            context = {"person": other, "is_followed": change is relations.follow, "named": True}
            response = render(request, "social/follow.html", context)
            response["HX-Retarget"], response["HX-Reswap"] = f"#follow-{other.pk}", "outerHTML"
            return response
        back = request.POST.get("next", "")
        return redirect(back) if stays_on_site(request, back) else redirect("profile", other.username)

    return view


follow, unfollow = _relation_view(relations.follow), _relation_view(relations.unfollow)
block, unblock = _relation_view(relations.block), _relation_view(relations.unblock)


@require_safe
def follow_from_result(request: HttpRequest, code: str) -> HttpResponse:
    """A button for each of a match's players whom the viewer does not follow yet."""
    viewer_id = request.user.pk or 0
    people = relations.within_reach(viewer_id).filter(pk__in=table_to_watch(request, code).info.user_ids, guest_name="")
    people = people.exclude(pk__in=Follow.objects.filter(user=viewer_id).values("other"))
    return render(request, "social/from_result.html", {"people": people.exclude(pk=viewer_id)})


@require_http_methods(["GET", "HEAD", "POST"])
@for_accounts
def challenge(request: HttpRequest, user: User, username: str) -> HttpResponse:
    guest = player_or_404(username)
    heading = format_html(gettext("Challenge <bdi>%(name)s</bdi>") % {"name": "{}"}, guest.username)
    words = {"heading": heading, "button": gettext("Send the challenge"), "keeps_a_seat": True}
    if request.method != "POST":
        return show_form(request, user, None, **words)
    form = TableForm(request.POST)
    if not form.is_valid():
        return show_errors(request, form, **words)
    table = challenges.challenge(user, guest, form.options, form.bots[:-1])
    stop_seeking(user)
    return redirect("table", table.info.code)


@require_http_methods(["GET", "HEAD", "POST"])
@for_accounts
def invite(request: HttpRequest, user: User, code: str) -> HttpResponse:
    table = table_to_watch(request, code)
    if request.method == "POST":
        if not (guest := player_named(request.POST.get("username", ""))):
            raise RefusedError(N_("no player has that name"))
        table = challenges.invite(table.id, user, guest)
    if not wants_fragment(request):
        return redirect("table", code)
    seated = table.info.user_ids
    left_out = {*seated, *hidden_by_viewer(seated)} if user.pk in seated else set()
    free = [friend for friend in friends_of(user) if friend.user.pk not in left_out]
    people = [friend for friend in free if friend.user.challengers != Challengers.NOBODY][:MOST_OFFERED]
    response = render(request, "social/invite.html", {"people": people, "code": code, "is_open": request.POST})
    response["HX-Retarget"] = "#invite-people"
    return response


@require_POST
@for_accounts
def save_settings(request: HttpRequest, user: User) -> HttpResponse:
    challengers = request.POST.get("challengers", user.challengers)
    if challengers not in Challengers.values:
        raise MalformedError(N_("that message was not understood"))
    with transaction.atomic():
        stored = User.objects.select_for_update(no_key=True).get(pk=user.pk)
        stale.check(request.POST.get(stale.FIELD), stored.challengers, stored.shows_online)
        User.objects.filter(pk=user.pk).update(challengers=challengers, shows_online="shows_online" in request.POST)
    messages.success(request, gettext("Your choices are saved."))
    return redirect("account_settings")
