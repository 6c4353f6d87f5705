"""Making, putting aside and giving up a rated match against the regulars."""

import asyncio
from concurrent.futures import BrokenExecutor, Future
from datetime import timedelta

import pytest
from django.utils import timezone
from selectolax.lexbor import LexborHTMLParser

from accounts.models import User
from games.engine.rules import Rules
from games.live import bot_turns
from games.models import Match, Pool, Rating, Result, Status
from games.services.clocks import deadlines
from games.services.matches import house, seating
from games.services.matches.leaving import resign
from games.services.matches.loading import load
from games.services.regulars import regular_near, start_match, unfinished_match
from games.services.workers.pool import Core, Workers
from games.views.players.boards import AllTime
from tests.matches.test_races import together
from tests.social.pages import browser_of, page, path_of, post, reason, table_at
from tests.stories import connect, dealt, play_on, seated

from .matches import ask, begin, bots_at, deal, result_of


def house_matches(user):
    return Rating.objects.get(user=user, pool=Pool.HOUSE).matches


def test_a_house_match_has_no_clock_or_hints_and_keeps_nobody_from_another(mona, sami):
    table = begin(mona, pace=15)

    assert (table.info.pool, table.info.pace, table.due_at) == (Pool.HOUSE, 0, None)
    assert not page(mona, path_of(table)).css("#hint")
    assert reason(post(mona, path_of(table) + "hint/")) == (403, "There are no hints in a rated match.")
    assert dealt(mona, sami, rated=True).info.rated
    assert unfinished_match(mona.pk).pk == table.id and unfinished_match(sami.pk) is None
    for viewer in (mona, sami):
        assert browser_of(viewer).get(path_of(table) + "record.json").status_code != 200


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"teams": "on"}, ""),
        ({"preset": "lebanese"}, ""),
        ({"players": 3}, "not_house"),
        ({"players": 4}, "not_house"),
        ({"preset": "count"}, "not_house"),
        ({"preset": "daq-arba"}, "luck"),
        ({"basra": 20}, "own_rules"),
        ({"own_target": 61}, "own_rules"),
        ({"days": 1}, "slow"),
        ({"opponents": "medium"}, "bots"),
        ({"teams": "on", "partner": "medium"}, "bots"),
    ],
)
def test_which_tables_are_rated(mona, fields, why):
    info = table_at(ask(mona, **fields)).info
    assert (info.rated, info.unrated_because) == (not why, why)


def test_a_guest_and_a_barred_account_play_unrated_and_are_told_why(mona, client):
    User.objects.filter(pk=mona.pk).update(barred_from_rated=True)
    table = play_on(begin(mona))
    assert "your account cannot play rated" in page(mona, path_of(table)).css_first("[data-unrated]").text()

    table = table_at(client.post("/regulars/", {"regular": "zizi", "guest": "on"}))
    assert "needs an account" in LexborHTMLParser(client.get(path_of(table)).text).css_first("[data-unrated]").text()
    assert not Rating.objects.exists()


def test_a_program_gets_the_seats_it_names_and_the_sites_forms_get_different_faces(mona):
    def seats(**fields):
        return bots_at(table_at(post(mona, "/play/new/", opponents="hamada", **fields)))

    assert seats(teams="on") == ["hamada"] * 3
    assert seats(teams="on", partner="zizi") == ["hamada", "zizi", "hamada"]
    mixed = seats(teams="on", partner="salma", mixed="on")
    assert mixed[:2] == ["hamada", "salma"] and len(set(mixed)) == 3
    assert len(set(seats(players=4, mixed="on"))) == 3
    assert ask(mona, "nobody").status_code == ask(mona, teams="on", partner="nobody").status_code == 400

    table = seated(mona, players=4)
    for seat in (1, None):
        post(mona, path_of(table) + "bots/", level="zizi", mixed="on", seat=seat or "")
    assert bots_at(load(table.id))[0] == "zizi" and len(set(bots_at(load(table.id)))) == 3


def test_a_rated_table_that_is_filled_with_regulars_is_a_house_match_unless_there_is_one(mona):
    first = dealt(mona, bots="zizi", rated=True).info
    assert (first.pool, first.pace) == (Pool.HOUSE, 0)
    second = seated(mona, bots="zizi", rated=True).info
    assert (second.rated, second.unrated_because, second.pace) == (False, "unfinished", 30)


def test_two_people_with_regulars_are_unrated(mona, sami):
    assert seated(mona, sami, players=4, teams=True, bots="zizi", rated=True).info.unrated_because == "bots"


@pytest.mark.parametrize("fields", [{}, {"teams": "on"}])
def test_resigning_loses_it_before_the_first_card(mona, fields):
    table = begin(mona, **fields)
    resign(table.id, mona.pk)

    assert result_of(table, mona) == Result.LOSS and Rating.objects.get().value < 1500
    assert "resigned" in page(mona, path_of(table)).css_first(".outcome").text()


@pytest.mark.parametrize("way", ["form", "page", "rematch"])
def test_beginning_another_asks_first_and_then_loses_it(mona, way):
    earlier = play_on(begin(mona))
    table = begin(mona)
    path, fields = {
        "form": ("/play/new/", {"opponents": "zizi", "rated": "on"}),
        "page": (f"/regulars/?like={earlier.info.code}", {"regular": "zizi"}),
        "rematch": (path_of(earlier) + "rematch/", {}),
    }[way]

    asked = post(mona, path, **fields)
    form = LexborHTMLParser(asked.content).css_first("#unfinished")
    assert asked.status_code == 409 and form.css_first("#resume").attributes["href"] == path_of(table)
    assert load(table.id).info.status == Status.PLAYING

    answer = {field.attributes["name"]: field.attributes["value"] for field in form.css("input, #give-up")}
    del answer["once"]
    new = table_at(post(mona, form.attributes["action"], **answer))
    assert new.info.is_house and result_of(table, mona) == Result.LOSS and house_matches(mona) == 2

    # The same answer again names a match that has ended, so it does not lose the new one.
    post(mona, form.attributes["action"], **answer)
    assert unfinished_match(mona.pk).pk == new.id


def test_nothing_is_given_up_unless_the_new_match_begins(mona, sami):
    table = begin(mona)
    assert ask(mona, give_up=table.info.code, target=7).status_code == 400
    assert ask(sami, give_up=table.info.code).status_code == 302
    assert load(table.id).info.status == Status.PLAYING


def test_one_that_was_never_dealt_is_given_up_for_nothing(mona):
    table = table_at(ask(mona))
    assert ask(mona).status_code == 409
    assert table_at(ask(mona, give_up=table.info.code)).info.rated and not Rating.objects.exists()


def test_an_unrated_match_needs_no_question(mona):
    begin(mona)
    assert not table_at(post(mona, "/play/new/", opponents="zizi")).info.rated


@pytest.mark.django_db(transaction=True)
def test_of_many_begun_at_once_one_is_rated(mona):
    tables = [connect(seated(mona, rated=True), mona) for _ in range(2)]
    together(
        *[lambda: start_match(mona, Rules.of(), "zizi")] * 2,
        *[lambda table=table: seating.add_bots(table.id, mona.pk, "zizi") for table in tables],
    )
    for match in Match.objects.order_by("pk"):
        deal(load(match.pk), mona)
        deadlines.act(match.pk, timezone.now() + timedelta(seconds=6))
    assert house.unfinished(mona.pk).get().status == Status.PLAYING


def test_ten_matches_in_one_day_earn_a_rank(mona):
    ranks = []
    for secret in range(10):
        play_on(begin(mona, secret=secret))
        ranks.append(AllTime(timezone.now()).standings(mona.ratings.all())[0].rank)
    assert ranks == [None] * 9 + [1]
    assert "mona" in page(None, "/leaderboard/?pool=house").css_first("main").text()


@pytest.mark.parametrize("core", [Core.PREPARING, Core.MISSING])
def test_with_no_core_a_regular_who_needs_none_is_picked_and_no_other_is_replaced(mona, monkeypatch, core):
    monkeypatch.setattr(Workers, "core", Core.READY)
    table = play_on(begin(mona, "sayed", target=101), 1)
    Rating.objects.create(
        user=mona, pool=Pool.HOUSE, value=2000, last_played_at=timezone.now(), month=timezone.now().date()
    )
    assert regular_near(mona).id == "sayed"
    monkeypatch.setattr(Workers, "core", core)

    assert not regular_near(mona).searches
    assert deadlines.act(table.id, table.due_at) is None and load(table.id).ply == 1
    assert bool(page(mona, "/regulars/").css("#sayed button")) is not core.is_lacking
    assert bool(page(mona, "/play/new/").css("#opponents-sayed")) is not core.is_lacking
    assert post(mona, "/play/new/", opponents="sayed").status_code == (409 if core.is_lacking else 302)


def test_a_full_queue_gets_a_greedy_move_from_a_level_and_none_from_a_regular(mona, monkeypatch):
    def refuse(*_):
        job = Future()
        job.set_exception(BrokenExecutor())
        return job

    monkeypatch.setattr(Workers, "core", Core.READY)
    monkeypatch.setattr(Workers, "submit", refuse)
    table = play_on(begin(mona, "sayed"), 1)
    turn = deadlines.act(table.id, table.due_at)

    assert asyncio.run(bot_turns._move(turn)) is None
    assert asyncio.run(bot_turns._move(turn._replace(level="expert")))


def test_a_table_of_regulars_has_nobody_to_report_even_before_the_deal(mona):
    assert not page(mona, path_of(table_at(ask(mona)))).css("#report")
