from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from games.analysis.level.estimate import Level
from games.bots.regulars import REGULARS
from games.services.level.reading import level_of_player
from games.services.workers.pool import Core, Workers
from games.views.players import level as card
from tests.learn.pages import HTMX, page
from tests.level.stored import FLAWLESS, HOPELESS, LIKE_MEDIUM, played
from tests.review.analyses import analysed, request
from tests.review.review_pages import words
from tests.stories import finished


@pytest.fixture(autouse=True)
def _signed_in(client, mona, monkeypatch):
    monkeypatch.setattr(Workers, "core", Core.READY)
    client.force_login(mona)


def test_the_card_waits_for_a_first_analysis_and_then_makes_a_first_guess(client, mona, sami, monkeypatch):
    assert "Finish a match" in words(page(client, "/level/", **HTMX), "#level-head")
    match = finished(mona, sami, rated=True)
    request(match)
    waiting = page(client, "/level/", **HTMX).css_first("#level-head")
    assert "being analysed" in waiting.text()
    assert "hx-get" not in page(client, "/level/?again=12", **HTMX).css_first("#level-head").attributes
    with monkeypatch.context() as lacking:
        lacking.setattr(Workers, "core", Core.MISSING)
        said = words(page(client, "/level/", **HTMX), "#level-head")
        assert "lacks numba" in said and "being analysed" not in said

    analysed(match)
    assert "level:analysed" in client.get(waiting.attributes["hx-get"], headers=HTMX)["HX-Trigger"]
    shown, level = page(client, "/level/", **HTMX), level_of_player(mona.pk)
    nearest = min(REGULARS.values(), key=lambda regular: abs(regular.rating - level.level))
    assert words(shown, "#level-head b") == f"A first guess: you play like {nearest.name} (bot)"
    assert words(shown, "#level-head small") == f"Level {level.level:.0f}, give or take {level.error:.0f}"
    assert shown.css("#level-head .portrait") and shown.css("#level-chart polyline")
    assert "too soon" in shown.text() and "simulated players" in shown.text()


@pytest.mark.parametrize(
    ("value", "said"),
    [
        (1000, "You have yet to catch up with Mishmish (bot)"),
        (1170, "You play like Mishmish (bot)"),
        (1610, "You play like Nidal (bot)"),
        (1900, "You play like Maallem Sayed (bot), or better"),
    ],
)
def test_the_card_names_a_regular_at_any_level(client, mona, monkeypatch, value, said):
    played(mona, LIKE_MEDIUM, 10)
    monkeypatch.setattr(card, "level_of", lambda rounds: Level(value, 50, 10))
    assert words(page(client, "/level/", **HTMX), "#level-head b") == said


@pytest.mark.parametrize(
    ("earlier", "later", "trend"),
    [(HOPELESS, FLAWLESS, "better"), (FLAWLESS, HOPELESS, "worse"), (FLAWLESS, FLAWLESS, "usual")],
)
def test_a_trend_and_a_reviews_verdict_follow_the_play_and_not_the_amount_of_it(client, mona, earlier, later, trend):
    played(mona, earlier, 160, ended=timezone.now() - timedelta(days=9))
    played(mona, later, 47, ended=timezone.now() - timedelta(days=1))
    shown = page(client, "/level/", **HTMX)
    assert shown.css(f'[data-trend="{trend}"]') and shown.css('[data-rounds="100"]')

    compared = page(client, f"/m/{played(mona, later).code}/review/level/", **HTMX)
    assert compared.css(f'[data-form="{trend}"]')
    assert words(page(client, "/level/", **HTMX), "#level-head small") in words(compared, "#match-level")


def test_nobody_but_the_player_and_the_operator_is_shown_it(client, mona, sami, hala):
    match = finished(mona, sami)
    own = f"/m/{match.code}/review/level/"
    assert "not counted" in page(client, own, **HTMX).text()
    analysed(match)
    played(sami, HOPELESS, 30)
    figure, desk = f"Level {level_of_player(mona.pk).level:.0f},", f"/admin/desk/players/{mona.pk}/"
    alone = page(client, own, **HTMX).text()
    assert "this match alone" in alone and "Overall" not in alone
    assert page(client, f"/m/{match.code}/review/").css(f'[hx-get="{own}"]')
    assert page(client, "/u/mona/").css('#level [hx-get="/level/"]')
    for address in ("/level/", own):
        answer = client.get(address, headers=HTMX)
        assert figure in answer.text and {"private", "no-store"} <= set(answer["Cache-Control"].split(", "))

    for viewer in (sami, hala, None):
        client.force_login(viewer) if viewer else client.logout()
        assert not page(client, "/u/mona/").css("#level")
        assert bool(page(client, f"/m/{match.code}/review/").css(f'[hx-get="{own}"]')) is (viewer == sami)
        for address in ("/u/mona/", f"/m/{match.code}/review/", "/level/", own, desk):
            assert not any(figure in client.get(address, headers=headers).text for headers in ({}, HTMX))
    User.objects.filter(pk=hala.pk).update(is_staff=True, is_superuser=True)
    client.force_login(hala)
    assert figure in words(page(client, desk), "#level")


@pytest.mark.parametrize(
    ("evidence", "rounds", "is_open"), [(FLAWLESS, 20, True), (LIKE_MEDIUM, 20, False), (LIKE_MEDIUM, 1, False)]
)
def test_the_card_gives_no_upper_bound_to_play_that_it_cannot_tell_from_flawless(
    client, mona, evidence, rounds, is_open
):
    played(mona, evidence, rounds)
    shown = page(client, "/level/", **HTMX)
    assert words(shown, "#level-head b").endswith("or better") is is_open
    assert ("between" in words(shown, "[data-rounds]")) is not is_open


def test_a_chart_from_the_first_round_counts_rounds_and_says_that_its_start_is_a_guess(client, mona):
    played(mona, HOPELESS, 14)
    shown = page(client, "/level/", **HTMX)
    assert [end.text() for end in shown.css("figcaption > bdi")] == ["After round 1", "After round 14"]
    assert "starts as a guess" in shown.text()

    played(mona, HOPELESS, 100)
    later = page(client, "/level/", **HTMX).text()
    assert "After round" not in later and "starts as a guess" not in later
