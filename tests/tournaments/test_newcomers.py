"""People who come to a club's tournament by its link."""

from tests.clubs.test_clubs import found
from tests.social.pages import browser_of, page
from tests.tournaments.events import Event


def pairs_at(club, organiser):
    return Event(organiser, teams="on", players=4, club=club.split("/")[2])


def test_two_outsiders_enter_as_a_pair_and_both_join_the_club(mona, sami, hala):
    event = pairs_at(found(mona), mona)

    assert event.post("join/", sami, partner=hala.username, join_club="on").status_code == 302
    form = page(hala, event.path).css_first('button[name="partner"]').parent
    fields = {one.attributes["name"]: one.attributes["value"] for one in form.css("input, button")}
    assert event.post("join/", hala, **fields).status_code == 302

    assert event.row.entrants.get(complete=True).user_ids == [sami.pk, hala.pk]
    assert event.row.club.members.count() == 3


def test_in_a_private_club_the_refusal_names_the_partner(mona, sami):
    event = pairs_at(found(mona, private="on"), mona)
    assert "must join the club first" in event.post("join/", mona, partner=sami.username).text


def test_an_invitation_from_someone_since_removed_cannot_be_accepted(mona, sami, hala):
    club = found(mona, sami, hala)
    event = pairs_at(club, mona)
    event.post("join/", sami, partner=hala.username)
    event.row.club.members.filter(user=sami).update(role="removed")

    assert event.post("join/", hala, partner=sami.username).status_code == 409
    assert not page(sami, event.path).css("#enter")


def test_a_form_whose_session_has_ended_leads_to_sign_in_and_a_visitors_to_sign_up(mona, sami, client):
    event = Event(mona)
    for viewer, way_in in ((browser_of(sami), "login"), (client, "signup")):
        once = viewer.get("/rules/").text.split('name="once" value="')[1].split('"')[0]
        assert client.post(event.path + "join/", {"once": once})["Location"].startswith(f"/accounts/{way_in}/")
