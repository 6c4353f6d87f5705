"""Chooses which seekers to ask about a table together. It only reads."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet

from basra_site.web.polls import any_of
from games.engine.presets import PRESETS
from games.models import Answer, Match, OfferSeat, Seat, Seek, Seeking
from games.services.matches.blocks import blocks_among
from games.services.matches.live_match import engagements
from games.services.matches.opening import USUAL_PACE
from games.services.matches.rated import why_unrated

from . import seekers
from .quick_match import QUICK_MATCH

# How long two people are not asked about each other, after one of them has declined, or has given no answer.
APART_IF_DECLINED, APART_IF_MISSED = timedelta(minutes=30), timedelta(minutes=5)
# Those who are all on quick match's page get this long to find what they asked for.
TIME_FOR_OWN_RULES = timedelta(seconds=10)
MOST_CONSIDERED = 100
# Two people are partners, and a third plays beside a regular.
_TEAM_SEATS = (0, 2, 1)


class Group(NamedTuple):
    # By seat.
    seeks: dict[int, Seek]
    preset: str
    teams: bool
    unrated_because: str

    def is_as_sought(self, seek: Seek, now: datetime) -> bool:
        """Whether this seeker is waiting for just such a table, so that there is nothing to ask."""
        return (
            self._is_in_queue_of(seek)
            and len(self.seeks) == seekers.players_needed(seek)
            and all(seekers.in_range(seek, other, now) for other in self.seeks.values())
        )

    @property
    def is_one_queue(self) -> bool:
        """Whether quick match will seat these people by itself, once their ranges have grown."""
        return all(
            self._is_in_queue_of(seek) and len(self.seeks) == seekers.players_needed(seek)
            for seek in self.seeks.values()
        )

    def _is_in_queue_of(self, seek: Seek) -> bool:
        queue = (self.preset, self.teams, not self.unrated_because)
        return seek.how == Seeking.WAITING and (seek.preset, seek.teams, seek.rated) == queue


def are_near(one: str, other: str) -> bool:
    """Presets that score alike are near, and so are the house presets, which differ only in their scoring."""
    first, second = PRESETS[one], PRESETS[other]
    return first.scoring is second.scoring or (first.house and second.house)


def _unasked(seen_since: datetime) -> QuerySet[Seek]:
    asked = OfferSeat.objects.filter(offer__closed_at=None).values("user")
    return Seek.objects.filter(match=None, seen_at__gte=seen_since).exclude(user__in=asked)


_anyone_unasked = any_of(_unasked)


def groups_to_ask(now: datetime) -> Iterator[Group]:
    """No seeker is in two. Whoever has waited longest is served first, and gives the table its rules."""
    if not _anyone_unasked(seen_since := now - seekers.PATIENCE):
        return
    free = list(_unasked(seen_since).select_related("user").order_by("started_at", "pk")[:MOST_CONSIDERED])
    if len(free) < 2:
        return
    user_ids = [seek.user_id for seek in free]
    busy, apart = engagements(user_ids), kept_apart(user_ids, now)
    free = [seek for seek in free if seek.user_id not in busy]
    for teams in (True, False):
        for first in list(free):
            if first not in free or (teams and not first.teams):
                continue
            others = [seek for seek in free if seek is not first and (seek.teams or not teams)]
            chosen = _company(first, others, 4 if teams else 2, apart)
            if len(chosen) < 2 or _may_yet_find_their_own(chosen, now):
                continue
            free = [seek for seek in free if seek not in chosen]
            if not (group := _seated(chosen, teams, now)).is_one_queue:
                yield group


def kept_apart(user_ids: Collection[int], now: datetime) -> set[frozenset[int]]:
    """The pairs among these people who have a block, or of whom one has lately let an offer of the other go."""
    declined = Q(answer=Answer.DECLINED, offer__closed_at__gt=now - APART_IF_DECLINED)
    missed = Q(answer__in=(Answer.MISSED, Answer.IDLE, Answer.LEFT), offer__closed_at__gt=now - APART_IF_MISSED)
    passed = OfferSeat.objects.filter(declined | missed, user__in=user_ids).values_list("user", "offer__seats__user")
    return {frozenset(pair) for pair in (*passed, *blocks_among(user_ids))}


def _company(first: Seek, others: Sequence[Seek], most: int, apart: set[frozenset[int]]) -> list[Seek]:
    def distance(seek: Seek) -> tuple[bool, bool, bool, float]:
        rules = (seek.teams != first.teams, seek.preset != first.preset, seek.rated != first.rated)
        return (*rules, abs(seek.strength - first.strength))

    chosen = [first]
    for seek in sorted((seek for seek in others if are_near(first.preset, seek.preset)), key=distance):
        if len(chosen) < most and not any(frozenset((one.user_id, seek.user_id)) in apart for one in chosen):
            chosen.append(seek)
    return chosen


def _may_yet_find_their_own(chosen: Sequence[Seek], now: datetime) -> bool:
    are_waiting = all(seek.how == Seeking.WAITING for seek in chosen)
    return are_waiting and any(now - seek.started_at < TIME_FOR_OWN_RULES for seek in chosen)


def _seated(chosen: Sequence[Seek], teams: bool, now: datetime) -> Group:
    players, preset = 4 if teams else 2, chosen[0].preset
    if len(chosen) == 4:
        seeks = dict(enumerate(seekers.even_teams(chosen)))
    else:
        seeks = dict(zip(_TEAM_SEATS if teams else (0, 1), chosen, strict=False))
    seats = [Seat(index=i, user=seeks[i].user) if i in seeks else Seat(index=i, bot="medium") for i in range(players)]
    target = PRESETS[preset].usual_target
    match = Match(
        origin=QUICK_MATCH.name, preset=preset, players=players, teams=teams, jokers=0, target=target, pace=USUAL_PACE
    )
    return Group(seeks, preset, teams, why_unrated(match, seats, now))
