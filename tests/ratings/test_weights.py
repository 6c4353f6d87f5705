"""A match's weight, from the table's stakes to the audit."""

import pytest
from django.db.models import F
from django.utils import timezone

from games.models import Match, Rating, RatingChange
from games.services.audit.matches import audit_match
from games.services.matches.leaving import resign
from games.services.ratings.voiding import recount_rating, void_match
from tests.players.player_pages import rated, texts, visit
from tests.site.test_audit import audit
from tests.stories import dealt, play_on, seated


def page(table, viewer=None):
    return visit(f"/m/{table.info.code}/", viewer)


def store_as_before_weights(table, deltas):
    """Leave a first match's changes as earlier releases stored them. `deltas` is by player."""
    RatingChange.objects.filter(match=table.id).exclude(user__in=deltas).delete()
    Rating.objects.exclude(user__in=deltas).delete()
    for user, delta in deltas.items():
        user.rating_changes.update(weight=None, after=1500 + delta)
        rating = user.ratings.get()
        rating.value = 1500 + delta
        recount_rating(rating)
        rating.save()


@pytest.mark.parametrize(("target", "gain"), [(0, 10), (101, 20), (121, 22), (151, 24)])
def test_a_longer_match_moves_ratings_further_and_says_so_first(mona, sami, target, gain):
    table = dealt(mona, sami, rated=True, target=target)
    assert texts(page(table, sami), "#stakes") == [f"Your rating: win +{gain} , lose −{gain}"]
    table = play_on(table, 8)
    assert not page(table, mona).css("#stakes")
    resign(table.id, sami.pk)
    assert [user.ratings.get().value for user in (mona, sami)] == pytest.approx([1500 + gain, 1500 - gain])
    assert audit()[0]


def test_the_stakes_are_the_viewers_own_and_only_at_a_full_rated_table(mona, sami, hala):
    rated(mona, 1600, matches=50)
    rated(sami, 1400, matches=3)
    table = seated(mona, sami, rated=True, target=0)
    assert texts(page(table, mona), "#stakes") == ["Your rating: win +4 , lose −6"]
    assert texts(page(table, sami), "#stakes") == ["Your rating: win +13 , lose −7"]
    assert not page(table).css("#stakes")
    assert not any(page(other, hala).css("#stakes") for other in (seated(hala, rated=True), seated(hala, mona)))


def test_a_match_to_another_target_is_not_rated(mona, sami):
    assert dealt(mona, sami, rated=True, target=61).info.unrated_because == "own_rules"


def test_an_unweighted_change_passes_the_audit_only_if_it_is_old_and_is_refunded_whole(mona, sami):
    table = resign(play_on(dealt(mona, sami, rated=True, target=0), 8).id, sami.pk)
    store_as_before_weights(table, {mona: 20, sami: -20})
    assert audit()[0] and "1500 + 40 × (1 − 0.50) = 1520" in page(table).text()

    RatingChange.objects.update(weight=1)
    assert "but the result gives +10.00" in audit_match(table.id)[1][0]
    RatingChange.objects.update(weight=None)

    resign(play_on(dealt(mona, sami, rated=True, target=0), 8).id, mona.pk)
    assert void_match(table.id, timezone.now())
    assert mona.rating_refunds.get().delta == -20 and audit()[0]


def test_an_old_match_is_audited_and_explained_by_the_old_rule_on_leaving(mona, sami, hala):
    table = play_on(resign(dealt(mona, sami, hala, rated=True, target=0).id, sami.pk))
    store_as_before_weights(table, {sami: -20})
    Match.objects.update(version=F("version") + 1)
    assert not audit_match(table.id)[1] and "before their fourth move" in page(table).text()

    RatingChange.objects.update(weight=0.5)
    assert "should have changed 3 ratings" in audit_match(table.id)[1][0]
