import asyncio
from datetime import timedelta
from io import StringIO
from itertools import combinations, count

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games.features.farming import job, search
from games.features.moderation.models import Case
from games.models import Rating
from games.services.matches.leaving import resign
from games.services.ratings.voiding import void_matches_of
from tests.server import wait_until
from tests.stories import dealt, play_on

from .results import store
from .simulation import FARMS, World

NOW = timezone.now()
EARLIER = NOW - timedelta(hours=1)
_numbers = count()


def accounts(how_many):
    return [User.objects.create(username=f"account{next(_numbers)}") for _ in range(how_many)]


def beat(winner, losers, times=1, when=EARLIER, **options):
    return [store([winner], [loser], when, **options).id for _ in range(times) for loser in losers]


def found():
    search.search_now(NOW, from_start=True)
    return {(case.player.username, case.sign) for case in Case.objects.filter(closed_at=None)}


def test_resignations_at_real_tables_open_a_case_that_changes_nothing_else(mona, sami, hala):
    matches = [resign(play_on(dealt(mona, one, rated=True, listed=False), 8).id, one.pk).id for one in [sami, hala] * 2]
    ratings = list(Rating.objects.values())
    call_command("farms", stdout=(output := StringIO()))
    gain = round(Rating.objects.get(user=mona).value - 1500)
    assert Case.objects.get().evidence == {"accounts": [sami.pk, hala.pk], "matches": matches, "gain": gain}
    assert f"mona: resignations (accounts: 2, matches: 4, gain: {gain})" in output.getvalue()
    assert list(Rating.objects.values()) == ratings


def test_late_rare_or_scattered_resignations_are_no_sign(mona, sami, hala):
    beat(mona, [sami], 5, resigned_at=48)
    beat(mona, [hala], 4, resigned_at=10)
    beat(hala, [mona], 3)
    beat(mona, accounts(6), resigned_at=10, origin="quick")
    assert found() == set()


def test_thrown_matches_open_a_case_at_the_tenth_and_each_loss_asks_for_five_more(mona, sami):
    for winner, losses, wins in ((mona, 0, 10), (sami, 1, 15)):
        feeders = accounts(3)
        beat(feeders[0], [winner], losses)
        beat(winner, (feeders * 5)[: wins - 1])
        assert (winner.username, "new_accounts") not in found()
        beat(winner, feeders[:1])
        assert (winner.username, "new_accounts") in found()


def test_accounts_used_once_count_unless_quick_match_brought_them(mona, sami):
    beat(mona, accounts(10))
    beat(sami, accounts(10), origin="quick")
    assert found() == {("mona", "new_accounts")}


def test_two_friends_who_play_only_each_other_have_no_case(mona, sami):
    beat(mona, [sami], 15)
    assert found() == set()


def test_beating_people_who_also_play_others_is_no_sign(mona):
    for opponent in accounts(3):
        beat(opponent, accounts(4), origin="quick")
        beat(mona, [opponent], 4)
    assert found() == set()


def test_a_gain_that_comes_mostly_from_strangers_is_no_sign(mona):
    beat(mona, accounts(2), 5)
    beat(mona, accounts(25), origin="quick")
    assert found() == set()


def test_both_partners_of_a_team_farm_have_a_case(mona, hala):
    feeders = accounts(2)
    for _ in range(10):
        store([mona, hala], feeders, EARLIER)
    assert found() == {("mona", "new_accounts"), ("hala", "new_accounts")}


def test_a_ring_is_found_with_its_outer_accounts_and_apart_from_the_players_family(mona):
    ring, family = accounts(5), accounts(3)
    for one, other in [*combinations(ring, 2), *combinations(family, 2)]:
        beat(one, [other], 2)
        beat(other, [one])
    for _ in range(3):
        beat(mona, family)
        for relative in family:
            beat(relative, [mona])
    matches = beat(mona, ring[:3], 4)
    assert found() == {("mona", "ring")}
    evidence = Case.objects.get().evidence
    assert (evidence["accounts"], evidence["matches"]) == ([one.pk for one in ring], matches)


def test_voided_matches_are_ignored(mona):
    beat(mona, feeders := accounts(3), 4, resigned_at=10)
    void_matches_of(mona.pk, NOW)
    beat(mona, feeders)
    assert found() == set()


def test_a_closed_case_comes_back_only_if_the_matches_since_are_a_sign_alone(mona):
    beat(mona, feeders := accounts(4), 3)
    assert found()
    Case.objects.update(closed_at=NOW)
    beat(mona, feeders)
    assert found() == set()
    beat(mona, feeders, 2)
    assert found() == {("mona", "new_accounts")}


def test_one_process_has_a_batch_until_it_finishes_or_its_lease_ends(mona, sami, hala):
    beat(mona, [sami], 2)
    beat(hala, [sami], when=NOW)
    batch = search.claim(NOW)
    assert batch.players == [(mona.pk, "duel")]
    assert search.claim(NOW + search.LEASE / 2) is None
    search.finish(batch)
    # Hala's match is too new: an older one may still be committing.
    with CaptureQueriesContext(connection) as queries:
        assert search.claim(NOW) is None
    assert all(query["sql"].startswith("SELECT") for query in queries)
    later = NOW + search.TIME_TO_COMMIT
    lost = search.claim(later)
    assert lost.players == [(hala.pk, "duel")]
    assert search.claim(later + search.LEASE) == lost


def test_the_command_looks_at_old_matches_again_only_when_asked(mona):
    beat(mona, accounts(2), 5)
    for arguments, cases in (((), 1), ((), 0), (("--all",), 1)):
        call_command("farms", *arguments, stdout=(output := StringIO()))
        assert f"Cases opened or updated: {cases}." in output.getvalue()
    assert Case.objects.count() == 1


def test_the_job_goes_on_past_a_player_who_cannot_be_examined(transactional_db, mona, sami, monkeypatch, caplog):
    beat(sami, accounts(1))
    beat(mona, accounts(2), 5)
    history_of = search.history_of
    monkeypatch.setattr(search, "history_of", lambda user, pool: None if user == sami.pk else history_of(user, pool))
    monkeypatch.setattr(search, "CHANGES_A_BATCH", 8)
    monkeypatch.setattr(job, "REST", 0)
    asyncio.run(job.look_for_farms())
    assert Case.objects.get().player == mona
    assert f"Player {sami.pk} could not be examined" in caplog.text
    assert search.claim(NOW) is None


@pytest.mark.slow
def test_a_server_searches_by_itself(servers):
    server = servers()
    server.command("migrate")
    server.run("from tests.farming.test_farming import *\nbeat(person('mona'), accounts(2), 5)")
    server.start()
    read = "from games.features.moderation.models import Case\nprint(*Case.objects.values_list('sign', flat=True))"
    assert wait_until(lambda: server.run(read), 60) == "new_accounts"


@pytest.mark.slow
def test_in_a_simulated_month_every_farm_has_a_case_and_few_honest_players_do(db):
    outcome = World(seed=100).live()
    assert [kind for kind, (_, signs) in outcome.farms.items() if signs] == list(FARMS)
    players, suspected = map(sum, zip(*outcome.honest.values(), strict=True))
    assert players > 520
    assert suspected < players / 100
