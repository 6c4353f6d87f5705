import uuid
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.deletion import delete_account
from games.features.tournaments import progress
from games.features.tournaments.audit import audit_all
from games.features.tournaments.formats.pairing import next_round
from games.features.tournaments.models import Entrant, Game, Pairing
from games.models import Match, Rating
from games.services.clocks import outages
from games.services.matches.loading import load
from games.services.ratings.voiding import void_match
from tests.matches.test_races import together
from tests.social.pages import browser_of, notices, page, path_of, post, reason
from tests.stories import connect, finished, play_on, run_clock
from tests.tournaments.events import Event, deal, people, win


def test_a_knockout_from_its_link_to_its_trophy(mona, hala):
    one, two, three = people(3)
    finished(three, hala, rated=True)
    Rating.objects.filter(user=three).update(value=1900)
    cup = Event(mona, one, two, three, one, format="knockout", rated="on")
    assert cup.results["status"] == "open" and list(cup.places) == ["p3", "p1", "p2"]
    assert cup.post("start/", one).status_code == 403
    cup.start().start()
    (table,) = cup.tables()
    assert cup.results["rounds"] == [
        [
            {"sides": ["p3"], "match": None, "scores": [1]},
            {"sides": ["p1", "p2"], "match": path_of(table), "scores": None},
        ]
    ]
    assert notices(one) == ["tournament"] and page(two, cup.path).css("#own-table")
    assert (cup.post("join/", hala).status_code, post(hala, path_of(table) + "join/").status_code) == (409, 403)
    assert win(table).info.rated and post(one, path_of(table) + "rematch/").status_code == 409

    cup.tick()
    cup.tick(25)
    assert cup.row.round == 1
    cup.tick(31)
    (final,) = cup.tables()
    assert final.info.user_ids == (three.pk, one.pk)
    assert cup.results["status"] == "playing"
    win(final, one)
    cup.tick()
    assert (cup.results["status"], cup.places) == ("finished", {"p1": 1, "p3": 2, "p2": 3})
    assert "p1" in page(hala, cup.path).css_first("#podium .place-1").text()
    assert page(hala, "/u/p1/").css_first("#trophies a").attributes["href"] == cup.path
    assert not page(hala, "/u/p2/").css("#trophies")


def test_a_drawn_knockout_goes_on_in_single_rounds(mona):
    one, two = people(2)
    cup = Event(mona, one, two, target=101).start()
    win(cup.tables()[0])
    Game.objects.update(halves=[1, 1])
    cup.tick()
    (again,) = cup.tables()
    assert (again.info.rules.target, again.info.user_ids) == (0, (two.pk, one.pk))
    assert Pairing.objects.get().halves == []
    win(again, two)
    cup.tick()
    assert dict(Entrant.objects.values_list("user", "place")) == {two.pk: 1, one.pk: 2}
    assert list(audit_all()) == [
        f"Tournament {cup.row.code}: round 1, pairing 1 has a result that its match does not give."
    ]


def test_no_shows_forfeit_and_with_no_match_played_it_is_cancelled(mona):
    players = people(4)
    cup = Event(mona, *players, grace=10, rated="on").start()
    first, second = cup.tables()
    assert timedelta(seconds=9) < first.due_at - Match.objects.get(pk=first.id).created_at <= timedelta(seconds=10)
    connect(first, players[3])
    run_clock(first), run_clock(second)
    cup.tick()
    assert cup.latest == [{"p1": 0, "p4": 1}, {"p2": 0, "p3": 0}]
    assert not Rating.objects.exists() and Entrant.objects.filter(withdrawn=True).count() == 3
    assert cup.results["status"] == "cancelled" and not Entrant.objects.filter(on_podium=True)


def test_an_outage_renews_the_grace(mona, django_capture_on_commit_callbacks):
    cup = Event(mona, *people(2), grace=600).start()
    Match.objects.update(expires_at=timezone.now(), due_at=timezone.now())
    with django_capture_on_commit_callbacks(execute=True):
        outages.beat(uuid.uuid4())
    assert run_clock(cup.tables()[0]).due_at > timezone.now() + timedelta(seconds=590)


def test_a_swiss_with_a_withdrawal_a_return_and_a_latecomer(mona, hala, sami):
    players = people(4)
    cup = Event(mona, *players, format="swiss", rounds=9, manual="on").start()
    assert cup.row.rounds == 3
    first, second = cup.tables()
    deal(first)
    for user in (players[0], players[1]):
        cup.post("withdraw/", user)
    assert cup.latest == [{"p1": None, "p3": None}, {"p2": 0, "p4": 1}]
    assert load(second.id).info.status == "aborted"
    assert cup.post("start/", after=1).status_code == 409
    win(first)
    assert [cup.post("join/", user).status_code for user in (players[0], hala)] == [302, 302]
    cup.tick(3600)
    assert cup.row.round == 1
    for _ in range(2):
        cup.post("start/", after=1)
    assert [set(pairing) for pairing in cup.latest] == [{"p1", "p4"}, {"p3", "hala"}]
    assert cup.post("join/", sami).status_code == 409


def test_in_a_round_robin_the_forfeits_of_one_who_left_are_left_out(mona):
    players = people(3)
    cup = Event(mona, *players, format="round-robin").start()
    (table,) = cup.tables()
    post(players[1], path_of(table) + "leave/")
    for _ in range(3):
        cup.tick()
        cup.tick(31)
        for table in cup.tables():
            win(table)
    cup.tick()
    assert [(row["name"], row["score"]) for row in cup.results["standings"]] == [("p1", 1), ("p3", 0), ("p2", 0)]
    assert cup.pairing_of("p2", round=3).how == "forfeit"
    assert cup.results["status"] == "finished"


@pytest.mark.parametrize("how", ["removed", "banned", "deleted", "out of the club"])
@pytest.mark.parametrize("is_dealt", [False, True])
def test_an_entrant_who_is_put_out_forfeits_and_the_round_ends(mona, how, is_dealt, django_capture_on_commit_callbacks):
    one, two = people(2)
    club = post(mona, "/clubs/new/", name="Cafe")["Location"]
    for user in (one, two):
        post(user, club + "join/")
    cup = Event(mona, one, two, pace=0, club=club.split("/")[2]).start()
    (table,) = cup.tables()
    if is_dealt:
        play_on(deal(table), 3)
    with django_capture_on_commit_callbacks(execute=True):
        if how == "removed":
            cup.post("entrants/", entrant=Entrant.objects.get(user=one).pk, remove="on")
        elif how == "banned":
            one.is_active = False
            one.save()
        elif how == "deleted":
            delete_account(one)
        else:
            post(mona, club + "members/", user=one.pk, role="removed")
    cup.tick()
    assert cup.results["status"] == ("finished" if is_dealt else "cancelled")
    assert cup.places["p2"] == 1 and load(table.id).info.has_ended


def test_someone_removed_before_the_start_cannot_enter_again(mona, sami):
    cup = Event(mona, sami)
    entrant = Entrant.objects.get().pk
    cup.post("entrants/", entrant=entrant, remove="on")
    cup.post("withdraw/", sami)
    assert cup.places == {} and cup.post("join/", sami).status_code == 403
    cup.post("entrants/", entrant=entrant)
    assert cup.post("join/", sami).status_code == 302


@pytest.mark.parametrize("rated", [False, True])
def test_the_organiser_decides_a_stuck_pairing_but_spares_nobody_a_rating(mona, rated):
    cup = Event(mona, *people(2), **({"rated": "on"} if rated else {})).start()
    table = deal(cup.tables()[0])
    cup.enter("p2")
    assert load(table.id).info.status == ("playing" if rated else "aborted")
    if rated:
        win(table)
        cup.tick()
    assert cup.places == {"p2": 1, "p1": 2}


def test_pairs_need_both_partners_and_sit_opposite(mona):
    one, two, three, four, five = people(5)
    cup = Event(mona, teams="on")
    assert cup.post("join/", one).status_code == 409
    for user, partner in ((one, two), (five, two), (three, four)):
        cup.post("join/", user, partner=partner.username)
    assert cup.places == {} and len(page(two, cup.path).css("button[name=partner]")) == 2
    for user, partner in ((two, one), (four, three)):
        cup.post("join/", user, partner=partner.username)
    assert cup.post("join/", five, partner="p1").status_code == 409
    (table,) = cup.start().tables()
    assert table.info.user_ids == (one.pk, three.pk, two.pk, four.pk)
    play_on(deal(table))
    cup.tick()
    assert set(cup.places) == {"p1 + p2", "p3 + p4"} and cup.row.pairings.get().points


def test_a_blocked_pair_are_still_paired(mona):
    one, two = people(2)
    post(one, "/u/p2/block/")
    assert deal(Event(mona, one, two).start().tables()[0]).info.status == "playing"


def test_it_goes_on_without_its_organiser(mona, django_capture_on_commit_callbacks):
    players = people(4)
    playing, unstarted = Event(mona, *players, manual="on").start(), Event(mona, *players)
    with django_capture_on_commit_callbacks(execute=True):
        delete_account(mona)
    for table in playing.tables():
        win(table)
    playing.tick()
    playing.tick(31)
    assert (playing.row.round, unstarted.row.status) == (2, "cancelled")


def test_cancelling_closes_its_tables(mona):
    cup = Event(mona, *people(12), format="swiss").start()
    assert len(cup.tables()) == 6
    cup.post("cancel/")
    assert cup.tables() == [] and cup.results["status"] == "cancelled"


@pytest.mark.parametrize(
    "fields",
    [{"name": ""}, {"format": "x"}, {"format": "swiss", "rounds": 2}, {"grace": 9}, {"players": 3}, {"days": 1}],
)
def test_bad_options_are_refused(mona, fields):
    assert post(mona, "/tournaments/new/", **{"name": "Cup", **fields}).status_code == 400


def test_too_few_and_too_many(mona):
    cup = Event(mona, *people(2), format="round-robin", real_cards="on")
    assert "3" in reason(cup.post("start/"))[1]
    assert cup.post("entrants/", names="\n".join(f"x{n}" for n in range(15))).status_code == 400


def test_two_processes_pair_a_round_once(transactional_db, mona, monkeypatch):
    monkeypatch.setattr(progress, "LARGEST_PAIRED_AT_ONCE", 0)
    cup = Event(mona, *people(12), format="swiss").start()
    now = timezone.now()

    def process():
        if state := progress.step(cup.pk, now).to_pair:
            progress.store_round(cup.pk, state, next_round(state), now)
        cup.tick()

    together(process, process, process)
    assert (Pairing.objects.count(), Match.objects.count(), cup.row.round) == (6, 6, 1)


def test_a_void_final_counts_for_neither_side_until_the_organiser_enters_a_result(
    mona, sami, django_capture_on_commit_callbacks
):
    event = Event(mona, mona, sami, format="knockout", rated="on").start()
    final = win(*event.tables(), mona)
    event.tick()
    assert event.row.entrants.filter(on_podium=True, place=1)

    with django_capture_on_commit_callbacks(execute=True):
        void_match(final.id, timezone.now())

    assert page(sami, event.path).css("[data-void]") and event.latest == [{"mona": 0, "سامي": 0}]
    assert event.places == {"mona": 2, "سامي": 2} and not event.row.entrants.filter(on_podium=True)
    event.enter("سامي")
    assert event.places == {"سامي": 1, "mona": 2} and event.row.entrants.get(on_podium=True, place=1).user == sami


def test_an_upgrade_takes_back_the_trophy_of_a_final_that_was_already_void(mona, sami):
    event = Event(mona, mona, sami, format="knockout", rated="on").start()
    final = win(*event.tables(), mona)
    event.tick()
    Match.objects.filter(pk=final.id).update(voided_at=timezone.now())
    event.tick()
    assert event.row.entrants.filter(on_podium=True)

    import_module("games.features.tournaments.migrations.0003_void_matches").mark_due(apps, None)
    event.tick()

    assert not event.row.entrants.filter(on_podium=True) and not list(audit_all())


@pytest.mark.parametrize("format", ["knockout", "swiss"])
def test_a_bracket_waits_for_the_result_of_a_void_match_and_a_swiss_goes_on(mona, format):
    event = Event(mona, *people(4), format=format, rounds=3, rated="on").start()
    void, _ = [win(table) for table in event.tables()]
    loser = Match.objects.get(pk=void.id).seats.get(result="loss").user.username
    event.tick()
    void_match(void.id, timezone.now())
    event.tick(60)
    assert event.row.round == (1 if format == "knockout" else 2)
    assert sum(row["score"] for row in event.results["standings"]) == 1

    assert event.enter(loser, round=1).status_code == 302
    event.tick(60)
    assert event.row.round == 2 and any(loser in sides for sides in event.latest)
    assert {row["name"]: row["score"] for row in event.results["standings"]}[loser] == 1


def test_a_result_leads_its_winner_to_the_next_table_until_they_have_come(mona):
    players = people(3)
    cup = Event(mona, *players).start()
    (first,) = cup.tables()

    def led_to(*users):
        return [browser_of(one).get(path_of(first) + "tournament/next/").get("HX-Redirect") for one in users]

    assert led_to(players[1]) == [None]
    win(first)
    cup.tick()
    cup.tick(31)
    (final,) = cup.tables()
    assert led_to(players[1], players[2], mona, None) == [path_of(final), None, None, None]
    deal(final)
    assert led_to(players[1]) == [None]
