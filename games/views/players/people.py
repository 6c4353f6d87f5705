"""Finding players by name, and naming them on a page."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Case, When
from django.db.models.functions import Length
from django.utils.translation import override

from accounts.models import User
from accounts.names import fold
from games import naming

from .career import Opponent, Tally


class Name(NamedTuple):
    text: str
    # Neither a bot nor a deleted account has one.
    has_profile: bool
    is_bot: bool

    @classmethod
    def of(cls, user: User | None, bot: str = "") -> "Name":
        return cls(user.display_name, not user.deleted_at, False) if user else cls(naming.bot_name(bot), False, True)


def player_named(name: str) -> User | None:
    return User.objects.filter(name_key=fold(name), deleted_at=None).first()


def opponent_named(name: str) -> Opponent | None:
    """A person, or a bot by its name in either language."""
    if person := player_named(name):
        return person.pk
    for language in ("en", "ar"):
        with override(language):
            for level in naming.LEVEL_NAMES:
                if fold(naming.bot_name(level)) == fold(name):
                    return level
    return None


def with_names(rivals: Iterable[tuple[Opponent, Tally]]) -> list[tuple[Name, Tally]]:
    rivals = list(rivals)
    people = User.objects.only("username", "deleted_at").in_bulk([who for who, _ in rivals if isinstance(who, int)])
    return [(Name.of(None, who) if isinstance(who, str) else Name.of(people[who]), tally) for who, tally in rivals]


def players_like(text: str, most: int) -> list[User]:
    """Names that start with the text, then names that hold it; the shortest first, so an exact one leads."""
    key = fold(text)
    if not key:
        return []
    found = User.objects.filter(name_key__contains=key, is_active=True, deleted_at=None)
    order = (Case(When(name_key__startswith=key, then=0), default=1), Length("name_key"), "name_key")
    return list(found.order_by(*order).only("username").prefetch_related("ratings")[:most])
