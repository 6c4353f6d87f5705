"""The front page, and how pages look when their links are sent."""

import pytest
import segno
from django.contrib.staticfiles import finders
from selectolax.lexbor import LexborHTMLParser

from accounts.models import User
from games.models import Match
from games.services.lobby.quick_match import seek
from tests.players.player_pages import texts, visit
from tests.regulars.matches import begin
from tests.stories import dealt, finished, play_on, seated

pytestmark = pytest.mark.django_db


def preview(client, path):
    tags = LexborHTMLParser(client.get(path).text).css('meta[property^="og:"]')
    return {tag.attributes["property"][3:]: tag.attributes["content"] for tag in tags}


def test_the_front_page_is_alive_with_one_person_on_it(mona, sami, hala):
    match = finished(mona, sami, rated=True)
    table = dealt(mona, hala, pace=0)
    page = visit("/", mona)
    assert texts(page, "#own-tables [data-turn]") == ["Your turn"]
    assert sorted(texts(page, "#online .online li")) == ["hala", "سامي"]
    assert page.css_first("#to-watch").attributes["href"] == f"/m/{match.code}/review/"
    play_on(table, 1)
    assert texts(visit("/", mona), "#own-tables [data-turn]") == ["hala to play"]


def test_an_empty_site_shows_no_empty_box_and_no_link_only_match(mona):
    finished(mona, bots="easy", listed=False)
    page = visit("/")
    assert "hidden" in page.css_first("#public-tables").attributes and not page.css("#to-watch")
    assert "hidden" in page.css_first("#live-tables").attributes


def test_playing_a_friend_makes_an_unrated_table_by_link_only(client, mona):
    client.force_login(mona)
    form = LexborHTMLParser(client.get("/").text).css_first("#play-a-friend").parent
    client.post("/play/new/", {field.attributes["name"]: field.attributes["value"] for field in form.css("input")})
    assert Match.objects.values_list("listed", "wants_rated", "players").get() == (False, False, 2)


def test_seekers_are_shown_in_the_lobby_and_in_other_queues_and_can_be_taken_on(client, mona, sami):
    seek(sami, "egyptian")
    client.force_login(mona)
    waiting = LexborHTMLParser(client.post("/play/quick/").text).css_first("[data-seeker]").attributes
    assert waiting == visit("/").css_first("[data-seeker]").attributes
    assert waiting["href"] == "/play/quick/?preset=egyptian&anyone=on"
    assert client.post("/play/quick/", {"preset": "egyptian", "anyone": "on"}).url.startswith("/m/")


def test_quick_match_opens_on_the_players_game_which_seeking_does_not_change(client, mona):
    def queue():
        return LexborHTMLParser(client.get("/play/quick/").text).css_first("option[selected]").attributes["value"]

    client.force_login(mona)
    client.post("/play/game/", {"preset": "yemeni", "player": mona.pk})
    client.post("/play/quick/", {"preset": "egyptian"})
    assert queue() == "yemeni"


def test_an_invitations_preview_names_the_host_in_their_language_and_has_a_picture(client, sami):
    User.objects.update(language="ar")
    path = f"/m/{seated(sami, preset='egyptian').info.code}/"
    shown = preview(client, path)
    assert shown["title"] == "دعوة من سامي للعب الباصرة" and "المصرية" in shown["description"]
    assert shown["image"].startswith("http://testserver/static/") and finders.find(shown["image"].split("/", 5)[-1])
    assert "<bdi>سامي</bdi> invites you to play Basra" in client.get(path).text


def test_the_front_page_profiles_and_reviews_have_previews(client, mona, sami):
    review = finished(mona, sami).get_absolute_url() + "review/"
    previews = [preview(client, path) for path in ("/", "/u/mona/", review)]
    assert [shown["title"] for shown in previews] == ["باصرة · Basra", "mona on Basra", "mona – سامي"]
    assert all(shown["image"] and shown["description"] for shown in previews)


def test_the_qr_code_holds_the_public_link(client, mona, settings):
    settings.PUBLIC_URL = "https://basra.example"
    path = f"/m/{seated(mona).info.code}/"
    expected = segno.make_qr(settings.PUBLIC_URL + path, error="L").svg_inline()
    assert expected.split(' d="')[1].split('"')[0] in client.get(path + "qr.svg").text
    assert client.get("/m/nosuchtable/qr.svg").status_code == 404


def test_the_queue_for_partners_says_how_many_have_gathered(client, mona, sami, hala):
    said = []
    for user in (mona, sami, hala):
        client.force_login(user)
        said.append(LexborHTMLParser(client.post("/play/quick/", {"teams": "on"}).text).css_first("#gathered").text())
    assert said == [f"Players here: {count} of 4" for count in (1, 2, 3)]


def test_a_guest_finds_their_matches_on_their_own_tab(mona):
    guest = User.objects.create(username="guest.1", guest_name="Layla")
    match = finished(guest, mona)
    own_tab = visit("/", guest).css(".sections a")[-1].attributes["href"]
    assert visit(own_tab, guest).css(f'#own-record li.match [href="/m/{match.code}/review/"]')


def test_a_match_that_was_put_aside_has_a_short_row_with_faces(mona):
    begin(mona, teams="on")
    page = visit("/", mona)
    assert len(page.css("#own-tables .is-regular")) == len(page.css("#own-tables bdi.visually-hidden")) == 3
    assert not {"No clock", "By link only"} & set(texts(page, "#own-tables .tag"))


@pytest.mark.parametrize("teams", [False, True])
def test_a_seeker_has_a_face_and_only_a_duel_is_promised_as_rated(mona, teams):
    seek(mona, "classic", teams)
    page = visit("/")
    assert page.css('[data-seeker="mona"] .portrait')
    assert ("Rated" in texts(page, "[data-seeker] .tag")) != teams
