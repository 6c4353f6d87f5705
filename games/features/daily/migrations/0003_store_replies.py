"""Stores the replies that the bot has already made on the days that are still open."""

import hashlib

from django.db import migrations


def lines_played(apps, board):
    """People's first, in the order in which they began."""
    moves = apps.get_model("games", "Move").objects.order_by("ply")
    for match_id in list(board.attempts.order_by("match").values_list("match", flat=True)):
        yield list(moves.filter(match=match_id).values_list("text", flat=True))
    yield from board.bot_rounds.order_by("pk").values_list("moves", flat=True)


def store_replies(apps, schema_editor):
    reply = apps.get_model("daily", "Reply")
    for board in apps.get_model("daily", "Board").objects.filter(day__closed=False):
        replies = {}
        for moves in lines_played(apps, board):
            # The player leads the odd boards.
            for ply in range(board.number % 2, len(moves), 2):
                replies.setdefault(hashlib.sha256(",".join(moves[:ply]).encode()).hexdigest()[:32], moves[ply])
        rows = (reply(board=board, line=line, move=move) for line, move in replies.items())
        reply.objects.bulk_create(rows, batch_size=2000)


class Migration(migrations.Migration):
    dependencies = [("daily", "0002_replies")]

    operations = [migrations.RunPython(store_replies, migrations.RunPython.noop)]
