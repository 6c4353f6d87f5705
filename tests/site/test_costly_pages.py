import pytest
from django.test import RequestFactory
from django.urls import resolve

from basra_site.web import limits, queues
from tests.stories import finished


@pytest.fixture
def review(mona, sami, monkeypatch):
    monkeypatch.setattr(limits, "COSTLY_PAGES", limits.Rate("pages", 2, 10**10))
    monkeypatch.setattr(limits, "COSTLY_PARTS", limits.Rate("parts", 3, 10**10))
    return finished(mona, sami).get_absolute_url() + "review/"


def test_visitors_are_limited_by_address_and_players_by_account(client, review, mona):
    answers = [client.get(path) for path in (review, "/u/mona/", review)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert (
        int(answers[-1]["Retry-After"]) > 0
        and "Try again in" in answers[-1].text
        and "Too many tries" in answers[-1].text
    )
    assert client.get("/").status_code == client.get(review, REMOTE_ADDR="192.0.2.9").status_code == 200
    client.force_login(mona)
    assert [client.get(review).status_code for _ in range(3)] == [200, 200, 429]


def test_one_ipv6_network_is_one_visitor(client, review):
    answers = [client.get(review, REMOTE_ADDR=f"2001:db8::{number}") for number in range(3)]
    assert answers[-1].status_code == 429


def test_steps_have_a_limit_of_their_own_and_a_refused_one_is_not_swapped_in(client, review):
    answers = [client.get(review + "?ply=1", headers={"HX-Request": "true"}) for _ in range(4)]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 429]
    assert answers[-1]["HX-Reswap"] == "none"


@pytest.mark.parametrize(
    ("method", "address", "queue"),
    [
        ("get", "/accounts/login/", queues.PAGES),
        ("post", "/accounts/login/", queues.PASSWORDS),
        ("post", "/accounts/signup/", queues.PASSWORDS),
        ("post", "/admin/login/", queues.PASSWORDS),
        ("post", "/accounts/password/reset/", queues.WAITING),
        ("get", "/m/abc/review/?ply=3", queues.COSTLY),
        ("get", "/m/abc/review/?ply=3&try=KC", queues.WAITING),
        ("post", "/m/abc/hint/", queues.WAITING),
        ("get", "/m/abc/picture.png", queues.PICTURES),
        ("get", "/healthz", queues.HEALTH),
    ],
)
def test_a_request_waits_in_the_queue_for_its_kind(method, address, queue):
    request = getattr(RequestFactory(), method)(address)
    assert queues.queue_for(resolve(request.path).func, request) == queue
