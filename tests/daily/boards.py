from datetime import timedelta

import pytest
from django.utils import timezone

from games.bots.greedy import greedy_move
from games.features.daily import jobs
from games.features.daily.opponent import play_round
from games.services.clocks import deadlines
from games.services.matches.loading import load
from games.services.matches.play import play_own_move
from tests.social.pages import post, table_at


@pytest.fixture
def calendar(monkeypatch):
    """Moves the site's clock on by whole days."""
    now, skipped = timezone.now, []
    monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(days=sum(skipped)))
    return lambda days=1: skipped.append(days)


def first_legal(view):
    return view.legal_moves()[0]


def play(table, choose=greedy_move, moves=48, bot=greedy_move):
    """The bot answers greedily here, which is quicker. A server's own bot is tested in test_server.py."""
    while table.on_turn and table.ply < moves:
        view = table.observe(table.on_turn.index)
        if table.on_turn.bot:
            deadlines.play_bot_move(deadlines.BotTurn(table.id, "expert", view), bot(view), table)
            table = load(table.id, table)
        else:
            table = play_own_move(table.id, table.on_turn.user_id, choose(view), table.ply, table)
    return table


def begin(user):
    return table_at(post(user, "/daily/"))


def play_day(user, choose=greedy_move):
    return [play(begin(user), choose) for _ in range(3)]


def let_bots_play():
    """Against `medium`, for the same reason."""
    while wanted := jobs.next_bot_round():
        board, level = wanted
        levels = ["easy" if level == "easy" and seat == board.seat else "medium" for seat in (0, 1)]
        opening = []
        while opening is not None:
            opening = jobs.store_bot_round(board, level, *play_round(board.day.rules, board.deck, levels, opening))
