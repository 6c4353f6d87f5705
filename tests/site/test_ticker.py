"""The ticker goes on, whatever becomes of one match or one worker."""

import pytest

from tests.clients import Player, start_match
from tests.server import Server, wait_until

pytestmark = pytest.mark.slow


def test_a_damaged_match_is_put_off_and_logged_without_its_cards_while_the_others_go_on(tmp_path):
    with Server(tmp_path) as site:
        code = site.run(
            "from django.utils import timezone\n"
            "match = Match.objects.get(pk=play_on(dealt(person('sami'), person('hala')), 3).id)\n"
            "match.moves.filter(ply=2).update(text=match.moves.get(ply=0).text)\n"
            "Match.objects.update(due_at=timezone.now())\n"
            "print(match.code)"
        )
        wait_until(lambda: "crashed the ticker" in site.log)
        _, (own,) = start_match(Player(site, "mona"), opponents="easy")
        own.play()
        assert own.play().ply >= 3
        assert "[card]" in site.log
        assert f"Match {code}: move 3 is not legal" in site.command("audit", check=False).stdout


def test_bots_outlive_their_workers_and_workers_do_not_outlive_their_server(servers):
    site = servers().start()
    _, (own,) = start_match(Player(site, "mona"), opponents="expert")
    own.play()
    own.until(lambda table: table.your_turn)
    for worker in wait_until(site.children):
        worker.kill()
    for _ in range(3):
        own.play()
    new_workers = wait_until(site.children)

    site.kill()
    wait_until(lambda: not any(worker.is_running() and worker.status() != "zombie" for worker in new_workers))
