"""An entrant who is in another match when their table opens."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.features.tournaments.models import Entrant
from games.features.tournaments.tables import LONGEST_WAIT
from games.models import Match
from games.services.lobby.quick_match import seek
from games.services.matches.leaving import resign
from tests.quitters.test_quitters import arrive
from tests.social.pages import page, path_of
from tests.stories import connect, dealt, run_clock, seated, tick
from tests.tournaments.events import Event, people, win

GRACE = timedelta(minutes=3)


def withdrawn():
    return {str(one) for one in Entrant.objects.filter(withdrawn=True)}


@pytest.mark.parametrize("pace", [30, 0])
@pytest.mark.parametrize("comes", [True, False])
def test_the_grace_begins_when_the_other_match_ends(mona, pace, comes):
    one, two = people(2)
    other = dealt(one, mona)
    cup = Event(mona, one, two, pace=pace).start()
    table = arrive(cup.tables()[0], two)
    assert "Waiting for p1 to finish another match" in page(two, path_of(table)).text()
    later = timezone.now() + timedelta(minutes=14)
    assert tick(table, later).info.status == "waiting"
    resign(other.id, mona.pk)
    assert tick(table, later).due_at == later + GRACE
    if comes:
        assert arrive(table, one).info.status == "playing"
    else:
        run_clock(table)
        cup.tick()
        assert (cup.latest, withdrawn()) == ([{"p1": 0, "p2": 1}], {"p1"})


def test_they_cannot_begin_a_further_match(mona, hala):
    one, two = people(2)
    other = dealt(one, mona)
    further = arrive(seated(hala, one), hala, one)
    (table,) = Event(mona, one, two).start().tables()
    resign(other.id, mona.pk)
    assert tick(further).info.status == "waiting" and seek(one, "classic").match.id == table.id
    win(table)
    assert tick(further).info.status == "playing"


def test_after_fifteen_minutes_they_forfeit_and_are_paired_in_the_next_round(mona):
    players = people(4)
    dealt(players[0], mona)
    cup = Event(mona, *players, format="swiss", rounds=3).start()
    held, free = cup.tables()
    # The opponent came, and did not keep the page open for all that time.
    held = connect(arrive(held, players[2]), players[2], sockets=0)
    assert held.due_at == Match.objects.get(pk=held.id).created_at + LONGEST_WAIT
    run_clock(held), win(free)
    cup.tick()
    assert (cup.latest[0], withdrawn()) == ({"p1": 0, "p3": 1}, set())
    cup.tick(31)
    assert cup.row.round == 2 and cup.pairing_of("p1").second


def test_an_opponent_who_is_free_has_only_the_usual_grace(mona):
    one, two = people(2)
    dealt(one, mona)
    cup = Event(mona, one, two).start()
    assert tick(cup.tables()[0], timezone.now() + GRACE).info.has_ended
    cup.tick()
    assert (cup.latest, withdrawn()) == ([{"p1": 1, "p2": 0}], {"p2"})


def test_two_tournaments_deal_the_same_players_one_after_the_other(mona):
    one, two = people(2)
    first, second = (Event(mona, one, two).start().tables()[0] for _ in range(2))
    assert arrive(second, one, two).info.status == "waiting"
    win(first)
    assert tick(second).info.status == "playing"
