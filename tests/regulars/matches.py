"""Matches against the regulars, made as a player's browser makes them."""

import hashlib

from games.models import Match, Result
from games.services.matches import waiting
from games.services.matches.loading import load
from tests.social.pages import post, table_at
from tests.stories import connect, play_on


def ask(user, opponent="mishmish", **fields):
    return post(user, "/play/new/", **({"opponents": opponent, "rated": "on", "target": 0} | fields))


def deal(table, user, secret=0):
    Match.objects.filter(pk=table.id).update(secret=hashlib.sha256(str(secret).encode()).hexdigest())
    connect(table, user)
    return waiting.add_seed(table.id, user.pk, "1" * 32)


def begin(user, opponent="mishmish", secret=0, **fields):
    return deal(table_at(ask(user, opponent, **fields)), user, secret)


def beat(user, opponent, **fields):
    """Plays until the first win, and gives that table."""
    for secret in range(30):
        table = play_on(begin(user, opponent, secret, **fields))
        if result_of(table, user) == Result.WIN:
            return table
    raise AssertionError(f"{opponent} won thirty matches running")


def result_of(table, user):
    return load(table.id).info.sitter_for(user.pk).result


def bots_at(table):
    return [sitter.bot if sitter else None for sitter in table.info.seats[1:]]
