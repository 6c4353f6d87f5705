"""Who has blocked whom. A feature stores it; seats, quick match and phrases ask here."""

from collections.abc import Collection

from basra_site.web.hooks import Question

# Gives the (blocker, blocked) pairs among these user ids.
blocks_between = Question[Collection[int], tuple[int, int]]()


def blocks_among(user_ids: Collection[int]) -> list[tuple[int, int]]:
    return blocks_between.ask(user_ids) if len(user_ids) > 1 else []


def blockers_of(user_id: int, among: Collection[int]) -> list[int]:
    return [blocker for blocker, blocked in blocks_among({user_id, *among}) if blocked == user_id]
