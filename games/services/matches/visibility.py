"""Decides who may see a match's cards. Every page, socket and download that shows cards asks here."""

from games.engine.errors import N_
from games.services.refusals import NotAllowedError

from .origins import AnyMatch, origin_of


def may_watch(match: AnyMatch, user_id: int | None) -> bool:
    """Whether this viewer may see the cards that are face up, and the moves."""
    return origin_of(match).may_watch(match, user_id)


def may_reveal(match: AnyMatch, user_id: int | None) -> bool:
    """Whether this viewer may also see every hand, the decks and the secret."""
    return may_watch(match, user_id) and origin_of(match).may_reveal(match, user_id)


def check_may_watch(match: AnyMatch, user_id: int | None) -> None:
    if not may_watch(match, user_id):
        raise NotAllowedError(N_("this match is not open to you"))
