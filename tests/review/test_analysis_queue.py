"""Which matches are analysed, in what order, and what is stored of them."""

from datetime import timedelta
from functools import cache
from itertools import groupby, pairwise

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.deletion import delete_account
from games.analysis.chances import match_chances
from games.analysis.grades import VERSION, explained, grade
from games.analysis.luck.deals import luck_of_deals
from games.engine.record_reader import read_record
from games.engine.replay import replay
from games.engine.rounds import Round
from games.models import AnalysedRound, Analysis, EndReason, Match, Upload
from games.services.matches.ending import end_match
from games.services.matches.leaving import resign
from games.services.matches.loading import locked
from games.services.review import claims, job, queue, round_replay, uploads
from games.services.review.outlines import course_of
from tests.review.analyses import analysed, first_moves, request, store, taken_from, work
from tests.review.long_records import long_record, made_up_analysis
from tests.review.review_pages import review
from tests.stories import dealt, finished, play_on, run_clock

record = cache(long_record)
anything = taken_from(*made_up_analysis(read_record(record(4))))


def resigned(*people, moves=3, **options):
    return Match.objects.get(pk=resign(play_on(dealt(*people, **options), moves).id, people[0].pk).id)


def uploaded(user, rounds, name="north"):
    return uploads.keep(user.pk, record(rounds).replace("mona", name))


def order_of_work():
    """Does all that is queued. Gives the matches and uploads, once for each run of rounds."""
    ids = []
    work(lambda claimed: ids.append(claimed.analysis_id) or anything(claimed))
    return [(found := Analysis.objects.get(pk=pk)).match or found.upload for pk, _ in groupby(ids)]


def close_reviews():
    Analysis.objects.exclude(open_until=None).update(open_until=timezone.now() - timedelta(seconds=1))


def ended(table, reason):
    with locked(table.id) as held:
        return end_match(held, reason, timezone.now()).id


def test_a_match_between_people_is_queued_however_it_ends(mona, sami, hala):
    wanted = [
        finished(mona, sami).pk,
        resigned(mona, sami, rated=True).pk,
        resign(resign(play_on(dealt(mona, sami, players=3, bots="easy"), 2).id, mona.pk).id, sami.pk).id,
        ended(play_on(dealt(mona, hala, pace=0), 5), EndReason.ABANDONED),
    ]
    queued = queue.queued().order_by("pk")
    assert [(each.match_id, each.moves) for each in queued] == [(pk, Match.objects.get(pk=pk).ply) for pk in wanted]


def test_none_is_queued_without_a_choice_or_when_that_is_turned_off(mona, sami, settings):
    resigned(mona, sami, preset="daq-arba")
    resigned(mona, sami, moves=0)
    ended(run_clock(dealt(mona, sami)), EndReason.UNPLAYED)
    settings.AUTO_ANALYSIS = False
    resigned(mona, sami), resigned(mona, bots="easy")
    assert not Analysis.objects.exists()


def test_an_ending_pays_one_statement(mona, sami):
    table = play_on(dealt(mona, sami), 3)
    with CaptureQueriesContext(connection) as made:
        resign(table.id, sami.pk)
    assert [query["sql"].split()[0] for query in made if "games_analys" in query["sql"]] == ["INSERT"]


def test_of_the_backlog_the_begun_come_first_then_the_rated_then_the_newest(mona, sami):
    begun = resigned(mona, sami)
    store(claimed := first_moves(claims.claim(timezone.now()), 1), anything(claimed))
    rated, older, newer = resigned(mona, sami, rated=True), resigned(mona, sami), resigned(mona, sami)
    assert order_of_work() == [begun, rated, newer, older]


def test_an_open_review_comes_first_until_its_page_has_gone(client, mona, sami):
    left, kept, opened, newest = (resigned(mona, sami) for _ in range(4))
    review(client, left), review(client, kept)
    close_reviews()
    queue.keep_open([queue.find(kept).pk], timezone.now())
    review(client, opened)
    assert order_of_work() == [kept, opened, newest, left]


def test_open_reviews_finish_one_after_another_and_players_take_turns(mona, sami, hala):
    monas, samis = ([uploaded(user, 2, name) for name in "abc"] for user in (mona, sami))
    for upload in (*monas, *samis):
        request(upload, upload.user)
    # Pages that stay open are asked for again.
    for upload in monas:
        queue.note_open(queue.find(upload), mona.pk, timezone.now())
    request(short := uploaded(hala, 1), hala)
    assert order_of_work() == [short, *(upload for pair in zip(monas, samis, strict=True) for upload in pair)]


def test_an_ordinary_review_passes_a_long_one_that_is_under_way_and_the_backlog_passes_a_closed_one(mona, sami):
    request(long := uploaded(mona, 4), mona)
    store(claimed := claims.claim(timezone.now()), anything(claimed))
    request(match := resigned(sami, bots="easy"), sami)
    assert order_of_work() == [match, long]

    many = [request(uploaded(mona, 4, f"north{number}"), mona).upload for number in range(6)]
    close_reviews()
    unasked = resigned(mona, sami)
    assert order_of_work() == [*many[:5], unasked, many[5]]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="it counts the steps of SQLite's own machine")
def test_a_claim_costs_the_same_behind_any_backlog(mona, sami):
    def steps_of_a_claim():
        match, steps = resigned(mona, sami), []
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        claimed = claims.claim(timezone.now(), held)
        connection.connection.set_progress_handler(None, 1)
        assert claimed.analysis_id == queue.find(match).pk
        return len(steps)

    resigned(mona, sami)
    first = claims.claim(timezone.now())
    held = {first.analysis_id: first}
    alone = steps_of_a_claim()
    others = Upload.objects.bulk_create(Upload(user=mona) for _ in range(1000))
    fields = {"version": VERSION, "moves": 48, "due_at": timezone.now(), "place": queue.CASUAL}
    Analysis.objects.bulk_create(Analysis(upload=upload, **fields) for upload in others)
    assert steps_of_a_claim() < 1.5 * alone


def test_a_process_claims_on_while_it_works_and_others_wait_for_its_lease(mona):
    request(uploaded(mona, 2))
    now = timezone.now()
    first = claims.claim(now)
    second = claims.claim(now, {first.analysis_id: first})
    assert (first.plies, second.plies) == (range(48), range(48, 96))
    assert claims.claim(now, {first.analysis_id: second}) is claims.claim(now) is None
    assert not claims.save(second, anything(second), now)
    assert claims.save(first, anything(first), now, keep_lease=True) and claims.claim(now) is None

    taken_over = claims.claim(now + claims.LEASE)
    assert claims.save(taken_over, anything(taken_over), now) and not claims.save(second, anything(second), now)
    assert [len(share.findings["grades"]) for share in AnalysedRound.objects.all()] == [48, 48]


def test_a_match_that_cannot_be_read_holds_up_no_other(mona, sami):
    readable, later_rules = resigned(mona, sami), resigned(mona, sami)
    Match.objects.filter(pk=later_rules.pk).update(rules_version=99)
    assert order_of_work() == [readable] and queue.find(later_rules).has_failed


def test_a_deleted_account_takes_its_uploads_from_the_workers_and_leaves_its_matches(mona, sami):
    request(match := resigned(mona, sami), mona)
    request(uploaded(mona, 1), mona)
    close_reviews()
    Analysis.objects.filter(match=None).update(place=0)
    claimed = claims.claim(timezone.now())
    delete_account(mona)
    assert not claims.save(claimed, anything(claimed), timezone.now())
    assert Analysis.objects.get().asked_by is None and order_of_work() == [match]


def test_a_job_replays_one_round_and_finds_what_a_replay_of_the_whole_match_does(mona, monkeypatch):
    course, games = course_of(uploaded(mona, 4)), replay(read_record(record(4))).positions
    played, play = [], Round.play
    monkeypatch.setattr(Round, "play", lambda self, move: played.append(move) or play(self, move))
    # The last deal of the third round, and so the position in which the fourth has been dealt.
    (last,) = claims.Claim(0, course, range(136, 144), 0).jobs()
    round_replay.positions.cache_clear()
    with monkeypatch.context() as unexplained:
        # A reason looks ahead by playing moves, and those are no replay.
        unexplained.setattr(job, "explained", lambda graded, game: graded)
        job.run(last)
    assert len(played) == 48
    found = job.run(last)
    whole = [
        explained(grade(before.observe(before.turn), after.last_move), before)
        for before, after in pairwise(games[136:145])
    ]
    assert found.grades == [each.as_dict() for each in whole]
    assert found.chances == match_chances(games[136:145])[1:]
    assert found.luck == luck_of_deals(games, range(136, 144)) != []


def test_a_round_and_its_summary_take_under_5_kb(mona, sami, hala, omar):
    """One round of four players is the worst case, since the summary has each seat's mistakes."""
    analysed(finished(mona, sami, hala, omar))
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT length(summary) + length(findings) FROM games_analysis, games_analysedround WHERE number = 0"
        )
        assert 1000 < cursor.fetchone()[0] < 5000
