"""Puts people and matches in the database that the environment names, and prints them as JSON.

Each server has its own database, so this runs as a process of its own, with [job, arguments] on standard input.
"""

import hashlib
import json
import math
import random
import sys
import time
from datetime import timedelta

import django

django.setup()

from django.conf import settings  # noqa: E402
from django.contrib import auth  # noqa: E402
from django.contrib.auth.hashers import make_password  # noqa: E402
from django.contrib.sessions.backends.db import SessionStore  # noqa: E402
from django.contrib.sessions.models import Session  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import transaction  # noqa: E402
from django.db.models import Count, Sum  # noqa: E402
from django.utils import timezone  # noqa: E402
from django.utils.crypto import get_random_string  # noqa: E402

from accounts import names  # noqa: E402
from accounts.models import User  # noqa: E402
from games import models  # noqa: E402
from games.bots.greedy import greedy_move  # noqa: E402
from games.engine.rules import Rules  # noqa: E402
from games.services.matches import opening, waiting  # noqa: E402
from games.services.matches.origins import TABLE  # noqa: E402
from games.services.matches.play import play_own_move  # noqa: E402

MOST_TRIES = 50


def people(count):
    """Signed-in accounts, as [id, session key]. They have no password, which spares Argon2."""
    call_command("migrate", verbosity=0)
    users = User.objects.bulk_create(
        User(username=name, name_key=names.fold(name), password=make_password(None))
        for name in (f"player{number}" for number in range(count))
    )
    sessions = Session.objects.bulk_create(map(_session, users))
    return [[user.pk, session.pk] for user, session in zip(users, sessions, strict=True)]


def accounts(count, password):
    """The names of accounts that are signed out. They share one hash, which costs as much to check as any."""
    hashed, made = make_password(password), [f"member{number}" for number in range(count)]
    User.objects.bulk_create(User(username=name, name_key=names.fold(name), password=hashed) for name in made)
    return made


def _session(user):
    data = {
        auth.SESSION_KEY: str(user.pk),
        auth.BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[0],
        auth.HASH_SESSION_KEY: user.get_session_auth_hash(),
    }
    return Session(get_random_string(32).lower(), SessionStore().encode(data), timezone.now() + timedelta(days=1))


def matches(wanted, preset, target, pace, most_points=None):
    """For each [host, guest, ply], the code of a rated duel played at random as far as that ply or its end.
    A ply of -1 stops before the match's last move.

    With `most_points`, a match is dealt again until it gets there with neither side beyond that score.
    """
    options = opening.Options(Rules.of(preset, target=target), pace, rated=True)
    return [_match(options, pair, ply, most_points) for *pair, ply in wanted]


def _match(options, pair, ply, most_points):
    for attempt in range(MOST_TRIES):
        with transaction.atomic():
            chance = random.Random(f"{pair} {attempt}")
            table = _deal(options, pair, chance)
            while table.ply != ply and (sitter := table.on_turn):
                move = chance.choice(table.observe(sitter.index).legal_moves())
                if ply < 0 and table.has_one_card_left and table.after(move, "").game.finished:
                    break
                table = play_own_move(table.id, sitter.user_id, move, table.ply, table)
            if most_points is None or max(table.observe(None).banked_points) <= most_points:
                return table.info.code
            transaction.set_rollback(True)
    raise SystemExit(f"no match reached move {ply} within {most_points} points")


def _deal(options, pair, chance):
    now = timezone.now()
    secret = hashlib.sha256(chance.randbytes(8)).hexdigest()
    seats = [models.Seat(index=index, user_id=pk, seed=chance.randbytes(16).hex()) for index, pk in enumerate(pair)]
    table = opening.open_match(TABLE, options, seats, now, host_id=pair[0], secret=secret)
    models.Seat.objects.filter(match=table.id).update(away_since=None)
    return waiting.advance_waiting_table(table, now)


def long_history(pair, count):
    """This many ended duels to 101. Up to 50 are played, and the rest are copies of those."""
    from tests.api.copies import copy_matches

    played, options = math.gcd(count, 50), opening.Options(Rules.of("classic", target=101), 30, listed=True)
    for number in range(played):
        with transaction.atomic():
            chance = random.Random(number)
            table = _deal(options, pair, chance)
            while sitter := table.on_turn:
                move = greedy_move(table.observe(sitter.index))
                table = play_own_move(table.id, sitter.user_id, move, table.ply, table)
    stop_analyses()
    if count > played:
        copy_matches(count // played)


def swiss(organiser, players, played):
    """The code of a Swiss that waits for its organiser, after this many rounds of random results."""
    # Imported here, since the other jobs also run against older revisions.
    from games.features.tournaments import progress
    from games.features.tournaments.formats.pairing import next_round
    from games.features.tournaments.models import Entrant, Tournament
    from games.features.tournaments.store import state_of

    chance, now = random.Random(0), timezone.now()
    flags = {"real_cards": False, "pairs": False, "manual": True, "table": {"pace": "120"}, "status": "playing"}
    cup = Tournament.objects.create(name="Cup", organiser_id=organiser, format="swiss", rounds=9, grace=600, **flags)
    Entrant.objects.bulk_create(Entrant(tournament=cup, user_id=player) for player in players)
    for _ in range(played):
        Tournament.objects.update(next_round_at=now)
        cup.refresh_from_db()
        progress.store_round(cup.pk, state := state_of(cup), next_round(state), now)
        for pairing in cup.pairings.filter(how=""):
            pairing.halves, pairing.how = chance.choice(([2, 0], [0, 2], [2, 0], [0, 2], [1, 1])), "typed"
            pairing.save()
    return cup.code


def last_round(organiser, players):
    """A Swiss with real cards that has begun its ninth round: its code, and the ids of that round's pairings."""
    from games.features.tournaments.models import Pairing, Tournament

    code = swiss(organiser, players, played=9)
    Tournament.objects.update(real_cards=True, due_at=None)
    waiting = Pairing.objects.filter(round=9)
    waiting.update(halves=[], how="")
    return [code, random.Random(0).sample(list(waiting.values_list("pk", flat=True)), len(waiting))]


def club(members, unconfirmed):
    """The code of a club whose first member organises it, and the ids of its results, the latest last."""
    from games.features.clubs import results
    from games.features.clubs.models import Club, Member, Result

    chance, made = random.Random(0), Club.objects.create(name="Club")
    Member.objects.bulk_create(
        Member(club=made, user_id=pk, role="organiser" if pk == members[0] else "member") for pk in members
    )
    users = list(User.objects.filter(pk__in=members))
    for number in range(unconfirmed):
        four = chance.sample(users, 4)
        sides = [results.Side([one.username for one in four[side::2]], 101 - 14 * side) for side in (0, 1)]
        results.store_typed(made, f"pad:{number}", sides, timezone.now(), typed_by=four[0], counts=False)
    return [made.code, list(Result.objects.order_by("pk").values_list("pk", flat=True))]


def daily_entrants(count):
    """Adds this many people with all of today's results. Gives the queries and the seconds that the standings take."""
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from games.features.daily import days, scores
    from games.features.daily.models import Attempt

    chance, day = random.Random(0), days.today(timezone.now())
    users = User.objects.bulk_create(User(username=f"{count}-{n}", name_key=f"{count}-{n}") for n in range(count))
    fields = {"preset": "classic", "players": 2, "teams": False, "jokers": 0, "target": 0, "pace": 0}
    for board in day.boards.all():
        made = models.Match.objects.bulk_create(models.Match(**fields, listed=False, wants_rated=False) for _ in users)
        Attempt.objects.bulk_create(
            Attempt(match=match, board=board, user=user, practice=False, result=round(chance.gauss(0, 25)))
            for user, match in zip(users, made, strict=True)
        )
    began = time.perf_counter()
    with CaptureQueriesContext(connection) as queries:
        scores.standings(day.date, day.date, users[0].pk)
    return [len(queries), time.perf_counter() - began]


def census():
    """How many moves are stored by each kind of author, and how many matches have each status."""
    moves = models.Move.objects.order_by().values_list("author").annotate(count=Count("*"))
    return dict(moves) | dict(models.Match.objects.order_by().values_list("status").annotate(count=Count("*")))


def quick_tables():
    return models.Match.objects.filter(origin="quick").count()


def stop_analyses():
    """Drop every analysis, and give how many moves they had graded and how many were still to do."""
    totals = models.Analysis.objects.aggregate(done=Sum("graded", default=0), all=Sum("moves", default=0))
    models.Analysis.objects.all().delete()
    return [totals["done"], totals["all"] - totals["done"]]


if __name__ == "__main__":
    job, arguments = json.load(sys.stdin)
    core = (people, accounts, matches, long_history, census, quick_tables, stop_analyses)
    jobs = {function.__name__: function for function in (*core, swiss, last_round, club, daily_entrants)}
    print(json.dumps(jobs[job](**arguments)))
