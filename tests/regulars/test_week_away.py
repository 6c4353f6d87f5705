"""A house match that is put aside for a week."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import EndReason, Match, Rating, Result, Seat, Status, Uptime
from games.services.audit.matches import audit_match
from games.services.clocks import abandoned, lost_time, outages
from games.services.matches.loading import load
from games.services.regulars.absence import follow_absences
from games.services.workers.pool import Core, Workers
from tests.social.pages import notices, page, path_of
from tests.stories import connect, play_on

from .matches import begin, result_of


def put_aside(user, moves=4, **fields):
    return connect(play_on(begin(user, **fields), moves), user, sockets=0)


def after(table, days):
    """What the jobs make of the table, this long after its player left."""
    now = Seat.objects.get(match=table.id, bot="").away_since + timedelta(days=days)
    abandoned.end_abandoned_matches(now)
    follow_absences(now)
    return load(table.id).info


@pytest.mark.parametrize("fields", [{}, {"teams": "on"}])
def test_a_week_away_loses_it_after_a_notice(mona, fields):
    table = put_aside(mona, **fields)
    assert after(table, 4.9).status == Status.PLAYING and notices(mona) == []
    assert after(table, 5).status == after(table, 6.9).status == Status.PLAYING
    assert notices(mona) == ["put_aside"] and "or you will lose it" in page(mona, "/inbox/").text()

    assert after(table, 7).status == Status.FINISHED and notices(mona) == ["result"]
    assert result_of(table, mona) == Result.LOSS and Rating.objects.get().value < 1500
    assert "put aside for over a week" in page(mona, path_of(table)).css_first(".outcome").text()
    assert audit_match(table.id)[1] == []


def test_coming_back_starts_the_week_again(mona):
    table = put_aside(mona)
    after(table, 6)
    connect(table, mona)
    assert notices(mona) == []

    connect(table, mona, sockets=0)
    assert notices(mona) == [] and after(table, 4.9).lost_at is None
    assert after(table, 5).lost_at and notices(mona) == ["put_aside"]


def test_one_with_no_card_played_is_called_off_for_nothing(mona):
    table = put_aside(mona, moves=0)
    assert after(table, 6).status == Status.PLAYING and notices(mona) == []
    assert after(table, 7).end_reason == EndReason.ABANDONED and not Rating.objects.exists()


def test_a_restart_does_not_start_the_week_again(mona):
    table = put_aside(mona)
    left = Seat.objects.get(user=mona).away_since
    outages.renew_clocks(Match.objects.all(), left + timedelta(days=4))
    assert Seat.objects.get(user=mona).away_since == left and after(table, 5).lost_at == left + timedelta(days=7)


def test_nobody_loses_it_to_an_outage(mona, sami):
    warned, unwarned = put_aside(mona), put_aside(sami)
    Seat.objects.filter(user=sami).update(away_since=timezone.now() + timedelta(days=1))
    lost_at = after(warned, 5).lost_at
    Uptime.objects.create(id=1, until=lost_at - timedelta(days=1, hours=12))
    lost_time.give_back_lost_time([], lost_at + timedelta(days=2))

    assert after(unwarned, 8).status == after(unwarned, 8.9).status == Status.PLAYING
    assert notices(sami) == ["put_aside"] and after(unwarned, 9).status == Status.FINISHED
    assert after(warned, 10.4).status == Status.PLAYING and after(warned, 10.5).status == Status.FINISHED


def test_it_is_kept_while_its_regular_cannot_play(mona, monkeypatch):
    monkeypatch.setattr(Workers, "core", Core.READY)
    table = put_aside(mona, opponent="sayed")
    monkeypatch.setattr(Workers, "core", Core.FAILED)
    assert after(table, 9).status == after(table, 30).status == Status.PLAYING
