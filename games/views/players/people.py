"""Finding players by name, and naming them on a page."""

from typing import NamedTuple

from django.db.models import Case, Exists, OuterRef, Q, When
from django.db.models.expressions import Combinable
from django.db.models.functions import Length
from django.http import Http404
from django.utils.translation import override

from accounts.models import User
from accounts.names import fold
from games import naming
from games.bots.levels import BOTS
from games.models import Rivalry
from games.portraits import portrait
from games.services.matches.blocks import hidden_from

MOST_OPPONENTS_FOUND = 100


class Name(NamedTuple):
    text: str
    # A bot, a guest and a deleted account have none.
    has_profile: bool
    is_bot: bool
    portrait: str

    @classmethod
    def of(cls, user: User | None, bot: str = "") -> "Name":
        if user:
            return cls(user.display_name, user.has_profile, False, user.portrait)
        return cls(naming.bot_name(bot), False, True, portrait(bot))


def player_named(name: str, **facts: Combinable) -> User | None:
    return User.objects.filter(name_key=fold(name), deleted_at=None, guest_name="").annotate(**facts).first()


def player_or_404(name: str, **facts: Combinable) -> User:
    if player := player_named(name, **facts):
        return player
    raise Http404


def opponents_like(text: str, player: User) -> tuple[list[int], list[str]]:
    """The ids of the player's opponents whose names hold this text, and the levels of such bots, in either language.

    The whole name of an opponent finds only them.
    """
    key = fold(text)
    if not key:
        return [], []
    others = User.objects.filter(deleted_at=None, guest_name="").exclude(pk=player.pk).values_list("pk", flat=True)
    has_met = Exists(Rivalry.objects.filter(user=player, opponent=OuterRef("pk")))
    if exact := list(others.filter(has_met, name_key=key)):
        return exact, []
    met = Rivalry.objects.filter(user=player, public__in=[False], opponent__name_key__contains=key).values("opponent")
    people = others.filter(Q(pk__in=met) | Q(name_key=key)).order_by(Length("name_key"))[:MOST_OPPONENTS_FOUND]
    return list(people), bots_like(key)


def bots_like(key: str) -> list[str]:
    """By a level's or a regular's id, or by part of a name."""
    return [level for level in BOTS if key == fold(level)] or [level for level in BOTS if _bot_is_called(level, key)]


def _bot_is_called(level: str, key: str) -> bool:
    for language in ("en", "ar"):
        with override(language):
            if key in fold(naming.bot_name(level)):
                return True
    return False


def players_like(text: str, most: int, viewer_id: int | None) -> list[User]:
    """Names that start with the text, then names that hold it; the shortest first, so an exact one leads."""
    key = fold(text)
    if not key:
        return []
    found = User.objects.filter(name_key__contains=key, is_active=True, deleted_at=None, guest_name="")
    order = (Case(When(name_key__startswith=key, then=0), default=1), Length("name_key"), "name_key")
    found = found.exclude(pk__in=hidden_from(viewer_id))
    return list(
        found.order_by(*order).only("username", "guest_name", "deleted_at", "avatar").prefetch_related("ratings")[:most]
    )
