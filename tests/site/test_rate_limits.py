import pytest
from django.core.cache import cache
from django.utils import translation

from basra_site.web import limits
from basra_site.web.too_many import network_of, try_again_in
from tests.stories import finished

NARROW, WIDE = (limits.Rate("narrow", 1, 60), "mona"), (limits.Rate("wide", 2, 600), "mona")


def test_a_refused_use_counts_against_no_rate_and_is_told_the_longest_wait(clock):
    assert limits.spend(NARROW, WIDE) == 0
    clock.advance(20)
    assert [limits.spend(NARROW, WIDE) for _ in range(3)] == [40] * 3
    clock.advance(40)
    assert limits.spend(NARROW, WIDE) == 0
    assert limits.spend(NARROW, WIDE) == 540


def test_refunds_that_come_after_their_period_lock_nobody_out(clock):
    limits.spend(WIDE)
    for _ in range(3):
        limits.refund(WIDE)
    assert [limits.spend(WIDE) for _ in range(3)] == [0, 0, 600]


def test_a_counter_that_redis_made_again_without_its_expiry_starts_a_new_period(clock):
    cache.set("rate:narrow:mona", 1, None)
    assert [limits.spend(NARROW) for _ in range(2)] == [0, 60]


def test_ipv4_clients_of_an_ipv6_listener_are_counted_apart(rf):
    assert network_of(rf.get("/", REMOTE_ADDR="::ffff:192.0.2.1")) == "192.0.2.1"


def test_the_wait_is_rounded_up_and_declined_in_arabic():
    assert try_again_in(61) == "Try again in 2 minutes."
    with translation.override("ar"):
        assert [try_again_in(seconds).partition("بعد ")[2] for seconds in (5, 120, 2820)] == [
            "5 ثوانٍ.",
            "دقيقتين.",
            "47 دقيقة.",
        ]


@pytest.mark.parametrize("rate", ["EXPORTS", "UPLOADS", "ANALYSES", "SEARCHES", "NEW_TABLES"])
def test_each_page_over_a_rate_tells_the_true_wait(client, mona, clock, monkeypatch, settings, rate):
    settings.AUTO_ANALYSIS = False
    match = finished(mona, bots="easy")
    review = match.get_absolute_url() + "review/"
    client.force_login(mona)
    monkeypatch.setattr(limits, rate, limits.Rate(rate, 1, 600))
    limits.spend((getattr(limits, rate), mona.pk))
    clock.advance(200)
    answer = {
        "EXPORTS": lambda: client.get("/export/"),
        "UPLOADS": lambda: client.post("/records/", {"text": "{}"}),
        "ANALYSES": lambda: client.post(review + "analysis/"),
        "SEARCHES": lambda: client.get(review, {"ply": 0, "try": match.moves.order_by("ply")[0].text}),
        "NEW_TABLES": lambda: client.post("/play/new/"),
    }[rate]()
    assert (answer.status_code, answer["Retry-After"]) == (429, "400") and "Try again in 7 minutes." in answer.text
