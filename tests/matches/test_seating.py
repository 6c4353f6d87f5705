from datetime import timedelta

import pytest

from basra_site.web import limits
from games.engine.shuffle import Shuffle
from games.models import Match, Round, Seat
from games.services.matches import origins, seating, waiting
from games.services.matches.loading import load
from games.services.refusals import NotAllowedError, RefusedError, TooManyError
from tests.stories import connect, dealt, run_clock, seated

SEED = "0123456789abcdef" * 2


def who(table):
    return [sitter and (sitter.username or sitter.bot) for sitter in load(table.id).info.seats]


def test_a_guest_picks_a_seat_and_so_a_partner(mona, sami, hala):
    table = seated(mona, players=4, teams=True)
    seating.join(table.id, sami, 2)
    seating.join(table.id, hala)
    assert who(table) == ["mona", "hala", "سامي", None]
    seating.join(table.id, hala, 3)
    assert who(table) == ["mona", None, "سامي", "hala"]


@pytest.mark.parametrize(("seat", "reason"), [(0, "taken"), (2, "no such seat"), (None, "full")])
def test_a_seat_that_cannot_be_had_is_refused(mona, sami, hala, seat, reason):
    table = seated(mona, sami)
    with pytest.raises(RefusedError, match=reason):
        seating.join(table.id, hala, seat)
    assert who(table) == ["mona", "سامي"]


def test_the_host_moves_frees_and_fills_seats(mona, sami, hala):
    table = seated(mona, sami, hala, players=4)
    seating.swap_seats(table.id, mona.pk, 1, 2)
    assert who(table) == ["mona", "hala", "سامي", None]
    seating.free_seat(table.id, mona.pk, 1)
    seating.add_bots(table.id, mona.pk, "hard", 3)
    assert who(table) == ["mona", None, "سامي", "hard"]
    seating.add_bots(table.id, mona.pk, "easy")
    assert who(table) == ["mona", "easy", "سامي", "hard"]


@pytest.mark.parametrize(
    ("action", "arguments"), [(seating.free_seat, (0,)), (seating.swap_seats, (0, 1)), (seating.add_bots, ("easy",))]
)
def test_a_guest_cannot_do_the_hosts_work(mona, sami, action, arguments):
    table = seated(mona, sami, players=3)
    with pytest.raises(NotAllowedError):
        action(table.id, sami.pk, *arguments)
    assert who(table) == ["mona", "سامي", None]


def test_when_the_host_leaves_a_guest_hosts_and_when_all_leave_the_table_closes(mona, sami):
    table = seated(mona, sami, players=3)
    assert seating.stand_up(table.id, mona.pk).info.host_id == sami.pk
    closed = seating.stand_up(table.id, sami.pk).info
    assert (closed.status, closed.end_reason) == ("aborted", "cancelled")
    assert not Seat.objects.exists()


def test_a_full_table_waits_for_the_host_who_is_away_sending_the_link(mona, sami):
    table = seated(mona)
    connect(table, mona)
    waiting.add_seed(table.id, mona.pk, SEED)
    connect(table, mona, sockets=0)
    seating.join(table.id, sami)
    connect(table, sami)
    assert waiting.add_seed(table.id, sami.pk, SEED).info.status == "waiting"
    assert connect(table, mona).info.status == "playing"


def test_the_first_seed_stands_and_one_that_never_comes_is_empty(mona, sami):
    table = seated(mona, sami)
    connect(table, mona)
    waiting.add_seed(table.id, mona.pk, SEED)
    waiting.add_seed(table.id, mona.pk, "f" * 32)
    table = connect(table, sami)
    assert table.due_at - Match.objects.get().ready_at == timedelta(seconds=5)

    table = run_clock(table)
    assert waiting.add_seed(table.id, sami.pk, SEED).shuffle.seeds == (SEED, "")
    expected = Shuffle(bytes.fromhex(Match.objects.get().secret), (SEED, "")).deck(table.info.rules, 0)
    assert Round.objects.get().deck == " ".join(expected)


@pytest.mark.parametrize("seed", ["", "ABCDEF0123456789" * 2, SEED + "0", SEED + "\n", "|" * 32])
def test_a_malformed_seed_is_refused(mona, seed):
    with pytest.raises(RefusedError, match="hex"):
        waiting.add_seed(seated(mona).id, mona.pk, seed)


def test_seats_are_fixed_once_the_cards_are_dealt(mona, sami, hala):
    table = dealt(mona, sami)
    for attempt in (
        lambda: seating.join(table.id, hala),
        lambda: seating.free_seat(table.id, mona.pk, 1),
        lambda: seating.stand_up(table.id, sami.pk),
    ):
        with pytest.raises(RefusedError, match="already been dealt"):
            attempt()


def test_a_table_that_nobody_joins_expires(mona):
    table = connect(seated(mona), mona)
    assert table.due_at - Match.objects.get().created_at == origins.LISTED_LIFE
    assert run_clock(table).info.end_reason == "expired"


def test_one_person_can_keep_only_so_many_tables_waiting(mona):
    for _ in range(limits.OPEN_TABLES):
        seated(mona)
    with pytest.raises(TooManyError):
        seated(mona)
