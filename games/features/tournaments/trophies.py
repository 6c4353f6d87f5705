"""The first three places of a tournament, on their holders' profiles."""

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from accounts.models import User

from .models import Entrant

MOST_SHOWN = 12


def _trophies(user: User | OuterRef) -> QuerySet[Entrant]:
    won = Entrant.objects.filter(Q(user=user) | Q(partner=user), on_podium=True)
    # Coming last is no trophy, however few entered.
    return won.filter(Exists(Entrant.objects.filter(tournament=OuterRef("tournament"), place__gt=OuterRef("place"))))


def trophies_of(player: User, viewer_id: int | None) -> list[Entrant]:
    """Those from a private club are shown only to their holder."""
    won = _trophies(player) if viewer_id == player.pk else _trophies(player).exclude(tournament__club__private=True)
    people = Count("tournament__entrants", filter=Q(tournament__entrants__regular=""))
    return list(won.annotate(people=people).select_related("tournament").order_by("-tournament__ended_at")[:MOST_SHOWN])


HAS_ANY = Exists(_trophies(OuterRef("pk")))
