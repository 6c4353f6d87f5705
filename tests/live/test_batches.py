"""Sockets that connect together share their queries, and each still meets only its own fate."""

import asyncio

import pytest
from django.test import Client

from accounts.models import User
from games.live import batches
from games.live.arrivals import CROWD, CROWD_LINGERS_SECONDS, LONGEST_CROWD_SECONDS, Arrivals
from games.live.batches import Batcher
from games.live.viewer import identify_all


def ask_together(items, cancelled=()):
    """Gives the batches that ran, and each item's answer or error."""
    ran = []

    def invert(numbers):
        ran.append(numbers)
        return [1 / number for number in numbers]

    async def story():
        batcher = Batcher(invert)
        answers = [batcher.ask(item) for item in items]
        for index in cancelled:
            answers[index].cancel()
        return await asyncio.gather(*answers, return_exceptions=True)

    return ran, asyncio.run(story())


def test_items_share_batches_of_a_bounded_size_and_each_gets_its_own_answer(database_thread):
    numbers = list(range(1, batches.LARGEST_BATCH + 3))
    ran, answers = ask_together(numbers)
    assert ran == [numbers[:-2], numbers[-2:]]
    assert answers == [1 / number for number in numbers]


def test_no_work_is_done_for_a_socket_that_has_gone(database_thread):
    assert ask_together([1, 2, 4], cancelled=[1])[0] == [[1, 4]]


def test_one_items_error_is_its_own(database_thread):
    first, broken, last = ask_together([1, 0, 4])[1]
    assert (first, type(broken), last) == (1, ZeroDivisionError, 0.25)


def scope_of(user):
    client = Client()
    client.force_login(user)
    return {"headers": [(b"cookie", f"sessionid={client.session.session_key}".encode())]}


def test_sockets_identified_together_are_each_their_own_player_or_nobody(mona, sami, hala, omar):
    strangers = [{"headers": []}, {"headers": [(b"cookie", b"sessionid=" + b"a" * 32)]}]
    scopes = [*strangers, *map(scope_of, (mona, sami, hala, omar))]
    User.objects.filter(pk=sami.pk).update(is_active=False)
    User.objects.filter(pk=hala.pk).update(password="another")
    assert [viewer.user_id for viewer in identify_all(scopes)] == [None, None, mona.pk, None, None, omar.pk]


class Door:
    def __init__(self):
        self.now = 0.0
        self.arrivals = Arrivals(lambda: self.now)

    def admit(self, count, seconds):
        for _ in range(count):
            self.now += seconds / count
            with self.arrivals.counted():
                pass
        return self.arrivals.crowd_is_returning()


def test_a_trickle_is_no_crowd_and_a_crowd_passes():
    door = Door()
    assert not door.admit(10 * CROWD, 60)
    assert door.admit(CROWD, 0.5)
    assert door.admit(1, CROWD_LINGERS_SECONDS - 1)
    assert not door.admit(1, 2)


@pytest.mark.parametrize(("seconds", "holds"), [(LONGEST_CROWD_SECONDS - 5, True), (LONGEST_CROWD_SECONDS + 5, False)])
def test_a_crowd_cannot_hold_the_clocks_for_ever(seconds, holds):
    assert Door().admit(2 * CROWD * seconds, seconds) is holds
