from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from tests.clients import Player

pytestmark = pytest.mark.cluster


def test_of_many_who_use_it_together_on_two_processes_one_becomes_the_operator(node):
    servers = [node().start(), node().start()]
    link = urlsplit(servers[0].command("operator_link").stdout.strip()).path
    players = [Player(server, f"player{letter}") for server, letter in zip(servers * 3, "abcdef", strict=True)]
    for player in players:
        assert "Make me the operator" in player.get(link).text
    with ThreadPoolExecutor(len(players)) as threads:
        list(threads.map(lambda player: player.post("/accounts/operator/"), players))
    assert sorted(one.get("/admin/", allow_redirects=False).status_code for one in players) == [200] + [302] * 5
