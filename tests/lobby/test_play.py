"""The Play button: whom it looks for, how long, and the match that it then deals or resumes."""

from datetime import timedelta

import pytest
from django.utils import timezone
from selectolax.lexbor import LexborHTMLParser

from accounts.models import User
from games.bots.regulars import REGULARS
from games.features.quitters.models import Quitter
from games.features.social.models import Block
from games.models import Match, Seek, Seeking
from games.services.lobby import quick_match, searches
from games.services.lobby.play import TIME_TO_LOOK, play
from games.services.lobby.seekers import waiting_seekers
from games.services.matches import seating
from tests.lobby.seeking import answer, behind, guest, rules, search_of
from tests.pages import dom
from tests.regulars.matches import ask
from tests.social.pages import browser_of, table_at
from tests.stories import connect, seated, set_sockets

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


def press(client, **extra):
    form = dom(client.get("/")).css_first('[data-action="play"]').parent
    fields = {field.attributes["name"]: field.attributes["value"] for field in form.css("input")}
    return client.post(form.attributes["action"], fields | extra)


def test_on_an_empty_site_an_account_is_dealt_a_rated_match_at_once_and_the_search_goes_on(client, mona):
    client.force_login(mona)
    address = press(client).url
    match = Match.objects.get()
    assert address == match.get_absolute_url() and match.rated and match.seats.get(index=1).bot in REGULARS
    assert Seek.objects.get().how == Seeking.BEHIND
    assert dom(client.get(address)).css_first("#stop-search")
    assert press(client).url == address


def test_a_visitor_becomes_a_guest_and_gets_the_game_that_the_page_shows(client):
    client.cookies["basra_game"] = "egyptian.teams"
    address = press(client).url
    match = Match.objects.get()
    assert (match.preset, match.teams, match.rated) == ("egyptian", True, False)
    assert Seek.objects.get().user.is_guest
    assert press(client).url == address
    assert press(client, preset="yemeni").url != address


def test_a_guest_who_has_signed_up_gets_a_rated_match_and_not_their_old_one():
    unrated = behind(mona := guest("mona"))
    User.objects.update(guest_name="")
    mona.refresh_from_db()
    assert not unrated.rated and behind(mona).rated


def test_with_someone_else_online_it_looks_for_a_few_seconds_first(client, site, mona, sami):
    set_sockets(sami, None, 1)
    client.force_login(mona)
    page = press(client).url
    assert page == "/play/?preset=classic" and dom(client.get(page)).css_first("#seeking")
    site.wait(1)
    assert "HX-Redirect" not in client.post("/play/", headers=HTMX) and not Match.objects.exists()
    site.wait(TIME_TO_LOOK.total_seconds() - 1)
    assert client.post("/play/", headers=HTMX)["HX-Redirect"] == Match.objects.get(rated=True).get_absolute_url()


def test_no_pause_gives_away_someone_who_is_hidden_or_blocked(mona, sami, hala):
    User.objects.filter(pk=sami.pk).update(shows_online=False)
    Block.objects.create(user=hala, other=mona)
    for user in (sami, hala):
        set_sockets(user, None, 1)
    assert play(mona, rules())


def test_two_who_press_together_are_paired_with_no_question(site, mona, sami):
    for user in (mona, sami):
        set_sockets(user, None, 1)
    assert play(mona, rules()) is None
    code = play(sami, rules())
    assert play(mona, rules()) == code and Match.objects.get().origin == "quick"


def test_play_waits_for_the_answer_to_an_offer_and_then_deals_a_regular(site, mona, sami):
    behind(mona)
    assert play(sami, rules()) is None
    for _ in range(3):
        site.wait(3, mona)
        assert play(sami, rules()) is None
    answer(mona, accepts=False)
    assert Match.objects.get(code=play(sami, rules())).rated


def test_a_second_tab_that_seeks_other_rules_does_not_keep_play_looking(site, mona, sami):
    set_sockets(sami, None, 1)
    for _ in range(3):
        assert play(mona, rules()) is None
        quick_match.seek(mona, "yemeni")
        site.wait(1)
    assert play(mona, rules())


def test_play_takes_a_tables_last_seat_but_no_other(mona, sami, hala):
    connect(seated(sami, rated=True, players=4, teams=True), sami)
    assert play(mona, rules(teams=True)) is None
    duel = connect(seated(sami, rated=True), sami)
    assert play(hala, rules()) == duel.info.code


@pytest.mark.parametrize("options", [{"target": 0}, {"target": 151}, {"pace": 120}])
def test_a_seeker_is_not_seated_at_a_table_of_another_length_or_pace(mona, sami, options):
    connect(seated(mona, rated=True, **options), mona)
    assert quick_match.seek(sami, "classic").match is None


def test_a_partners_table_that_is_short_of_people_starts_with_regulars_unrated(client, mona, sami):
    table = seated(mona, sami, rated=True, players=4, teams=True)
    client.force_login(mona)
    client.post(f"/m/{table.info.code}/bots/", {"level": "zizi", "mixed": "on"})
    match = Match.objects.get()
    assert (match.rated, match.unrated_because) == (False, "bots")
    assert len({seat.bot for seat in match.seats.all()} & set(REGULARS)) == 2


def test_a_quitter_who_must_wait_is_told_and_can_play_a_regular_with_no_search(client, mona):
    now = timezone.now()
    Quitter.objects.create(user=mona, strikes=3, warned=True, struck_at=now, kept_out_until=now + timedelta(minutes=5))
    client.force_login(mona)
    button = dom(client.get(press(client).url)).css_first("#play-bot")
    assert not Match.objects.exists()
    assert client.post("/play/", {button.attributes["name"]: "on"}).url == Match.objects.get().get_absolute_url()
    assert client.post("/play/search/", {"looking": "on"}).url.startswith("/play/quick/wait/")
    assert not Seek.objects.exists()


def test_a_warning_leads_back_to_play(client, mona):
    Quitter.objects.create(user=mona, strikes=2, struck_at=timezone.now())
    client.force_login(mona)
    onward = dom(client.get(press(client).url)).css_first("#seek-again").attributes["href"]
    assert onward == "/play/?preset=classic" and press(client).url.startswith("/m/")


def test_the_search_can_be_stopped_and_started_again(client, mona):
    behind(mona)
    client.force_login(mona)
    assert client.post("/play/search/", headers=HTMX).status_code == 204 and not search_of(mona).seek
    assert client.post("/play/search/", {"looking": "on"}, headers=HTMX).status_code == 204 and search_of(mona).seek


def test_the_search_goes_on_behind_the_next_match(client, mona):
    behind(mona)
    client.force_login(mona)
    assert client.post("/play/new/", {"opponents": "zizi", "pace": 0}).url.startswith("/m/") and search_of(mona).seek


def test_the_lobby_lists_a_search_to_others_while_its_page_is_open_unless_its_player_hides(client, site, mona, sami):
    def listed():
        return [one.username for one in waiting_seekers(timezone.now())]

    behind(mona)
    site.wait(60, mona)
    client.force_login(mona)
    assert listed() == ["mona"] and not dom(client.get("/")).css("[data-seeker]")
    searches.pause([mona.pk], timezone.now())
    assert not listed()
    User.objects.update(shows_online=False)
    site.wait(2, mona)
    assert not listed()


def test_the_result_leads_back_to_the_regular_and_so_does_a_table_that_was_left(client, site, mona, sami):
    waiting = behind(mona)
    behind(sami)
    site.wait(1, mona, sami)
    answer(mona)
    answer(sami)
    found = search_of(mona).found
    seating.stand_up(found.id, sami.pk)
    client.force_login(mona)
    onward = dom(client.get(found.get_absolute_url())).css_first("#onward").attributes["href"]
    assert client.get(onward).url == "/play/?again=on"
    link = LexborHTMLParser(client.get("/play/back/", headers=HTMX).text).css_first("#back-to-regular")
    assert link.attributes["href"] == client.get("/play/back/").url == waiting.get_absolute_url()
    seating.stand_up(waiting.id, mona.pk)
    assert not client.get("/play/back/", headers=HTMX).text.strip()


@pytest.mark.parametrize(
    ("address", "fields", "status"),
    [
        ("/play/", {"preset": "daq-arba"}, 400),
        ("/play/offer/", {"offer": "x", "accept": "on"}, 400),
        ("/play/offer/", {"offer": "7", "accept": "on"}, 409),
    ],
)
def test_bad_input_is_refused(client, mona, address, fields, status):
    client.force_login(mona)
    assert client.post(address, fields).status_code == status and not Match.objects.exists()


def test_pages_that_wait_for_a_script_say_so_without_one(mona):
    table = table_at(ask(mona))
    for path in ("/play/", "/play/quick/", f"/m/{table.info.code}/"):
        assert '<noscript><p class="notice">Playing needs JavaScript' in browser_of(mona).get(path).text
