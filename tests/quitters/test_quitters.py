import uuid
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.deletion import delete_account
from games.features.quitters import strikes
from games.features.quitters.models import Offence, Quitter
from games.models import Match, Seat, Seek
from games.services.clocks import outages
from games.services.lobby import quick_match
from games.services.lobby.rematch import rematch
from games.services.matches import seating, waiting
from games.services.matches.leaving import resign
from games.services.matches.loading import load
from games.services.ratings.voiding import void_match
from tests.stories import connect, dealt, finished, play_on, run_clock

HTMX = {"HX-Request": "true"}


def struck():
    return dict(Quitter.objects.values_list("user__username", "offence"))


def paired(one, other):
    quick_match.seek(one, "classic")
    return load(quick_match.seek(other, "classic").match.id)


def arrive(table, *people):
    for user in people:
        table = waiting.add_seed(connect(table, user).id, user.pk, f"{user.pk:032x}")
    return table


def stop_playing(table, user):
    """Let this player's clock run out until they have left, while the others play."""
    while not (table.info.has_ended or table.info.sitter_for(user.pk).left_why):
        table = run_clock(table) if table.on_turn.user_id == user.pk else play_on(table, 1)
    return table


def warned(user, now):
    for _ in range(2):
        strikes.strike(user.pk, Offence.RESIGNED, now)
    with pytest.raises(quick_match.SeekStoppedError):
        quick_match.seek(user, "classic")


def test_a_quitter_is_warned_once_then_kept_out_of_every_queue_and_told_why(client, mona, sami):
    client.force_login(mona)
    for _ in range(2):
        resign(arrive(paired(mona, sami), mona, sami).id, mona.pk)
    warning = client.post("/play/quick/", {"preset": "egyptian", "teams": "on"}, follow=True)
    assert "If it happens again" in warning.text and "you resigned too early" in warning.text
    assert 'href="/play/quick/?preset=egyptian&amp;teams=on"' in warning.text

    run_clock(arrive(paired(mona, sami), sami))
    # That ran the clock ahead to the table's deadline.
    Quitter.objects.update(kept_out_until=F("kept_out_until") - quick_match.TIME_TO_ARRIVE)
    quick_match.seek(sami, "classic")
    for queue in ({}, {"teams": "on"}, {"preset": "classic", "anyone": "on"}):
        page = client.get(client.post("/play/quick/", queue, headers=HTMX)["HX-Redirect"])
        assert "again in 5 minutes" in page.text and "you did not come" in page.text
    assert [seek.user for seek in Seek.objects.all()] == [sami]
    assert dealt(mona, sami).info.status == "playing"

    Quitter.objects.update(kept_out_until=F("kept_out_until") - timedelta(minutes=5))
    assert 'id="seek-again"' in client.get("/play/quick/wait/").text
    assert quick_match.seek(mona, "classic").match


def test_the_wait_grows_to_a_day_and_is_said_in_words(client, mona):
    client.force_login(mona)
    warned(mona, now := timezone.now())
    for words in ("5 minutes", "15 minutes", "1 hour", "3 hours", "12 hours", "24 hours", "24 hours"):
        strikes.strike(mona.pk, Offence.TIMEOUT, now)
        assert f"again in {words}<" in client.get("/play/quick/wait/").text
    Quitter.objects.update(kept_out_until=timezone.now() + timedelta(minutes=125))
    assert "بعد ساعتين و5 دقائق" in client.get("/play/quick/wait/", headers={"Accept-Language": "ar"}).text


def test_nobody_waits_before_they_have_been_warned(mona):
    for _ in range(3):
        strikes.strike(mona.pk, Offence.RESIGNED, timezone.now())
    warned(mona, timezone.now())
    assert quick_match.seek(mona, "classic").pk


def test_strikes_fade_with_time_and_the_warning_then_comes_again(mona):
    warned(mona, now := timezone.now())
    strikes.strike(mona.pk, Offence.RESIGNED, now + strikes.TIME_TO_FADE)
    assert Quitter.objects.values_list("strikes", "warned", "kept_out_until").get() == (2, False, None)


def test_only_matches_finished_with_strangers_make_strikes_fade(mona, sami, monkeypatch):
    monkeypatch.setattr(strikes, "MATCHES_TO_FADE", 2)
    warned(mona, now := timezone.now())
    resign(dealt(mona, sami, listed=False).id, sami.pk)
    finished(mona, bots="easy")
    for left in (2, 1):
        resign(dealt(mona, sami).id, sami.pk)
        assert strikes.strikes_left(Quitter.objects.get(pk=mona.pk), now) == left


def test_a_strike_ends_a_seek_that_is_running(mona, sami, django_capture_on_commit_callbacks):
    warned(mona, timezone.now())
    quick_match.seek(mona, "classic")
    with django_capture_on_commit_callbacks(execute=True):
        resign(dealt(mona, sami).id, mona.pk)
    with pytest.raises(quick_match.SeekStoppedError):
        quick_match.seek(mona, "classic")


def test_a_seek_costs_one_read_when_it_starts_and_none_after(mona):
    for reads in (1, 0):
        with CaptureQueriesContext(connection) as queries:
            quick_match.seek(mona, "classic")
        assert sum("quitters_" in query["sql"] for query in queries) == reads


def test_timing_out_counts_unless_everyone_was_cut_off(mona, sami):
    stop_playing(connect(dealt(mona, sami), sami, sockets=0), mona)
    assert struck() == {}
    stop_playing(dealt(mona, sami), mona)
    assert struck() == {"mona": "timeout"}


def test_at_a_larger_table_resigning_counts_at_once_and_a_player_who_returns_is_clear(mona, sami, hala):
    table = stop_playing(dealt(mona, sami, hala, target=0), mona)
    seating.join(table.id, mona)
    table = resign(table.id, hala.pk)
    assert struck() == {"hala": "resigned"}
    assert play_on(table).info.has_ended
    assert list(Quitter.objects.values_list("user", "strikes")) == [(hala.pk, 1)]


def test_a_late_resignation_counts_only_for_a_leader_who_leaves_others_playing(mona, sami, hala, omar):
    resign(play_on(dealt(mona, sami), 48).id, mona.pk)
    resign(play_on(dealt(mona, sami, target=0), 24).id, mona.pk)
    table = play_on(dealt(mona, sami, hala, omar, teams=True), 48)
    loser, leader = (mona, sami) if table.game.points[0] < table.game.points[1] else (sami, mona)
    resign(table.id, loser.pk)
    assert struck() == {}
    resign(table.id, leader.pk)
    assert struck() == {leader.username: "resigned"}


def test_bots_friends_and_rematches_do_not_count(mona, sami):
    resign(dealt(mona, bots="easy").id, mona.pk)
    stop_playing(dealt(mona, bots="easy"), mona)
    resign(dealt(mona, sami, listed=False).id, mona.pk)
    stop_playing(dealt(mona, sami, listed=False), mona)
    match = finished(mona, sami)
    rematch(match.id, mona)
    assert resign(arrive(rematch(match.id, sami), mona, sami).id, mona.pk).info.listed
    assert struck() == {}


@pytest.mark.parametrize("outage", [outages.beat, outages.retire])
def test_an_outage_excuses_the_matches_that_were_open_and_no_later_one(mona, sami, hala, omar, outage):
    playing, gathering = dealt(mona, sami), arrive(paired(hala, omar), omar)
    outage(uuid.UUID(int=2))
    stop_playing(playing, mona)
    while not gathering.info.has_ended:
        gathering = run_clock(gathering)
    assert struck() == {}
    stop_playing(dealt(mona, sami), mona)
    assert struck() == {"mona": "timeout"}


def test_backing_out_before_the_deal_is_free(mona, sami):
    arrive(paired(mona, sami), sami)
    quick_match.stop_seeking(mona)
    # Nobody came.
    run_clock(paired(mona, sami))
    # One came and went before the other arrived.
    run_clock(arrive(connect(arrive(paired(mona, sami), mona), mona, sockets=0), sami))
    # One stood up before the other had come.
    seating.stand_up(arrive(paired(mona, sami), sami).id, sami.pk)
    # One was dealt in elsewhere, and so never came.
    table = arrive(paired(mona, sami), sami)
    dealt(mona, bots="easy")
    run_clock(table)
    ends = Match.objects.filter(origin="quick").order_by("pk").values_list("end_reason", flat=True)
    assert list(ends) == ["cancelled", "expired", "expired", "cancelled", "cancelled"]
    assert struck() == {}


def test_deleting_an_account_in_a_match_leaves_no_record(mona, sami):
    resign(dealt(mona, sami).id, mona.pk)
    dealt(mona, sami)
    delete_account(mona)
    assert struck() == {}


def test_the_notice_is_harmless_to_a_visitor_and_to_a_player_with_no_strike(client, mona):
    assert client.get("/play/quick/wait/").status_code == 302
    client.force_login(mona)
    assert 'data-state="clear"' in client.get("/play/quick/wait/").text


def test_an_upgrade_takes_back_a_void_strike_and_lets_a_later_voiding_find_its_own(mona, sami, hala):
    resign(dealt(mona, hala, rated=True).id, mona.pk)
    earlier = timezone.now() - timedelta(minutes=5)
    Seat.objects.update(left_at=earlier, ended_at=earlier)
    void, kept = (resign(dealt(user, hala, rated=True).id, user.pk).id for user in (mona, sami))
    Match.objects.filter(pk=void).update(voided_at=timezone.now())
    Quitter.objects.update(history=[])
    Quitter.objects.filter(user=mona).update(kept_out_until=timezone.now() + timedelta(hours=1))

    import_module("games.features.quitters.migrations.0002_history").write_histories(apps, None)

    stored = Quitter.objects.order_by("user__username").values_list("user", "strikes", "kept_out_until")
    assert list(stored) == [(mona.pk, 1, None), (sami.pk, 1, None)]
    void_match(kept, timezone.now())
    assert list(struck()) == ["mona"]


def test_a_void_match_takes_its_strike_and_its_wait_with_it(mona, sami):
    def quit_early():
        return resign(dealt(mona, sami, rated=True).id, mona.pk).id

    first, second = quit_early(), quit_early()
    with pytest.raises(quick_match.SeekStoppedError):
        quick_match.seek(mona, "classic")
    third = quit_early()
    assert Quitter.objects.get().kept_out_until

    void_match(third, timezone.now())
    assert list(Quitter.objects.values_list("strikes", "kept_out_until")) == [(2, None)]
    for match_id in (first, second):
        void_match(match_id, timezone.now())
    assert not struck()


def quit_three_times(mona, sami):
    first, second = (resign(dealt(mona, sami, rated=True).id, mona.pk).id for _ in range(2))
    with pytest.raises(quick_match.SeekStoppedError):
        quick_match.seek(mona, "classic")
    return first, second, resign(dealt(mona, sami, rated=True).id, mona.pk).id


@pytest.mark.parametrize("which", [0, 1, 2])
@pytest.mark.parametrize("when", ["today", "after the upgrade", "before the upgrade"])
def test_any_strike_goes_with_its_match(mona, sami, which, when):
    matches = quit_three_times(mona, sami)
    if when == "before the upgrade":
        Match.objects.filter(pk=matches[which]).update(voided_at=timezone.now())
    if when != "today":
        for minutes, match_id in ((10, matches[0]), (5, matches[1])):
            earlier = timezone.now() - timedelta(minutes=minutes)
            Seat.objects.filter(match=match_id).update(left_at=earlier, ended_at=earlier)
        import_module("games.features.quitters.migrations.0002_history").write_histories(apps, None)
        import_module("games.features.quitters.migrations.0003_link_earlier_strikes").link_strikes(apps, None)
    void_match(matches[which], timezone.now())
    quitter = Quitter.objects.get()
    assert (quitter.strikes, quitter.kept_out_until) == (2, None)
    assert [one["match"] for one in quitter.history] == [one for one in matches if one != matches[which]]


def test_a_strike_that_a_void_match_had_faded_stands_again(mona, sami, monkeypatch):
    monkeypatch.setattr(strikes, "MATCHES_TO_FADE", 1)
    resign(dealt(mona, sami).id, mona.pk)
    arranged = resign(dealt(mona, sami, rated=True).id, sami.pk)
    resign(dealt(mona, sami).id, mona.pk)
    assert Quitter.objects.get(pk=mona.pk).strikes == 1
    void_match(arranged.id, timezone.now())
    assert list(Quitter.objects.values_list("user", "strikes")) == [(mona.pk, 2)]
    strikes.strike(mona.pk, Offence.RESIGNED, timezone.now() + 2 * strikes.TIME_TO_FADE)
    assert len(Quitter.objects.get().history) == 1
