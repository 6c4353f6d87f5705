"""Who sat in each seat, named alike in a match's review and in the review of its uploaded record."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts import avatars
from games import naming
from games.bots.levels import BOTS
from games.engine.record import DELETED_NAME, bot_level
from games.models import Seat
from games.portraits import portrait


class Player(NamedTuple):
    name: str
    is_bot: bool = False
    has_profile: bool = False
    # A player of this site who has not been deleted.
    is_known: bool = False
    face: str = ""


def seated_players(seats: Sequence[Seat]) -> tuple[Player, ...]:
    return _numbered(list(map(_seated, seats)))


def _seated(seat: Seat) -> Player:
    if not seat.user:
        return Player(seat.display_name, is_bot=True, face=portrait(seat))
    user = seat.user
    return Player(seat.display_name, has_profile=user.has_profile, is_known=not user.deleted_at, face=portrait(seat))


def recorded_players(names: Sequence[str]) -> tuple[Player, ...]:
    return _numbered([_recorded(name, number) for number, name in enumerate(names, 1)])


def _recorded(name: str, number: int) -> Player:
    if level := bot_level(name):
        return Player(naming.bot_name(level) if level in BOTS else name, is_bot=True, face=portrait(level))
    if name == DELETED_NAME:
        return Player(_("Former player"), face=avatars.portrait("", number, ""))
    name = name or _("Player %(number)s") % {"number": number}
    return Player(name, face=avatars.portrait("", number, name))


def _numbered(players: list[Player]) -> tuple[Player, ...]:
    """Bots of one level, like deleted accounts, share a name."""
    names = [player.name for player in players]
    return tuple(
        player._replace(name=f"{player.name} {names[: seat + 1].count(player.name)}")
        if names.count(player.name) > 1 and not player.has_profile
        else player
        for seat, player in enumerate(players)
    )
