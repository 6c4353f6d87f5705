"""Every sentence that explains a move is true. `claims.py` is the judge."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from games.analysis import endings
from games.analysis.explaining import explain
from games.analysis.grades import explained, grade_all
from games.analysis.puzzles.solving import wrong_moves
from games.bots.arena import play_match
from games.engine.cards import in_order, parse_cards
from games.engine.moves import parse_move
from games.engine.rules import Rules
from games.features.learn.puzzles.shipped import puzzles
from games.views.review.remarks import reason_told
from tests.analysis.claims import Case, as_read, lead
from tests.bots.tables import EVERY_TABLE, at_random, level, name_of, opening, view_of

ONCE_FALSE = ["a97a4b77", "72839492", "7fe3ac24", "3122a523", "1126e4fe"]


def against(theirs, hand, floor):
    game, theirs = opening(hand, floor), in_order(parse_cards(theirs))
    stock = tuple(card for card in (*game.round.hands[1], *game.round.stock) if card not in theirs)
    return replace(game, round=replace(game.round, hands=(game.round.hands[0], theirs), stock=stock))


def told(game, played, better):
    return as_read(reason_told(explain(game, parse_move(played), parse_move(better))))


@pytest.mark.parametrize(
    ("hand", "floor", "played", "better", "words"),
    [
        ("KS 7H 9C QC", "3H 4H KH KD", "KS x KH KD", "QC", "7S or 7D or 7C, still unseen, would clear 3H + 4H."),
        ("KS 7H 9C QC", "2C 4D 6D KD", "KS x KD", "QC", "would clear 2C + 4D and 6D."),
        ("JS 2H 9C QC", "3H 8H KH KD", "JS x 3H 8H KH KD", "QC", "JS was worth keeping for later."),
        ("10D 2H 6C QC", "9H 8H KH KD", "10D", "QC", "This laid 10D, worth 3, where it could be taken."),
        ("10S 2H 6C QC", "10D 8H KH KD", "QC", "10S x 10D", "This left 10D, worth 3, which 10S could have taken."),
        ("9S 2H 6C QC", "9H 8H KH KD", "QC", "9S x 9H", "9S could have taken 9H."),
        ("9S KS 6C QC", "9H 8H KH KD", "9S x 9H", "KS x KH KD", "KS would have taken more: KH KD."),
        ("9S 2H 6C QC", "3H 6H 3D KD", "9S x 3H 6H", "9S x 3D 6H", "better to take 3D 6H than 3H 6H."),
        ("5S 2H 6C QC", "9H 8H KH KD", "2H", "QC", "More unseen cards could take 2H than QC: 11 against 7."),
    ],
)
def test_a_reason_names_the_plainest_difference(hand, floor, played, better, words):
    assert told(against("3S 3C 4S 4C", hand, floor), played, better).endswith(words)


@pytest.mark.parametrize(
    ("hand", "played", "better", "words", "punisher"),
    [
        ("9S 2H 6C QC", "9S x 9H", "QC", "Taking 9H could wait", "9D"),
        ("QS 2H 6C QC", "6C", "QS", "another may take it back", "QD"),
        ("10S 2H 6C QC", "6C", "2H", "would have set up 2H 8H", "8D"),
        ("5S 2H 6C QC", "2H", "QC", "More unseen cards could take", "QD"),
    ],
)
def test_no_promise_is_made_that_the_real_hand_would_break(hand, played, better, words, punisher):
    harmless, punishing = (against(f"3S 3C 4S {card}", hand, "9H 8H KH KD") for card in ("4C", punisher))
    said = told(harmless, played, better)
    assert words in said and words not in told(punishing, played, better)
    # So the judge can tell a true sentence from a false one.
    cases = (Case(game, parse_move(played), parse_move(better)) for game in (harmless, punishing))
    assert [case.faults(said) for case in cases] == [[], [said]]


@pytest.mark.parametrize("step", [40, pytest.param(1, marks=pytest.mark.slow)])
def test_every_wrong_move_of_a_puzzle_is_explained_truly(step):
    for code in {*ONCE_FALSE, *list(puzzles())[::step]}:
        game, solution = puzzles()[code].game(), puzzles()[code].solution
        best, *line = map(parse_move, solution["line"])
        wrong = list(wrong_moves(game, solution))
        assert len(wrong) == len(solution["losses"]) - 1
        for move, _, reason in wrong:
            assert Case(game, move, best, line).faults(as_read(reason_told(reason))) == [], (code, move)


def graded_moves(rules, seed):
    """Each move that is not the best, in a round of mostly sensible play."""

    def player(view, dice):
        return (at_random if Random(f"{seed}|{view.ply}").random() < 0.3 else level("medium"))(view, dice)

    for game, _ in pairwise(play_match(rules, [player] * rules.players, seed)):
        yield from ((game, each) for each in grade_all(view_of(game), effort=0.05) if each.better)


def can_be_brute_forced(game):
    return not view_of(game).is_open or sum(map(len, game.round.hands)) <= 8


def check_a_round(rules):
    checked = 0
    for game, graded in graded_moves(rules, seed=1):
        if view_of(game).is_open:
            good, bad = (lead(endings.best_ending(game.play(move)), game.turn) for move in (graded.better, graded.move))
            assert good - bad == pytest.approx(graded.loss, abs=0.05)
        if can_be_brute_forced(game):
            words = as_read(reason_told(explained(graded, game).reason))
            assert Case(game, graded.move, graded.better).faults(words) == [], (game.ply, graded.move)
            checked += 1
    assert checked > 20


@pytest.mark.parametrize("rules", [Rules.of(target=0), Rules.of("egyptian", 4, True, target=0)], ids=name_of)
def test_graded_moves_are_explained_truly(rules):
    check_a_round(rules)


@pytest.mark.slow
@pytest.mark.parametrize("rules", EVERY_TABLE, ids=name_of)
def test_graded_moves_are_explained_truly_at_every_table(rules):
    check_a_round(rules)


def test_a_last_deal_that_is_too_long_to_work_out_gets_a_plain_reason(monkeypatch):
    game = puzzles()["72839492"].game()
    assert "loses the 30 for most cards" in told(game, "4H", "AH")
    monkeypatch.setattr(endings, "MOST_MOVES_TRIED", 3)
    assert told(game, "4H", "AH") == "In the last deal every card is known, and AH leads to a better finish."
