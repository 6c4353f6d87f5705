from urllib.parse import parse_qsl, urlsplit

import pytest
from selectolax.lexbor import LexborHTMLParser

from accounts.models import User
from games.services.matches import leaving
from games.views.players import history
from tests.players.player_pages import placed, profile, reviews, words
from tests.stories import dealt, finished, person

pytestmark = pytest.mark.django_db


def test_filters_narrow_the_history_alone_and_together(mona, sami, hala, omar):
    won = placed(mona, sami).code
    lost = placed(sami, mona, preset="egyptian").code
    with_sami = placed(hala, mona, omar, sami, teams=True, places=[2, 1, 2, 1], preset="egyptian").code
    drawn = placed(mona, "hard", places=[1, 1]).code

    def listed(**filters):
        return reviews(profile(mona, **filters))

    assert listed() == [drawn, with_sami, lost, won]
    assert listed(result="win") == [with_sami, won]
    assert listed(result="draw") == listed(opponent="hard bot") == [drawn]
    assert listed(preset="egyptian") == [with_sami, lost]
    assert listed(opponent="سامى") == [lost, won]
    assert listed(opponent="HALA") == [with_sami]
    assert listed(opponent="سامي", result="loss", preset="egyptian") == [lost]
    assert listed(opponent="mona") == []


@pytest.mark.parametrize("nonsense", ["\0", "nothing", "'", "-1", "9" * 5000], ids=lambda text: ascii(text[:9]))
def test_nonsense_filters_nothing_and_an_unknown_opponent_says_so(mona, sami, nonsense):
    match = placed(mona, sami)

    assert reviews(profile(mona, result=nonsense, preset=nonsense, page=nonsense)) == [match.code]
    page = profile(mona, opponent=f"x{nonsense}", page=nonsense)
    assert words(page.css_first("#matches .empty")) == "No match fits these filters. Show all matches"


def test_pages_hold_every_match_once_and_their_links_keep_the_filters(mona, sami, monkeypatch):
    monkeypatch.setattr(history, "PAGE_SIZE", 3)
    together = placed(sami, mona).ended_at
    wins = [placed(mona, sami, ended=together).code for _ in range(8)][::-1]

    pages = [profile(mona, result="win", page=number) for number in (1, 2, 3, "last", 99)]

    assert list(map(reviews, pages)) == [wins[:3], wins[3:6], wins[6:], wins[6:], wins[6:]]
    assert reviews(follow(pages[0], "next")) == reviews(follow(pages[4], "prev")) == wins[3:6]
    assert "result=win&page=2" in pages[0].css_first("[rel=next]").attributes["href"]


def follow(page, rel):
    return profile(
        User(username="mona"), **dict(parse_qsl(urlsplit(page.css_first(f"[rel={rel}]").attributes["href"]).query))
    )


def test_a_match_that_ends_between_two_pages_shifts_neither(mona, sami, monkeypatch):
    monkeypatch.setattr(history, "PAGE_SIZE", 2)
    codes = [placed(mona, sami).code for _ in range(5)][::-1]
    pages = [profile(mona)]
    for rel in ("next", "next", "prev"):
        placed(mona, sami)
        pages.append(follow(pages[-1], rel))

    assert list(map(reviews, pages)) == [codes[:2], codes[2:4], codes[4:], codes[2:4]]
    for nonsense in ("x", "9" * 17 + "-" + "9" * 18, "9" * 40 + "-1", "0-0"):
        assert reviews(profile(mona, before=nonsense)) == reviews(profile(mona))


def test_htmx_gets_the_list_alone_but_the_whole_page_when_going_back(mona, sami):
    match = placed(mona, sami)

    fragment = profile(mona, headers={"HX-Request": "true"})
    restored = profile(mona, headers={"HX-Request": "true", "HX-History-Restore-Request": "true"})

    assert reviews(fragment) == reviews(restored) == [match.code]
    assert restored.css("h1") and not fragment.css("h1")


def test_part_of_a_name_finds_the_opponents_who_have_it_and_a_whole_name_only_its_owner(client, mona):
    haddad, nasser = person("Sami Haddad"), person("Sami Nasser")
    person("Sami")
    codes = [leaving.resign(dealt(mona, other).id, mona.pk).info.code for other in (haddad, nasser)]

    def found(text):
        page = client.get("/u/mona/", {"opponent": text}).text
        return [code in page for code in codes]

    assert [found(text) for text in ("Sami", "haddad", "Sami Nasser", "Omar")] == [
        [True, True],
        [True, False],
        [False, True],
        [False, False],
    ]
    client.force_login(User.objects.create_superuser("hala"))
    assert codes[0] in client.get("/admin/games/match/", {"q": "haddad"}).text


def test_second_of_three_is_shown_as_a_place(client, mona, sami, hala):
    match = finished(mona, sami, hala)
    second = match.seats.get(place=2).user
    client.force_login(second)
    assert "You finished in place 2 of 3" in client.get(match.get_absolute_url()).text
    assert LexborHTMLParser(client.get(f"/u/{second}/").text).css_first(".outcome").text(strip=True) == "Place 2"
