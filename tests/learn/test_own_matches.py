from math import hypot

import pytest

from accounts.models import User
from games.analysis.reasons import Why
from games.engine.replay import replay
from games.features.learn import insights
from games.features.learn.habits import HABITS
from games.features.learn.models import Solver
from games.features.learn.puzzles import judging
from games.features.learn.puzzles.shipped import puzzles
from games.models import Analysis, Match
from games.services.matches.leaving import resign
from games.services.matches.records import record_of
from games.services.review.outlines import course_of
from games.services.workers.pool import Core, Workers, workers
from tests.learn.pages import HTMX, answer, frames, outcome, page
from tests.review.analyses import analysed
from tests.review.review_pages import words
from tests.stories import dealt, finished, play_on

KINDS = {habit.name: habit.reasons for habit in HABITS}


@pytest.fixture(scope="module", autouse=True)
def _stop_workers():
    yield
    workers.close()


# A story plays the expert greedily. The easy bot would depend on the match's id, and so on the order of the tests.
@pytest.mark.parametrize("table", [{}, {"preset": "egyptian", "players": 4, "teams": True, "bots": "expert"}])
def test_mistakes_come_back_worst_first_to_their_player_alone(client, mona, sami, table):
    match = finished(mona, sami, **table)
    grades = analysed(match)
    mistakes = Analysis.objects.get().summary["seats"][0]["mistakes"]
    addresses = [f"/puzzles/mine/{match.code}/{each['ply']}/" for each in mistakes]
    assert addresses
    assert client.get(addresses[0]).status_code == 302
    client.force_login(sami)
    assert client.get(addresses[0]).status_code == client.post(addresses[0], {"answer": "on"}).status_code == 404

    client.force_login(mona)
    for address, mistake in zip(addresses, mistakes, strict=True):
        grade = grades[mistake["ply"] - 1]
        assert outcome(answer(client, address, move=str(grade.move))) == "wrong"
        assert client.get("/puzzles/mine/")["Location"] == address
        assert page(client, address).css(f'[data-move="{grade.better}"]')
        solved = answer(client, address, move=str(grade.better))
        assert outcome(solved) == "right" and frames(solved)
    assert client.get("/puzzles/mine/")["Location"] == "/learn/"
    assert not Solver.objects.exists()


def own_faults(match, seat, grades):
    return [grades[move.ply] for move in match.moves.filter(seat=seat) if grades[move.ply].is_fault]


def test_insights_add_up_the_players_own_analyses(client, mona, sami, monkeypatch):
    first, second = finished(mona, sami), finished(sami, mona, secret=1)
    client.force_login(mona)
    assert "Open the review" in page(client, "/learn/insights/", **HTMX).text()
    grades = {match.code: analysed(match) for match in (first, second)}
    summaries = [Analysis.objects.get(match=match).summary for match in (first, second)]
    Analysis.objects.filter(match=first).update(summary={"version": 2})

    shown = page(client, "/learn/insights/", **HTMX)
    accuracy = sum(summary["seats"][seat]["accuracy"] for seat, summary in enumerate(summaries)) / 2
    luck = sum(summary["luck"]["luck"][seat] for seat, summary in enumerate(summaries))
    assert words(shown, "#accuracy-chart h3").endswith(f" {accuracy:.0f}%")
    is_clear = abs(round(luck)) > hypot(*(summary["luck"]["roughness"] for summary in summaries))
    assert [int(each.text().replace("−", "-")) for each in shown.css("#luck-by-match bdi")] == [round(luck)] * is_clear
    assert [first.code in link.attributes["href"] for link in shown.css("#accuracy-chart a")] == [True, False]
    assert shown.css("#kinds li a")
    own = [grade for seat, match in enumerate((first, second)) for grade in own_faults(match, seat, grades[match.code])]
    for kind in shown.css("#kinds li"):
        lost = sum(grade.loss for grade in own if grade.reason.code in KINDS[kind.css_first("b").text()])
        assert f"Points lost: {lost:.0f}." in kind.text()
        habit = next(habit for habit in HABITS if habit.name == kind.css_first("b").text())
        assert kind.css_first(".button").attributes["href"] == f"/puzzles/?habit={habit.slug}"
        for link in kind.css(".row a"):
            code, ply = link.attributes["href"].split("/")[2], int(link.attributes["href"].split("=")[1])
            assert grades[code][ply - 1].reason.code in KINDS[kind.css_first("b").text()]

    assert page(client, f"/u/{mona.username}/").css("#insights")
    assert not page(client, f"/u/{sami.username}/").css("#insights")
    monkeypatch.setattr(workers, "run_if_free", lambda *arguments, seconds: None)
    address = client.get("/puzzles/mine/")["Location"]
    assert "the bots are busy" in client.post(address, {"answer": "on"}, headers=HTMX).text.lower()


def test_every_reason_belongs_to_one_kind_of_mistake():
    assert sorted(code for codes in KINDS.values() for code in codes) == sorted(Why)


def test_a_mistake_in_a_later_round_is_a_puzzle_and_none_blocks_the_queue(client, mona, sami, monkeypatch):
    table = play_on(dealt(mona, sami, target=151), 48 + 12)
    match = Match.objects.get(pk=resign(table.id, sami.pk).id)
    analysed(match)
    summary = Analysis.objects.get().summary
    fault = summary["seats"][0]["mistakes"][0]
    # The second round's first move, and one in its second deal.
    summary["seats"][0]["mistakes"] = [fault | {"ply": ply} for ply in (49, 58)]
    Analysis.objects.update(summary=summary)
    first, second = (f"/puzzles/mine/{match.code}/{ply}/" for ply in (49, 58))
    client.force_login(mona)
    assert course_of(match).timeline.with_history(57).finished_rounds == replay(record_of(match)).game.finished_rounds
    later = page(client, first).css_first("#skip-puzzle").attributes["href"]
    assert client.get(later)["Location"] == second and page(client, second).css("[data-move]")
    assert frames(answer(client, second, answer="on"))

    monkeypatch.setattr(judging, "question", lambda game: 1 / 0)
    assert client.get("/puzzles/mine/", follow=True).redirect_chain[-1][0] == "/learn/"


def test_puzzles_for_the_costliest_habit_start_with_own_mistakes_of_that_kind(client, mona, sami, monkeypatch):
    match = finished(mona, sami, target=101)
    grades = analysed(match)
    monkeypatch.setattr(Workers, "core", Core.READY)
    monkeypatch.setattr(workers, "run_if_free", lambda work, *arguments, seconds: work(*arguments))
    client.force_login(mona)
    shown = page(client, "/learn/insights/", **HTMX)
    name, start = words(shown, "#habit b"), shown.css_first("#habit-puzzles").attributes["href"]
    faults = own_faults(match, 0, grades)
    losses = {kind: [each.loss for each in faults if each.reason.code in codes] for kind, codes in KINDS.items()}
    assert name == max((kind for kind in KINDS if len(losses[kind]) >= 2), key=lambda kind: sum(losses[kind]))

    first = address = client.get(start)["Location"]
    later = page(client, first).css_first("#skip-puzzle").attributes["href"]
    assert client.get(later)["Location"] != first
    with monkeypatch.context() as lacking:
        lacking.setattr(Workers, "core", Core.MISSING)
        assert "/mine/" not in client.get(start)["Location"]
    seen = []
    while len(seen) < 2 or "/mine/" in seen[-2]:
        assert address not in seen
        seen.append(address)
        posted_to = page(client, address).css_first("#coach").attributes["data-address"]
        onward = answer(client, posted_to, answer="on").css_first("#onward").attributes["href"]
        address = client.get(onward)["Location"]
    own, others = [each.split("/")[-2] for each in seen[:-2]], [each.split("/")[-2] for each in seen[-2:]]
    assert own and all(grades[int(ply) - 1].reason.code in KINDS[name] for ply in own)
    assert all(puzzles()[code].trap in KINDS[name] for code in others)


@pytest.mark.parametrize("preset", ["classic", "egyptian"])
def test_every_habit_has_puzzles_in_the_players_game(client, mona, preset):
    User.objects.update(preset=preset)
    client.force_login(mona)
    for habit in HABITS:
        found = puzzles()[client.get("/puzzles/", {"habit": habit.slug})["Location"].split("/")[2]]
        assert found.preset == preset and found.trap in habit.reasons
    assert client.get("/puzzles/", {"habit": "whistling"}).status_code == 404


def test_a_mistake_that_was_made_once_is_not_called_a_habit(client, mona, sami, monkeypatch):
    analysed(finished(mona, sami))
    client.force_login(mona)
    once, twice = insights.Kind(HABITS[0], 1, 40, []), insights.Kind(HABITS[1], 2, 5, [])
    for kinds, named in (([once], None), ([once, twice], twice.habit.slug)):
        monkeypatch.setattr(insights, "_costliest_kinds", lambda matches, kinds=kinds: kinds)
        shown = page(client, "/learn/insights/", **HTMX)
        assert shown.css_first("#habit").attributes.get("data-habit") == named
        assert once.habit.name in words(shown, "#kinds")
