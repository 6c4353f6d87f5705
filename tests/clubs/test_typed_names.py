"""One person has one row, and whoever registers their name gains nothing that an organiser cannot take back."""

from accounts.deletion import delete_account
from games.features.clubs.models import Result
from tests.clubs.test_clubs import found, standings, type_in
from tests.social.pages import notices, page, post


def test_results_from_before_and_after_joining_are_one_row(mona, sami):
    path = found(mona)
    type_in(mona, path, "a", سامى=101, Adel=3)
    post(sami, path + "join/")
    type_in(mona, path, "b", سامي=101, Adel=3)
    assert standings(mona, path) == [("سامي", "2"), ("Adel", "0")] and notices(mona) == ["club_known_name"]
    assert len(page(sami, path).css("#standings .mine")) == 1
    post(sami, path + "leave/")
    type_in(mona, path, "c", سامى=101, Adel=3)
    assert standings(mona, path) == [("سامي", "3"), ("Adel", "0")]


def test_a_removed_members_name_is_left_out_until_they_may_return(mona, hala):
    path = found(mona, hala)
    post(mona, path + "members/", user=hala.pk, role="removed")
    type_in(mona, path, HALA=101, Adel=3)
    assert standings(mona, path) == [("Adel", "0")]
    post(mona, path + "members/", user=hala.pk, role="member")
    post(hala, path + "join/")
    assert standings(mona, path) == [("hala", "1"), ("Adel", "0")]


def test_an_organiser_parts_a_namesake_from_the_typed_results(mona, hala):
    path = found(mona)
    type_in(mona, path, "a", Hala=101, Adel=3)
    post(hala, path + "join/")
    type_in(mona, path, "b", Hala=101, Adel=3)
    assert page(mona, path + "names/").css('#known-names [value="yes"]')
    assert [post(one, path + "names/", user=hala.pk, namesake="yes").status_code for one in (hala, mona)] == [
        403,
        302,
    ]
    post(hala, path + "leave/"), post(hala, path + "join/")
    type_in(mona, path, "c", Hala=101, Adel=3)
    assert standings(mona, path) == [("Hala", "3"), ("Adel", "0")]
    post(mona, path + "names/", user=hala.pk, namesake="no")
    assert standings(mona, path) == [("hala", "3"), ("Adel", "0")]


def test_a_newcomer_has_no_say_over_results_typed_before_they_came(mona, sami, hala):
    path = found(mona, sami)
    type_in(sami, path, سامي=101, Hala=3)
    post(hala, path + "join/")
    address = f"{path}results/{Result.objects.get().pk}/"
    assert [post(hala, address, **{button: "on"}).status_code for button in ("confirm", "remove")] == [403, 403]
    post(mona, address, confirm="on")
    delete_account(hala)
    assert standings(mona, path) == [("سامي", "1"), ("Hala", "0")]


def test_a_stranger_who_asks_and_is_refused_changes_no_row(mona, hala):
    path = found(mona, by_approval="on")
    type_in(mona, path, Hala=101, Adel=3)
    post(hala, path + "join/")
    assert standings(mona, path) == [("Hala", "1"), ("Adel", "0")]
    post(mona, path + "members/", user=hala.pk, role="removed")
    assert standings(mona, path) == [("Hala", "1"), ("Adel", "0")]
