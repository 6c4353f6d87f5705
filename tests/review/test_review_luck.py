import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from basra_site.web import limits
from games.analysis.luck.deals import luck_of_deals, total_luck
from games.engine.replay import replay
from games.models import AnalysedRound, Analysis
from games.services.matches.records import record_of
from games.services.review import results
from tests.review.analyses import analysed, work
from tests.review.review_pages import review, words
from tests.stories import finished


@pytest.fixture
def match(mona, sami, settings):
    """As one that ended before matches were analysed unasked."""
    settings.AUTO_ANALYSIS = False
    return finished(mona, sami)


def test_a_players_own_review_starts_the_analysis_and_ends_with_a_verdict_for_each_side(client, mona, sami, match):
    review(client, match)
    assert not Analysis.objects.exists()
    client.force_login(mona)
    review(client, match)
    work()
    played = replay(record_of(match))
    total = total_luck(played.game.banked_points, luck_of_deals(played.positions))
    for seat, user in enumerate((mona, sami)):
        client.force_login(user)
        page = review(client, match)
        verdict, lead, luck = words(page, "#verdict"), round(total.lead[seat]), round(total.luck[seat])
        assert f"You {'won' if lead > 0 else 'lost'} by {abs(lead)}" in verdict
        told = f"The cards were {'with' if luck > 0 else 'against'} you, by about {abs(luck)} "
        assert (told if abs(luck) > total.roughness else "not clearly for you or against you") in verdict
        assert len(page.css("#luck-chart .lucky, #luck-chart .unlucky")) == 6
        losses = [float(re.search(r"lost: ([\d.]+\d)", each.text())[1]) for each in page.css("#costliest li")]
        assert losses and losses == sorted(losses, reverse=True)


@pytest.mark.parametrize(
    ("luck", "accuracies", "told"),
    [
        (-28, (70, 80), "The cards were not clearly for you or against you. You played less accurately."),
        (30.4, (80, 79), "The cards were not clearly for you or against you. Accuracy was about equal."),
        (-45, (80, 70), "The cards were against you, by about 45 (give or take 30). You played more accurately."),
        (31, (80, None), "The cards were with you, by about 31 (give or take 30)."),
    ],
)
def test_luck_has_a_figure_only_beyond_its_error_and_play_follows_the_grades(
    client, mona, match, luck, accuracies, told
):
    analysed(match)
    summary = Analysis.objects.get().summary
    summary["luck"] |= {"luck": [luck, -luck], "roughness": 30}
    for seat, accuracy in zip(summary["seats"], accuracies, strict=True):
        seat["accuracy"] = accuracy
    Analysis.objects.update(summary=summary)
    has_figure = "about" in told.split(".")[0]
    assert ("give or take" in words(review(client, match), "#verdict")) == has_figure
    client.force_login(mona)
    assert told in words(review(client, match), "#verdict")
    insights = LexborHTMLParser(client.get("/learn/insights/", headers={"HX-Request": "true"}).text)
    total, each = words(insights, "#luck-by-match h3"), insights.css_first("#luck-by-match a").attributes["aria-label"]
    assert re.findall(r"\d+", f"{total} {each}") == [str(abs(luck))] * 2 * has_figure


def test_opening_reviews_starts_no_analysis_past_the_limit(client, mona, sami, match, monkeypatch):
    monkeypatch.setattr(limits, "ANALYSES", limits.Rate("analyses", 95, 10**10))
    client.force_login(mona)
    for _ in range(2):
        review(client, match)
    assert review(client, finished(mona, sami)).css("#review-analyse")
    assert Analysis.objects.get().match == match


def test_an_analysis_stored_without_luck_keeps_its_grades_and_gains_it(client, mona, match):
    analysed(match)
    whole, summary = results.whole(Analysis.objects.get()), Analysis.objects.get().summary
    AnalysedRound.objects.update(findings=whole._replace(luck=[])._asdict())
    Analysis.objects.update(luck_until=0, choices_until=0, summary={"version": 2})
    assert review(client, match).css("table.accuracy")
    client.force_login(mona)
    assert not review(client, match).css("#luck-chart, [data-analysed]")
    work()
    assert review(client, match).css("#luck-chart")
    assert (results.whole(Analysis.objects.get()), Analysis.objects.get().summary) == (whole, summary)
