import pytest

from accounts.deletion import delete_account
from accounts.models import User
from games.engine.rules import Rules
from games.features.social import challenges
from games.models import Match
from games.services.matches import leaving, seating, waiting
from games.services.matches.loading import load, load_current
from games.services.matches.opening import Options
from games.services.refusals import RefusedError
from tests.matches.test_races import together
from tests.social.pages import challenge, notices, page, path_of, post, reason
from tests.stories import connect, dealt, finished, run_clock, seated


def test_a_challenge_keeps_its_seat_and_is_dealt_once_accepted(mona, sami, hala):
    table = challenge(mona, sami, preset="egyptian", rated="on")
    assert reason(post(hala, path_of(table) + "join/")) == (409, "This table is full.")
    (notice,) = page(sami, "/inbox/").css('[data-notice="challenge"]')
    assert notice.css_first("a").attributes["href"] == path_of(table)
    assert "mona" in notice.text() and "Egyptian" in notice.text()
    assert page(sami, "/rules/").css_first("[data-badge]").text() == "1"
    assert page(sami, "/").css("#own-tables [data-invited]")

    for _ in range(2):
        assert post(sami, path_of(table) + "join/").status_code == 302
    assert (notices(sami), notices(mona)) == ([], ["table"])
    for number, user in enumerate((mona, sami)):
        connect(table, user)
        table = waiting.add_seed(table.id, user.pk, f"{number:032x}")
    assert (table.info.status, table.info.rated, Match.objects.count()) == ("playing", True, 1)
    assert notices(mona) == []


def test_the_same_challenge_twice_is_one(mona, sami):
    assert challenge(mona, sami).id == challenge(mona, sami).id != challenge(mona, sami, days=1).id


@pytest.mark.parametrize(
    ("ending", "words", "told"),
    [
        ("decline", "was declined", ["declined"]),
        ("cancel", "was cancelled", []),
        ("lapse", "No answer came", ["lapsed"]),
    ],
)
def test_each_way_for_a_challenge_to_end(mona, sami, hala, ending, words, told):
    table = challenge(mona, sami)
    if ending == "lapse":
        assert table.due_at - Match.objects.get().created_at == challenges.KEPT_FOR
        run_clock(table)
    else:
        post(sami if ending == "decline" else mona, path_of(table) + "leave/")
    said = page(mona, path_of(table)).css_first(".outcome").text()
    assert words in said and (sami.username in said) == bool(told)
    assert sami.username not in page(hala, path_of(table)).text()
    assert (notices(sami), notices(mona)) == ([], told)
    assert reason(post(sami, path_of(table) + "join/")) == (409, "This table has closed.")


def test_races_leave_one_table_and_one_outcome(transactional_db, mona, sami, settings):
    settings.RATE_LIMITS = False
    for _ in range(8):
        first, second = together(*[lambda: challenges.challenge(mona, sami, Options(Rules.of()))] * 2)
        assert first.id == second.id
        for number, user in enumerate((mona, sami)):
            connect(first, user)
            waiting.add_seed(first.id, user.pk, f"{number:032x}")
        accept, cancel = together(
            lambda table=first: seating.join(table.id, sami), lambda table=first: seating.stand_up(table.id, mona.pk)
        )
        outcome = (load(first.id).info.status, isinstance(accept, RefusedError), isinstance(cancel, RefusedError))
        assert outcome in (("playing", False, True), ("aborted", True, False))
        assert notices(sami) == []
        if outcome[0] == "playing":
            leaving.resign(first.id, mona.pk)


def test_a_larger_table_keeps_each_invited_seat_and_goes_on_without_those_who_do_not_come(mona, sami, hala, omar):
    table = seated(mona, players=4, listed=False)
    for guest in (sami, hala, hala):
        assert post(mona, path_of(table) + "invite/", username=guest.username.upper()).status_code == 302
    assert reason(post(sami, path_of(table) + "invite/", username=omar.username))[0] == 403
    assert reason(post(mona, path_of(table) + "invite/", username="nobody")) == (409, "No player has that name.")
    post(omar, path_of(table) + "join/")
    post(sami, path_of(table) + "leave/")
    assert f"Your invitation to {sami.username} was declined" in page(mona, path_of(table)).text()
    for_others = page(omar, path_of(table)).css_first("#declined").text()
    assert "An invitation was declined" in for_others and sami.username not in for_others
    assert notices(hala) == ["challenge"]
    table = run_clock(table)
    assert (table.info.status, table.info.user_ids, notices(hala)) == ("waiting", (mona.pk, omar.pk), [])
    assert "No answer came in time from hala" in page(mona, path_of(table)).text()
    post(sami, path_of(table) + "join/")
    assert not page(mona, path_of(table)).css("#declined")


@pytest.mark.parametrize("players", [2, 3], ids=["closed", "waiting"])
def test_a_kept_table_forgets_the_name_of_one_who_declined_and_then_deleted_their_account(
    transactional_db, mona, sami, players
):
    table = challenges.challenge(mona, sami, Options(Rules.of(players=players)))
    seating.stand_up(table.id, sami.pk)
    kept = load(table.id)
    assert [one.username for one in kept.info.absentees] == [sami.username]
    delete_account(sami)
    assert [one.username for one in load_current({kept.id: kept})[kept.id].info.absentees] == [""]


def test_a_player_chooses_who_may_challenge_them(mona, sami, hala):
    post(sami, "/u/hala/follow/")
    post(sami, "/friends/settings/", challengers="followed")
    assert reason(post(mona, "/u/سامي/challenge/")) == (403, "This player is not taking challenges.")
    challenge(hala, sami)
    post(sami, "/friends/settings/", challengers="nobody")
    assert post(hala, "/u/سامي/challenge/", days=3).status_code == 403
    assert post(sami, "/friends/settings/", challengers="cats").status_code == 400


def test_challenges_that_make_no_sense(mona, sami, client):
    assert post(mona, "/u/mona/challenge/").status_code == 409
    assert post(mona, "/u/nobody/challenge/").status_code == 404
    assert post(mona, "/u/سامي/challenge/", pace=2).status_code == 400
    assert client.post("/u/mona/challenge/")["Location"] == "/accounts/signup/?next=/u/mona/"
    User.objects.filter(pk=sami.pk).update(guest_name="sami")
    assert post(sami, "/u/mona/challenge/")["Location"].startswith("/accounts/signup/")
    assert not Match.objects.exists()


def test_one_player_cannot_be_flooded(mona, sami, hala):
    for _ in range(challenges.TO_ONE_PLAYER.most):
        seating.stand_up(challenge(mona, sami).id, mona.pk)
    assert post(mona, "/u/سامي/challenge/").status_code == 429
    challenge(mona, hala)


def test_deleting_an_account_ends_its_challenges(mona, sami, hala):
    tables = challenge(mona, sami), challenge(hala, mona)
    delete_account(mona)
    assert [load(table.id).info.status for table in tables] == ["aborted"] * 2
    assert notices(mona) == notices(sami) == []


def test_crossed_challenges_meet_at_one_table(mona, sami):
    finished(mona, sami)
    table = challenge(mona, sami)
    for user in (mona, sami):
        assert page(user, "/friends/").css_first("[data-kept]").attributes["href"] == path_of(table)
    assert challenge(sami, mona).id == table.id and notices(sami) == []


@pytest.mark.parametrize(
    "other", [{"preset": "egyptian"}, {"pace": 5}, {"rated": "on"}, {"days": 1}, {"private": "on"}, {"players": 3}]
)
def test_a_challenge_in_return_with_other_rules_shows_the_first_and_accepts_nothing(mona, sami, other):
    table = challenge(mona, sami, **other)
    assert challenge(sami, mona).id == table.id and Match.objects.count() == 1
    assert load(table.id).info.sitter_for(sami.pk).invited and page(sami, path_of(table)).css("#accept")


def test_challenges_that_cross_at_one_moment_make_one_table(transactional_db, mona, sami):
    first, second = together(
        lambda: challenges.challenge(mona, sami, Options(Rules.of("egyptian"))),
        lambda: challenges.challenge(sami, mona, Options(Rules.of())),
    )
    assert first.id == second.id and sum(one.invited for one in load(first.id).info.sitters) == 1


def test_a_player_in_a_live_match_can_accept_only_a_slow_one(mona, sami, hala):
    dealt(sami, hala)
    assert reason(post(sami, path_of(challenge(mona, sami)) + "join/"))[1].startswith("Finish the match")
    assert post(sami, path_of(challenge(mona, sami, days=1)) + "join/").status_code == 302
