"""A feature can open its own kind of match, follow its end and send events, with no change to the core."""

import json
import pickle
from dataclasses import dataclass, replace

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.deletion import account_deleted, delete_account
from basra_site.web.hooks import Hook
from games import installing
from games.bots.levels import LEVELS, choose
from games.engine.errors import UnknownRulesError
from games.engine.presets import PRESETS, Komi
from games.engine.record_reader import read_record
from games.engine.rules import Rules
from games.feature import Feature
from games.models import Career, EndReason, Match, RatingChange, Seat, Status
from games.services import events
from games.services.lobby.quick_match import seek
from games.services.lobby.rematch import rematch
from games.services.matches import origins, seating, waiting
from games.services.matches.changes import MovePlayed, TableChanged
from games.services.matches.ending import match_ended
from games.services.matches.leaving import resign
from games.services.matches.loading import load
from games.services.matches.opening import Options, make_table, open_match
from games.services.matches.records import record_of
from games.services.matches.sweeps import sweep
from games.services.refusals import RefusedError
from tests.stories import connect, dealt, finished, play_on, seated


@pytest.fixture
def subscribe(monkeypatch):
    """Subscribes for the length of one test."""

    def add(hook, subscriber):
        monkeypatch.setattr(hook, "subscribers", [*hook.subscribers, subscriber])

    return add


def test_each_way_of_getting_a_match_names_its_origin(mona, sami):
    assert seated(mona).info.origin == "table"
    assert rematch(finished(mona, sami).id, mona).info.origin == "rematch"
    seek(mona, "classic")
    assert seek(sami, "classic").match.origin == "quick"


def test_an_origin_decides_who_sits_and_when_it_deals(mona, sami, hala, monkeypatch):
    class Members(origins.Origin):
        name = "members"

        def place_for(self, table, user, wanted):
            if user != sami:
                raise RefusedError("members only")
            return super().place_for(table, user, wanted)

        def deal_time(self, match, seats):
            return match.ready_at

    monkeypatch.setitem(origins._origins, "members", Members())
    table = open_match(Members(), Options(Rules.of()), [Seat(index=0, user=mona)], timezone.now())
    with pytest.raises(RefusedError, match="members only"):
        seating.join(table.id, hala)
    seating.join(table.id, sami)
    connect(table, mona)
    # An ordinary table would now wait for the seeds.
    assert connect(table, sami).info.status == Status.PLAYING


def test_a_feature_hears_of_an_end_after_ratings_and_careers_are_written(mona, sami, subscribe):
    seen = []

    def note(end):
        seen.append((RatingChange.objects.count(), Career.objects.count(), end.reason, end.places))

    subscribe(match_ended, note)
    resign(play_on(dealt(mona, sami, rated=True), 10).id, sami.pk)
    assert seen == [(2, 2, EndReason.RESIGNED, (1, 2))]


def test_a_subscriber_that_fails_undoes_the_end(mona, sami, subscribe):
    table = dealt(mona, sami, rated=True)
    subscribe(match_ended, lambda end: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        resign(table.id, sami.pk)
    assert load(table.id).info.status == Status.PLAYING
    assert not RatingChange.objects.exists() and not Career.objects.exists()


def test_a_table_that_closes_undealt_still_names_who_was_seated(mona, subscribe):
    ends = []
    subscribe(match_ended, ends.append)
    table = seated(mona)
    waiting.advance_waiting_table(table, table.due_at)
    assert [(end.reason, [seat.user for seat in end.seats]) for end in ends] == [(EndReason.EXPIRED, [mona])]
    assert not Seat.objects.exists()


def test_a_subscriber_that_fails_undoes_a_deletion(mona, sami, subscribe):
    table = dealt(mona, sami)
    subscribe(account_deleted, lambda user: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        delete_account(sami)
    sami.refresh_from_db()
    assert (sami.username, load(table.id).info.status) == ("سامي", Status.PLAYING)


def test_after_commit_waits_for_the_commit_and_cannot_undo_it(transactional_db, monkeypatch):
    hook, heard = Hook(), []
    monkeypatch.setattr(installing, "installed", [])
    installing.install(Feature(after_commit=[hook.calls(lambda _: 1 / 0), hook.calls(heard.append)]))
    with transaction.atomic():
        hook.send("undone")
        transaction.set_rollback(True)
    with transaction.atomic():
        hook.send("done")
        assert heard == []
    assert heard == ["done"]


@dataclass(frozen=True, slots=True)
class RoundPaired(events.Event):
    number: int
    names: tuple[str, ...]


def test_an_event_is_sent_after_the_commit_and_never_after_a_rollback(transactional_db, monkeypatch):
    sent = []
    monkeypatch.setattr(events, "senders", [lambda *item: sent.append(item)])
    with transaction.atomic():
        events.publish("tournament:1", RoundPaired(1, ()))
        transaction.set_rollback(True)
    with transaction.atomic():
        events.publish("tournament:1", RoundPaired(2, ()))
        assert not sent
    assert sent == [("tournament:1", RoundPaired(2, ()))]


def test_an_event_reaches_another_process_as_it_was():
    event = RoundPaired(2, ("mona", "سامي"))
    assert events.Event.decode(json.loads(json.dumps(event.encode()))) == event


def test_a_changed_table_leaves_its_process_without_its_cards(mona, sami):
    table = play_on(dealt(mona, sami), 1)
    assert TableChanged(table).encode() == ["NewVersion", table.version]
    move = events.Event.decode(TableChanged(table, only_a_move=True).encode())
    assert move == MovePlayed(table.version, str(table.game.last_move), "person", table.due_at.timestamp(), True)


CHANGED = replace(PRESETS["classic"], hand_size=6, basra=25, komi=Komi.YEMENI)


def test_a_changed_preset_reaches_a_worker_as_it_was():
    arrived = pickle.loads(pickle.dumps(CHANGED))
    assert arrived == CHANGED != PRESETS["classic"] and hash(arrived) == hash(CHANGED)


def test_changed_rules_are_stored_with_the_match_and_every_bot_plays_by_them(mona):
    table = make_table(mona, Options(Rules(CHANGED, 2, False, 0, 0)), bots="easy")
    connect(table, mona)
    table = load(waiting.add_seed(table.id, mona.pk, "a" * 32).id)
    view = table.observe(0)
    assert table.info.rules.preset == CHANGED and table.info.rules.preset.komi is Komi.YEMENI and len(view.hand) == 6
    assert {choose(level, view, effort=0.05) for level in LEVELS} <= set(view.legal_moves())
    play_on(table)
    assert read_record(record_of(Match.objects.get()).as_json()).rules.preset == CHANGED


@pytest.mark.parametrize(
    "columns",
    [{"rules_version": 2}, {"preset": "new"}, {"preset_changes": {"hand_size": 5}}, {"preset_changes": {"wild": 1}}],
)
def test_rules_that_this_code_does_not_know_are_refused_on_loading(mona, sami, columns):
    table = dealt(mona, sami)
    Match.objects.update(**columns)
    with pytest.raises(UnknownRulesError, match="does not know"):
        load(table.id)


def test_matches_of_unknown_rules_keep_no_other_from_a_sweep(mona):
    unknown, *known = (dealt(mona, bots="easy", pace=0).id for _ in range(3))
    Match.objects.filter(pk=unknown).update(rules_version=2)
    seen = []
    assert sweep([unknown, *known], lambda table: seen.append(table.id), most=1) and seen == known[:1]
    assert not sweep([unknown, *known], lambda table: None, most=3)
