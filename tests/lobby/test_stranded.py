"""When a quick match closes before the deal, whoever stayed is told, and their search goes on."""

import pytest
from django.utils import timezone

from games.models import Match
from games.services.lobby import quick_match
from games.services.matches import seating
from games.services.matches.loading import load
from tests.quitters.test_quitters import arrive, paired, struck
from tests.social.pages import page, path_of
from tests.stories import connect, dealt, run_clock, seated, tick


def ban(user):
    user.is_active = False
    user.save()


WAYS_TO_GO = {
    "stands up": lambda table, user: seating.stand_up(table.id, user.pk),
    "stops looking": lambda table, user: quick_match.stop_seeking(user),
    "never comes": lambda table, user: run_clock(table),
    "is dealt elsewhere": lambda table, user: (dealt(user, bots="easy"), tick(table)),
    "is banned": lambda table, user: ban(user),
}


@pytest.mark.parametrize("way", WAYS_TO_GO)
def test_the_search_goes_on_for_the_one_who_stayed_and_for_nobody_else(mona, sami, hala, way):
    table = arrive(paired(mona, sami), mona)
    WAYS_TO_GO[way](table, sami)
    search = page(mona, page(mona, path_of(table)).css_first("#onward").attributes["href"])
    assert "the search goes on" in search.css_first("#seeking-again").text()
    assert not any(page(user, path_of(table)).css("#onward") for user in (sami, hala) if user.is_active)
    assert set(paired(mona, hala).info.user_ids) == {mona.pk, hala.pk}
    assert list(struck()) == [sami.username] * (way == "never comes")


@pytest.mark.parametrize("way", ["stands up", "is dealt elsewhere", "is banned", "closes the page"])
def test_a_seeker_who_was_seated_at_an_open_table_goes_on_too(mona, sami, hala, way):
    table = arrive(seated(sami, rated=True), sami)
    assert quick_match.seek(mona, "classic").match.id == table.id
    connect(table, mona)
    later = timezone.now() + quick_match.TIME_TO_ARRIVE
    quick_match.forget_stale_seeks(later)
    quick_match.leave_stalled_tables(later)
    assert load(table.id).info.sitter_for(mona.pk)
    if way == "closes the page":
        connect(table, sami, sockets=0)
    else:
        WAYS_TO_GO[way](table, sami)
    quick_match.leave_stalled_tables(timezone.now())
    assert bool(load(table.id).info.sitter_for(mona.pk)) == (way == "closes the page")
    quick_match.leave_stalled_tables(later)
    assert page(mona, path_of(table)).css("#onward")
    assert set(paired(mona, hala).info.user_ids) == {mona.pk, hala.pk}


def test_three_go_on_in_the_queue_for_teams_unless_they_see_it_late(mona, sami, hala, omar):
    *_, found = (quick_match.seek(user, "egyptian", teams=True) for user in (mona, sami, hala, omar))
    table = seating.stand_up(arrive(load(found.match.id), mona).id, omar.pk)
    for user in (mona, sami, hala):
        onward = page(user, path_of(table)).css_first("#onward").attributes["href"]
        assert onward == "/play/quick/?preset=egyptian&again=on&teams=on"
    Match.objects.update(ended_at=timezone.now() - quick_match.TIME_TO_ARRIVE)
    late = page(mona, path_of(table))
    assert "Someone left before the deal." in late.text() and not late.css("#onward")
