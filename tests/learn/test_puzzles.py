from random import Random

import pytest
from django.utils import timezone

from accounts.deletion import delete_account
from accounts.models import User
from games.features.learn.answers import PRACTICE_MOVES
from games.features.learn.models import FirstTry, PuzzleRating, Solver
from games.features.learn.puzzles import ratings, shipped
from games.models import Match, Rating
from tests.learn.pages import HTMX, answer, frames, outcome, page
from tests.review.review_pages import cards, words

pytestmark = pytest.mark.django_db
EXACT, SAMPLED, *_ = shipped.puzzles().values()


def wrong_move(puzzle):
    return max(puzzle.solution["losses"], key=puzzle.solution["losses"].get)


def play(client, puzzle, move=None):
    return answer(client, puzzle.get_absolute_url(), move=move or puzzle.solution["best"])


@pytest.mark.parametrize("puzzle", [EXACT, SAMPLED])
def test_nothing_before_the_right_move_depends_on_the_answer(client, monkeypatch, puzzle):
    address, tried = puzzle.get_absolute_url(), wrong_move(puzzle)

    def seen():
        return page(client, address).css_first("#room").html, play(client, puzzle, tried).html

    before = seen()
    other = next(move for move in puzzle.solution["losses"] if move not in (tried, puzzle.solution["best"]))
    swapped = puzzle.solution | {"best": other, "accepted": [other], "line": [other]}
    monkeypatch.setitem(shipped.puzzles(), puzzle.code, puzzle._replace(solution=swapped))
    assert seen() == before


def test_the_page_shows_what_a_counter_knows_and_no_more(client):
    game = SAMPLED.game()
    shown = page(client, SAMPLED.get_absolute_url())
    assert set(cards(shown, "#room")) == {*game.round.floor, *game.round.hands[game.turn]}
    assert sum(int(cell.text()) for cell in shown.css(".unseen dd")) == len(game.observe(game.turn).unseen())
    game = EXACT.game()
    assert len(page(client, EXACT.get_absolute_url()).css("#counted .pip")) == len(game.round.hands[1 - game.turn])


@pytest.mark.parametrize("puzzle", [EXACT, SAMPLED])
def test_the_right_move_plays_the_line_out_and_says_why(client, puzzle):
    solved = play(client, puzzle)
    assert outcome(solved) == "right"
    played = [frame.css_first(".last-move").attributes["data-played"] for frame in frames(solved)]
    assert played == [move.split()[0] for move in puzzle.solution["line"]]
    assert not any(frame.css("[data-move]") for frame in frames(solved))
    assert not cards(frames(solved)[-1], ".hand")
    assert len(solved.css("#alternatives li")) == len(puzzle.solution["losses"]) - 1


def test_only_the_first_try_moves_the_ratings(client, mona):
    client.force_login(mona)
    assert EXACT.first_rating == 1200
    assert words(play(client, EXACT, wrong_move(EXACT)), "#puzzle-rating").endswith("1170 −30")
    assert not play(client, EXACT).css("#puzzle-rating")
    assert (Solver.objects.get().rating, PuzzleRating.objects.get().rating) == (1170, 1230)
    play(client, SAMPLED)
    solver = Solver.objects.get()
    assert solver.rating > 1170 and (solver.tries, solver.solved) == (2, 1)
    assert ratings.rating_of(SAMPLED) < SAMPLED.first_rating
    assert not Match.objects.exists() and not Rating.objects.exists()
    delete_account(mona)
    assert not Solver.objects.exists() and not FirstTry.objects.exists()


def test_asking_for_the_answer_is_a_miss_and_an_illegal_move_is_no_try(client, mona):
    client.force_login(mona)
    assert client.post(EXACT.get_absolute_url(), {"move": "zz"}, headers=HTMX).status_code == 400
    assert not FirstTry.objects.exists()
    assert outcome(answer(client, EXACT.get_absolute_url(), answer="on")) == "shown"
    play(client, EXACT)
    assert not FirstTry.objects.get().solved


def test_visitors_and_guests_leave_a_puzzles_rating_alone(client):
    play(client, EXACT)
    assert not Solver.objects.exists()
    client.post("/play/new/", {"guest": "on", "one_click": "on", "pace": 0, "target": 0, "opponents": "easy"})
    play(client, EXACT)
    assert User.objects.get().is_guest and Solver.objects.get().rating == 1230
    assert ratings.rating_of(EXACT) == EXACT.first_rating


def test_the_next_puzzle_is_new_and_near_the_players_rating(mona):
    Solver.objects.create(user=mona, rating=1500)
    rng = Random(0)
    assert all(abs(ratings.choose_next(mona.pk, "classic", "", rng).first_rating - 1500) <= 100 for _ in range(10))
    tried = [code for code in shipped.puzzles() if code != EXACT.code]
    FirstTry.objects.bulk_create(FirstTry(user=mona, puzzle=code, solved=True) for code in tried)
    assert ratings.choose_next(mona.pk, "classic", "", rng) is EXACT
    assert ratings.choose_next(mona.pk, "classic", EXACT.code, rng) is not EXACT


def test_the_puzzle_of_the_day_has_a_link_of_its_own(client):
    address = shipped.of_the_day(timezone.localdate(), "classic").get_absolute_url()
    assert client.get("/puzzles/daily/")["Location"] == address
    assert "Puzzle of the day" in words(page(client, address), "h1")
    assert client.get("/puzzles/", follow=True).status_code == 200


@pytest.mark.parametrize(
    ("own", "served", "told"),
    [("egyptian", "Egyptian", ""), ("jordanian", "Egyptian", "A basra scores 10"), ("lebanese", "Classic", "4 cards")],
)
def test_a_player_gets_the_puzzles_nearest_to_their_game_and_is_told_what_differs(client, own, served, told):
    client.post("/play/game/", {"preset": own})
    for path in ("/puzzles/", "/puzzles/daily/"):
        address = client.get(path).url
        shown = page(client, address)
        assert served in words(shown, "h1") and bool(shown.css("#other-rules")) == bool(told)
        assert told in words(shown, "#coach") and outcome(answer(client, address, answer="on")) == "shown"
    assert "Puzzle of the day" in words(shown, "h1")


def test_moves_are_limited(client):
    codes = {client.post("/learn/jack/", {"move": "zz"}).status_code for _ in range(PRACTICE_MOVES.most)}
    assert codes == {400}
    assert client.post(EXACT.get_absolute_url(), {"answer": "on"}).status_code == 429
