"""Bad input, limits, and the headers of every answer."""

from urllib.parse import quote

import hypothesis
import pytest
from django.test import Client
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from games.features.api import answers, records
from games.features.api.feature import FEATURE
from tests.api.described import SERVED, answer, checked, get
from tests.clients import Player, unique
from tests.stories import finished

MATCHES, RECORDS = "/api/players/mona/matches", "/api/players/mona/records.ndjson"


def test_the_description_is_served_and_has_every_route(client):
    routes = {"/" + str(one.pattern).replace("<str:name>", "{name}") for one in FEATURE.routes[1:-1]}
    assert client.get("/api/openapi.json").json() == SERVED and SERVED["paths"].keys() == routes
    for schema in SERVED["components"]["schemas"].values():
        Draft202012Validator.check_schema(schema)


@st.composite
def requests(draw):
    route = draw(st.sampled_from(sorted(SERVED["paths"])))
    junk = st.text(max_size=12) | st.integers().map(str) | st.dates().map(str) | st.from_regex(r"\A\d+-\d+\Z")
    values = {
        one["name"]: st.sampled_from(one["schema"].get("enum", ["1", "true", "سامي"])) | junk
        for one in SERVED["paths"][route]["get"]["parameters"]
        if one["in"] == "query"
    }
    chosen = draw(st.lists(st.sampled_from(sorted(values)), max_size=2)) if values else []
    name = draw(st.sampled_from(["mona", "mona", "سامي", "nobody", "a\0b", "x" * 500]))
    return route.format(name=quote(name)), {key: draw(values[key]) for key in chosen}


def test_whatever_is_asked_the_answer_is_as_described(mona, sami, settings):
    settings.RATE_LIMITS = False
    finished(mona, sami, rated=True)

    @hypothesis.settings(max_examples=60, suppress_health_check=[hypothesis.HealthCheck.too_slow])
    @hypothesis.given(requests())
    def ask(request):
        assert answer(request[0], **request[1])[0] in (200, 400, 404)

    ask()


@pytest.mark.parametrize(
    "query",
    [
        {"result": "won"},
        {"preset": "poker"},
        {"since": "last week"},
        {"until": "2027-02-30"},
        {"min_basras": "-1"},
        {"rated": "perhaps"},
        {"cursor": "here"},
        {"cursor": "/api/?page=2"},
        {"limit": "0"},
        {"limit": "101"},
    ],
    ids=str,
)
def test_a_bad_value_is_named(mona, query):
    status, document = answer(MATCHES, **query)
    assert status == 400 and document["error"].startswith(*query)


def test_an_address_has_its_share_of_requests(mona, monkeypatch):
    monkeypatch.setattr(answers, "REQUESTS", answers.REQUESTS._replace(most=2))
    assert [answer(address)[0] for address in (MATCHES, RECORDS, "/api/leaderboard")] == [200, 200, 429]
    assert get(MATCHES, Client(REMOTE_ADDR="192.0.2.1"))


def test_streams_at_once_are_bounded_for_an_address_and_for_all(mona, client, monkeypatch):
    monkeypatch.setattr(records, "STREAMS", records.STREAMS_PER_ADDRESS + 1)
    held = [client.get(RECORDS) for _ in range(records.STREAMS_PER_ADDRESS)]
    assert answer(RECORDS)[0] == 429 and client.head(RECORDS).status_code == 200
    held.append(client.get(RECORDS, REMOTE_ADDR="192.0.2.1"))
    assert [one.status_code for one in held] == [200] * records.STREAMS
    assert answer(RECORDS, Client(REMOTE_ADDR="192.0.2.2"))[0] == 429

    for one in held:
        list(one.streaming_content)
    assert answer(RECORDS)[0] == 200


def test_every_answer_is_open_to_any_origin_and_sets_no_cookie(server):
    player = Player(server, unique("ليلى"), "ar")
    own, origin = f"/api/players/{player.name}", {"Origin": "https://example.org"}
    # A page would now renew the cookie that marks a known device.
    session = player.session.cookies["sessionid"]

    def send(method, path, **options):
        player.session.cookies.clear()
        headers = origin | {"Cookie": f"sessionid={session}"} | options.pop("headers", {})
        return player.session.request(method, server.url + path, headers=headers, timeout=30, **options)

    assert "Set-Cookie" in send("GET", "/leaderboard/").headers
    fine = [send("GET", own + end) for end in ("", "/matches", "/records.ndjson")]
    preflight = send("OPTIONS", own, headers={"Access-Control-Request-Method": "GET"})
    refused = [
        send("GET", "/api/leaderboard?pool=chess"),
        send("GET", own, headers={"Host": "elsewhere.example"}),
        send("GET", "/api/players/nobody at all"),
        send("GET", "/api/nothing/"),
        send("POST", own),
        send("POST", own, data=bytes(5_000_000)),
    ]

    about, matches, streamed = (checked(one.url, one.status_code, one.headers, one.text) for one in fine)
    assert (about["name"], matches["matches"], streamed) == (player.name, [], [])
    assert preflight.status_code == 204 and "GET" in preflight.headers["Access-Control-Allow-Methods"]
    assert [one.status_code for one in refused] == [400, 400, 404, 404, 405, 413]
    assert all(one.json()["error"].isascii() for one in refused)
    for one in (*fine, preflight, *refused):
        assert one.headers["Access-Control-Allow-Origin"] == "*" and "Set-Cookie" not in one.headers
