"""Seekers who are asked about a table: who is asked, what they are told, and every way in which it can end."""

import pytest
from django.utils import timezone
from selectolax.lexbor import LexborHTMLParser

from accounts.deletion import delete_account
from games.bots.regulars import REGULARS
from games.features.notices.entries import entries_of
from games.features.quitters.models import Offence, Quitter
from games.features.quitters.strikes import strike
from games.features.social.models import Block
from games.models import Match, Offer, Seek, Status
from games.services.lobby import groups, offers, quick_match, searches
from games.services.matches import seating, waiting
from games.services.matches.leaving import resign
from games.services.matches.loading import load
from games.services.refusals import RefusedError
from games.views.lobby.search import search_frame
from tests.benchmarks import meeting
from tests.lobby.seeking import answer, behind, guest, search_of
from tests.stories import connect, dealt, person

pytestmark = pytest.mark.django_db
LAPSE = offers.TIME_TO_ANSWER.total_seconds()


def shown(user, selector):
    node = LexborHTMLParser(search_frame(search_of(user))).css_first(selector)
    return node.text() if node else ""


def deal(match, *people):
    for user in people:
        table = waiting.add_seed(connect(load(match.id), user).id, user.pk, f"{user.pk:032x}")
    assert table.info.status == Status.PLAYING
    return table


def agree(*people):
    for user in people:
        answer(user)
    return search_of(people[0]).found


@pytest.fixture
def asked(site, mona, sami):
    """Mona and Sami pressed Play a minute apart, and have just been asked."""
    deal(behind(mona), mona)
    site.wait(60, mona)
    deal(behind(sami), sami)
    site.wait(1, mona, sami)
    return search_of(mona).offer


def test_both_are_asked_and_only_then_dealt_while_their_regulars_wait(asked, mona, sami):
    assert "سامي" in shown(mona, "#offer") and "Rated" in shown(sami, "#offer")
    assert [entry.kind.name for entry in entries_of(mona.pk)] == ["offer"]
    answer(mona)
    assert not search_of(mona).found and not shown(mona, "#accept-offer") and not entries_of(mona.pk)
    answer(sami)
    table = deal(search_of(mona).found, mona, sami)
    assert table.info.rated and table.info.pace == 30 and not Seek.objects.exists()
    assert Match.objects.filter(status=Status.PLAYING).count() == 3
    offers.answer(sami.pk, asked.pk, accepts=True)
    assert Match.objects.count() == 3


def test_nobody_answers_for_another(asked, mona, hala):
    answer(mona)
    with pytest.raises(RefusedError):
        offers.answer(hala.pk, asked.pk, accepts=True)
    offers.answer(hala.pk, asked.pk, accepts=False)
    assert search_of(mona).offer == asked


def test_a_guest_and_an_account_meet_unrated_and_are_told_so(site, mona):
    behind(mona)
    behind(nour := guest("nour"))
    site.wait(1, mona, nour)
    assert "there is a guest" in shown(mona, "[data-unrated]") and "Rated" not in shown(nour, "#offer .tags")
    assert not deal(agree(mona, nour), mona, nour).info.rated


def test_whoever_declines_is_not_asked_about_that_person_again_for_a_while(asked, site, mona, sami, hala):
    answer(sami)
    answer(mona, accepts=False)
    assert "The search goes on" in shown(sami, "#search-note") and not shown(mona, "#search-note")
    quick_match.stop_seeking(sami)
    behind(sami)
    site.wait(groups.APART_IF_DECLINED.total_seconds() - 1, mona, sami)
    assert not search_of(mona).offer and not Quitter.objects.exists()
    site.wait(2, mona, sami)
    assert search_of(mona).offer


def test_a_second_missed_offer_ends_the_search_and_costs_no_strike(asked, site, mona, sami):
    answer(sami)
    site.wait(LAPSE, mona, sami)
    assert search_of(mona).seek and not search_of(sami).offer
    with pytest.raises(RefusedError):
        offers.answer(mona.pk, asked.pk, accepts=True)
    site.wait(groups.APART_IF_MISSED.total_seconds(), mona, sami)
    answer(sami)
    site.wait(LAPSE, mona, sami)
    assert "the search has stopped" in shown(mona, "#search-note")
    assert Seek.objects.get().user == sami and not Quitter.objects.exists()


def test_nobody_is_seated_who_accepted_and_then_closed_the_page(asked, site, mona, sami):
    answer(mona)
    searches.pause([mona.pk], timezone.now())
    answer(sami)
    assert not search_of(sami).found
    site.wait(6, sami)
    assert "The search goes on" in shown(sami, "#search-note") and Match.objects.count() == 2


def test_an_offer_outlasts_a_reload(asked, site, mona, sami):
    answer(mona)
    searches.pause([mona.pk], timezone.now())
    answer(sami)
    site.wait(2, mona, sami)
    assert search_of(sami).found


def test_a_closed_page_is_offered_to_nobody_until_it_is_back_as_after_a_restart(site, mona, sami):
    behind(mona)
    site.wait(120)
    quick_match.forget_stale_seeks(timezone.now())
    behind(sami)
    site.wait(1, sami)
    assert not Offer.objects.exists()
    site.wait(1, mona, sami)
    assert search_of(sami).offer
    quick_match.forget_stale_seeks(timezone.now() + 2 * quick_match.TIME_TO_COME_BACK)
    assert not Seek.objects.exists()


ENDINGS = {
    "a block": lambda mona, sami: Block.objects.create(user=mona, other=sami),
    "another clock": lambda mona, _: dealt(mona, person("nour")),
    "a strike": lambda mona, _: strike(mona.pk, Offence.RESIGNED, timezone.now()),
    "a deletion": lambda mona, _: delete_account(mona),
    "stopping": lambda mona, _: quick_match.stop_seeking(mona),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_accepted_offer_is_withdrawn_by(ending, asked, site, mona, sami, django_capture_on_commit_callbacks):
    answer(mona)
    with django_capture_on_commit_callbacks(execute=True):
        ENDINGS[ending](mona, sami)
    offers.answer(sami.pk, asked.pk, accepts=True)
    site.wait(1, mona, sami)
    assert not (search_of(sami).offer or Match.objects.filter(origin="quick")) and search_of(sami).seek


def test_a_block_hides_an_open_offer_at_once(asked, mona, sami):
    Block.objects.create(user=mona, other=sami)
    assert not shown(mona, "#offer") and not shown(sami, "#offer")


def test_the_search_outlives_the_match_against_the_regular(site, mona, sami):
    table = resign(deal(behind(mona), mona).id, mona.pk)
    behind(sami)
    site.wait(60, mona, sami)
    assert searches.may_search_behind(table.info, mona.pk) and not searches.may_search_behind(table.info, sami.pk)
    assert agree(mona, sami)


def test_of_five_seekers_each_is_in_one_offer_at_most_and_the_odd_one_gets_whoever_is_let_down(site):
    people = [person(f"seeker{name}") for name in "abcde"]
    for user in people:
        behind(user)
    site.wait(1, *people)
    site.wait(1, *people)
    assert [bool(search_of(user).offer) for user in people] == [True] * 4 + [False] and Offer.objects.count() == 2
    answer(people[0], accepts=False)
    quick_match.stop_seeking(people[0])
    site.wait(1, *people)
    assert [one.seat.user for one in search_of(people[4]).others] == [people[1]]


def test_near_rules_are_offered_with_the_difference_and_the_same_rules_come_first(site, mona, sami, hala, omar):
    for user, preset in ((mona, "egyptian"), (sami, "classic"), (hala, "egyptian"), (omar, "yemeni")):
        behind(user, preset)
    site.wait(1, mona, sami, hala, omar)
    assert search_of(mona).offer == search_of(hala).offer and not shown(mona, "#offer-difference")
    assert "The 7♦ is a plain seven" in shown(omar, "#offer-difference") and not shown(sami, "#offer-difference")
    assert agree(omar, sami).preset == "classic"


def test_rules_that_are_far_apart_are_not_offered(site, mona, sami):
    behind(mona, "lebanese")
    behind(sami, "tally")
    site.wait(1, mona, sami)
    assert not Offer.objects.exists()


def test_someone_who_wants_partners_may_be_offered_a_duel(site, mona, sami):
    behind(mona, teams=True)
    behind(sami)
    site.wait(1, mona, sami)
    assert "One against one" in shown(mona, "#offer-difference") and agree(mona, sami).players == 2


@pytest.mark.parametrize("count", [2, 3, 4])
def test_the_regulars_take_the_seats_that_partners_leave_free(site, mona, sami, hala, omar, count):
    people = [mona, sami, hala, omar][:count]
    for user in people:
        behind(user, teams=True)
    site.wait(1, *people)
    assert bool(shown(mona, '[data-unrated="bots"]')) == (count < 4)
    info = deal(agree(*people), *people).info
    assert info.rated == (count == 4) and len({one.bot for one in info.sitters} & set(REGULARS)) == 4 - count
    assert count == 4 or (info.sitter_for(mona.pk).index, info.sitter_for(sami.pk).index) == (0, 2)


def test_a_table_with_regulars_closes_if_someone_leaves_before_the_deal(site, mona, sami):
    for user in (mona, sami):
        behind(user, teams=True)
    site.wait(1, mona, sami)
    assert seating.stand_up(agree(mona, sami).id, sami.pk).info.vacated == {mona.pk: "stranded"}


def test_quick_matchs_seeker_is_asked_only_about_a_table_that_they_did_not_seek(client, site, mona, sami, hala):
    behind(mona)
    assert quick_match.seek(sami, "classic").match is None
    site.wait(1, mona)
    answer(mona)
    assert quick_match.seek(sami, "classic").match == search_of(mona).found is not None

    behind(nour := person("nour"), "egyptian")
    client.force_login(hala)
    client.post("/play/quick/")
    site.wait(2, nour)
    answer(nour)
    page = LexborHTMLParser(client.post("/play/quick/").text)
    assert "The 7♦ sweeps" in page.css_first("#offer-difference").text()
    assert "The 7♦ sweeps" in page.css_first("[data-seeker] [data-difference]").text()
    client.post("/play/offer/", {"offer": page.css_first("#offer").attributes["data-offer"], "accept": "on"})
    assert client.post("/play/quick/").url == search_of(nour).found.get_absolute_url()


def test_two_who_wait_for_partners_are_offered_regulars_after_a_while(site, mona, sami):
    for seconds in (0, 5, 5):
        assert not Offer.objects.exists()
        site.wait(seconds)
        for user in (mona, sami):
            quick_match.seek(user, "classic", teams=True)
    assert search_of(mona).offer.unrated_because == "bots"


def test_on_a_quiet_site_play_offers_far_more_visitors_a_person_than_quick_match_alone():
    before, after = (
        meeting.share(meeting.simulate(list(meeting.draw_visits(1, 30, 12)), site), "was_offered")
        for site in (meeting.Before(), meeting.After(1))
    )
    assert before < 0.4 and after > 0.7
