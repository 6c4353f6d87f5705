"""Who has blocked whom. A feature stores it; seats, quick match and phrases ask here."""

from collections.abc import Callable, Collection

# Each gives the (blocker, blocked) pairs among these user ids.
finders: list[Callable[[Collection[int]], list[tuple[int, int]]]] = []


def blocks_among(user_ids: Collection[int]) -> list[tuple[int, int]]:
    return [pair for find in finders for pair in find(user_ids)] if len(user_ids) > 1 else []


def blockers_of(user_id: int, among: Collection[int]) -> list[int]:
    return [blocker for blocker, blocked in blocks_among({user_id, *among}) if blocked == user_id]
