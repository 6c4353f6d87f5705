from datetime import UTC, datetime, timedelta

import pytest

from accounts.deletion import delete_account
from accounts.models import User
from games.features.moderation.cases import open_case
from games.features.moderation.models import Case
from games.services.ratings.months import close_next_month
from games.services.ratings.voiding import void_matches_of
from tests.learn.pages import page
from tests.players.player_pages import visit
from tests.ratings.results import beat, fill_site, people
from tests.stories import finished

pytestmark = pytest.mark.django_db

NOW = datetime(2026, 3, 1, tzinfo=UTC)
LATER = NOW + timedelta(days=1)


def evidence(*matches):
    return {"accounts": [], "matches": list(matches), "gain": 20.0 * len(matches)}


@pytest.fixture
def player():
    return User.objects.create_user("mona")


def test_a_repeat_updates_the_open_case(player):
    first = open_case(player.pk, "ring", evidence(1, 2), NOW)
    assert open_case(player.pk, "ring", evidence(2, 3, 4), LATER) == first
    case = Case.objects.get()
    assert (case.evidence, case.opened_at) == (evidence(2, 3, 4), NOW)
    assert open_case(player.pk, "resignations", evidence(1), NOW) != first


def test_a_closed_case_reopens_only_on_a_match_that_it_never_held(player):
    open_case(player.pk, "ring", evidence(1, 2), NOW)
    open_case(player.pk, "ring", evidence(2, 3), NOW)
    Case.objects.update(closed_at=NOW)
    assert open_case(player.pk, "ring", evidence(1, 3), LATER) is None
    assert Case.objects.get().closed_at == NOW
    open_case(player.pk, "ring", evidence(3, 4), LATER)
    case = Case.objects.get()
    assert (case.closed_at, case.opened_at, case.evidence) == (None, LATER, evidence(3, 4))


def test_a_deleted_account_gets_no_case(player):
    delete_account(player)
    assert open_case(player.pk, "ring", evidence(1), NOW) is None
    assert not Case.objects.exists()


def test_a_months_winners_show_no_sign_of_a_case_until_the_operator_acts():
    strangers, climbers = fill_site(when=NOW), people("first second third fourth")
    for wins, climber in zip((5, 4, 3, 2), climbers, strict=True):
        for stranger in strangers[:wins]:
            beat(climber, stranger, when=NOW)
    close_next_month(NOW + timedelta(days=40))

    def shown():
        pages = visit("/leaderboard/").css_first("#winners"), visit("/leaderboard/winners/").css_first(".podiums")
        return {tuple(name.text() for name in page.css("li a bdi")) for page in pages}

    open_case(climbers[0].pk, "copying", evidence(1), LATER)
    assert shown() == {("first", "second", "third")}
    void_matches_of(climbers[0].pk, LATER)
    assert shown() == {("second", "third", "fourth")}


def test_the_desk_tells_apart_links_to_the_same_move_of_different_matches(client, mona, sami):
    matches = [finished(mona, sami).pk for _ in range(2)]
    moves = [{"match": match, "player": mona.pk, "ply": 9} for match in matches]
    finding = {"proof": "like_the_bot", "choices": 400, "lost": 16, "usual": 370, "moves": moves}
    open_case(mona.pk, "copying", evidence(*matches) | {"findings": [finding]}, NOW)
    client.force_login(User.objects.create_superuser("operator"))
    shown = page(client, f"/admin/desk/players/{mona.pk}/").css_first("[data-proof]")
    assert [link.text() for link in shown.css("a")] == ["Example 1: mona", "Example 2: mona"]
    assert "simulated" in shown.text()
    assert "Rating gained in these matches" in page(client, "/admin/desk/").text()
