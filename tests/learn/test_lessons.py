import re

import pytest
from django.test import Client
from django.utils import translation

from accounts.deletion import delete_account
from games.engine.moves import parse_move
from games.engine.presets import PRESETS
from games.features.learn.lessons.course import LESSONS
from games.features.learn.models import FinishedLesson
from games.models import Match
from tests.learn.pages import HTMX, answer, frames, outcome, page
from tests.review.review_pages import words
from tests.stories import PASSWORD

pytestmark = pytest.mark.django_db
STEPS = [(slug, number, step) for slug, lesson in LESSONS.items() for number, step in enumerate(lesson.steps, 1)]


def finish(client, slug):
    for number, step in enumerate(LESSONS[slug].steps, 1):
        answered = answer(client, f"/learn/{slug}/{number}/", move=step.answer)
    return answered


def count(client):
    return words(page(client, "/learn/"), "#lessons-finished")


@pytest.mark.parametrize(("slug", "number", "step"), STEPS, ids=[f"{slug}-{number}" for slug, number, _ in STEPS])
def test_one_move_is_right_and_every_other_is_explained(client, slug, number, step):
    game, address = step.game(), f"/learn/{slug}/{number}/"
    cards = [*game.round.floor, *game.round.hands[0], *game.round.hands[1], *game.round.stock]
    assert len(cards) == len(set(cards))
    offered = [button.attributes["data-move"] for button in page(client, address).css("[data-move]")]
    answers = [answer(client, address, move=move) for move in offered]
    assert sorted(map(outcome, answers)) == ["right", *["wrong"] * len(step.wrong)]
    assert len({words(each, "[data-outcome]") for each in answers}) == len(answers)
    assert all(frames(each) for each in answers)
    for text in (step.task, step.right.words, *(each.words for each in step.wrong.values())):
        with translation.override("ar"):
            assert sorted(re.findall(r"\[\w+]", translation.gettext(text))) == sorted(re.findall(r"\[\w+]", text))


def test_the_lessons_claims_about_points_are_what_the_engine_gives():
    def after(slug, number, card=None):
        step = LESSONS[slug].steps[number - 1]
        game = step.game()
        for move in (step.wrong[card] if card else step.right).line(parse_move(card or step.answer)):
            game = game.play(move)
        return game

    assert [after("basra", 1).last.basra, after("basra", 2).last.basra, after("komi", 2).last.basra] == [10, 20, 10]
    assert not any(game.last.basra for game in (after("basra", 1, "JD"), after("komi", 1), after("komi", 2, "JH")))
    assert (after("scoring", 1).points[0], after("scoring", 1, "2H").points[0]) == (3, 2)
    assert (after("scoring", 2).cards[0], after("scoring", 2, "2H").cards[0]) == (27, 25)
    for punished in (after("safe-cards", 1, "4H"), after("safe-cards", 3, "9H"), after("counting", 1, "3D")):
        assert punished.basras == (0, 1)
    assert (after("counting", 2).points, after("counting", 2, "KH").points) == ((33, 0), (0, 33))


def test_the_lessons_teach_the_players_own_rules_or_say_what_differs(client):
    def told(address):
        return [words(page(client, address), "#in-your-game")] if page(client, address).css("#in-your-game") else []

    assert told("/learn/komi/1/") == ["But in your game: The 7♦ is a plain seven"] and not told("/learn/basra/2/")
    client.post("/play/game/", {"preset": "palestinian"})
    assert told("/learn/scoring/2/") == ["But in your game: No queens or kings · Most cards scores 3"]
    client.post("/play/game/", {"preset": "egyptian"})
    assert [(slug, number) for slug, number, _ in STEPS if told(f"/learn/{slug}/{number}/")] == [("safe-cards", 3)]
    assert "No basra" in answer(client, "/learn/basra/2/", move="JS").text()
    assert "2♣" in words(page(client, "/learn/scoring/1/"), "#coach").replace("\ufe0e", "")
    assert outcome(answer(client, "/learn/scoring/1/", move="2H x 2C")) == "wrong"
    assert LESSONS["scoring"].steps[0].for_players_of(PRESETS["egyptian"]).game().play(parse_move("2H")).points[0] == 2


def test_a_visitors_progress_is_kept_and_follows_them_into_their_account(client, mona):
    answer(client, "/learn/sums/1/", move="9H")
    answer(client, "/learn/sums/2/", move="5S")
    assert count(client) == "0 of 8 finished"
    for _ in range(2):
        finish(client, "matching")
    assert page(client, "/learn/").css_first("#next-lesson").attributes["href"] == "/learn/sums/"
    client.post("/accounts/login/", {"login": mona.username, "password": PASSWORD})
    elsewhere = Client()
    elsewhere.force_login(mona)
    finish(elsewhere, "jack")
    assert count(elsewhere) == count(client) == "2 of 8 finished"
    assert not Match.objects.exists()
    delete_account(mona)
    assert not FinishedLesson.objects.exists()


def test_a_spoilt_cookie_counts_only_real_lessons(client):
    client.cookies["basra_lessons"] = "jack..nonsense.jack"
    assert count(client) == "1 of 8 finished"


@pytest.mark.parametrize("move", ["", "zz", "AS", "8S x KH", "flip"])
def test_a_move_that_cannot_be_played_is_refused_in_a_toast(client, move):
    response = client.post("/learn/matching/1/", {"move": move}, headers=HTMX)
    assert (response.status_code, response["HX-Reswap"]) == (400, "none")
    assert "toast" in response.text


@pytest.mark.parametrize("address", ["/learn/none/", "/learn/jack/0/", "/learn/jack/3/", "/puzzles/none/"])
def test_an_unknown_address_is_not_found(client, address):
    assert client.get(address).status_code == 404


@pytest.mark.parametrize("signs_in_first", [True, False])
def test_one_persons_lessons_do_not_go_to_the_next_who_signs_in(client, mona, sami, signs_in_first):
    steps = [
        lambda: finish(client, "matching"),
        lambda: client.post("/accounts/login/", {"login": mona.username, "password": PASSWORD}),
    ]
    for step in reversed(steps) if signs_in_first else steps:
        step()
    # As when a session runs out, with no signing out.
    del client.cookies["sessionid"]
    client.post("/accounts/login/", {"login": sami.username, "password": PASSWORD})
    assert count(client) == "0 of 8 finished"
    assert list(FinishedLesson.objects.values_list("user", flat=True)) == [mona.pk]


def test_a_guests_lessons_follow_them_when_they_sign_in(client, mona):
    client.post("/play/new/", {"guest": "on"})
    finish(client, "matching")
    assert FinishedLesson.objects.get().user.is_guest
    client.post("/accounts/login/", {"login": mona.username, "password": PASSWORD})
    assert FinishedLesson.objects.filter(user=mona).count() == 1
