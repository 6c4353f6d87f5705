"""A club's usual rules, its tables, and its typed results."""

import re

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from basra_site.web import stale
from games import naming
from games.engine.errors import N_, BasraError, MalformedError
from games.extension import (
    TableForm,
    for_accounts,
    options_from,
    read_name,
    read_points,
    show_errors,
    show_form,
    status_of,
)
from games.features.clubs import membership, results, tables
from games.features.clubs.models import Club


@require_http_methods(["GET", "HEAD", "POST"])
@for_accounts
def usual_rules(request: HttpRequest, user: User, code: str) -> HttpResponse:
    club = get_object_or_404(Club, code=code)
    membership.check_organiser(club, user.pk)
    words = {"heading": gettext("The club's usual rules"), "button": gettext("Save"), "for_members": True}
    if request.method != "POST":
        return show_form(request, user, club.usual_table or {"preset": "classic"}, stored=club.usual_table, **words)
    if not (form := TableForm(request.POST)).is_valid():
        return show_errors(request, form, stored=club.usual_table, **words)
    with membership.locked(club) as club:
        stale.check(request.POST.get(stale.FIELD), club.usual_table)
        Club.objects.filter(pk=club.pk).update(usual_table=form.remembered)
    return redirect(club)


@require_http_methods(["GET", "HEAD", "POST"])
@for_accounts
def new_table(request: HttpRequest, user: User, code: str) -> HttpResponse:
    """A POST with `usual` takes the club's rules."""
    club = get_object_or_404(Club, code=code)
    membership.check_member(club, user.pk)
    if request.method != "POST":
        return show_form(request, user, club.usual_table or {"preset": "classic"}, for_members=True)
    if not (form := TableForm(club.usual_table if "usual" in request.POST else request.POST)).is_valid():
        return show_errors(request, form, for_members=True)
    return redirect("table", tables.make_table(club, user, form.options).info.code)


@require_http_methods(["GET", "HEAD", "POST"])
@for_accounts
def set_table(request: HttpRequest, user: User, code: str) -> HttpResponse:
    club = get_object_or_404(Club, code=code)
    membership.check_organiser(club, user.pk)
    chosen = [int(one) for one in request.POST.getlist("seat") if one.isdecimal() and len(one) < 12]
    error, status = "", 200
    if request.method == "POST":
        try:
            teams = {"teams": "on" if "teams" in request.POST and len(chosen) == 4 else ""}
            if not (form := TableForm(club.usual_table | teams | {"players": len(chosen)})).is_valid():
                raise MalformedError(N_("the club's rules are not for that number of players"))
            tables.set_table(club, user, chosen, form.options)
        except BasraError as refusal:
            error, status = naming.error_text(refusal), status_of(refusal)
        else:
            messages.success(request, gettext("The table is set, and its players have been told."))
            return redirect(club)
    context = {
        "club": club,
        "members": membership.insiders(club).select_related("user").order_by("user__name_key"),
        "seats": [*chosen, 0, 0, 0, 0][:4],
        "rules": options_from(club.usual_table).rules,
        "error": error,
    }
    return render(request, "clubs/set_table.html", context, status=status)


def take_result(club: Club, user: User, fields: QueryDict) -> str:
    """From the pad. A side's `name` joins partners with +. Says what became of it."""
    sheet, sending = fields.get("sheet", ""), fields.get("sending", "")
    names, points = fields.getlist("name"), fields.getlist("points")
    if not (
        2 <= len(names) == len(points) <= 4 and re.fullmatch(r"[a-z0-9]{1,32}:[a-z0-9]{0,32}", f"{sheet}:{sending}")
    ):
        raise MalformedError(N_("that message was not understood"))
    sides = [
        results.Side([read_name(name) for name in side.split("+", 1)], read_points(total))
        for side, total in zip(names, points, strict=True)
    ]
    return {
        results.Taken.COUNTS: gettext("The result is in the standings."),
        results.Taken.WAITS: gettext("The result will count once an opponent or an organiser confirms it."),
        results.Taken.AGREES: gettext("Another member sent the same result. It is confirmed, and counts once."),
        results.Taken.DELETED: gettext("The result arrived, and has since been deleted at the club."),
    }[results.type_in(club, user, sheet, sides, timezone.now(), sending)]


@require_POST
@for_accounts
def type_in(request: HttpRequest, user: User, code: str) -> HttpResponse:
    club = get_object_or_404(Club, code=code)
    messages.success(request, take_result(club, user, request.POST))
    return redirect(club)


@require_POST
@for_accounts
def judge_result(request: HttpRequest, user: User, code: str, result: int) -> HttpResponse:
    results.judge(get_object_or_404(Club, code=code), user, result, confirm="confirm" in request.POST)
    return redirect("club", code)
