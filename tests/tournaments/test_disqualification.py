"""An entrant who is banned for good, with their matches voided."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.deletion import delete_account
from games.features.moderation import sanctions, voiding
from games.features.moderation.models import Kind
from games.features.tournaments import account_changes
from games.features.tournaments.audit import audit_all
from games.features.tournaments.models import Tournament
from games.services.ratings.voiding import void_match, void_matches_of
from tests.social.pages import page, post
from tests.stories import finished
from tests.tournaments.events import Event, people, win


class Desk:
    def __init__(self, operator, committing):
        self.operator, self.committing = operator, committing

    def ban(self, player, until=None):
        with self.committing(execute=True):
            sanctions.impose(self.operator, player.pk, Kind.BAN, "Cheating", until, timezone.now())

    def void(self, player):
        with self.committing(execute=True):
            voiding.void_all(self.operator, player, "Cheating", timezone.now())

    def lift(self, player):
        with self.committing(execute=True):
            sanctions.lift(self.operator, player.pk, Kind.BAN, timezone.now())


@pytest.fixture
def desk(hala, django_capture_on_commit_callbacks):
    return Desk(hala, django_capture_on_commit_callbacks)


def play_round(cup):
    cup.post("start/", after=cup.row.round)
    tables = [win(table) for table in cup.tables()]
    cup.tick()
    return tables


def played(organiser, players, format, **fields):
    """The earlier account wins every match."""
    cup = Event(organiser, *players, format=format, rounds=3, manual="on", **{"rated": "on", **fields})
    while cup.row.status != "finished":
        play_round(cup)
    return cup


def marked(cup):
    return [row["name"] for row in cup.results["standings"] if row.get("disqualified")]


def trophies(name):
    return [one.attributes["data-place"] for one in page(None, f"/u/{name}/").css("#trophies [data-place]")]


@pytest.mark.parametrize(("format", "steps"), [("swiss", "ban void"), ("round-robin", "void ban")])
def test_their_opponents_win_by_forfeit_until_the_ban_is_lifted(mona, desk, format, steps):
    cheat, *_ = players = people(4)
    cup = played(mona, players, format)
    for step in steps.split():
        assert marked(cup) == []
        getattr(desk, step)(cheat)
    table = [(row["name"], row["place"], row["score"]) for row in cup.results["standings"]]
    assert table == [("p2", 1, 3), ("p3", 2, 2), ("p4", 3, 1), ("p1", 4, 0)] and marked(cup) == ["p1"]
    assert trophies("p2") == ["1"] and "p1" not in page(None, cup.path).css_first("#podium").text()
    assert "Disqualified" in page(None, cup.path).css_first('[data-player="p1"]').text()

    desk.lift(cheat)
    assert [row["score"] for row in cup.results["standings"]] == [2, 1, 0, 0] and marked(cup) == []
    for number in (1, 2, 3):
        assert cup.enter("p1", round=number).status_code == 302
    assert trophies("p1") == ["1"] and cup.places["p1"] == 1


@pytest.mark.parametrize(
    ("cheat", "places"), [(0, {"p2": 1, "p3": 2, "p4": 2, "p1": 4}), (1, {"p1": 1, "p3": 2, "p4": 2, "p2": 4})]
)
def test_in_a_knockout_the_places_below_move_up_and_no_correction_is_refused(mona, desk, cheat, places):
    players = people(4)
    cup = played(mona, players, "knockout")
    desk.ban(players[cheat]), desk.void(players[cheat])
    assert cup.places == places and not page(None, cup.path).css("[data-void]")
    semi_final = cup.pairing_of(players[cheat].username, round=1)
    assert post(mona, semi_final.get_absolute_url(), points=[0, 1]).status_code == 302
    assert cup.places == places


def test_a_bracket_goes_on_and_lifting_the_ban_makes_no_second_winner(mona, desk):
    cheat, *_ = players = people(4)
    cup = Event(mona, *players, rated="on", manual="on")
    play_round(cup)
    desk.void(cheat), desk.ban(cheat)
    assert (cup.results["status"], cup.places) == ("finished", {"p2": 1, "p3": 2, "p4": 2, "p1": 4})
    desk.lift(cheat)
    assert [name for name, place in cup.places.items() if place == 1] == ["p2"]


def test_it_takes_a_ban_with_no_end_and_outlasts_the_account(mona, desk):
    cheat, *_ = players = people(2)
    cup = played(mona, players, "knockout")
    desk.void(cheat), desk.ban(cheat, timezone.now() + timedelta(days=30))
    assert marked(cup) == []
    desk.ban(cheat)
    with desk.committing(execute=True):
        delete_account(cheat)
    account_changes.catch_up(timezone.now())
    assert len(marked(cup)) == 1 and cup.places["p2"] == 1


def test_a_victim_who_is_banned_for_something_else_keeps_their_place(mona, desk):
    players = people(4)
    cup = Event(mona, *players, rated="on", manual="on")
    play_round(cup)
    (final,) = play_round(cup)
    with desk.committing(execute=True):
        void_match(final.id, timezone.now())
    desk.ban(players[1])
    assert marked(cup) == [] and cup.places["p2"] == 2


def test_it_reaches_an_unrated_tournament_even_after_a_crash(mona, desk):
    cheat, *_ = players = people(2)
    cup = played(mona, players, "knockout", rated="")
    finished(cheat, mona, rated=True)
    desk.ban(cheat)
    # Nothing that waits for the commit runs.
    void_matches_of(cheat.pk, timezone.now())
    assert "disqualifications" in next(audit_all())
    account_changes.catch_up(timezone.now())
    assert cup.places == {"p2": 1, "p1": 2}


def test_an_old_tournament_has_its_places_again_when_the_ban_is_lifted(mona, desk):
    cheat, *_ = players = people(3)
    cup = Event(mona, *players, format="round-robin", real_cards="on", manual="on")
    Tournament.objects.update(has_old_rules=True)
    for after in range(3):
        cup.post("start/", after=after)
        cup.post(f"pairings/{cup.row.pairings.get(how='').pk}/", points=[50, 50])
    assert cup.places == {"p1": 1, "p2": 2, "p3": 3}
    finished(cheat, mona, rated=True)
    desk.ban(cheat), desk.void(cheat)
    assert cup.places == {"p2": 1, "p3": 2, "p1": 3}
    desk.lift(cheat)
    assert cup.places == {"p1": 1, "p2": 2, "p3": 3}
