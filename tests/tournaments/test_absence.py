"""What staying away, going home or never moving does to a tournament."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.features.tournaments.models import Entrant
from games.models import Seat
from games.services.matches.leaving import claim_absence
from tests.social.pages import notices, page
from tests.stories import connect, play_on, run_clock
from tests.tournaments.events import Event, deal, people, win
from tests.tournaments.test_real_cards import cafe


def withdrawn():
    return {str(one) for one in Entrant.objects.filter(withdrawn=True)}


@pytest.mark.parametrize("format", ["knockout", "round-robin", "swiss"])
def test_one_that_nobody_played_is_cancelled(mona, format):
    *leavers, last = players = people(4)
    cup = Event(mona, *players, format=format, manual="on").start()
    for one in leavers:
        cup.post("withdraw/", one)
    assert cup.results["status"] == "cancelled" and cup.tables() == []
    assert not page(last, cup.path).css("#podium") and not page(last, "/u/p4/").css("#trophies")
    assert notices(last) == ["tournament_cancelled"]


def test_an_absence_entered_by_mistake_cancels_nothing_for_good(mona):
    one, two = people(2)
    cup = Event(mona, one, two, real_cards="on").start()
    cup.enter("p1", absent="first")
    assert cup.results["status"] == "cancelled" and page(mona, cup.path).css("a.decide")
    cup.enter("p2")
    assert (cup.results["status"], cup.places, notices(two)) == ("finished", {"p2": 1, "p1": 2}, [])

    called_off = cafe(mona)
    called_off.post("cancel/")
    assert called_off.enter("a").status_code == 409


def test_it_ends_with_one_left_but_not_before_a_dealt_match_has(mona):
    players = people(4)
    cup = Event(mona, *players, format="swiss").start()
    table = deal(cup.tables()[0])
    for one in players[1:]:
        cup.post("withdraw/", one)
    assert cup.results["status"] == "playing"
    win(table)
    cup.tick()
    # p4 won by forfeit, but left without ever coming to the table.
    assert (cup.results["status"], cup.places) == ("finished", {"p1": 1, "p3": 2, "p2": 3, "p4": 3})
    assert set(Entrant.objects.filter(on_podium=True).values_list("user", flat=True)) == {players[0].pk, players[2].pk}


def test_whoever_was_at_the_table_when_their_opponent_withdrew_has_come(mona):
    players = people(4)
    cup = Event(mona, *players, format="swiss").start()
    first, second = cup.tables()
    win(first), connect(second, players[3])
    for one in players[1:]:
        cup.post("withdraw/", one)
    assert [row["name"] for row in cup.results["standings"] if row.get("never_came")] == ["p2"]


def test_missing_a_round_earns_no_bye(mona):
    cup = cafe(mona, "a\nb\nc\nd\ne", format="swiss", rounds=3, manual="on")
    cup.enter("a"), cup.enter("d", absent="second")
    cup.post("entrants/", entrant=Entrant.objects.get(name="d").pk)
    cup.post("start/", after=1)
    assert cup.latest[-1] == {"c": 1}


def test_a_dead_heat_shares_the_cup(mona):
    cup = Event(mona, *people(3), format="round-robin", real_cards="on", manual="on")
    for after, winner in enumerate(["p2", "p3", "p1"]):
        cup.post("start/", after=after)
        cup.enter(winner)
    assert cup.places == {"p1": 1, "p2": 1, "p3": 1}
    assert page(mona, "/u/p3/").css('#trophies [data-place="1"]')


@pytest.mark.parametrize(("moves", "expected"), [(0, {"p1", "p3"}), (1, {"p3"}), (2, set())])
def test_timing_out_without_ever_moving_withdraws(mona, moves, expected):
    cup = Event(mona, *people(4), format="swiss", pace=30).start()
    table = play_on(deal(cup.tables()[0]), moves)
    while not table.info.has_ended:
        table = play_on(table, 1) if moves and table.on_turn.index == 0 else run_clock(table)
    cup.tick()
    assert withdrawn() == expected and cup.latest[0] == {"p1": int(moves > 0), "p3": 0}


def test_one_who_never_had_a_turn_wins_when_the_leader_never_moves(mona):
    players = people(4)
    cup = Event(mona, *players, format="swiss", pace=0).start()
    table = deal(cup.tables()[0])
    Seat.objects.filter(match=table.id, index=0).update(away_since=timezone.now() - timedelta(minutes=6))
    claim_absence(table.id, players[2].pk, 0)
    cup.tick()
    assert withdrawn() == {"p1"} and cup.latest[0] == {"p1": 0, "p3": 1}
