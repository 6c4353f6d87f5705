import re
from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.deletion import delete_account
from accounts.models import User
from games.features.notices.models import Push, Subscription
from games.features.notices.push import queue, sending, subscriptions
from games.services.matches import seating
from tests.clients import Player, play_out, start_match
from tests.notices.push_service import PushService
from tests.server import wait_until
from tests.social.pages import browser_of, challenge, path_of
from tests.stories import PASSWORD, set_sockets


@pytest.fixture
def service(monkeypatch):
    with PushService() as running:
        monkeypatch.setattr(subscriptions, "OWN_SERVICES", [running.url])
        yield running


def subscribed(user, service, device="phone"):
    client = browser_of(user)
    assert client.post("/push/subscribe/", service.subscription(device)).status_code == 204
    return client


def send_due(later=timedelta()):
    now = timezone.now() + later
    for message in queue.claim(now, Counter()):
        queue.record(message, sending.send(message), now)


def test_each_device_gets_one_signed_message_in_its_owners_language(mona, sami, service):
    User.objects.filter(pk=sami.pk).update(language="ar")
    key = subscribed(sami, service).get("/push/key/").text
    subscribed(sami, service, "tablet")
    table = challenge(mona, sami)
    send_due()
    send_due(timedelta(hours=1))
    text = "دعوة إلى مباراة من \u2068mona\u2069"
    wanted = [{"title": "باصرة", "text": text, "link": path_of(table), "signer": key}]
    assert service.received == {"phone": wanted, "tablet": wanted}


def test_a_claimed_message_is_left_alone_until_its_lease_ends(mona, sami, service):
    subscribed(sami, service)
    challenge(mona, sami)
    now = timezone.now()
    assert [len(queue.claim(when, Counter())) for when in (now, now, now + queue.LEASE)] == [1, 0, 1]


@pytest.mark.parametrize(
    ("answers", "tries", "kept"), [([500, 429], 3, 1), ([503] * 9, 5, 1), ([410], 1, 0), ([404], 1, 0), ([400], 1, 1)]
)
def test_retries_and_dead_subscriptions(mona, sami, service, answers, tries, kept):
    subscribed(sami, service)
    service.answers["phone"] = list(answers)
    challenge(mona, sami)
    for hours in range(8):
        send_due(timedelta(hours=hours))
    assert (len(service.received["phone"]), Subscription.objects.count(), Push.objects.count()) == (tries, kept, 0)


@pytest.mark.parametrize("why", ["page open", "cancelled", "signed out", "turned off", "password reset", "deleted"])
def test_nothing_is_sent(mona, sami, service, why):
    client = subscribed(sami, service)
    table = challenge(mona, sami)
    assert Push.objects.exists()
    {
        "page open": lambda: set_sockets(sami, None, 1),
        "cancelled": lambda: seating.stand_up(table.id, mona.pk),
        "signed out": lambda: client.post("/accounts/logout/"),
        "turned off": lambda: client.post("/push/unsubscribe/"),
        "password reset": lambda: User.objects.filter(pk=sami.pk).update(password="other"),
        "deleted": lambda: delete_account(sami),
    }[why]()
    send_due()
    assert not service.received and not Push.objects.exists()
    assert Subscription.objects.exists() == (why in ("page open", "cancelled"))


def test_signing_out_ends_only_that_device_and_a_new_password_keeps_its_own(mona, sami, service):
    phone, tablet = subscribed(sami, service), subscribed(sami, service, "tablet")
    tablet.post("/accounts/logout/")
    changed = {"oldpassword": PASSWORD, "password1": "ten-of-diamonds", "password2": "ten-of-diamonds"}
    assert phone.post("/accounts/password/change/", changed, follow=True).redirect_chain
    challenge(mona, sami)
    send_due()
    assert list(service.received) == ["phone"]


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com.example/a", False),
        ("https://fcm.googleapis.com@push.example/a", False),
        ("https://push.example\\@fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("", False),
    ],
)
def test_only_push_services_are_known(endpoint, allowed):
    assert bool(subscriptions.service_of(endpoint)) == allowed


def test_bad_subscriptions_are_refused_and_old_ones_make_way(mona, service):
    client, good = browser_of(mona), service.subscription("phone")
    for bad in ({"endpoint": "https://push.example/a"}, {"p256dh": "A" * 87}, {"auth": "x"}):
        assert client.post("/push/subscribe/", good | bad).status_code == 400
    for number in range(subscriptions.MOST_BROWSERS + 2):
        subscribed(mona, service, f"phone{number}")
    assert Subscription.objects.count() == subscriptions.MOST_BROWSERS


@pytest.mark.slow
def test_a_real_server_pushes_a_turn_while_another_service_hangs(servers):
    with PushService() as good, PushService(hangs=True) as stuck:
        site = servers(BASRA_PUSH_SERVICES=f"{good.url},{stuck.url}").start()
        mona, sami, hala = (Player(site, name) for name in ("mona", "sami", "hala"))
        sami.post("/push/subscribe/", **good.subscription("phone"))
        hala.post("/push/subscribe/", **stuck.subscription("phone"))
        for pace in range(10, 10 + 2 * queue.MOST_TO_ONE_SERVICE):
            mona.post("/u/hala/challenge/", pace=pace)
        wait_until(lambda: len(stuck.received["phone"]) == queue.MOST_TO_ONE_SERVICE)

        path, (monas, samis) = start_match(mona, sami, days=1)
        samis.close()
        wait_until(lambda: "sami" not in online(mona))
        monas.play()
        (message,) = wait_until(lambda: good.received["phone"])
        assert message["link"] == path and message["text"].startswith("Your turn")
        assert not re.search(r"\b(10|[2-9AJQK])[SHDC]\b", message["text"])
        samis = sami.connect(path)
        samis.until(lambda table: table.your_turn)
        assert {table.status for table in play_out([monas, samis])} == {"finished"}


def online(player):
    return player.get("/").text.partition('id="online"')[2].partition("</section>")[0]
