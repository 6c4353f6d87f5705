"""Players whose tables span processes."""

import copy
from concurrent.futures import ThreadPoolExecutor

from tests.clients import Player, start_match


def start_together(*servers):
    with ThreadPoolExecutor() as threads:
        return list(threads.map(lambda server: server.start(), servers))


def duel_across(one, two, **fields):
    mona, ahmad = Player(one, "mona"), Player(two, "أحمد")
    return mona, ahmad, *start_match(mona, ahmad, **fields)


def join_at(server, player):
    """The same browser, sent to another process."""
    moved = copy.copy(player)
    moved.server = server
    return moved


def move(sockets):
    """Whoever is on turn plays, and everyone sees it. A move that could not be saved is sent again."""
    ply = max(socket.table.ply for socket in sockets)
    mover = next(socket for socket in sockets if socket.until(lambda table: table.ply >= ply).your_turn)
    while mover.table.ply == ply:
        mover.send(move=mover.table.moves[0], ply=ply)
        mover.expect(lambda frame: frame.ply > ply or frame.notice)
    for socket in sockets:
        socket.until(lambda table: table.ply > ply)


def authors(server):
    return server.run("print(*Match.objects.filter(moves__ply__gte=0).values_list('moves__author', flat=True))").split()
