from datetime import UTC, date, datetime
from importlib import import_module
from zoneinfo import ZoneInfo

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from accounts.deletion import delete_account
from accounts.models import User
from basra_site.web.dates import ONE_DAY, end_of
from games.engine.moves import parse_move
from games.features.daily import days, jobs, scores
from games.features.daily.models import Attempt, Board, Day, Reply, Score
from games.features.daily.views.day import Card
from games.features.social import relations
from games.models import Match, Rating
from games.services.audit.careers import audit_career
from games.services.audit.matches import audit_match
from games.services.clocks import deadlines
from games.services.matches import waiting
from games.services.matches.loading import load
from games.services.workers.pool import Core, workers
from games.views.table.drawing import draw_table
from tests.daily.boards import begin, first_legal, let_bots_play, play, play_day
from tests.matches.test_races import together
from tests.pages import dom
from tests.social.pages import browser_of, page, path_of, post, table_at
from tests.social.test_friends import queries_of
from tests.stories import PASSWORD


def standings(viewer, query=""):
    rows = page(viewer, f"/daily/?{query}").css("#standings [data-player]")
    return {row.attributes["data-player"]: float(row.css_first("b").text()) for row in rows}


def streak(user):
    found = page(None, f"/u/{user.username}/").css_first("[data-streak]")
    return int(found.attributes["data-streak"]) if found else 0


def turn_the_day():
    now = timezone.now()
    days.today(now)
    days.call_off_unfinished(now)
    let_bots_play()
    days.close_days(now)


def test_no_weaker_bot_stands_in_on_a_server_without_numba(day, mona, monkeypatch):
    table = play(begin(mona), moves=1)
    monkeypatch.setattr(workers, "trouble", Core.MISSING)
    assert deadlines.act(table.id, table.due_at) is None
    assert load(table.id).ply == 1 and not Reply.objects.exists()
    assert "lacks numba" in page(mona, path_of(table)).css_first("#about-bots").text()


def test_everyone_gets_the_same_cards_and_seat_once(day, mona, sami):
    shown = [row.attributes["data-commitment"] for row in page(None, "/daily/").css("[data-board]")]
    for number, seat in enumerate((0, 1, 0)):
        hers, his = begin(mona), begin(sami)
        assert hers.game == his.game and hers.info.sitter_for(mona.pk).index == seat
        assert hers.info.commitment == shown[number] and waiting.add_seed(hers.id, mona.pk, "a" * 32).shuffle.seeds == (
            "",
            "",
        )
        assert begin(mona).id == play(hers, moves=5).id
        assert [post(mona, path_of(hers) + end).status_code for end in ("resign/", "hint/")] == [409, 403]
        assert not page(mona, path_of(hers)).css("#hint, #ask-to-resign")
        play(load(hers.id)), play(his)
        assert post(mona, path_of(hers) + "rematch/").status_code == 409 and audit_match(hers.id)[1] == []
    assert post(mona, "/daily/")["Location"] == "/daily/"
    assert len(set(shown)) == 3 and not Rating.objects.exists() and audit_career(mona.pk) == []
    assert not page(mona, "/u/mona/").css("#career, .rivals")


def test_an_unfinished_board_is_listed_as_the_daily_deal(day, mona):
    code = begin(mona).info.code
    assert "Daily deal" in page(mona, "/").css_first(f"#own-{code}").text()


def test_two_taps_make_one_table(transactional_db, mona):
    first, second = together(*[lambda: begin(mona).id] * 2)
    assert first == second and Match.objects.count() == Day.objects.count() == 1


def test_a_guest_cannot_play_today(day, client):
    client.post("/play/new/", {"guest": "on"})
    assert client.post("/daily/")["Location"].startswith("/accounts/signup/")
    assert client.post(f"/daily/{day}/1/practise/").status_code == 403


def test_a_percentage():
    field = {-5: 1, 0: 3, 10: 1}
    assert [scores.percentage(field, result) for result in (-5, 0, 10)] == [0, 50, 100]
    assert scores.percentage(field, 0, is_in_field=False) == 50 and scores.percentage(field, 3, False) == 80


def test_scores_add_up_by_day_and_month_and_survive_closing(day, mona, sami, hala, calendar):
    play_day(mona), play_day(sami, first_legal), play(begin(hala))
    let_bots_play()

    def by_the_rules(user):
        total = 0
        for own in Attempt.objects.filter(user=user):
            others = [one.result for one in (*own.board.attempts.exclude(user=user), *own.board.bot_rounds.all())]
            total += sum((own.result > other) + (own.result == other) / 2 for other in others) / len(others)
        return round(100 * total / 3, 1)

    first = standings(mona)
    assert first == {user.username: by_the_rules(user) for user in (mona, sami, hala)}
    assert list(first.values()) == sorted(first.values(), reverse=True)
    relations.follow(mona, hala)
    assert set(standings(mona, "among=friends")) == {"mona", "hala"}

    calendar()
    turn_the_day(), turn_the_day()
    assert Score.objects.count() == 3 and standings(mona) == {}
    play_day(mona)
    (total,) = [row.score for row in scores.standings(day.date, date.max, None) if row.user == mona]
    assert total == pytest.approx(first["mona"] + standings(mona)["mona"], abs=0.11)
    assert standings(mona, "period=week")["mona"] in (round(total, 1), standings(mona)["mona"])
    delete_account(sami)
    assert {row.user for row in scores.standings(day.date, day.date, None)} == {mona, hala}


def test_a_board_that_the_day_outlasts_is_not_scored(day, mona, sami, calendar):
    late, left = play(begin(mona), moves=46), begin(sami)
    calendar()
    play(late)
    turn_the_day()
    assert not scores.scored().exists() and load(left.id).info.status == "aborted"
    assert begin(sami).info.commitment != left.info.commitment


def test_a_streak_outlasts_a_day_when_the_site_was_down(day, mona, calendar):
    play(begin(mona))
    assert streak(mona) == 0
    play(begin(mona)), play(begin(mona))
    calendar(2)
    turn_the_day()
    assert streak(mona) == 1
    play_day(mona)
    assert streak(mona) == 2
    for _ in range(2):
        calendar()
        turn_the_day()
    assert streak(mona) == 0


def test_the_day_turns_at_the_sites_midnight(db, settings):
    settings.SITE_ZONE = ZoneInfo("Africa/Cairo")
    moments = [datetime(2026, 12, 1, hour, minute, tzinfo=UTC) for hour, minute in ((21, 59), (22, 0))]
    assert [days.today(moment).date.day for moment in moments] == [1, 2]


def moves_of(table):
    return list(Match.objects.get(pk=table.id).moves.order_by("ply").values_list("text", flat=True))


def test_the_same_play_gets_the_same_replies_after_the_bot_has_changed(day, mona, sami, hala, calendar):
    first = moves_of(play(begin(mona)))
    assert moves_of(play(begin(sami), bot=first_legal)) == first
    assert len(standings(mona)) == 2 and not page(mona, "/daily/").css("#void")

    # The four levels meet the same replies too, and add their own.
    board = day.boards.get(number=1)
    let_bots_play()
    theirs = board.bot_rounds.get(level="easy").moves
    assert moves_of(play(begin(hala), lambda view: parse_move(theirs[view.ply]), bot=first_legal)) == theirs
    other = [first[0], next(move for move in theirs[1::2] if move != first[1])]
    assert jobs.store_bot_round(board, "hard", (0, 0), other) == first[:2]

    calendar()
    practice = table_at(post(mona, f"/daily/{day}/1/practise/"))
    assert moves_of(play(practice, bot=first_legal)) == first


def test_an_upgrade_keeps_the_replies_that_the_day_has_had(day, mona, sami):
    first = [moves_of(table) for table in play_day(mona)]
    Reply.objects.all().delete()
    import_module("games.features.daily.migrations.0003_store_replies").store_replies(apps, None)
    assert [moves_of(play(begin(sami), bot=first_legal)) for _ in first] == first


def test_a_day_that_an_earlier_version_voided_still_says_so(day, mona):
    Day.objects.update(void=True)
    play_day(mona)
    assert page(mona, "/daily/").css("#void") and standings(mona) == {}
    assert not page(mona, "/daily/").css("#day-score, #share-day, [data-streak]")


def test_a_table_shows_its_deadline_and_says_why_a_late_board_is_not_scored(day, mona, sami, hala, calendar):
    late, left, in_time = play(begin(mona), moves=46), begin(sami), play(begin(hala))
    deadline = page(mona, path_of(late)).css_first("#finish-by time").attributes["datetime"]
    assert datetime.fromisoformat(deadline) == end_of(day.date)
    calendar()
    assert "Not scored" in draw_table(play(late), mona.pk)
    turn_the_day()
    for user, table in ((mona, late), (sami, left)):
        outcome = page(user, path_of(table)).css_first(".outcome").text()
        assert "The day ended before" in outcome and "Board finished" not in outcome
    assert "Board finished" in page(hala, path_of(in_time)).css_first("#outcome").text()

    Match.objects.update(origin="daily")
    import_module("games.features.daily.migrations.0004_mark_late_boards").mark_late_boards(apps, None)
    assert Match.objects.get(origin="daily-late").pk == late.id
    assert page(mona, path_of(late) + "review/") and not audit_match(late.id)[1]


def test_a_closed_day_stays_over_when_its_date_comes_back(day, mona, calendar):
    play(begin(mona))
    let_bots_play()
    calendar()
    days.close_days(timezone.now() + days.SETTLES_AFTER)
    calendar(-1)
    assert Attempt.objects.get(match=play(begin(mona)).id).board.day_id == day.date + ONE_DAY
    assert scores.scored().count() == 2 and page(mona, f"/daily/{day}/").css("[data-action=practise]")


@pytest.mark.parametrize("is_guest", [True, False])
def test_someone_with_no_account_is_led_from_the_home_page_to_what_they_can_play(day, client, calendar, is_guest):
    calendar()
    if is_guest:
        client.post(f"/daily/{day}/2/practise/", {"guest": "on"})
    today = dom(client.get(dom(client.get("/")).css_first("#todays-deal, a[href='/daily/']").attributes["href"]))
    assert dom(client.get(today.css_first("#play-daily").attributes["href"])).css("input[type=password]")
    earlier = dom(client.get(today.css_first("#practise-first").attributes["href"]))
    action = earlier.css_first("#boards form").attributes["action"]
    assert table_at(client.post(action, {"guest": "on"})).info.status == "playing"


def test_the_home_page_says_how_far_the_player_is_with_todays_deal(day, mona, sami, calendar):
    def tile(user):
        return " ".join(page(user, "/").css_first("#todays-deal").text().split())

    table = begin(mona)
    assert tile(mona) == "Daily deal 0 of 3 played Play on"
    play(table)
    assert tile(mona) == "Daily deal 1 of 3 played Play on"
    play(begin(mona))
    play(begin(mona))
    play(begin(sami), first_legal)
    score = page(mona, "/daily/").css_first("#day-score b").text()
    assert score != "50%" and tile(mona) == f"Daily deal Your score: {score} Results"
    calendar()
    assert tile(mona).endswith("Start")


def test_a_board_is_no_win_or_loss_in_the_history(day, mona):
    play(begin(mona))
    row = page(mona, "/u/mona/").css_first("li.match[data-no-winner]")
    assert row.css_first(".outcome").text(strip=True) == "Finished"
    for result in ("win", "draw", "loss"):
        assert not page(mona, f"/u/mona/?result={result}").css("li.match")
    sheet = b"".join(browser_of(mona).get("/export/matches.csv").streaming_content).decode()
    assert sheet.splitlines()[1].split(",")[1] == "finished"
    assert Client().get("/api/players/mona/matches").json()["matches"] == []


def test_a_boards_page_shows_the_field_and_where_the_best_line_parts(day, mona, sami):
    tables = {
        user: play(begin(user), choose)
        for user, choose in ((mona, first_legal), (sami, lambda view: view.legal_moves()[-1]))
    }
    worse, better = sorted(tables, key=lambda user: Attempt.objects.get(user=user).result)
    lines = [
        list(Match.objects.get(pk=tables[user].id).moves.order_by("ply").values_list("text", flat=True))
        for user in (worse, better)
    ]
    parted = next(ply for ply, (one, other) in enumerate(zip(*lines, strict=True), 1) if one != other)
    address = browser_of(worse).get(path_of(tables[worse]) + "board/")["Location"]
    assert (
        f"at move {parted}" in page(worse, address).text() and "Nobody has done better" in page(better, address).text()
    )
    for asked, ply in (("", parted), ("0", parted), ("30", 30), ("99", 48)):
        played = [
            move.attributes["data-played"] for move in page(worse, f"{address}?move={asked}").css("[data-played]")
        ]
        assert played == [line[ply - 1].split()[0] for line in lines]
    let_bots_play()
    shown = page(worse, address)
    assert len(shown.css("#bots [data-level]")) == 4 and len(shown.css("#spread .own")) == 1
    assert sum(int(bar.attributes["value"]) for bar in shown.css("#spread progress")) == 6


def test_what_is_shared_names_no_card(day, mona):
    play_day(mona)
    heading, *boards = page(mona, "/daily/").css_first("#share-day").attributes["data-lines"].splitlines()
    assert heading.endswith(str(day)) and len(boards) == 4 and set("".join(boards)) <= set("🟩⬜ 0123456789%=")


def test_the_shared_squares_tell_70_from_90():
    assert [Card(Board(), None, percentage).squares.count("🟩") for percentage in (70, 90, 100)] == [7, 9, 10]


def test_anyone_practises_a_past_day_and_changes_nothing(day, mona, calendar):
    real = begin(mona)
    play(real)
    calendar()
    turn_the_day()
    before, visitor = scores.standings(day.date, day.date, None), Client()
    tables = [table_at(visitor.post(f"/daily/{day}/1/practise/", {"guest": "on"})) for _ in range(2)]
    assert tables[0].id == tables[1].id and tables[0].game == real.game
    play(tables[0], first_legal)
    assert "This was practice" in visitor.get(f"/daily/{day}/1/").text
    assert scores.standings(day.date, day.date, None) == before
    assert [field.total() for field in scores.fields_of(Board.objects.all()).values()] == [5]
    assert [visitor.get(f"/daily/{when}/").status_code for when in (day, "2001-01-01", "2026-13-40")] == [200, 404, 404]


def test_practice_leaves_the_result_of_the_day_on_show(day, mona, calendar):
    play(begin(mona))
    counted = Attempt.objects.get().result
    calendar()
    play(table_at(post(mona, f"/daily/{day}/1/practise/")), first_legal)
    assert page(mona, f"/daily/{day}/1/").css_first("#counted").text().endswith(str(abs(counted)))


def test_a_guest_who_signs_in_mid_practice_keeps_the_board(day, mona, calendar, client):
    calendar()
    table = play(table_at(client.post(f"/daily/{day}/1/practise/", {"guest": "on"})), moves=3)
    client.post("/accounts/login/", {"login": "mona", "password": PASSWORD})
    resumed = table_at(client.post(f"/daily/{day}/1/practise/"))
    assert resumed.id == table.id
    play(resumed)
    assert "This was practice" in client.get(f"/daily/{day}/1/").text


def test_deleting_an_account_ends_its_board(day, mona):
    table = play(begin(mona), moves=3)
    delete_account(mona)
    assert Match.objects.get(pk=table.id).has_ended and Attempt.objects.get().result is None


def test_the_standings_take_as_many_queries_for_a_crowd(day, mona):
    play(begin(mona))
    client = browser_of(mona)
    before = queries_of(lambda: client.get("/daily/?period=month"))
    crowd = User.objects.bulk_create(User(username=f"p{n}", name_key=f"p{n}") for n in range(300))
    fields = {"preset": "classic", "players": 2, "teams": False, "jokers": 0, "target": 0, "pace": 0}
    matches = Match.objects.bulk_create(Match(**fields, listed=False, wants_rated=False) for _ in crowd)
    board = Attempt.objects.get().board
    rows = enumerate(zip(crowd, matches, strict=True))
    Attempt.objects.bulk_create(
        Attempt(match=m, board=board, user=u, practice=False, result=300 + n) for n, (u, m) in rows
    )
    assert queries_of(lambda: client.get("/daily/?period=month")) == before
    assert list(standings(mona))[scores.MOST_LISTED :] == ["mona"]
