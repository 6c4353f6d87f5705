from itertools import combinations, count
from random import Random

import pytest

from accounts.models import User
from games.features.moderation.models import Case
from games.models import Match, Move
from games.services.matches.play import play_own_move
from games.services.review.queue import find
from games.services.review.results import whole
from tests.accounts.pages import page
from tests.level.players import at_random, hard, medium
from tests.moderation.pages import at_desk, client_of
from tests.review import analyses
from tests.stories import dealt

from . import cheats, people
from .cards import Sitter, play_out
from .month import Month
from .results import announce, store_dealt
from .simulation import live
from .test_farming import EARLIER, accounts, found, proofs


@pytest.fixture
def meet(db):
    """Plays, rates and grades a match of people or regulars, each with a way of playing."""
    seeds = count()

    def meet(*seats, winner=None, graded=True):
        sitters = [Sitter(getattr(who, "username", who), *how) for who, *how in seats]
        sitters = sitters if graded else [one._replace(effort=0) for one in sitters]
        while (cards := play_out(sitters, next(seeds))) and winner is not None and cards.places[winner] != 1:
            pass
        match = store_dealt(cards, {who.username: who for who, *_ in seats if not isinstance(who, str)}, EARLIER)
        if graded:
            announce(match, cards.evidence)

    return meet


@pytest.mark.parametrize(("moves", "graded"), [(10, True), (50, False)])
def test_four_second_accounts_that_resign_fourteen_times_are_a_case(meet, mona, moves, graded):
    seconds = accounts(4)
    for one, other in combinations(seconds, 2):
        meet((one, medium), (other, medium), graded=graded)
    meet((mona, medium), (seconds[0], medium), winner=1, graded=graded)
    for second in (seconds * 4)[:14]:
        meet((mona, medium), (second, medium, lambda view: view.ply >= moves), graded=graded)
    assert ("mona", "resignations") in found()
    assert set(Case.objects.values_list("player", flat=True)) == {mona.pk}


@pytest.mark.parametrize("host", [medium, hard])
def test_honestly_beating_twelve_newcomers_is_no_case(meet, mona, host):
    for number, newcomer in enumerate(accounts(12)):
        meet((mona, host), (newcomer, people.beginner(Random(number))), winner=0)
    assert found() == set()


def test_twelve_newcomers_who_play_at_random_are_one(meet, mona):
    for newcomer in accounts(12):
        meet((mona, hard), (newcomer, at_random), winner=0)
    assert found() == {("mona", "new_accounts")} and "not_trying" in proofs()


@pytest.mark.slow
@pytest.mark.parametrize("regulars", [["salma"], ["salma", "hamada", "abusamir"]])
def test_the_experts_moves_are_a_case_against_the_regulars_and_a_strong_players_are_not(meet, mona, sami, regulars):
    others = [(one, medium, lambda view: False, 0) for one in regulars]
    for _ in range(10):
        meet((mona, cheats.expert(5), lambda view: False, 1), *others)
        meet((sami, people.STRONGEST[3], lambda view: False, 1), *others)
    assert found() == {("mona", "copying")} and proofs() == {"like_the_bot"}


def throw_a_round(owner, feeder, secret):
    table = dealt(owner, feeder, rated=True, listed=False, target=0, secret=secret)
    while sitter := table.on_turn:
        view = table.observe(sitter.index)
        move = (medium if sitter.user_id == owner.pk else cheats.worst)(view, 0)
        table = play_own_move(table.id, sitter.user_id, move, table.ply, table)


def test_the_desk_says_what_the_cards_show_and_links_to_the_moves_and_the_player_sees_nothing(mona, sami, hala):
    for secret, feeder in enumerate([sami, hala] * 4):
        throw_a_round(mona, feeder, secret)
    analyses.work()
    before = client_of(mona).get("/u/mona/").content.count(b"<")
    assert found() == {("mona", "new_accounts")}
    assert client_of(mona).get("/u/mona/").content.count(b"<") == before
    desk = client_of(User.objects.create_superuser("operator"))
    finding = page(desk.get(at_desk(mona))).css_first("[data-proof=not_trying]")
    assert "too badly to be trying" in finding.text() and len(finding.css("a")) == 5
    for link in (one.attributes["href"] for one in finding.css("a")):
        match, ply = Match.objects.get(code=link.split("/")[2]), int(link.split("?ply=")[1])
        assert whole(find(match)).grades[ply - 1]["verdict"] in ("mistake", "blunder")
        assert Move.objects.filter(match=match).order_by("ply")[ply - 1].seat != match.seats.get(user=mona).index
    assert desk.get(link).status_code == 200


@pytest.mark.slow
def test_in_a_small_simulated_month_the_cheats_have_cases_and_no_honest_player_does(db):
    month = Month(seed=1, strangers=10)
    month.farm(cheats.TUNED_FARMS[3])
    month.copier(cheats.TUNED_COPIERS[0])
    month.host(5, 3)
    suspected = {row for (row, _), members in live(month.groups, month.played()).items() if any(members)}
    assert suspected - {"accomplices"} == {"farms", "copiers"}
