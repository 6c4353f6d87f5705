"""The record of who did what, and the sanctions in force."""

from django.db.models import Case, OuterRef, QuerySet, Subquery, Value, When
from django.db.models.functions import Concat
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from accounts.models import User
from games.features.moderation.models import Entry, Sanction
from games.features.moderation.voiding import with_counts

from .pages import draw, for_operators, ids_in, page_of, player_for, players_for


def entries() -> QuerySet[Entry]:
    return _with_lapses(with_counts(Entry.objects.select_related("operator", "player", "match").order_by("-pk")))


def _with_lapses(found: QuerySet[Entry]) -> QuerySet[Entry]:
    """Adds `ran_out`. Having no operator does not tell, since a restore can lose the one who lifted a sanction."""
    earlier = Entry.objects.filter(player=OuterRef("player"), pk__lt=OuterRef("pk"))
    imposed = earlier.alias(ending=Concat("action", Value("_ended"))).filter(ending=OuterRef("action"))
    until = Subquery(imposed.order_by("-pk").values("until")[:1])
    return found.annotate(ran_out=Case(When(operator=None, created_at__gte=until, then=True), default=False))


@for_operators()
@require_safe
def record(request: HttpRequest, operator: User) -> HttpResponse:
    shown = entries()
    if wanted := ids_in(request.GET, "player"):
        shown = shown.filter(player=player_for(operator, wanted[0]))
    elif not operator.is_superuser:
        shown = shown.exclude(player__is_staff=True)
    return draw(request, "record", gettext("Who did what"), page=page_of(request, shown))


@for_operators()
@require_safe
def sanctions(request: HttpRequest, operator: User) -> HttpResponse:
    in_force = Sanction.objects.filter(player__in=players_for(operator)).select_related("player").order_by("-pk")
    return draw(request, "sanctions", gettext("Sanctions in force"), page=page_of(request, in_force))
