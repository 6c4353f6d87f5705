"""Keeps phrases from being signals.

Partners can agree on a meaning for any phrase, or for its timing, whatever its words. So a partner hears one only when
the speaker has played every card that they held as they said it.
"""

from games.engine.basra import Basra

from .table import Table


def held_until(table: Table, seat: int) -> int:
    """The ply from which this seat's partner may hear what it says now, or 0 if at once."""
    game, rules = table.game, table.info.rules
    if not isinstance(game, Basra) or game.turn is None or table.info.has_ended:
        return 0
    has_partner = any(not hears_at_once(table, user_id, seat) for user_id in table.info.user_ids)
    held = len(game.round.hands[seat])
    if not (has_partner and held):
        return 0
    return game.ply + (seat - game.turn) % rules.players + (held - 1) * rules.players + 1


def hears_at_once(table: Table, user_id: int | None, seat: int) -> bool:
    """Spectators wait with the partner, who could be one of them in another window."""
    sitter, side_of = table.info.sitter_for(user_id), table.info.rules.side_of
    return sitter is not None and (sitter.index == seat or side_of(sitter.index) != side_of(seat))
