import pytest
from django.utils import timezone
from selectolax.lexbor import LexborHTMLParser

from games.models import Rating
from games.services.matches import leaving
from games.services.matches.loading import load
from tests.clients import Frame
from tests.stories import connect, dealt, finished, play_on, seated

HTMX = {"HX-Request": "true"}


def path(table):
    return f"/m/{table.info.code}/"


def test_the_lobby_lists_open_tables_and_ones_own_but_nobody_elses_private_table(client, mona, sami, hala):
    listed, private, own = seated(sami, preset="egyptian"), seated(hala, listed=False), seated(mona, listed=False)
    client.force_login(mona)
    page = client.get("/").text
    assert [path(table) in page for table in (listed, private, own)] == [True, False, True]
    assert "Egyptian" in page


def test_joining_while_signed_out_leads_to_sign_up_and_back(client, mona):
    here = path(seated(mona))
    assert f"/accounts/signup/?next={here}" in client.get(here).text
    assert client.post(here + "join/")["Location"] == f"/accounts/signup/?next={here}"


@pytest.mark.parametrize("seat", ["7", "-1", "x", "9" * 5000, "²"])
def test_a_seat_that_is_none_gets_a_message(client, mona, sami, seat):
    client.force_login(sami)
    response = client.post(path(seated(mona)) + "join/", {"seat": seat})
    assert "no such seat" in response.text


def test_a_refusal_comes_in_the_players_language(client, mona, sami, hala):
    client.force_login(hala)
    response = client.post(path(seated(mona, sami)) + "join/", headers={**HTMX, "Accept-Language": "ar"})
    assert Frame(response.text).dom.text() == "هذه الطاولة مكتملة."


def test_a_full_table_says_whom_it_waits_for(client, mona, sami):
    client.force_login(sami)
    assert "Waiting for <bdi>mona</bdi> to open this page" in client.get(path(seated(mona, sami))).text


def test_the_page_holds_the_table_with_every_legal_move(client, mona, sami):
    table = play_on(dealt(mona, sami), 10)
    client.force_login(mona)
    page, view = Frame(client.get(path(table)).text), table.observe(0)
    assert (page.status, page.ply, page.your_turn) == ("playing", 10, True)
    assert page.data["data-commitment"] == table.shuffle.commitment
    assert (page.cards("hand"), page.cards("floor")) == (list(view.hand), list(view.floor))
    assert page.moves == [str(move) for move in view.legal_moves()]

    client.force_login(sami)
    page = Frame(client.get(path(table)).text)
    assert (page.your_turn, page.moves) == (False, [])


def test_every_rounds_score_and_each_seats_last_move_can_be_brought_back(client, mona, sami):
    table = play_on(dealt(mona, sami), 49)
    sheets = Frame(client.get(path(table) + "scores/").text).dom.css(".score-sheet")
    totals = [int(cell.text()) for cell in sheets[1].css("tfoot td")]
    assert totals == list(table.game.banked_points)
    assert "so far" in sheets[0].text()
    moves = client.get(path(table) + "last-moves/").text
    assert all(f"#c{play.card}" in moves for play in table.game.last_by_seat)


def test_the_result_shows_each_change_and_its_working(client, mona, sami):
    text = Frame(client.get(finished(mona, sami, rated=True).get_absolute_url()).text).dom.css_first(".ended").text()
    assert "1510? +10" in text and "1490? −10" in text
    assert "1500 + 0.5 × 40 × (1 − 0.50) = 1510" in text and "weight is 0.5" in text


def test_the_invitation_warns_of_a_loopback_address_only(client, mona, settings):
    here = path(seated(mona))
    assert 'id="local-link"' in client.get(here, headers={"Host": "127.0.0.1:8000"}).text
    settings.PUBLIC_URL = "https://basra.example"
    page = client.get(here, headers={"Host": "127.0.0.1:8000"}).text
    assert 'id="local-link"' not in page and f'value="https://basra.example{here}"' in page


def test_a_hint_is_refused_wherever_another_person_sits(client, mona, sami):
    client.force_login(mona)
    table = dealt(mona, sami, players=3, bots="easy")
    assert 'id="hint"' not in client.get(path(table)).text
    leaving.resign(table.id, sami.pk)
    assert client.post(path(table) + "hint/").status_code == 403


def test_one_who_leaves_the_winning_team_is_told_why_they_lost(client, mona, sami, hala, omar):
    for secret in range(10):
        table = dealt(mona, sami, hala, omar, teams=True, target=0, secret=secret)
        table = play_on(leaving.resign(play_on(table, 20).id, mona.pk))
        if table.info.sitter_for(hala.pk).result == "win":
            break
    client.force_login(mona)
    page = LexborHTMLParser(client.get(path(table)).text)
    assert page.css_first("#outcome").text(strip=True) == "Your team came first, but leaving counts as your loss"
    assert [tag.parent.css_first("bdi").text() for tag in page.css(".standings [data-left]")] == ["mona"]


def test_presence_shows_at_the_seat(client, mona, sami):
    table = dealt(mona, sami)
    assert "Not connected" not in client.get(path(table)).text
    connect(table, sami, sockets=0)
    assert "Not connected" in client.get(path(load(table.id))).text


def test_the_working_adds_up_to_the_change_that_is_shown(client, mona, sami):
    now = timezone.now()
    for user, value in ((mona, 1462.4), (sami, 1540.0)):
        Rating.objects.create(user=user, pool="duel", value=value, last_played_at=now, month=now.date())
    table = leaving.resign(play_on(dealt(mona, sami, rated=True), 10).id, mona.pk)
    text = LexborHTMLParser(client.get(f"/m/{table.info.code}/").text).text()
    assert "1462.4 + 40 × (0 − 0.39) = 1446.8 ≈ 1447" in text and "1447? −15" in text


def test_the_policy_names_the_sockets_origin_for_safari_15(client, db):
    assert "connect-src 'self' ws://testserver wss://testserver" in client.get("/")["Content-Security-Policy"]
