"""The people whom a player follows or has lately played with. Nothing is sent when one comes online: lists ask."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext

from accounts.models import User
from games.extension import Circle, hidden_from, not_void
from games.models import Presence, Rivalry, Seat, Status

from .relations import follows_of, within_reach

RECENT_MATCHES, MOST_RECENT_PEOPLE = 30, 20


class Friend(NamedTuple):
    user: User
    is_followed: bool
    is_online: bool
    is_playing: bool
    # The code of the match that they are playing, if the viewer may watch it.
    watch: str
    # Whether the viewer plays in that match too.
    is_with_viewer: bool
    record: Rivalry | None
    # A seat that is kept for one of the two, at the other's table.
    kept: Seat | None


def _followed_ids(user: User) -> list[int]:
    return list(follows_of(user.pk).values_list("other", flat=True))


def _recent_ids(user: User) -> list[int]:
    """The latest first, with partners, and without guests or anyone who is out of reach."""
    ended = Seat.objects.filter(not_void("match__"), user=user, ended_at__isnull=False)
    own = ended.order_by("-ended_at").values("match")[:RECENT_MATCHES]
    may_be_listed = within_reach(user.pk).filter(pk=OuterRef("user"), guest_name="")
    seats = Seat.objects.filter(Exists(may_be_listed), match__in=own)
    met = seats.exclude(user=user).order_by("-ended_at", "index").values_list("user", flat=True)
    return list(dict.fromkeys(met))[:MOST_RECENT_PEOPLE]


def _seats_in_play(user_ids: list[int]) -> QuerySet[Seat]:
    return Seat.objects.filter(user__in=user_ids, ended_at=None, away_since=None, match__status=Status.PLAYING)


def friends_of(user: User) -> list[Friend]:
    """Those who are online first, then the latest met. It takes a fixed number of queries."""
    followed, recent = set(_followed_ids(user)), _recent_ids(user)
    if not (followed or recent):
        return []
    hidden = hidden_from(user.pk)
    people = User.objects.filter(pk__in={*followed, *recent}).annotate(
        is_online=Q(shows_online=True) & Exists(Presence.objects.filter(user=OuterRef("pk")))
    )
    online = [person.pk for person in people if person.is_online]
    in_play = _seats_in_play(online).annotate(
        is_hidden=Exists(Seat.objects.filter(match=OuterRef("match"), user__in=hidden)),
        is_shared=Exists(Seat.objects.filter(match=OuterRef("match"), user=user)),
    )
    found = in_play.order_by("is_shared").values_list("user", "match__code", "match__listed", "is_hidden", "is_shared")
    playing = {
        user_id: (code if is_shared or (listed and not is_hidden) else "", is_shared)
        for user_id, code, listed, is_hidden, is_shared in found
    }
    tallies = Rivalry.objects.filter(user=user, public__in=[False], opponent__in=[person.pk for person in people])
    records = {tally.opponent_id: tally for tally in tallies}
    order = {user_id: place for place, user_id in enumerate(recent)}
    own = Seat.objects.filter(user=user, ended_at=None).values("match")
    invited = Seat.objects.filter(Q(user=user) | Q(match__host=user), match__in=own, invited=True)
    kept = {
        seat.match.host_id if seat.user_id == user.pk else seat.user_id: seat
        for seat in invited.select_related("match")
    }
    return [
        Friend(
            one,
            one.pk in followed,
            one.is_online,
            one.pk in playing,
            *playing.get(one.pk, ("", False)),
            records.get(one.pk),
            kept.get(one.pk),
        )
        for one in sorted(people, key=lambda one: (not one.is_online, order.get(one.pk, len(order)), one.name_key))
    ]


def circles(user: User) -> list[Circle]:
    return [Circle("friends", gettext("Friends"), lambda: {user.pk, *_followed_ids(user), *_recent_ids(user)})]
