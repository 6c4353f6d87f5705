"""The picture of a result or a moment, and the link whose preview it is."""

import re
import struct
from urllib.parse import urlsplit

import pytest
from django.utils import timezone, translation

from accounts.deletion import delete_account
from accounts.models import User
from basra_site.web import limits
from games.engine.cards import RANK
from games.models import Match
from games.services.matches import leaving
from games.services.ratings.voiding import void_match
from games.services.review import queue, results
from games.services.review.moments import Kind, moments_of
from games.views.review.subject import of_match
from games.views.showing import lettering, pages, raster
from games.views.showing.drawing import draw
from games.views.showing.picture import Face, Picture, Shown, Side, picture_of
from tests.clubs.test_clubs import found, play
from tests.home.test_home import preview
from tests.pages import dom
from tests.review.analyses import analysed
from tests.social.pages import browser_of, page, path_of, post, table_at
from tests.stories import dealt, finished, play_on


def shown_in(match, ply=0, language="en"):
    with translation.override(language):
        return picture_of(of_match(Match.objects.get(pk=match.pk), None), ply)


def check_png(png):
    assert png.startswith(b"\x89PNG") and struct.unpack(">II", png[16:24]) == (880, 462)
    assert 20_000 < len(png) < 300_000


def test_a_crawler_gets_the_sharers_language_and_a_reader_keeps_their_own(client, mona):
    User.objects.filter(pk=mona.pk).update(language="en")
    match = finished(mona, bots="easy")
    result = page(mona, f"/m/{match.code}/").css_first("#share-result").attributes["data-share"]
    assert result == f"/m/{match.code}/review/?shared=en"
    link = f"/m/{match.code}/review/?shared=ar&ply=9"
    tags = preview(client, link)
    assert tags["url"] == f"http://testserver{link}" and tags["title"] == "mona – بوت سهل"
    assert tags["image"] == f"http://testserver/m/{match.code}/picture.png?shared=ar&ply=9"
    assert (tags["image:width"], tags["image:height"]) == ("880", "462")
    answer = client.get(tags["image"])
    check_png(answer.content)
    assert answer.content == pages.cached_png(shown_in(match, 9, "ar")) and not answer.cookies

    opened = client.get(link, headers={"Accept-Language": "en"})
    assert dom(opened).css_first("html").attributes["lang"] == "en" and "django_language" not in opened.cookies
    assert dom(opened).css_first("#position").attributes["data-ply"] == "9"
    assert urlsplit(preview(client, f"/m/{match.code}/review/?shared=%22&ply=x")["image"]).query == "shared=en"


def test_a_result_and_a_basra_show_what_happened(mona, sami):
    match = finished(mona, sami, target=101)
    subject, result = of_match(match, None), shown_in(match)
    winner = match.seats.get(result="win")
    assert (result.title, result.names) == ("First place", (winner.user.username,))
    assert [side.is_lit for side in result.sides] == [True, False]
    assert [side.points for side in result.sides] == sorted(subject.timeline[subject.last_ply].points, reverse=True)

    ply = subject.timeline.hauls[0][0]
    game, moment = subject.timeline[ply], shown_in(match, ply)
    assert (moment.title, moment.shown) == ("Basra!", (game.last.card, game.last.takes, "A basra worth 10 points"))
    assert (moment.sides[0].points, moment.sides[0].note) == (game.points[game.last.seat], "1 basra")
    assert set(re.findall(r'<use href="#cards-faces-c(\w+)" x', draw(moment))) == {game.last.card, *game.last.takes}


@pytest.mark.slow
def test_the_turning_point_is_named_once_the_match_is_analysed(mona, sami):
    match = finished(mona, sami, target=61)
    assert shown_in(match, 1).title == "Move 1"
    analysed(match)
    course = of_match(match, None).course
    moments = moments_of(course.timeline, results.summary_of(queue.find(match), course))
    turn = next(moment for moment in moments if moment.kind is Kind.TURN)
    assert shown_in(match, turn.ply).title == "The turning point"


def test_whoever_resigns_is_last_and_marked(mona, sami):
    table = leaving.resign(play_on(dealt(mona, sami), 14).id, mona.pk)
    last = shown_in(Match(pk=table.id)).sides[-1]
    assert (last.faces[0].name, last.note, last.is_lit) == ("mona", "Resigned", False)


def test_daq_arba_has_places_and_a_pile(mona, sami):
    picture = shown_in(finished(mona, sami, preset="daq-arba", players=3, bots="easy"))
    assert [(side.points, side.note) for side in picture.sides] == [(None, f"Place {place}") for place in (1, 2, 3)]
    assert picture.shown.cards and picture.shown.caption == "The largest pile"


def test_a_new_name_a_void_and_a_deletion_show_at_once(client, mona, sami):
    match = finished(mona, sami, rated=True)
    address = f"/m/{match.code}/picture.png?shared=en"
    answers = [client.get(address)]
    assert set(answers[0]["Cache-Control"].split(", ")) == {"private", "no-cache"}
    for change in (
        lambda: User.objects.filter(pk=mona.pk).update(username="Layla"),
        lambda: void_match(match.pk, timezone.now()),
        lambda: delete_account(sami),
    ):
        known = {"If-None-Match": answers[-1]["ETag"]}
        assert client.get(address, headers=known).status_code == 304
        change()
        answers.append(client.get(address, headers=known))
        check_png(answers[-1].content)
    assert len({answer.content for answer in answers}) == 4
    picture = shown_in(match)
    assert picture.title == "Voided" and not any(side.is_lit for side in picture.sides)
    assert Face("Former player") in [side.faces[0] for side in picture.sides]


def test_a_cached_picture_is_only_for_those_who_may_see_its_match(mona, sami, hala):
    club = found(mona, sami, hala, private="on")
    path = path_of(play(table_at(post(mona, club + "play/", target=0)), mona, sami))
    seen = browser_of(hala).get(path + "picture.png")
    check_png(seen.content)
    assert page(hala, path + "picture/").css("#not-public")
    post(hala, club + "leave/")
    for viewer in (hala, None):
        for end in ("picture.png", "picture/"):
            assert browser_of(viewer).get(path + end, headers={"If-None-Match": seen["ETag"]}).status_code == 403


def test_a_match_in_play_has_no_picture_even_for_its_players(client, mona, sami):
    path = path_of(play_on(dealt(mona, sami), 5))
    assert [browser_of(one).get(path + "picture.png?ply=3").status_code for one in (mona, None)] == [403, 403]
    assert client.get("/m/nothing/picture.png").status_code == 404


def test_past_the_limit_a_refusal_reads_no_match(client, db, settings, django_assert_max_num_queries):
    settings.RATE_LIMITS = True
    limits.spend((limits.PICTURES, "127.0.0.1"), times=limits.PICTURES.most)
    with django_assert_max_num_queries(2) as queries:
        answer = client.get("/m/abc/picture.png")
    assert answer.status_code == 429 and int(answer["Retry-After"]) <= 60
    assert not [query for query in queries if "games_match" in query["sql"]]


def test_a_failed_drawing_is_logged_and_not_kept(client, mona, sami, monkeypatch, caplog):
    address = f"/m/{finished(mona, sami).code}/picture.png?ply=2&save"
    pages.cached_png.cache_clear()
    raster.end_waiting()
    with monkeypatch.context() as patch:
        patch.setattr(raster, "_PROGRAM", "raise MemoryError")
        assert client.get(address).status_code == 503 and "MemoryError" in caplog.text
    # The process that was started for the next picture has died too.
    assert [process.wait() for process in raster._waiting] == [1]
    assert re.fullmatch(r'attachment; filename="basra-\w+-2.png"', client.get(address)["Content-Disposition"])


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        ("منى 12", [("12", False), ("منى ", True)]),
        ("Ali منى", [("Ali ", False), ("منى", True)]),
        ("منى Ali (guest)", [(")", True), ("guest", False), (" (", True), ("Ali", False), ("منى ", True)]),
    ],
)
def test_mixed_scripts_are_ordered_as_a_browser_orders_them(text, from_the_left):
    assert lettering.runs(text) == from_the_left


def test_arabic_letters_are_joined():
    def outlines(text):
        return re.findall(r' d="([^"]+)"', lettering.shape(text).markup)

    # In a word, the one letter has a first, a middle and a last form, none of which is the one that it has alone.
    assert len({*outlines("ععع"), *outlines("ع")}) == 4


@pytest.mark.parametrize("is_rtl", [False, True])
def test_the_fullest_picture_is_small_and_names_are_no_part_of_its_markup(is_rtl):
    name = '</g><image href="x"/> & ǂ مُحَمَّد'
    faces = [Face(name, bot="fathy"), Face(name, bot="nidal"), Face(name, avatar="coins", initial="<")]
    sides = tuple(Side((face,), 10_000, name, True) for face in [*faces, Face(name, initial="<")])
    shown = Shown("X1", tuple(card for card in RANK if RANK[card] in "JQK"), name)
    svg = draw(Picture(is_rtl, name, name, name, (name, name), sides, shown, has_trophy=True))
    assert "<image" not in svg and svg.isascii()
    check_png(raster.png_of(svg))
