import json
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.deletion import delete_account
from accounts.models import User
from games.analysis.level.choices import Evidence
from games.analysis.level.estimate import Played, level_of
from games.models import Analysis, RoundEvidence
from games.services.guests import hand_over_seats
from games.services.level import reading
from games.services.level.reading import evidence_of, level_of_player
from games.services.matches.records import record_of
from games.services.ratings.voiding import void_match
from games.services.review import keeping_evidence, uploads
from tests.level.stored import FLAWLESS, HOPELESS, played
from tests.review.analyses import analysed
from tests.stories import finished


def test_an_analysis_gives_each_person_their_own_level_until_it_is_void(mona, sami):
    match = finished(mona, sami, rated=True)
    assert level_of_player(mona.pk) is None
    grades = analysed(match)
    for seat, user in enumerate((mona, sami)):
        choices = [grades[move.ply].choice for move in match.moves.filter(seat=seat)]
        assert level_of_player(user.pk) == level_of([Played(True, Evidence.of(filter(None, choices)))])

    before = evidence_of()
    analysed(uploads.keep(mona.pk, record_of(match).as_json().encode()))
    assert evidence_of() == before
    void_match(match.pk, timezone.now())
    assert level_of_player(mona.pk) is None and not evidence_of()


def test_the_latest_hundred_rounds_are_those_that_ended_last_and_take_one_query_of_indexes(mona):
    played(mona, FLAWLESS, 99)
    played(mona, HOPELESS, 50, ended=timezone.now() - timedelta(days=1))
    with CaptureQueriesContext(connection) as made:
        assert level_of_player(mona.pk) == level_of([Played(True, HOPELESS), *[Played(True, FLAWLESS)] * 99])
    (query,) = made
    if connection.vendor == "sqlite":
        plan = [step[-1] for step in connection.connection.execute(f"EXPLAIN QUERY PLAN {query['sql']}")]
        assert "seat_history" in plan[0], plan
        assert not [step for step in plan if step.startswith("SCAN") or step.endswith("FOR ORDER BY")], plan


def test_the_search_for_rounds_goes_back_only_so_many_matches(mona, monkeypatch):
    monkeypatch.setattr(reading, "MOST_MATCHES", 2)
    for days, (evidence, rounds) in enumerate([(FLAWLESS, 0), (FLAWLESS, 1), (HOPELESS, 3)]):
        played(mona, evidence, rounds, ended=timezone.now() - timedelta(days=days))
    assert level_of_player(mona.pk) == level_of([Played(True, FLAWLESS)])


def test_it_follows_a_guest_to_their_account_is_exported_and_goes_with_it(client, mona):
    guest = User.objects.create(username="guest.1", guest_name="Hala")
    match = played(guest, FLAWLESS)
    level = level_of_player(guest.pk)
    hand_over_seats(guest, mona)
    assert level and level_of_player(mona.pk) == level and level_of_player(guest.pk) is None

    client.force_login(mona)
    exported = json.loads(b"".join(client.get("/export/account.json").streaming_content))["level_evidence"]
    assert [(row["seat__match__code"], row["sums"]) for row in exported] == [(match.code, list(FLAWLESS))] * 3
    delete_account(mona)
    assert not RoundEvidence.objects.exists()


@pytest.mark.parametrize("is_racing", [False, True])
def test_an_analysis_leaves_nothing_of_a_deleted_player(
    mona, sami, monkeypatch, django_capture_on_commit_callbacks, is_racing
):
    match, rows_for = finished(mona, sami), keeping_evidence.rows_for

    def deleted_meanwhile(graded):
        rows = rows_for(graded)
        delete_account(mona)
        return rows

    if is_racing:
        monkeypatch.setattr(keeping_evidence, "rows_for", deleted_meanwhile)
    else:
        delete_account(mona)
    with django_capture_on_commit_callbacks(execute=True):
        analysed(match)
    assert list(evidence_of()) == [sami.pk]


def test_the_audit_finds_wrong_missing_and_stray_evidence_and_rebuilds_it(mona, sami, capsys):
    match = finished(mona, sami)
    analysed(match)
    right = evidence_of()
    call_command("audit")
    for damage, after in [
        (lambda: RoundEvidence.objects.update(sums=list(FLAWLESS)), right),
        (lambda: RoundEvidence.objects.filter(seat__user=sami).delete(), right),
        (lambda: Analysis.objects.all().delete(), {}),
    ]:
        damage()
        for options in (["--new"], []):
            with pytest.raises(CommandError, match="1 disagreement"):
                call_command("audit", *options)
            assert f"Match {match.code}: the evidence" in capsys.readouterr().out
        call_command("audit", "--rebuild")
        assert evidence_of() == after
