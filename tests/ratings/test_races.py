"""Voids and the ends of matches at the same moment, on real threads."""

import random
from functools import partial

import pytest
from django.db import transaction
from django.utils import timezone

from games.models import Match, Rating, RatingRefund
from games.services.ratings.updates import rate
from games.services.ratings.voiding import void_match, void_matches_of
from tests.matches.test_races import together
from tests.players.player_pages import placed
from tests.ratings.results import beat, findings, people

pytestmark = pytest.mark.django_db(transaction=True)


def ending(*players):
    """A job that rates a match of these players."""
    match = placed(*players)
    Match.objects.filter(pk=match.pk).update(status="playing")
    seats = list(match.seats.select_related("user").order_by("index"))

    @transaction.atomic
    def end():
        Match.objects.filter(pk=match.pk).update(status="finished", rated=True)
        rate(match.pk, match.rules, seats, range(1, len(players) + 1), timezone.now())

    return end


def test_several_void_the_same_matches_at_once_and_each_is_given_back_once():
    mona, sami, hala = people("mona sami hala")
    single = beat(mona, sami)
    assert sorted(together(*[partial(void_match, single.pk, timezone.now())] * 3)) == [False, False, True]

    for _ in range(4):
        beat(mona, sami), beat(sami, hala), beat(hala, mona)
    assert sum(together(*(partial(void_matches_of, player.pk, timezone.now()) for player in (mona, sami, hala)))) == 12

    assert RatingRefund.objects.count() == 26 and not findings()
    assert [rating.value for rating in Rating.objects.all()] == pytest.approx([1500] * 3)


def test_the_rule_begins_when_the_tenth_player_is_among_several_who_finish_together():
    crowd = people(" ".join(f"player{number}" for number in range(14)))
    for first in range(0, 6, 2):
        beat(*crowd[first : first + 2])

    together(*(ending(*crowd[first : first + 2]) for first in range(6, 14, 2)))

    assert Rating.objects.count() == 14 and not Rating.objects.filter(exempt=True) and not findings()


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 12))])
def test_matches_end_in_several_pools_while_others_are_voided(seed):
    chance, crowd = random.Random(seed), people(" ".join(f"player{number}" for number in range(14)))
    for _ in range(3):
        standing = list(Match.objects.filter(rated=True, voided_at=None).order_by("id").values_list("id", flat=True))
        voids = [partial(void_match, pk, timezone.now()) for pk in chance.sample(standing, min(4, len(standing)))]
        together(*voids, *(ending(*chance.sample(crowd, chance.choice([2, 2, 3]))) for _ in range(6)))
        assert not findings()
