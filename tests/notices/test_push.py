import json
import re
from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.http import http_date

from accounts.deletion import delete_account
from accounts.models import User
from games.features.notices import seekers, tracking
from games.features.notices.models import Notice, Push, Subscription
from games.features.notices.push import queue, sending, subscriptions
from games.features.notices.tables import TIME_TO_LOOK
from games.features.social.models import Block
from games.models import Seek
from games.services.lobby import offers
from games.services.matches import seating
from games.services.refusals import NotAllowedError
from tests.clients import Player, play_out, start_match
from tests.lobby.seeking import behind
from tests.notices.push_service import PushService, decoded
from tests.server import wait_until
from tests.social.pages import browser_of, challenge, path_of
from tests.social.test_slow_tables import slow
from tests.stories import PASSWORD, connect, dealt, play_on, set_sockets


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


def test_a_seeker_is_pushed_for_a_few_minutes_in_the_readers_language_and_an_offer_never(mona, sami, hala, service):
    User.objects.filter(pk=sami.pk).update(language="ar")
    for user in (mona, sami):
        subscribed(user, service, f"phone{user.pk}")
    seekers.set_alerts(sami, is_on=True)
    behind(mona, "egyptian")
    Seek.objects.update(started_at=timezone.now() - seekers.TOLD_AFTER)
    seekers.tell_of_seekers(timezone.now())
    behind(hala)
    offers.advance(timezone.now())
    assert Push.objects.count() == 2
    (message,) = queue.claim(timezone.now(), Counter())
    assert message.life == timedelta(minutes=3) and "المصرية" in json.loads(message.body)["text"]
    assert Push.objects.count() == 1


def test_a_browsers_next_user_keeps_their_subscription_and_gets_nothing_of_the_last(mona, sami, hala, service):
    subscribed(sami, service)
    challenge(mona, sami)
    subscribed(hala, service)
    send_due()
    assert not service.received and not Push.objects.exists()
    assert Subscription.objects.get().user == hala


def test_a_claimed_message_is_left_alone_until_its_lease_ends(mona, sami, service):
    subscribed(sami, service)
    challenge(mona, sami)
    now = timezone.now()
    assert [len(queue.claim(when, Counter())) for when in (now, now, now + queue.LEASE)] == [1, 0, 1]


@pytest.mark.parametrize(
    ("answers", "tries", "kept"),
    [
        ([500, 429], 3, 1),
        ([406], 2, 1),
        ([503] * 9, 5, 1),
        ([410], 1, 0),
        ([404], 1, 0),
        ([400], 1, 1),
        ([401], 1, 1),
        ([403], 1, 1),
    ],
)
def test_retries_and_dead_subscriptions(mona, sami, service, answers, tries, kept):
    subscribed(sami, service)
    service.answers["phone"] = list(answers)
    challenge(mona, sami)
    for hours in range(8):
        send_due(timedelta(hours=hours))
    assert (len(service.received["phone"]), Subscription.objects.count(), Push.objects.count()) == (tries, kept, 0)


@pytest.mark.parametrize(
    "why", ["seen", "blocked", "cancelled", "signed out", "turned off", "password reset", "deleted"]
)
def test_nothing_is_sent(mona, sami, service, why):
    client = subscribed(sami, service)
    table = challenge(mona, sami)
    assert Push.objects.exists()
    {
        "seen": lambda: client.post("/inbox/read/", {"notice": Notice.objects.get().pk}),
        "blocked": lambda: Block.objects.create(user=mona, other=sami),
        "cancelled": lambda: seating.stand_up(table.id, mona.pk),
        "signed out": lambda: client.post("/accounts/logout/"),
        "turned off": lambda: client.post("/push/unsubscribe/"),
        "password reset": lambda: User.objects.filter(pk=sami.pk).update(password="other"),
        "deleted": lambda: delete_account(sami),
    }[why]()
    send_due()
    assert not service.received and not Push.objects.exists()
    assert Subscription.objects.exists() == (why in ("seen", "blocked", "cancelled"))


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


def test_bad_subscriptions_are_refused(mona, service):
    client, good = browser_of(mona), service.subscription("phone")
    for bad in ({"endpoint": "https://push.example/a"}, {"p256dh": "A" * 87}, {"auth": "x"}):
        assert client.post("/push/subscribe/", good | bad).status_code == 400


def test_a_subscription_that_is_on_its_way_when_the_account_is_deleted_is_not_kept(mona, service):
    request = browser_of(mona).get("/inbox/").wsgi_request
    delete_account(mona)
    with pytest.raises(NotAllowedError):
        subscriptions.subscribe(request, **service.subscription("phone"))
    assert not Subscription.objects.exists()


def test_an_eleventh_browser_replaces_only_a_dead_one(mona, service):
    first, *_ = (subscribed(mona, service, f"phone{number}") for number in range(subscriptions.MOST_BROWSERS))
    stored, client = set(Subscription.objects.all()), browser_of(mona)
    assert client.post("/push/subscribe/", service.subscription("new")).status_code == 409
    assert set(Subscription.objects.all()) == stored and 'name="push"' not in client.get("/inbox/").text
    first.session.delete()
    assert client.post("/push/subscribe/", service.subscription("new")).status_code == 204
    assert [one.endpoint for one in stored - set(Subscription.objects.all())] == [f"{service.url}/phone0"]


def test_a_tab_on_another_page_holds_nothing_back(mona, sami, service):
    subscribed(sami, service)
    set_sockets(sami, None, 1)
    challenge(mona, sami)
    send_due()
    assert len(service.received["phone"]) == 1


@pytest.mark.parametrize("is_looking", [False, True])
def test_a_tab_at_the_table_holds_back_only_a_turn_that_is_seen_and_never_the_reminder(mona, sami, service, is_looking):
    client = subscribed(sami, service)
    table = connect(connect(slow(mona, sami), mona), sami)
    Push.objects.all().delete()
    table = play_on(table, 1)
    send_due()
    assert not service.received
    if is_looking:
        client.post("/inbox/read/", {"notice": Notice.objects.get().pk})
    send_due(TIME_TO_LOOK)
    assert len(service.received["phone"]) == (not is_looking)
    tracking.remind(table.due_at - timedelta(hours=1))
    client.post("/inbox/read/", {"notice": Notice.objects.get().pk})
    send_due()
    assert "running out" in service.received["phone"][-1]["text"]


def test_a_turn_with_no_clock_is_pushed_past_an_open_tab_until_it_is_played(mona, sami, service):
    subscribed(sami, service)
    table = play_on(dealt(mona, sami, pace=0), 1)
    tracking.catch_up(timezone.now())
    table = play_on(table, 1)
    send_due(TIME_TO_LOOK)
    assert not service.received
    play_on(table, 1)
    tracking.catch_up(timezone.now())
    send_due(TIME_TO_LOOK)
    assert len(service.received["phone"]) == 1


def test_after_a_410_the_switch_is_off_and_the_page_is_told_to_repair_it(mona, sami, service):
    client = subscribed(sami, service)
    assert 'content="on"' in client.get("/inbox/").text and 'autocomplete="off" checked' in client.get("/inbox/").text
    service.answers["phone"] = [410]
    challenge(mona, sami)
    send_due()
    text = client.get("/inbox/").text
    assert 'content="lost"' in text and 'autocomplete="off" checked' not in text


@pytest.mark.parametrize("status", [406, 429, 503])
@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_holds_every_message_to_that_browser(mona, sami, hala, service, status, as_date):
    subscribed(sami, service)
    service.answers["phone"] = [status]
    service.retry_after = http_date(timezone.now().timestamp() + 120) if as_date else "120"
    challenge(mona, sami)
    send_due()
    challenge(hala, sami)
    send_due(timedelta(seconds=100))
    assert len(service.received["phone"]) == 1
    send_due(timedelta(seconds=121))
    assert len(service.received["phone"]) == 3 and not Push.objects.exists()


@pytest.mark.parametrize("contact", ["mailto:cafe@club.example", "https://club.example:8443/contact"])
def test_a_token_names_the_contact_and_is_used_for_hours(mona, sami, service, settings, contact):
    settings.CONTACT = contact
    subscribed(sami, service)
    for pace, hours in ((10, 0), (20, 1), (30, 7)):
        challenge(mona, sami, pace=pace)
        send_due(timedelta(hours=hours))
    first, second, third = (headers["Authorization"] for headers in service.headers)
    assert first == second != third
    assert json.loads(decoded(first.split(".")[1]))["sub"] == contact


def test_a_refused_token_is_logged_with_its_cause(mona, sami, service, caplog):
    subscribed(sami, service)
    service.answers["phone"], service.reason = [403], b'{"reason":"BadJwtToken"}'
    challenge(mona, sami)
    send_due()
    assert "BadJwtToken" in caplog.text and "BASRA_CONTACT" in caplog.text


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
