"""Finds a player by name, a guest too, or a match by its address."""

from itertools import islice

from django.db.models import Q
from django.db.models.functions import Length
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.names import fold
from basra_site.web.too_long import refuse_long_search
from games.features.moderation.models.word import RefusedWord, key_of
from games.models import Match

from .matches import describe
from .pages import draw, for_operators, page_of, players_for

MOST_HOLDERS = 900


@for_operators()
@require_safe
def search(request: HttpRequest, operator: User) -> HttpResponse:
    if refusal := refuse_long_search(request):
        return refusal
    text = request.GET.get("q", "").replace("\0", "").strip()
    players = players_for(operator).none()
    if key := fold(text):
        by_name = Q(name_key__contains=key, guest_name="") | Q(removed_name_key__contains=key)
        if word := RefusedWord.objects.filter(key=key_of(text)).first():
            by_name |= Q(pk__in=_holders_of(word))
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


def _holders_of(word: RefusedWord) -> list[int]:
    """The newest players whose names have it in any disguise. No column holds that key, so it reads the names."""
    named = User.objects.filter(deleted_at=None).order_by("-pk").values_list("pk", "username", "guest_name")
    found = (pk for pk, name, guest_name in named.iterator() if word.key in key_of(guest_name or name))
    return list(islice(found, MOST_HOLDERS))
