"""Fills an empty SQLite database with a site of any size, by copying the rows of one real match in bulk."""

from datetime import timedelta
from typing import NamedTuple

from django.db import connection, transaction

from accounts.models import User
from basra_site.web.dates import site_date
from games.models import Match, Rating
from games.models.seat import bot_mark
from games.services.ratings.months import RESULTS_KEPT
from tests.stories import finished, person

MATCHES_A_PLAYER = 10
# One player, the regular, is in one match of this many, so that their history grows with the site.
REGULARS_SHARE = 100
# Only one match of this many has its moves, or they would be 48 rows for every match.
WITH_MOVES = 100
PLAYERS_A_LIVE_TABLE, PLAYERS_AN_OPEN_TABLE = 100, 500
DAYS = 80
PAST_MONTHS = 24


class Landmarks(NamedTuple):
    regular: User
    typical: User
    lowest_ranked: User
    reviewed: Match
    held_back: User


def populate(players):
    regular = person("regular")
    model = finished(regular, person("second"), rated=True)
    matches, live = players * MATCHES_A_PLAYER, players // PLAYERS_A_LIVE_TABLE
    with connection.constraint_checks_disabled(), connection.cursor() as cursor:
        cursor.execute("PRAGMA synchronous = OFF")
        cursor.execute("PRAGMA cache_size = -500000")
        with transaction.atomic():
            _plan(cursor, players, matches, live, players // PLAYERS_AN_OPEN_TABLE)
            _people(cursor, players)
            _matches(cursor)
            _ratings(cursor)
            _refunds(cursor)
            _past_months(cursor)
            _careers(cursor)
            _stars(cursor)
            _teams(cursor, players)
    ranked = Rating.objects.filter(
        provisional=False, held_back=False, last_played_at__gt=Match.objects.get(pk=2).ended_at
    )
    held_back = Rating.objects.filter(held_back=True).order_by("value")[0].user
    return Landmarks(regular, User.objects.get(pk=players // 2), ranked.order_by("value")[0].user, model, held_back)


def old_week():
    """The first and last day of a week near the start of the site's history."""
    return [site_date() - timedelta(days=DAYS - days) for days in (2, 8)]


def copy_row(cursor, table, source, where="t.id = 1", /, **changed):
    """Insert row `t` of the table once for each row of `source`, with some columns changed."""
    columns = [column.name for column in connection.introspection.get_table_description(cursor, table)]
    columns = [column for column in columns if column != "id" or "id" in changed]
    names = ", ".join(f'"{column}"' for column in columns)
    values = ", ".join(changed.get(column, f't."{column}"') for column in columns)
    cursor.execute(f"CREATE TEMP TABLE originals AS SELECT * FROM {table} t WHERE {where}")
    cursor.execute(f"INSERT INTO {table} ({names}) SELECT {values} FROM {source} CROSS JOIN originals t")
    cursor.execute("DROP TABLE originals")


def _plan(cursor, players, ended, live, waiting):
    """Who met whom, and when. Match 1 and players 1 and 2 are the real ones."""
    others, last = players - 1, ended + live + waiting
    cursor.execute(
        f"""CREATE TEMP TABLE plan AS
        WITH RECURSIVE numbers(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < {last})
        SELECT n,
            CASE WHEN n % {REGULARS_SHARE} = 0 AND n <= {ended} THEN 1 ELSE 2 + n * 7919 % {others} END AS one,
            2 + (n * 7919 + 1 + n / {others}) % {others} AS other,
            n * 2654435761 / 128 % 2 AS winner,
            CASE WHEN n <= {ended} THEN 'finished' WHEN n <= {ended + live} THEN 'playing' ELSE 'waiting' END AS status,
            CASE WHEN n <= {ended} THEN datetime(julianday('now') - {DAYS}.0 * ({ended} + 1 - n) / {ended}) END AS ended
        FROM numbers"""
    )


def _people(cursor, players):
    # Names of letters alone, which are their own folded key.
    letters = " || ".join(f"char(97 + n / {26**power} % 26)" for power in range(4))
    name = f"'player' || {letters}"
    copy_row(
        cursor,
        "accounts_user",
        f"(SELECT n FROM plan WHERE n BETWEEN 3 AND {players})",
        id="n",
        username=name,
        name_key=name,
    )


def _matches(cursor):
    soon = "CASE WHEN p.ended IS NULL THEN datetime('now', '+1 day') END"
    copy_row(
        cursor,
        "games_match",
        "plan p",
        id="n",
        code="printf('%08x%08x', n * 2654435761 % 4294967296, n)",
        host_id="one",
        preset="CASE WHEN n % 7 = 0 AND p.ended IS NOT NULL THEN 'egyptian' ELSE t.preset END",
        listed="n % 11 > 0",
        public_if_rated="n % 22 > 0",
        status="p.status",
        end_reason=_once_ended("t.end_reason", "''"),
        ply=_once_ended("t.ply", "0"),
        started_at="CASE WHEN p.status != 'waiting' THEN coalesce(p.ended, t.started_at) END",
        ended_at="p.ended",
        due_at=soon,
        expires_at=soon,
    )
    copy_row(
        cursor,
        "games_seat",
        "plan p",
        "t.match_id = 1",
        match_id="n",
        user_id='CASE t."index" WHEN 0 THEN one ELSE other END',
        ended_at="p.ended",
        preset=_once_ended("CASE WHEN n % 7 = 0 THEN 'egyptian' ELSE t.preset END", "''"),
        basras=_once_ended('(n / 100 + t."index") % 5', "NULL"),
        result=_once_ended("""CASE t."index" WHEN winner THEN 'win' ELSE 'loss' END""", "''"),
        place=_once_ended('CASE t."index" WHEN winner THEN 1 ELSE 2 END', "NULL"),
    )
    cursor.execute(
        """DELETE FROM games_seat WHERE "index" = 1 AND match_id IN (SELECT n FROM plan WHERE status = 'waiting')"""
    )
    with_moves = f"n % {WITH_MOVES} = 0 AND status = 'finished'"
    copy_row(cursor, "games_round", f"(SELECT n FROM plan WHERE {with_moves} OR status = 'playing')", match_id="n")
    copy_row(cursor, "games_move", f"(SELECT n FROM plan WHERE {with_moves})", "t.match_id = 1", match_id="n")


def _once_ended(value, until_then):
    return f"CASE WHEN p.ended IS NULL THEN {until_then} ELSE {value} END"


def _ratings(cursor):
    """Everyone is on one board, the worst case. One in ten is provisional, and one in fifty lacks opponents."""
    history = """(SELECT match_id AS n, user_id AS who, ended_at AS ended, result = 'win' AS won,
        row_number() OVER (PARTITION BY user_id ORDER BY ended_at) - (user_id > 2) AS earlier
        FROM games_seat WHERE match_id > 1 AND ended_at IS NOT NULL) h"""
    copy_row(
        cursor,
        "games_ratingchange",
        history,
        match_id="n",
        user_id="who",
        matches_before="earlier",
        before="1500 + earlier * 37 % 101",
        after="1490 + earlier * 37 % 101 + 20 * won",
        created_at="ended",
    )
    cursor.execute(
        "CREATE TEMP TABLE played AS SELECT user_id AS who, count(*) AS total FROM games_ratingchange GROUP BY 1"
    )
    copy_row(
        cursor,
        "games_rating",
        "(SELECT * FROM played WHERE who > 2)",
        user_id="who",
        value="1100 + who * 2654435761 % 800000 / 1000.0",
        matches="CASE WHEN who % 10 = 1 THEN 5 ELSE total END",
        provisional="who % 10 = 1",
        month_gain="who * 40503 % 20000 / 100.0 - 100",
        peak="1930",
        recent=f"json_array({', '.join(f'who * {odd} % 41 - 19.876543210987' for odd in range(101, 121, 2))})",
        companions="'[]'",
        independents="CASE WHEN who % 50 = 2 THEN '[1]' ELSE '[1, 2]' END",
        exempt="0",
        held_back="who % 50 = 2",
        held_back_in_month="who % 50 = 2",
    )
    cursor.execute(
        "UPDATE games_rating SET provisional = 0, matches = total FROM played WHERE who = user_id AND who <= 2"
    )


def _refunds(cursor):
    """The regular's latest matches are void, one in a hundred of them."""
    cursor.execute(
        """UPDATE games_match SET voided_at = datetime('now') WHERE id IN (SELECT match_id FROM games_ratingchange
        WHERE user_id = 1 ORDER BY matches_before DESC LIMIT (SELECT 1 + total / 100 FROM played WHERE who = 1))"""
    )
    cursor.execute(
        """INSERT INTO games_ratingrefund
        (match_id, user_id, pool, matches_before, voided_before, "before", "after", created_at)
        SELECT m.id, user_id, pool, total, row_number() OVER (PARTITION BY user_id) - 1,
            c."after", c."before", voided_at
        FROM games_match m CROSS JOIN games_ratingchange c ON c.match_id = m.id JOIN played ON who = user_id
        WHERE voided_at IS NOT NULL"""
    )
    cursor.execute(
        """UPDATE games_rating SET voided = refunds, matches = matches - refunds
        FROM (SELECT user_id AS who, count(*) AS refunds FROM games_ratingrefund GROUP BY 1) WHERE who = user_id"""
    )


def _past_months(cursor):
    for back in range(1, PAST_MONTHS + 1):
        month = f"date('now', 'start of month', '-{back} months')"
        cursor.execute(f"INSERT INTO games_closedmonth (month) VALUES ({month})")
        cursor.execute(
            f"""INSERT INTO games_monthresult (rating_id, month, gain)
            SELECT id, {month}, id * 40503 % 300 FROM games_rating ORDER BY id LIMIT {RESULTS_KEPT} OFFSET {back}"""
        )


def _stars(cursor):
    """The regular has starred one match in ten, each with a note."""
    cursor.execute(
        f"""INSERT INTO games_star (user_id, match_id, starred, note, note_key)
        SELECT 1, match_id, 1, 'a close finish', 'a close finish' FROM games_seat
        WHERE user_id = 1 AND match_id % {10 * REGULARS_SHARE} = 0"""
    )


def _teams(cursor, players):
    """A quarter of the regular's matches are in teams, against a person and Salma.

    Player 3 is the partner in half of those, and player 4 only in the oldest.
    """
    step = 4 * REGULARS_SHARE
    cursor.execute(
        f"""CREATE TEMP TABLE teamed AS SELECT * FROM (
            SELECT n, ended, other,
                CASE WHEN n = {step} THEN 4 WHEN n / {step} % 2 THEN 5 + n * 31 % {players - 4} ELSE 3 END AS partner
            FROM plan WHERE n % {step} = 0 AND ended IS NOT NULL
        ) WHERE partner != other"""
    )
    for columns in ({"index": "2", "user_id": "partner"}, {"index": "3", "user_id": "NULL", "bot": "'salma'"}):
        copy_row(cursor, "games_seat", "teamed p", match_id="n", ended_at="p.ended", **columns)
    cursor.execute("UPDATE games_match SET players = 4, teams = 1 WHERE id IN (SELECT n FROM teamed)")
    cursor.execute(
        f"""UPDATE games_seat SET in_team = 1,
            bots_against = CASE "index" % 2 WHEN 0 THEN '{bot_mark("salma")}' ELSE '' END
        WHERE match_id IN (SELECT n FROM teamed)"""
    )
    cursor.execute(
        """UPDATE games_career SET ended = ended + more
        FROM (SELECT partner, count(*) AS more FROM teamed GROUP BY 1) WHERE partner = user_id"""
    )


def _careers(cursor):
    tally = "count(*), sum(s.result = 'win'), 0, sum(s.result = 'loss')"
    cursor.execute("DELETE FROM games_career")
    cursor.execute("DELETE FROM games_rivalry")
    cursor.execute(
        f"""INSERT INTO games_career
        (user_id, played, wins, draws, losses, ended, "left", basras, rounds, streak, best_streak)
        SELECT user_id, {tally}, count(*), 0, sum(basras), sum(rounds), 1, 1
        FROM games_seat s WHERE ended_at IS NOT NULL GROUP BY user_id"""
    )
    for public in (0, 1):
        cursor.execute(
            f"""INSERT INTO games_rivalry (user_id, opponent_id, bot, public, played, wins, draws, losses, first_won_at)
            SELECT s.user_id, o.user_id, '', {public}, {tally}, min(CASE s.result WHEN 'win' THEN s.ended_at END)
            FROM games_match m JOIN games_seat s ON s.match_id = m.id JOIN games_seat o ON o.match_id = m.id
            WHERE o.id != s.id AND m.ended_at IS NOT NULL AND (m.listed OR m.public_if_rated) >= {public}
            GROUP BY s.user_id, o.user_id"""
        )
