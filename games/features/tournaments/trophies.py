"""The first three places of a tournament, on their holders' profiles."""

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery

from accounts.models import User

from .models import Entrant, Game, Pairing

MOST_SHOWN = 12


def _trophies(user: User | OuterRef) -> QuerySet[Entrant]:
    won = Entrant.objects.filter(Q(user=user) | Q(partner=user), on_podium=True)
    # Coming last is no trophy, however few entered, unless everyone shares the first place.
    below = Entrant.objects.filter(tournament=OuterRef("tournament"), place__gt=OuterRef("place"))
    return won.filter(Q(place=1) | Exists(below))


def _people_who_came() -> Subquery:
    """Whoever never came has been withdrawn, and has neither a seat in its matches nor a forfeit for coming alone.

    It is None if nobody came, since a bye can earn a place.
    """
    sat = Game.objects.filter(pairing__tournament=OuterRef("tournament"), match__seats__user=OuterRef("user"))
    waited = Pairing.objects.filter(Q(first=OuterRef("pk"), came__0=True) | Q(second=OuterRef("pk"), came__1=True))
    people = Entrant.objects.filter(tournament=OuterRef("tournament"), regular="")
    came = people.filter(Q(withdrawn=False) | Exists(sat) | Exists(waited))
    return Subquery(came.values("tournament").annotate(count=Count("pk")).values("count"))


def trophies_of(player: User, viewer_id: int | None) -> list[Entrant]:
    """Those from a private club are shown only to their holder."""
    won = _trophies(player) if viewer_id == player.pk else _trophies(player).exclude(tournament__club__private=True)
    return list(
        won.annotate(people=_people_who_came())
        .select_related("tournament")
        .order_by("-tournament__ended_at")[:MOST_SHOWN]
    )


HAS_ANY = Exists(_trophies(OuterRef("pk")))
