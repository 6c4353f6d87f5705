"""Finds the groups of accounts, around one player, that play almost only each other and that player."""

from collections import Counter
from collections.abc import Iterator, Sequence

from .history import company_of

# An account plays "almost nobody else" if this share of its matches is with the player, or within the circle.
MOSTLY = 2 / 3
# Two accounts are linked once they have shared a table this often.
MEETINGS_TO_LINK = 2
MOST_ACCOUNTS = 32

Company = dict[int, list[set[int]]]


def circles_around(player_id: int, opponents: Sequence[int]) -> Iterator[set[int]]:
    """`opponents` are where to start, the likeliest first. No circle includes the player, and none is linked to
    another, so a player's honest circle does not hide a ring."""
    company = _explore(player_id, opponents)
    members = set(company)
    while outgoing := {one for one in members if not _stays_within(company[one], members, player_id)}:
        members -= outgoing
    while members:
        circle, reached = set[int](), {min(members)}
        while reached:
            circle |= reached
            members -= reached
            reached = {other for one in reached for other in _linked(company[one]) if other in members}
        yield circle


def _explore(player_id: int, opponents: Sequence[int]) -> Company:
    """The opponents and those linked to them, since some of a ring's accounts may never meet the player."""
    company: Company = {}
    queue = list(opponents)
    while queue and len(company) < MOST_ACCOUNTS:
        if (account := queue.pop(0)) not in company and account != player_id:
            company[account] = company_of(account)
            queue += _linked(company[account])
    return company


def _linked(tables: list[set[int]]) -> list[int]:
    meetings = Counter(other for table in tables for other in table)
    return [other for other, count in meetings.most_common() if count >= MEETINGS_TO_LINK]


def _stays_within(tables: list[set[int]], members: set[int], player_id: int) -> bool:
    return sum(player_id in table or table <= members for table in tables) >= MOSTLY * len(tables)
