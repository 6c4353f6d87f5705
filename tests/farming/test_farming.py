"""Who plays whom, and the search's own workings. The evidence here is made up; `test_real_cards.py` plays it."""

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
from games.analysis.level.choices import Evidence
from games.features.farming import job, search
from games.features.farming.models import Graded
from games.features.moderation.cases import open_case
from games.features.moderation.models import Case
from games.models import Rating
from games.services.matches.leaving import resign
from games.services.ratings.voiding import void_matches_of
from tests.server import wait_until
from tests.stories import dealt, play_on

from .results import announce, store
from .simulation import work

NOW = timezone.now()
EARLIER = NOW - timedelta(hours=1)
_numbers = count()


def accounts(how_many):
    return [User.objects.create(username=f"account{next(_numbers)}") for _ in range(how_many)]


def rounds(waste, shared=0.8):
    return [Evidence(18, 15, 15 * shared, 30, 30 * waste)] * 3


SOUND, WEAK, RANDOM, LIKE_THE_BOT = rounds(0.1), rounds(0.6), rounds(1.1), rounds(0.005, 0.01)


def beat(winner, losers, times=1, when=EARLIER, how=None, own=SOUND, **options):
    """`how` the losers played and `own`, the winner's play, are announced at once. Without `how`, nothing is."""
    matches = [store([winner], [loser], when, **options) for _ in range(times) for loser in losers]
    for match in matches if how else ():
        announce(match, {0: own, 1: how})
    return [match.id for match in matches]


def proofs():
    return {finding["proof"] for case in Case.objects.all() for finding in case.evidence["findings"]}


def found():
    search.search_now(NOW, from_start=True)
    return {(case.player.username, case.sign) for case in Case.objects.filter(closed_at=None)}


def test_resignations_at_real_tables_open_a_case_that_changes_nothing_else(mona, sami, hala):
    matches = [resign(play_on(dealt(mona, one, rated=True, listed=False), 8).id, one.pk).id for one in [sami, hala] * 2]
    ratings = list(Rating.objects.values())
    call_command("farms", stdout=(output := StringIO()))
    gain = round(Rating.objects.get(user=mona).value - 1500)
    evidence = {"accounts": [sami.pk, hala.pk], "matches": matches, "gain": gain}
    assert evidence.items() < Case.objects.get().evidence.items() and proofs() == {"gave_up"}
    assert [move["ply"] for move in Case.objects.get().evidence["findings"][0]["moves"]] == [8] * 4
    assert f"mona: resignations (accounts: 2, matches: 4, gain: {gain})" in output.getvalue()
    assert list(Rating.objects.values()) == ratings


def test_resigning_when_behind_or_rarely_or_among_strangers_is_no_sign(mona, sami, hala):
    beat(mona, [sami], 8, resigned_at=60, points=(40, 20))
    # The prize for most cards may have been out of reach.
    beat(mona, accounts(2), 4, resigned_at=140, points=(80, 82))
    beat(mona, [hala], 4, resigned_at=10)
    beat(mona, [hala], 13)
    beat(mona, accounts(6), resigned_at=10, origin="quick")
    beat(sami, accounts(12), resigned_at=40, points=(35, 5))
    assert found() == set()


def test_several_accounts_that_always_resign_an_open_match_are_a_sign(mona):
    beat(mona, accounts(3), 4, resigned_at=60, points=(50, 15))
    assert found() == {("mona", "resignations")}


def test_results_alone_open_no_case_and_the_cards_may_come_much_later(mona):
    matches = [store([mona], [one], EARLIER) for one in accounts(4) * 3]
    work(NOW)
    assert not Case.objects.exists()
    for match in matches:
        announce(match, {0: SOUND, 1: RANDOM})
    work(NOW + timedelta(days=90))
    assert (Case.objects.get().sign, proofs()) == ("new_accounts", {"not_trying"})
    assert not Graded.objects.exists()


def test_a_case_opens_when_the_losers_later_show_how_well_they_can_play(mona):
    beat(mona, friends := accounts(3), 4, how=WEAK)
    work(NOW)
    assert not Case.objects.exists()
    for friend in friends:
        beat(friend, accounts(4), how=SOUND, origin="quick")
    work(NOW)
    assert (Case.objects.get().player, Case.objects.get().sign, proofs()) == (mona, "thrown", {"worse"})


def test_losses_on_purpose_hide_nothing_and_are_evidence_themselves(mona):
    for feeder in accounts(3):
        beat(feeder, [mona], 2, how=RANDOM, own=WEAK)
        beat(mona, [feeder], 5, how=WEAK)
    assert found() == {("mona", "new_accounts")} and proofs() == {"own_losses"}


def test_a_rating_far_above_the_level_is_a_sign(mona, sami):
    beat(mona, accounts(12), how=WEAK, own=WEAK)
    beat(sami, accounts(12), how=WEAK)
    assert found() == {("mona", "new_accounts")} and proofs() == {"above_level"}


def test_accounts_used_once_count_unless_quick_match_brought_them(mona, sami):
    beat(mona, accounts(10), how=RANDOM)
    beat(sami, accounts(10), how=RANDOM, origin="quick")
    assert found() == {("mona", "new_accounts")}


def test_two_friends_who_play_only_each_other_have_no_case(mona, sami):
    beat(mona, [sami], 15, how=RANDOM)
    assert found() == set()


def test_both_partners_of_a_team_farm_have_a_case(mona, hala):
    feeders = accounts(2)
    for _ in range(10):
        announce(store([mona, hala], feeders, EARLIER), dict(enumerate([SOUND, RANDOM] * 2)))
    assert found() == {("mona", "new_accounts"), ("hala", "new_accounts")}


def test_a_ring_is_found_with_its_outer_accounts_and_apart_from_the_players_family(mona):
    ring, family = accounts(5), accounts(3)
    for one, other in [*combinations(ring, 2), *combinations(family, 2)]:
        beat(one, [other], 2, how=SOUND)
        beat(other, [one], how=SOUND)
    beat(mona, family, 4, how=SOUND)
    matches = beat(mona, ring[:3], 4, how=WEAK)
    assert found() == {("mona", "ring")}
    evidence = Case.objects.get().evidence
    assert (evidence["accounts"], evidence["matches"]) == ([one.pk for one in ring], matches)


def test_copying_shows_after_honest_matches_and_in_losses_too(mona):
    beat(mona, accounts(15), how=SOUND, origin="quick")
    copied = beat(mona, accounts(6), how=SOUND, own=LIKE_THE_BOT, origin="quick")
    work(NOW)
    assert not Case.objects.exists()
    copied += beat(*accounts(1), [mona], how=LIKE_THE_BOT, origin="quick")
    work(NOW)
    assert (Case.objects.get().sign, Case.objects.get().evidence["matches"]) == ("copying", copied)


def test_voided_matches_are_ignored(mona):
    beat(mona, feeders := accounts(3), 4, how=RANDOM, own=LIKE_THE_BOT, resigned_at=10)
    void_matches_of(mona.pk, NOW)
    beat(mona, feeders, how=RANDOM)
    assert found() == set()


@pytest.mark.parametrize(("sign", "how", "own"), [("new_accounts", RANDOM, SOUND), ("copying", SOUND, LIKE_THE_BOT)])
def test_a_closed_case_comes_back_only_if_the_matches_since_are_a_sign_alone(mona, sign, how, own):
    beat(mona, feeders := accounts(4), 3, how=how, own=own)
    assert found()
    Case.objects.update(closed_at=NOW)
    beat(mona, feeders, how=how, own=own)
    assert found() == set()
    beat(mona, feeders, 2, how=how, own=own)
    assert found() == {("mona", sign)}


def test_an_older_case_stays_open_and_gains_what_the_cards_say(mona):
    matches = beat(mona, feeders := accounts(4), 3, how=WEAK)
    old = open_case(mona.pk, "new_accounts", {"accounts": [], "matches": matches, "gain": 170}, EARLIER)
    assert found() == {("mona", "new_accounts")} and Case.objects.get().evidence == old.evidence
    beat(mona, feeders, 6, how=RANDOM)
    assert found() == {("mona", "new_accounts")} and proofs() == {"not_trying"}
    assert Case.objects.get().opened_at == EARLIER


def test_an_analysis_that_arrives_during_a_batch_is_left_for_the_next(mona, sami):
    match = store([mona], [sami], EARLIER)
    work(NOW)
    announce(match, {0: SOUND})
    batch = search.claim(NOW)
    announce(match, {0: SOUND, 1: SOUND})
    assert search.claim(NOW) is None
    search.finish(batch)
    assert search.claim(NOW).players == [(mona.pk, "duel"), (sami.pk, "duel")]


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
    beat(mona, accounts(2), 5, how=RANDOM)
    for arguments, cases in (((), 1), ((), 0), (("--all",), 1)):
        call_command("farms", *arguments, stdout=(output := StringIO()))
        assert f"Cases opened or updated: {cases}." in output.getvalue()
    assert Case.objects.count() == 1


def test_the_job_goes_on_past_a_player_who_cannot_be_examined(transactional_db, mona, sami, monkeypatch, caplog):
    beat(sami, accounts(1))
    beat(mona, accounts(2), 5, how=RANDOM)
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
    server.run("from tests.farming.test_farming import *\nbeat(person('mona'), accounts(8), how=RANDOM)")
    server.start()
    read = "from games.features.moderation.models import Case\nprint(*Case.objects.values_list('sign', flat=True))"
    assert wait_until(lambda: server.run(read), 60) == "new_accounts"
