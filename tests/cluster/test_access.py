import pytest

from tests.clients import Player
from tests.cluster.tables import start_together

pytestmark = pytest.mark.cluster


def test_a_watcher_on_another_process_is_turned_away_even_if_the_event_is_lost(node):
    one, two = start_together(node(), node())
    mona, sami, hala = Player(one, "mona"), Player(one, "sami"), Player(one, "hala")
    club = mona.post("/clubs/new/", name="Cafe", private="on").headers["Location"]
    path = mona.post(club + "play/", players=3).headers["Location"]
    for member in (sami, hala):
        member.post(club + "join/")
    samis, halas = sami.connect(path, two), hala.connect(path, two)
    for socket in (samis, halas):
        socket.until(lambda table: table.status == "waiting")

    sami.post(club + "leave/")
    mona.post(path + "bots/", seat=1)
    halas.until(lambda table: table.data["data-taken"] == "2")
    assert samis.close_code() == 4403 and samis.table.data["data-taken"] == "1"

    one.run("from games.features.clubs.models import Member; Member.objects.filter(user__username='hala').delete()")
    assert halas.close_code() == 4403
