"""Figures follow from the matches that count, and a sanction that has ended leaves no mark."""

from datetime import timedelta
from importlib import import_module
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from games.features.clubs.models import Club, ClubMatch
from games.models import Career, Match, MonthResult, Rating, Rivalry, Seat
from games.services.audit.careers import audit_career
from games.services.lobby.rematch import rematch
from games.services.matches.leaving import resign
from games.services.matches.rated import may_play_rated
from games.services.ratings import months
from games.services.ratings.voiding import void_match, void_matches_of
from tests.players.player_pages import placed, profile, texts, visit
from tests.ratings.results import beat, fill_site, findings, people, ranks
from tests.ratings.test_boards import DECEMBER, FEBRUARY, close_months, winners
from tests.ratings.test_voiding import won
from tests.regulars.matches import begin, deal

pytestmark = pytest.mark.django_db


def figures(player):
    return texts(profile(player), "#career :is([data-stat=wins], [data-stat=losses], [data-stat$=streak])")


def bar(player, barred=True):
    player.barred_from_rated = barred
    player.save()


def test_a_cheats_wins_and_the_victims_losses_go_with_the_matches():
    cheat, victim, other = people("cheat victim other")
    for pair in ((victim, other), (cheat, victim), (victim, other), *[(cheat, victim)] * 4):
        beat(*pair)
    assert figures(victim) == ["2", "5", "0", "1"] and not may_play_rated({cheat.pk: 0, victim.pk: 1}, timezone.now())

    void_matches_of(cheat.pk, timezone.now())

    assert figures(victim) == ["2", "0", "2", "2"] and not figures(cheat)
    assert texts(profile(victim), ".rivals tbody tr") == ["other 2 0 0"]
    assert "cheat" not in visit("/friends/", victim).text()
    assert may_play_rated({cheat.pk: 0, victim.pk: 1}, timezone.now())
    assert not audit_career(cheat.pk) and not audit_career(victim.pk)


def test_a_void_win_leaves_a_run_of_rematches(mona, sami):
    first = won(mona, sami)
    rematch(first.pk, mona)
    wins = Seat.objects.filter(match__rematch_of=first, user=mona).values_list("series_wins", flat=True)
    assert wins.get() == 1
    void_match(first.pk, timezone.now())
    assert wins.get() == 0

    wins.update(series_wins=1)
    import_module("games.migrations.0022_recount_careers").recount_series(apps, None)
    assert wins.get() == 0


def test_a_regulars_void_win_leaves_it_too(mona):
    first = resign(begin(mona).id, mona.pk)
    second = resign(deal(rematch(first.id, mona), mona).id, mona.pk)
    wins = Seat.objects.filter(match=rematch(second.id, mona).id, user=None).values_list("series_wins", flat=True)
    assert wins.get() == 2
    void_match(first.id, timezone.now())
    assert wins.get() == 1


def test_streaks_follow_the_order_of_ending_whatever_the_order_of_counting(mona, sami):
    placed(mona, sami)
    placed(sami, mona, ended=timezone.now() - timedelta(seconds=1))
    assert figures(mona) == ["1", "1", "1", "1"] and not audit_career(mona.pk)


def test_the_audit_names_a_wrong_streak_and_rebuilds_the_sums(mona, sami):
    won(mona, sami)
    Career.objects.filter(user=mona).update(best_streak=9)
    Rivalry.objects.filter(user=sami).delete()
    Rating.objects.update(peak=2000)
    assert audit_career(mona.pk) == ["it has best_streak 9, but the matches give 1"]

    call_command("audit", "--rebuild", stdout=(output := StringIO()))

    assert "all agree" in output.getvalue()


def test_an_upgrade_recounts_careers_and_lets_a_clubs_matches_follow_its_setting(mona, sami):
    void, board, at_club = beat(mona, sami), placed(mona, "expert"), beat(sami, mona)
    Match.objects.filter(pk=void.pk).update(voided_at=timezone.now())
    Match.objects.filter(pk=board.pk).update(origin="daily-practice")
    Match.objects.filter(pk=at_club.pk).update(origin="club", listed=False)
    ClubMatch.objects.create(match=at_club, club=Club.objects.create(name="Club", private=True))

    import_module("games.migrations.0022_recount_careers").recount_careers(apps, None)
    import_module("games.features.clubs.migrations.0002_follow_the_setting").withhold(apps, None)

    assert figures(mona) == ["0", "1", "0", "0"] and not audit_career(mona.pk) and not audit_career(sami.pk)
    assert profile(mona).css('[data-hidden-matches="1"]') and at_club.code not in profile(mona).html


def test_a_sanction_across_a_months_end_or_the_start_of_the_rule_leaves_no_mark():
    best, friend = people("best friend")
    for _ in range(10):
        beat(best, friend, when=DECEMBER)
    bar(best)
    fill_site(when=DECEMBER + timedelta(seconds=1))
    close_months(FEBRUARY)
    assert "best" not in str(winners())

    bar(best, False)

    assert winners()["2023-12"][0].startswith("1 best")
    beat(best, friend)
    assert ranks()["best"] == "1"


def test_an_upgrade_gives_back_the_places_and_ranks_that_sanctions_took():
    MigrationRecorder.Migration.objects.update(applied=DECEMBER - timedelta(days=9))
    founder, friend = people("founder friend")
    for _ in range(10):
        beat(founder, friend, when=DECEMBER - timedelta(days=2))
    strangers = fill_site(when=DECEMBER - timedelta(days=1))
    climber, farmer, account = people("climber farmer account")
    for stranger in strangers[:3]:
        beat(climber, stranger, when=DECEMBER)
        beat(farmer, account, when=DECEMBER)
    close_months(FEBRUARY)
    right = winners()
    assert [line.split()[1] for line in right["2023-12"][:2]] == ["founder", "climber"]
    MonthResult.objects.filter(rating__user__in=[founder, climber]).delete()
    founder.ratings.update(exempt=False, exempt_month=None, held_back=True, held_back_in_month=True)

    import_module("games.migrations.0023_ranks_lost_to_sanctions").restore(apps, None)

    assert winners() == right and founder.ratings.get().exempt and not findings()


def test_a_closed_month_follows_a_voiding_both_ways(monkeypatch):
    monkeypatch.setattr(months, "RESULTS_KEPT", 1)
    strangers = fill_site(when=DECEMBER)
    cheat, victim = people("cheat victim")
    second_opponent = beat(cheat, strangers[0], when=DECEMBER)
    for stranger in strangers[1:3]:
        beat(victim, stranger, when=DECEMBER)
    losses = [beat(cheat, victim, when=DECEMBER) for _ in range(4)]
    close_months(FEBRUARY)
    assert "cheat" in str(winners()) and "victim" not in str(winners())

    void_match(second_opponent.pk, timezone.now())
    assert not winners()
    for match in losses:
        void_match(match.pk, timezone.now())
    assert winners()["2023-12"][0].startswith("1 victim") and not findings()


def test_the_months_board_promises_a_place_only_for_a_gain(mona):
    for viewer in (None, mona):
        (told,) = texts(visit("/leaderboard/", viewer, period="month"), "#standing .needs")
        assert "gain rating this month" in told.lower()
