import csv
from datetime import timedelta
from itertools import accumulate

import pytest
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.deletion import delete_account
from games.models import Match, Rating, RatingChange, RatingRefund
from games.services.matches.leaving import resign
from games.services.matches.loading import load
from games.services.ratings import voiding
from games.services.ratings.voiding import void_match, void_matches_of
from games.views.common.charts import Plot, points_of
from games.views.players.chart import charts_of
from tests.pages import dom
from tests.players.player_pages import profile, texts, visit, words
from tests.ratings.results import beat, findings, people, ranks
from tests.review.analyses import analysed
from tests.site.test_audit import audit
from tests.stories import dealt, finished, play_on

pytestmark = pytest.mark.django_db


def won(winner, loser, **options):
    """A real rated match, which the loser resigns after four moves each."""
    return Match.objects.get(pk=resign(play_on(dealt(winner, loser, rated=True, **options), 8).id, loser.pk).id)


def void(match):
    return void_match(match.pk, timezone.now())


def everything():
    return [list(model.objects.order_by("pk").values()) for model in (RatingChange, RatingRefund, Rating, Match)]


def test_voiding_adds_the_reverse_of_each_change_once_and_rewrites_nothing(mona, sami, hala):
    first, _ = won(mona, sami), won(mona, hala)
    changes, later_gain = everything()[0], mona.rating_changes.get(matches_before=1).delta

    assert void(first)

    assert everything()[0] == changes
    assert [player.rating_refunds.get().delta for player in (mona, sami)] == pytest.approx([-20, 20])
    rating = mona.ratings.get()
    assert (rating.value, rating.peak, rating.month_gain) == pytest.approx((1500 + later_gain,) * 2 + (later_gain,))
    assert (rating.matches, rating.recent) == (1, pytest.approx([later_gain]))
    assert (sami.ratings.get().value, sami.ratings.get().matches) == (1500, 0)
    after = everything()
    assert not void(first) and everything() == after
    assert audit()[0]


def test_play_goes_on_from_the_corrected_ratings_and_the_audit_agrees(mona, sami, hala):
    void(won(mona, sami))
    # Only the leaver has a change here, so the audit must find the other's rating from a refund.
    early = resign(dealt(mona, hala, rated=True).id, hala.pk)
    again = won(sami, mona)

    assert [change.delta for change in again.rating_changes.order_by("user")] == [-20, 20]
    assert hala.ratings.get().value == 1480 and audit()[0]
    assert void_match(early.id, timezone.now()) and hala.ratings.get().value == 1500 and audit()[0]


def test_only_a_finished_rated_match_can_be_voided(mona, sami):
    unrated, live = resign(dealt(mona, sami).id, sami.pk), dealt(mona, sami, rated=True)
    before = everything()

    assert not any(void_match(match_id, timezone.now()) for match_id in (unrated.id, live.id, 10**6))
    assert void_matches_of(mona.pk, timezone.now()) == void_matches_of(10**6, timezone.now()) == 0
    assert everything() == before


def test_all_of_a_cheats_matches_are_voided_in_every_pool_even_after_the_account_is_deleted(monkeypatch):
    monkeypatch.setattr(voiding, "BATCH", 4)
    cheat, *victims = people("cheat one two three")
    kept = beat(*victims[:2])
    matches = [beat(cheat, victims[number % 3]) for number in range(10)] + [beat(cheat, *victims, teams=True)]
    assert ranks()["cheat"] == "1"
    void(matches[3])
    assert ranks()["cheat"] is None
    delete_account(cheat)

    assert [void_matches_of(cheat.pk, timezone.now()) for _ in range(2)] == [10, 0]

    assert list(Match.objects.filter(voided_at=None)) == [kept]
    assert [victim.ratings.get(pool="duel").value for victim in victims] == pytest.approx([1520, 1480, 1500])
    assert ranks(period="month") == {"one": "1"} and len(ranks()) == 3 and not findings()


def test_a_void_match_of_an_earlier_month_leaves_this_months_gain_and_keeps_nobody_active():
    mona, sami, hala, omar = people("mona sami hala omar")
    long_ago = timezone.now() - timedelta(days=100)
    lost = beat(sami, mona, when=long_ago)
    for _ in range(10):
        beat(hala, omar, when=long_ago)
    beat(mona, sami)
    latest, gain = beat(hala, omar), mona.ratings.get().month_gain
    assert ranks()["hala"] == "1"

    void(lost)
    void(latest)

    assert mona.ratings.get().month_gain == pytest.approx(gain)
    assert "hala" not in ranks() and "hala" not in ranks(period="month") and not findings()


def test_the_profile_the_result_and_the_review_show_that_a_match_is_void(mona, sami):
    kept, voided = won(sami, mona), won(mona, sami)
    version = load(voided.pk).version
    void(voided)

    page = profile(sami)

    assert texts(page, ".match .outcome") == ["Void −22", "Win +20"] and texts(page, ".match s") == ["−22"]
    [entry] = page.css("#corrections li")
    assert words(entry).startswith("+22 Given back for a void match Duel 1498 → 1520")
    assert entry.css_first("a").attributes["href"] == voided.get_absolute_url()
    assert texts(profile(mona), "#corrections li")[0].startswith("−22 Taken back")
    corners = page.css_first(".chart polyline").attributes["points"].split()
    heights = [int(corner.split(",")[1]) for corner in corners]
    assert len(heights) == 2 and heights[1] < heights[0]
    assert ["{cx},{cy}".format(**dot.attributes) for dot in page.css(".chart .refund")] == corners[-1:]
    for path in ("", "review/"):
        assert "voided this match" in words(visit(voided.get_absolute_url() + path).css_first("[data-void]"))
        assert not visit(kept.get_absolute_url() + path).css("[data-void]")
    assert load(voided.pk).version > version


def test_a_void_match_is_nowhere_told_as_a_win(client, mona, sami):
    match = finished(mona, sami, rated=True)
    analysed(match)
    winner = match.seats.get(result="win").user
    client.force_login(winner)

    def told():
        result, story = (dom(client.get(f"/m/{match.code}/{end}")) for end in ("", "review/?ply=48"))
        wins = dom(client.get(f"/u/{winner.username}/?result=win"))
        [line] = csv.DictReader(client.get("/export/matches.csv").getvalue().decode().splitlines())
        [listed] = client.get(f"/api/players/{winner.username}/matches").json()["matches"]
        return {
            "result": "You won" in words(result.css_first("#outcome")),
            "laurel": bool(result.css(".laurel, .rank.first")),
            "headline": "You beat" in words(story.css_first("#headline")),
            "trophy": "trophy" in story.css_first("#review").html,
            "last move": "Winner" in words(story.css_first("#commentary")),
            "luck": "You won by" in words(story.css_first("#review")),
            "row": texts(profile(winner), ".match .outcome > b") == ["Win"],
            "filter": bool(wins.css("li.match")),
            "spreadsheet": line["result"] == "win",
            "api": listed["result"] == "win",
        }

    assert [where for where, as_a_win in told().items() if not as_a_win] == []
    void(match)
    assert [where for where, as_a_win in told().items() if as_a_win] == []


def test_the_chart_is_of_the_matches_that_count_whenever_the_others_were_voided():
    mona, *others = people("mona one two three four five")
    beat(mona, others[0])
    early, late = beat(mona, others[1]), beat(others[2], mona)
    beat(mona, others[3])
    void(early)
    beat(others[4], mona)
    void(late)

    rating = mona.ratings.get()
    changes = mona.rating_changes.filter(match__voided_at=None).order_by("id")
    values = list(accumulate((change.delta for change in changes), initial=1500))
    plot = Plot.around(min(values), max(values))
    corners = [plot.corner(step, 3, value) for step, value in enumerate(values)]
    chart = charts_of([rating])["duel"]
    assert (chart.line, chart.voids) == (points_of(corners), [corners[1]])

    void_matches_of(mona.pk, timezone.now())
    assert not profile(mona).css(".chart")


def test_every_correction_can_be_read(monkeypatch):
    monkeypatch.setattr("games.views.players.profile.REFUNDS_A_PAGE", 3)
    mona, sami = people("mona sami")
    assert "has been voided" in words(visit("/u/mona/corrections/").css_first("main"))
    for _ in range(5):
        beat(mona, sami)
    void_matches_of(mona.pk, timezone.now())

    assert profile(mona).css('#corrections a[href="/u/mona/corrections/"]')
    pages = [texts(visit("/u/mona/corrections/", page=page), ".refunds li") for page in ("1", "last")]
    assert [len(page) for page in pages] == [3, 2] and "→ 1500" in pages[0][0]


DAMAGE = {
    "what it gave back is not what it changed": lambda: RatingRefund.objects.update(after=F("after") + 1),
    "it is void, but": lambda: RatingRefund.objects.first().delete(),
    "though it is not void": lambda: Match.objects.update(voided_at=None),
    "its refund for match": lambda: RatingRefund.objects.update(before=F("before") + 1, after=F("after") + 1),
    "counts 0 void matches": lambda: Rating.objects.update(voided=0),
    "after 2 matches, but": lambda: Rating.objects.update(matches=2),
    "its peak is 1900.00": lambda: Rating.objects.update(peak=1900),
    "its month's gain is 99.00": lambda: Rating.objects.update(month_gain=99),
    "its recent change is 7.00": lambda: Rating.objects.update(recent=[7]),
    "who sat in all its matches": lambda: Rating.objects.update(companions=[]),
    "its independent opponents are not": lambda: Rating.objects.update(independents=[1, 2]),
    "whether it is ranked": lambda: Rating.objects.update(exempt=False),
}


def test_the_audit_names_damage_to_refunds_and_to_what_ranks_rest_on(mona, sami):
    won(mona, sami)
    void(won(mona, sami))
    for finding, damage in DAMAGE.items():
        with transaction.atomic():
            damage()
            passed, printed = audit()
            assert not passed and finding in printed, finding
            transaction.set_rollback(True)
    assert audit()[0]
