from django.db import connection, transaction
from django.db.models import Max

from games.models import Match, Move, Round, Seat


@transaction.atomic
def copy_matches(times):
    """Repeats every stored match with its seats, decks and moves, so that there are this many times as many."""
    top = Match.objects.aggregate(id=Max("id"))["id"]
    copies = f"WITH RECURSIVE copy(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copy WHERE n < {times - 1})"
    for model, key in ((Match, "id"), (Seat, "match_id"), (Round, "match_id"), (Move, "match_id")):
        values = {field.column: f'"{field.column}"' for field in model._meta.concrete_fields if not field.primary_key}
        values[key] = f"{key} + n * {top}"
        if model is Match:
            values["code"] = f"'copy' || (id + n * {top})"
        table, columns = model._meta.db_table, ", ".join(f'"{column}"' for column in values)
        rows = f"SELECT {', '.join(values.values())} FROM copy CROSS JOIN {table} WHERE {key} <= {top}"
        with connection.cursor() as cursor:
            cursor.execute(f"INSERT INTO {table} ({columns}) {copies} {rows}")
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT setval(pg_get_serial_sequence('games_match', 'id'), %s)", [top * times])
            cursor.execute("ANALYZE")
