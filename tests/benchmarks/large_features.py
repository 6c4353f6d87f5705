"""Adds friends, notices, clubs, tournaments, daily deals and puzzle tries to a large site, in step with its size."""

from datetime import timedelta

from django.db import connection, transaction
from django.utils import timezone

from accounts.models import User
from games.features.clubs import results
from games.features.clubs.models import Club, Member, Role
from games.features.daily import days
from games.features.daily.models import Attempt, Day, Score
from games.features.learn.models import FirstTry
from games.features.notices.models import Notice
from games.features.social.models import Follow
from games.features.tournaments.models import Tournament
from tests.benchmarks.large_site import copy_row
from tests.tournaments.events import Event

PLAYERS_A_CLUB, RESULTS_A_CLUB, ENTRANTS = 100, 200, 16
# One player of this many follows the regular, and as many play the daily deal each day.
KEEN = 100
FOLLOWED, PAST_DAYS = 50, 30


def add_features(regular, players):
    """The regular's own club and tournament are the same size on every site. Gives what addresses need."""
    now = timezone.now()
    club = Club.objects.create(name="Club")
    Member.objects.create(club=club, user=regular, role=Role.ORGANISER)
    results.store_typed(
        club, "pad:1", [results.Side([regular.username], 101), results.Side(["Sayed"], 87)], now, counts=True
    )
    names = "\n".join(f"entrant {number}" for number in range(ENTRANTS))
    Event(regular, names=names, format="swiss", rounds=4, real_cards="on", club=club.code).start()
    Follow.objects.create(user=regular, other_id=2)
    Notice.objects.create(user=regular, match_id=1, kind="result")
    FirstTry.objects.create(user=regular, puzzle="0", solved=True)
    today = days.today(now)
    Attempt.objects.create(match_id=1, board=today.boards.order_by("pk")[0], user=regular, practice=False, result=0)
    Day.objects.bulk_create(Day(date=today.date - timedelta(days=back + 1), closed=True) for back in range(PAST_DAYS))
    Score.objects.create(day_id=today.date - timedelta(days=1), user=regular, value=50)
    with connection.constraint_checks_disabled(), transaction.atomic(), connection.cursor() as cursor:
        _people(cursor, players)
        _clubs(cursor, players)
        _daily(cursor, players)
    return {
        "club": club.code,
        "tournament": Tournament.objects.get(pk=1).code,
        "yesterday": today.date - timedelta(days=1),
        "operator": User.objects.create_superuser("keeper"),
    }


def _numbers(first, last):
    return f"(SELECT n FROM plan WHERE n BETWEEN {first} AND {last})"


def _people(cursor, players):
    everyone = _numbers(3, players)
    copy_row(cursor, "social_follow", _numbers(3, FOLLOWED + 1), other_id="n")
    copy_row(cursor, "social_follow", everyone, user_id="n", other_id=f"CASE WHEN n % {KEEN} THEN n - 1 ELSE 1 END")
    copy_row(cursor, "notices_notice", everyone, user_id="n", match_id="n")
    copy_row(cursor, "learn_firsttry", "plan", user_id=f"3 + n % {players - 2}", puzzle=f"n / {players - 2}")


def _clubs(cursor, players):
    """Everyone is in a club, and each club has a tournament."""
    clubs = players // PLAYERS_A_CLUB
    typed, code = _numbers(2, clubs * RESULTS_A_CLUB), "printf('%016x', n)"
    copy_row(cursor, "clubs_club", _numbers(2, clubs), id="n", code=code)
    copy_row(cursor, "clubs_member", _numbers(2, players), user_id="n", club_id=f"1 + n % {clubs}", role="'member'")
    copy_row(cursor, "clubs_result", typed, id="n", club_id=f"1 + n % {clubs}", source="'pad:' || n")
    copy_row(
        cursor,
        "clubs_line",
        typed,
        "t.result_id = 1",
        result_id="n",
        user_id=f"2 + (n + t.id * {clubs}) % {players - 1}",
    )
    copy_row(cursor, "tournaments_tournament", _numbers(2, clubs), id="n", code=code, club_id="n", organiser_id="n")
    entered = f"2 + (n * {ENTRANTS} + t.id) % {players - 1}"
    copy_row(
        cursor, "tournaments_entrant", _numbers(2, clubs), "t.tournament_id = 1", tournament_id="n", user_id=entered
    )
    copy_row(cursor, "tournaments_pairing", _numbers(2, clubs), "t.tournament_id = 1", tournament_id="n")


def _daily(cursor, players):
    keen = _numbers(2, players // KEEN)
    copy_row(
        cursor,
        "daily_attempt",
        f"{keen} CROSS JOIN daily_board b",
        "t.match_id = 1",
        match_id="3 * n + b.number",
        board_id="b.id",
        user_id="n",
        result="n * b.number * 7919 % 101 - 50",
    )
    past = f"{keen} CROSS JOIN (SELECT date FROM daily_day WHERE closed) d"
    copy_row(cursor, "daily_score", past, day_id="d.date", user_id="n", value="n * 7919 % 100")
