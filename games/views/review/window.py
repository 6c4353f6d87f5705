"""Which rounds a review lists: all of a short match, and those around the position in a long one."""

from games.services.review.timeline import Timeline

WINDOW = 3


def rounds_around(timeline: Timeline, ply: int) -> range:
    """Counted from 0."""
    count = len(timeline.rounds)
    if not timeline.is_long:
        return range(count)
    first = max(0, min(timeline.round_on_table(ply) - WINDOW // 2, count - WINDOW))
    return range(first, first + WINDOW)


def rounds_to_send(timeline: Timeline, ply: int, listed: str | None) -> range | None:
    """The rounds that a step must bring, if the page's list lacks the move just made or the next one.

    `listed` is the first round in that list, counted from 1. Any other text asks for a new list.
    """
    if listed is None:
        return None
    for first in range(max(0, timeline.round_on_table(ply) - WINDOW + 1), timeline.round_of_move(ply) + 1):
        if listed == str(first + 1):
            return None
    return rounds_around(timeline, ply)
