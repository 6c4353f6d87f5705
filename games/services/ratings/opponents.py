"""Who a player's independent opponents are, worked out from the stored matches.

A match counts for a player if it changed their rating and is not void. Two people have met if a match counts for both
and they were on different sides of it. An opponent is independent if a match without the player counts for them.
"""

from basra_site.web.rows import run

_INDEPENDENTS = """
SELECT met.user_id FROM (
    SELECT DISTINCT theirs.user_id FROM games_ratingchange own
    JOIN games_match m ON m.id = own.match_id
    JOIN games_ratingchange theirs ON theirs.match_id = own.match_id AND theirs.user_id <> own.user_id
    JOIN games_seat a ON a.match_id = own.match_id AND a.user_id = own.user_id
    JOIN games_seat b ON b.match_id = own.match_id AND b.user_id = theirs.user_id
    WHERE own.user_id = %s AND m.voided_at IS NULL AND NOT (m.teams AND abs(a."index" - b."index") = 2)
) met WHERE EXISTS (
    SELECT 1 FROM games_ratingchange c JOIN games_match m ON m.id = c.match_id
    WHERE c.user_id = met.user_id AND m.voided_at IS NULL
    AND NOT EXISTS (SELECT 1 FROM games_seat s WHERE s.match_id = c.match_id AND s.user_id = %s)
) ORDER BY met.user_id
"""
_MATCHES_TOGETHER = """
SELECT s.user_id, count(*) FROM games_ratingchange c
JOIN games_match m ON m.id = c.match_id JOIN games_seat s ON s.match_id = c.match_id
WHERE c.user_id = %s AND c.pool = %s AND m.voided_at IS NULL AND s.user_id IS NOT NULL GROUP BY s.user_id
"""


def independents_of(user_id: int) -> list[int]:
    return [opponent for (opponent,) in run(_INDEPENDENTS, user_id, user_id)]


def companions_of(user_id: int, pool: str) -> list[int]:
    """The people who sat in every match that counts for the player in this pool."""
    together = dict(run(_MATCHES_TOGETHER, user_id, str(pool)))
    played = together.pop(user_id, 0)
    return sorted(other for other, matches in together.items() if matches == played)
