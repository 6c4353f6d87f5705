"""Until its day ends, nothing of a board reaches anyone who has not finished it."""

import re

import pytest

from accounts.models import User
from games.features.daily.models import Attempt, Board
from games.features.social import relations
from games.models import Analysis, Career, Match
from games.services.matches.visibility import may_reveal
from tests.daily.boards import begin, first_legal, let_bots_play, play
from tests.review.analyses import request
from tests.social.pages import browser_of, page, path_of

TABLE_ROUTES = [
    "",
    "scores/",
    "last-moves/",
    "review/",
    "review/?ply=9&try=",
    "review/analysis/",
    "record.json",
    "picture/",
    "picture.png?ply=9",
    "people/",
    "report/",
]


def test_every_route_of_a_match_is_shut_and_then_opens(day, mona, sami, hala, calendar):
    table = play(begin(mona))
    let_bots_play()
    request(match := Match.objects.get())
    play(begin(sami), moves=47)
    routes = [path_of(table) + end for end in TABLE_ROUTES] + [f"/daily/{day}/1/"]
    for viewer in (None, sami, hala):
        for route in routes:
            answer = browser_of(viewer).get(route)
            assert answer.status_code in (302, 403), route
            assert set(re.findall(r"faces.svg#c([0-9A-Z]+)", answer.text)) <= {"X1"} and match.secret not in answer.text
        assert browser_of(viewer).post(path_of(table) + "review/analysis/").status_code == 403

    play(begin(sami))
    assert [browser_of(sami).get(route).status_code for route in routes[:4]] == [200] * 4
    assert browser_of(sami).get(f"/daily/{day}/2/").status_code == 403
    calendar()
    assert match.secret in browser_of(None).get(path_of(table) + "record.json").text


def test_a_board_is_analysed_for_a_level_only_once_its_player_may_see_its_cards(day, mona):
    play(begin(mona), moves=10)
    assert not Analysis.objects.exists()
    play(begin(mona))
    let_bots_play()
    assert may_reveal(Analysis.objects.get().match, mona.pk)


def test_a_player_sees_no_more_of_their_own_unfinished_board(day, mona):
    table = play(begin(mona), moves=10)
    assert browser_of(mona).get(path_of(table) + "record.json").status_code == 403
    assert table.shuffle.secret.hex() not in page(mona, path_of(table)).html + page(mona, "/daily/").html


@pytest.mark.parametrize("is_finished", [False, True])
def test_other_pages_are_the_same_whatever_the_cards_were(day, mona, sami, is_finished):
    relations.follow(sami, mona)
    table = play(begin(mona), first_legal, 48 if is_finished else 20)
    pages = ["/", "/u/mona/", "/u/mona/opponents/", "/friends/", "/daily/", "/inbox/", "/puzzles/mine/"]

    def seen():
        texts = [browser_of(sami).get(address).text for address in pages]
        assert not any(table.info.code in text for text in texts)
        # Tokens, and the seconds left until midnight.
        return [re.sub(r'\w{32,64}|data-turns-in="\d+"', "", text) for text in texts]

    before = seen()
    Board.objects.update(secret="f" * 64)
    Match.objects.get().seats.update(points=77, basras=7)
    Attempt.objects.exclude(result=None).update(result=77)
    assert seen() == before
    assert not Career.objects.filter(basras__gt=0) and not Career.objects.filter(rounds__gt=0)


def test_an_operator_gets_no_preview(day, mona, sami):
    table = play(begin(mona))
    User.objects.filter(pk=sami.pk).update(is_staff=True, is_superuser=True)
    text = page(sami, f"/admin/games/match/{table.id}/change/").html
    assert table.shuffle.secret.hex() not in text and " ".join(Board.objects.first().deck[:3]) not in text
    assert not re.search(r"\b\w+[SHDC] x \w+[SHDC]\b", text)
