"""What the server does with a pad's result, which may come late, twice, or from two phones."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from games.features.clubs.models import Result, Sheet
from tests.clubs.test_clubs import found, standings, type_in
from tests.social.pages import browser_of, notices, post
from tests.tournaments.events import Event


def send(user, club, sending="1", **sides):
    fields = {"club": club.split("/")[2], "account": user.pk, "sheet": "a", "sending": sending}
    return post(user, "/pad/send/", **fields, name=list(sides), points=list(sides.values()))


def counted():
    return list(Result.objects.order_by("pk").values_list("counts", flat=True))


def test_a_sending_is_taken_once_even_after_its_result_is_deleted(mona, sami):
    club = found(mona, sami)
    assert [send(sami, club, a=101, b=3).status_code for _ in range(2)] == [200, 200] and counted() == [False]
    post(mona, f"{club}results/{Result.objects.get().pk}/", remove="on")
    assert "deleted" in send(sami, club, a=101, b=3).json()["words"] and counted() == []
    send(sami, club, "2", a=101, b=3)
    assert counted() == [False]


def test_only_its_own_account_sends_it_and_only_with_a_token(mona, sami):
    fields = {"club": found(mona, sami).split("/")[2], "account": mona.pk, "sheet": "a", "name": ["a", "b"]}
    fields["points"] = [1, 2]
    assert [post(user, "/pad/send/", **fields).status_code for user in (sami, None)] == [403, 403]
    phone = Client(enforce_csrf_checks=True)
    phone.force_login(mona)
    assert phone.post("/pad/send/", fields).status_code == 403 and counted() == []
    token = phone.get("/pad/setup/").json()["token"]
    assert phone.post("/pad/send/", fields, headers={"X-CSRFToken": token}).status_code == 200 and counted() == [True]


def test_a_refusal_says_why(mona, sami):
    club = found(mona, private="on", by_approval="on")
    answers = [send(sami, club, a=1, b=2), send(mona, club, أحمد=1, احمد=2), send(mona, club, a="x", b=2)]
    answers += [send(mona, "/c/gone/", a=1, b=2), send(mona, club, "A:", a=1, b=2)]
    assert [answer.status_code for answer in answers] == [403, 409, 400, 404, 400]
    assert all("still on the pad" in answer.json()["words"] for answer in answers)
    assert "different name" in answers[1].json()["words"] and counted() == []
    assert browser_of(sami).get("/pad/setup/?club=" + club.split("/")[2]).status_code == 403


def test_both_players_sending_the_same_result_gives_one_confirmed(mona, sami, hala):
    club = found(mona, sami, hala)
    type_in(sami, club, "a", سامي=101, hala=3)
    assert "club_result" in notices(hala)
    for _ in range(2):
        type_in(hala, club, "b", Hala=3, سامى=101)
    type_in(mona, club, "c", سامي=101, hala=3)
    assert counted() == [True] and standings(mona, club) == [("سامي", "1"), ("hala", "0")]
    assert "club_result" not in notices(hala)
    assert type_in(hala, club, "b", hala=101, سامي=3).status_code == 409

    # A second match may end as the first did.
    type_in(hala, club, "d", hala=3, سامي=101)
    assert counted() == [True, False]
    type_in(sami, club, "e", hala=3, سامي=101)
    assert counted() == [True, True]


def test_a_partner_confirms_nothing_and_a_corrected_sheet_can_agree(mona, sami, hala, omar):
    club = found(mona, sami, hala, omar)
    type_in(sami, club, **{"سامي + hala": 101, "عبد الله + x": 3})
    type_in(hala, club, **{"hala + سامي": 101, "x + عبد الله": 3})
    type_in(omar, club, **{"hala + سامي": 101, "x + عبد الله": 30})
    assert counted() == [False, False]
    type_in(omar, club, **{"hala + سامي": 101, "x + عبد الله": 3})
    assert counted() == [True]
    type_in(mona, club, **{"hala + سامي": 101, "x + عبد الله": 3})
    type_in(mona, club, **{"hala + سامي": 101, "x + عبد الله": 4})
    assert set(Result.objects.get().lines.values_list("points", flat=True)) == {101, 4}


@pytest.mark.parametrize(("hours", "after"), [(23, [True]), (25, [True, False])])
def test_the_same_figures_on_another_day_are_another_match(mona, sami, hours, after):
    club = found(mona, sami)
    type_in(mona, club, mona=43, سامي=0)
    Result.objects.update(played_at=F("played_at") - timedelta(hours=hours))
    type_in(sami, club, mona=43, سامي=0)
    assert counted() == after


def test_a_result_that_was_sent_before_the_upgrade_is_still_replaced(mona, sami):
    club = found(mona, sami)
    type_in(sami, club, a=101, b=3)
    Sheet.objects.all().delete()
    type_in(sami, club, a=101, b=30)
    assert set(Result.objects.get().lines.values_list("points", flat=True)) == {101, 30}


def test_a_pairing_takes_the_same_result_twice_and_another_only_knowingly(mona, sami):
    event = Event(mona, names="Adel\nBasma\nCamil", real_cards="on", format="round-robin").start()
    pairing = event.row.pairings.filter(second__isnull=False).earliest("pk")
    where = {"tournament": event.row.code, "pairing": pairing.pk}
    place = browser_of(mona).get("/pad/setup/", where).json()["place"]

    def sent(points, seen=place["seen"], user=mona):
        return post(user, "/pad/send/", **where, account=user.pk, sides=place["sides"], seen=seen, points=points)

    assert [sent([43, 0], user=sami).status_code, sent([43]).status_code] == [403, 400]
    first, again, other = sent([43, 0]), sent([43, 0]), sent([0, 43])
    pairing.refresh_from_db()
    assert [one.status_code for one in (first, again, other)] == [200, 200, 409] and pairing.points == [43, 0]
    assert first.json()["seen"] == other.json()["seen"]
    assert sent([0, 43], other.json()["seen"]).status_code == 200
    pairing.refresh_from_db()
    assert pairing.points == [0, 43]
