import pytest

from tests.clients import Player
from tests.cluster.tables import join_at, start_together
from tests.notices.push_service import PushService
from tests.server import wait_until
from tests.social.test_sockets import inbox

pytestmark = pytest.mark.cluster


def test_notices_cross_processes_and_each_push_is_sent_once(node):
    with PushService() as service:
        one, two = start_together(*(node(BASRA_PUSH_SERVICES=service.url) for _ in range(2)))
        mona, sami, hala = Player(one, "mona"), Player(two, "sami"), Player(two, "hala")
        with sami.connect("/inbox/") as page:
            inbox(page, 0)
            path = mona.post("/u/sami/challenge/").headers["Location"]
            assert [popup.attributes["href"] for popup in inbox(page, 1)] == [path]

        hala.post("/push/subscribe/", **service.subscription("phone"))
        paths = [
            join_at((one, two)[pace % 2], mona).post("/u/hala/challenge/", pace=pace).headers["Location"]
            for pace in range(10, 30)
        ]
        wait_until(
            lambda: one.run("from games.features.notices.models import Push; print(Push.objects.count())") == "0"
        )
        assert sorted(message["link"] for message in service.received["phone"]) == sorted(paths)
        assert {message["signer"] for message in service.received["phone"]} == {hala.get("/push/key/").text}
