"""The one rule for whether a player is in a match: it is being played, it has a clock, and they have not left it."""

from basra_site.web.rows import select
from games.models import Match

from .loading import load

_LIVE = (
    "id IN (SELECT match_id FROM games_seat WHERE user_id = %s AND ended_at IS NULL AND left_why = '')"
    " AND started_at IS NOT NULL AND pace > 0 ORDER BY id DESC"
)


def live_match(user_id: int) -> Match | None:
    matches = select(Match, _LIVE, user_id)
    return next((match for match in matches if not _has_dropped_out(match, user_id)), None)


def _has_dropped_out(match: Match, user_id: int) -> bool:
    """Daq Arba' goes on without a player who has no cards left."""
    if match.players == 2 or match.preset != "daq-arba":
        return False
    table = load(match.id)
    return any(table.is_out(sitter) for sitter in table.info.sitters if sitter.user_id == user_id)
