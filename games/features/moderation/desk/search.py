"""Finds a player by name, a guest too, or a match by its address."""

from django.db.models import Q
from django.db.models.functions import Length
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.names import fold
from basra_site.web.too_long import refuse_long_search
from games.models import Match

from .matches import describe
from .pages import draw, for_operators, page_of, players_for


@for_operators()
@require_safe
def search(request: HttpRequest, operator: User) -> HttpResponse:
    if refusal := refuse_long_search(request):
        return refusal
    text = request.GET.get("q", "").replace("\0", "").strip()
    players = players_for(operator).none()
    if key := fold(text):
        by_name = Q(name_key__contains=key, guest_name="") | Q(removed_name_key__contains=key)
        players = players_for(operator).filter(by_name | Q(guest_name__icontains=text), deleted_at=None)
    code = text.rpartition("/m/")[2].partition("/")[0].lower()
    return draw(
        request,
        "search",
        gettext("Find a player or a match"),
        text=text,
        page=page_of(request, players.order_by(Length("name_key"), "-pk")),
        matches=describe(Match.objects.filter(code=code)),
    )
