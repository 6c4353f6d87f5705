"""Puts a month's matches through the site's own ratings and search."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta

from accounts.models import User
from games.features.farming import search
from games.features.moderation.models import Case
from games.services.matches.rated import may_play_rated

from .month import HOURS
from .results import announce, store_dealt

START = datetime(2026, 3, 1, tzinfo=UTC)


def work(now):
    """What the server's job does."""
    while batch := search.claim(now):
        for player_id, pool in batch.players:
            search.examine(player_id, pool, now)
        search.finish(batch)


def live(groups, played):
    """For each group, the proofs in each member's cases. The search runs every hour, and analyses come an hour late."""
    people = {name: User.objects.create(username=name) for names in groups.values() for name in names}
    by_hour, waiting = defaultdict(list), []
    for hour, origin, dealt in played:
        by_hour[int(hour)].append((START + timedelta(hours=hour), origin, dealt))
    for hour in range(HOURS + 2):
        while waiting:
            announce(*waiting.pop())
        for now, origin, dealt in by_hour[hour]:
            sides = {people[name].pk: seat % 2 for seat, name in enumerate(dealt.names) if name in people}
            if len(sides) == 1 or may_play_rated(sides, now):
                waiting.append((store_dealt(dealt, people, now, origin), dealt.evidence))
        work(START + timedelta(hours=hour + 1))
    proofs = defaultdict(set)
    for case in Case.objects.select_related("player"):
        proofs[case.player.username] |= {f"{case.sign}: {one['proof']}" for one in case.evidence["findings"]}
    return {group: [sorted(proofs[name]) for name in names] for group, names in groups.items()}
