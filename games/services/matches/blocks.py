"""Who has blocked whom. A feature stores it; seats, phrases and every list of people or tables ask here."""

from collections import defaultdict
from collections.abc import Collection

from basra_site.web.hooks import Question

# Each gives (blocker, blocked) pairs: those among these user ids, and those that any of them is in.
blocks_between = Question[Collection[int], tuple[int, int]]()
blocks_of = Question[Collection[int], tuple[int, int]]()


def blocks_among(user_ids: Collection[int]) -> list[tuple[int, int]]:
    return blocks_between.ask(user_ids) if len(user_ids) > 1 else []


def blockers_of(user_id: int, among: Collection[int]) -> list[int]:
    return [blocker for blocker, blocked in blocks_among({user_id, *among}) if blocked == user_id]


def blocked_by(user_id: int, among: Collection[int]) -> list[int]:
    return [blocked for blocker, blocked in blocks_among({user_id, *among}) if blocker == user_id]


def hidden_by_viewer(user_ids: Collection[int]) -> dict[int, frozenset[int]]:
    """For each viewer who has a block with any of these people, in either direction, whom their lists leave out."""
    hidden = defaultdict(set)
    for blocker, blocked in blocks_of.ask(user_ids) if user_ids else ():
        hidden[blocker].add(blocked)
        hidden[blocked].add(blocker)
    return {viewer_id: frozenset(people) for viewer_id, people in hidden.items()}


def hidden_from(viewer_id: int | None) -> frozenset[int]:
    """The people whom this viewer's lists leave out, with the tables at which they sit. For most it is empty."""
    return hidden_by_viewer([viewer_id]).get(viewer_id, frozenset()) if viewer_id else frozenset()
