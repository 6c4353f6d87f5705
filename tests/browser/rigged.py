"""Matches whose cards are known beforehand, because their secret and seeds are fixed."""

import hashlib
import sqlite3
from contextlib import closing

from tests.browser.playing import expect_status

# Classic duels. On 3S 2C 6D 7C the first player holds 2S 3C 9H 10H, and the second a jack.
BASRA_WITH_THE_NINE = 36
# With three jokers: on 3H 9C 5C AS the first player holds 6C 8C JH X1, and a card is buried.
JOKER_IN_HAND = 288
# With three jokers: once the first player has laid 2H, the second's X1 has 15 choices.
JOKER_WITH_15_CHOICES = 2520
# With three jokers and four players: the first player's X1 has at least five choices.
JOKER_AMONG_FOUR = 27
# Daq Arba' against a bot, over in 67 flips.
SHORT_GAME = 2


def rigged_match(*players, secret=0, **fields):
    """Gives the table's path, and each player's socket, still open."""
    host = players[0]
    path = host.make_table(**{"target": 0, "players": max(2, len(players)), **fields})
    with closing(sqlite3.connect(host.server.data_dir / "basra.sqlite3", timeout=30)) as database, database:
        database.execute(
            "UPDATE games_match SET secret = ?, version = version + 1 WHERE code = ?",
            (hashlib.sha256(str(secret).encode()).hexdigest(), path.split("/")[2]),
        )
    for guest in players[1:]:
        guest.post(path + "join/")
    sockets = []
    for index, player in enumerate(players):
        sockets.append(player.connect(path))
        sockets[-1].send(seed=f"{index + 1:032x}")
    for socket in sockets:
        socket.until(lambda table: table.status == "playing")
    return path, sockets


def open_table(visitor, path):
    """Open a table in play, and wait until its socket has brought the first frame."""
    visitor.page.goto(path)
    visitor.page.locator("#room[data-connected]").wait_for()
    expect_status(visitor.page, "playing")
    return visitor.page
