"""Short ways to bring a match to where a test's story begins, all through the real services."""

import hashlib
import uuid
from unittest.mock import patch

from django.utils import timezone

from accounts.models import User
from games.bots.greedy import greedy_move
from games.engine.rules import Rules
from games.models import Match, Seat, Status
from games.services.clocks import deadlines
from games.services.matches import one_clock, opening, presence, seating, waiting
from games.services.matches.loading import load
from games.services.matches.play import play_own_move

PASSWORD = "seven-of-diamonds"
PROCESS = uuid.UUID(int=1)


def person(name):
    return User.objects.create_user(name, password=PASSWORD)


def set_sockets(user, match_id, count):
    presence.set_all_sockets(PROCESS, {(user.pk, match_id): count}, {})


def connect(table, user, sockets=1):
    set_sockets(user, table.id, sockets)
    return load(table.id)


def seated(host, *guests, bots="", pace=30, rated=False, listed=True, secret=0, **rules):
    """A waiting table. Its secret is fixed, so that the same story deals the same cards."""
    rules.setdefault("players", max(2, 1 + len(guests)))
    table = opening.make_table(host, opening.Options(Rules.of(**rules), pace, rated, listed))
    Match.objects.filter(pk=table.id).update(secret=hashlib.sha256(str(secret).encode()).hexdigest())
    for guest in guests:
        seating.join(table.id, guest)
    if bots:
        seating.add_bots(table.id, host.pk, bots)
    return load(table.id)


def dealt(*people, **options):
    table = seated(*people, **options)
    for index, user in enumerate(people):
        connect(table, user)
        table = waiting.add_seed(table.id, user.pk, f"{index + 1:032x}")
    assert table.info.status == Status.PLAYING
    return table


def dealt_as_well(*people, **options):
    """Whatever else these people are playing, as older releases dealt. Such matches go on after an upgrade."""
    with patch.object(one_clock, "engagements", return_value={}):
        return dealt(*people, **options)


def dealt_with_a_bots_seed(user):
    """As a server would deal that wanted to choose the cards."""
    table = connect(seated(user, bots="easy", target=0), user)
    Seat.objects.filter(match=table.id, index=1).update(seed="b" * 32)
    return waiting.add_seed(table.id, user.pk, f"{1:032x}")


def run_clock(table):
    """Do what the ticker would when the table's next deadline comes."""
    table = load(table.id, table)
    if turn := deadlines.act(table.id, table.due_at, table):
        deadlines.play_bot_move(turn, greedy_move(turn.view))
    return load(table.id, table)


def tick(table, now=None):
    """Do what a server would for a waiting table, at this time."""
    now = now or timezone.now()
    one_clock.wake_tables(now)
    deadlines.act(table.id, now)
    return load(table.id)


def play_on(table, moves=10_000):
    """Play greedily for everyone, for this many moves or to the end."""
    for _ in range(moves):
        sitter = table.on_turn
        if sitter is None:
            break
        if sitter.played_by:
            table = run_clock(table)
        else:
            move = greedy_move(table.observe(sitter.index))
            table = play_own_move(table.id, sitter.user_id, move, table.ply, table)
    return table


def finished(*people, **options):
    """The Match row of a match played to its end; one round unless a target is given."""
    options.setdefault("target", 0)
    return Match.objects.get(pk=play_on(dealt(*people, **options)).id)
