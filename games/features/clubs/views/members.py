"""Founding, joining and running a club."""

from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from basra_site.web import stale
from games import naming
from games.engine.errors import N_, MalformedError
from games.extension import TableForm, follow_access, for_accounts, hidden_from, read_id, read_name
from games.features.clubs import membership, people
from games.features.clubs.models import Club, Namesake, Role

_ORDER = (Role.ASKING, Role.ORGANISER, Role.MEMBER, Role.REMOVED)


def _form(request: HttpRequest, club: Club | None) -> HttpResponse | Club:
    """The page with the form, or else an unsaved club with what it sent."""
    if request.method != "POST":
        return render(request, "clubs/form.html", {"club": club, "sent": club})
    sent = Club(name=request.POST.get("name", ""), **{key: key in request.POST for key in ("private", "by_approval")})
    try:
        sent.name = read_name(sent.name)
    except MalformedError as error:
        context = {"club": club, "sent": sent, "error": naming.error_text(error)}
        return render(request, "clubs/form.html", context, status=400)
    return sent


@require_http_methods(["GET", "HEAD", "POST"])
@for_accounts
def new_club(request: HttpRequest, user: User) -> HttpResponse:
    sent = _form(request, None)
    if not isinstance(sent, Club):
        return sent
    return redirect(membership.found(user, sent.name, sent.private, sent.by_approval, _first_rules(request)))


def _first_rules(request: HttpRequest) -> dict[str, str]:
    """The page sends the founder's own game."""
    game = {name: request.POST[name] for name in ("preset", "teams") if name in request.POST}
    if not (form := TableForm(game)).is_valid():
        raise MalformedError(N_("that message was not understood"))
    return form.remembered | {"players": str(form.options.rules.players)} if game else {}


@require_http_methods(["GET", "HEAD", "POST"])
@for_accounts
def club_settings(request: HttpRequest, user: User, code: str) -> HttpResponse:
    club = get_object_or_404(Club, code=code)
    membership.check_organiser(club, user.pk)
    if not isinstance(sent := _form(request, club), Club):
        return sent
    with membership.locked(club) as club:
        stale.check(request.POST.get(stale.FIELD), club.name, club.private, club.by_approval)
        Club.objects.filter(pk=club.pk).update(name=sent.name, private=sent.private, by_approval=sent.by_approval)
    if sent.private and not club.private:
        follow_access()
    messages.success(request, gettext("Your choices are saved."))
    return redirect(club)


@require_POST
@for_accounts
def join(request: HttpRequest, user: User, code: str) -> HttpResponse:
    membership.join(get_object_or_404(Club, code=code), user)
    return redirect("club", code)


@require_POST
@for_accounts
def leave(request: HttpRequest, user: User, code: str) -> HttpResponse:
    membership.leave(get_object_or_404(Club, code=code), user)
    return redirect("friends")


@require_http_methods(["GET", "HEAD", "POST"])
@for_accounts
def members(request: HttpRequest, user: User, code: str) -> HttpResponse:
    club = get_object_or_404(Club, code=code)
    membership.check_member(club, user.pk)
    if request.method == "POST":
        role, user_id = request.POST.get("role", ""), read_id(request.POST.get("user", ""))
        if role not in _ORDER[1:]:
            raise MalformedError(N_("that message was not understood"))
        membership.set_role(club, user, user_id, Role(role), request.POST.get(stale.FIELD))
        return redirect("club_members", code)
    organises = membership.role_of(club, user.pk) == Role.ORGANISER
    # An organiser must be able to remove anyone.
    rows = club.members.all() if organises else membership.insiders(club).exclude(user__in=hidden_from(user.pk))
    listed = sorted(rows.select_related("user"), key=lambda row: (_ORDER.index(Role(row.role)), row.user.name_key))
    return render(request, "clubs/members.html", {"club": club, "members": listed, "organises": organises})


@require_http_methods(["GET", "HEAD", "POST"])
@for_accounts
def typed_names(request: HttpRequest, user: User, code: str) -> HttpResponse:
    club = get_object_or_404(Club, code=code)
    membership.check_organiser(club, user.pk)
    if request.method == "POST":
        namesake, user_id = request.POST.get("namesake"), read_id(request.POST.get("user", ""))
        if namesake not in ("yes", "no"):
            raise MalformedError(N_("that message was not understood"))
        membership.set_namesake(club, user, user_id, namesake == "yes")
        return redirect("club_names", code)
    typed = people.known_to(club).filter(name_key__in=people.typed_lines(club).values("name_key"))
    is_namesake = Exists(Namesake.objects.filter(club=club, user=OuterRef("pk")))
    accounts = typed.annotate(is_namesake=is_namesake).order_by("name_key")
    return render(request, "clubs/names.html", {"club": club, "accounts": accounts})
