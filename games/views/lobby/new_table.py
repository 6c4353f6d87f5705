"""`/play/new/`"""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.models import User
from basra_site.web.middleware import wants_fragment
from games.services.lobby.quick_match import stop_seeking
from games.services.matches.opening import make_table
from games.views.common.actions import for_players
from games.views.common.guests import open_to_visitors
from games.views.common.unfinished import asks_before_giving_up
from games.views.common.your_game import your_game

from .table_form import TableForm, offer

FIRST_CHOICE = {"rated": "on"}


@require_http_methods(["GET", "HEAD", "POST"])
@open_to_visitors
@for_players
@asks_before_giving_up
def new_table(request: HttpRequest, user: User) -> HttpResponse:
    if request.method != "POST":
        return show_form(request, user)
    form = TableForm(request.POST)
    if not form.is_valid():
        return show_errors(request, form)
    # A search behind one match against the regulars goes on behind the next.
    stop_seeking(user, even_behind=False)
    table = make_table(user, form.options, form.bots)
    # The lobby's one-click buttons are no choice of options.
    if "one_click" not in request.POST:
        User.objects.filter(pk=user.pk).update(last_table=form.remembered)
    return redirect("table", table.info.code)


def show_errors(request: HttpRequest, form: TableForm, **context: object) -> HttpResponse:
    return render(
        request,
        "lobby/new_table.html",
        {"form": form, **offer(_fields(request.POST), context.get("keeps_a_seat")), **context},
        status=400,
    )


def show_form(request: HttpRequest, user: User, usual: dict[str, str] | None = None, **context: object) -> HttpResponse:
    """The form is sent back to the address that drew it, so a feature can show it at one of its own."""
    linked = {"shown_players": ""} | _fields(request.GET) if request.GET else {}
    wanted = linked or usual or user.last_table or FIRST_CHOICE
    if not wanted.get("preset"):
        game = your_game(request)
        wanted = wanted | ({"preset": game.preset} if wanted.get("players") else game.fields)
    # A table is by link only until its host lists it. Once the form has been drawn, its own switch says which.
    if "listed" not in wanted and "shown_days" not in wanted:
        wanted = wanted | {"private": "on"}
    if user.is_guest:
        wanted = {name: value for name, value in wanted.items() if name != "rated"}
    template = "lobby/changed_options.html" if wants_fragment(request) else "lobby/new_table.html"
    return render(request, template, offer(wanted, context.get("keeps_a_seat")) | context)


def _fields(sent: QueryDict) -> dict[str, str]:
    return {name: sent.get(name, "") for name in sent}
