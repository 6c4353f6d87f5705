import io
import signal
import subprocess
import sys
import threading

import psutil
import pytest
from django.core.management import CommandError, call_command
from django.db.models import F
from django.utils import timezone

from accounts.deletion import delete_account
from games.auditing import cores, memory
from games.models import Career, Match, Move, Rating, RatingChange, Rivalry, Round, Seat
from games.services.matches.leaving import resign
from games.services.matches.seating import stand_up
from games.services.ratings.voiding import void_match
from tests.server import wait_until
from tests.stories import dealt, dealt_with_a_bots_seed, finished, play_on, run_clock, seated


def audit(*options):
    """Whether it passed, and what it printed."""
    printed = io.StringIO()
    try:
        call_command("audit", *options, stdout=printed)
    except CommandError:
        return False, printed.getvalue()
    return True, printed.getvalue()


def time_out(table):
    while not table.info.has_ended:
        table = run_clock(table)


def test_every_way_to_play_and_to_end_passes(mona, sami, hala, omar):
    finished(mona, sami, rated=True, target=101)
    resign(dealt(mona, sami, rated=True).id, sami.pk)
    resign(play_on(dealt(sami, mona, rated=True), 12).id, mona.pk)
    time_out(play_on(dealt(mona, hala, rated=True), 1))
    time_out(dealt(mona, omar, rated=True))
    play_on(resign(play_on(dealt(mona, sami, hala, omar, teams=True, rated=True, target=0), 20).id, hala.pk))
    play_on(resign(dealt(mona, sami, hala, rated=True, target=0).id, hala.pk))
    finished(mona, preset="daq-arba", bots="easy")
    play_on(dealt(mona, sami, pace=0), 5)
    seated(mona)
    stand_up(seated(sami).id, sami.pk)
    assert audit() == (True, "Checked 11 matches and 10 ratings: all agree.\n")


DAMAGE = {
    "does not follow from the secret": lambda m: Match.objects.filter(pk=m.pk).update(secret="ab" * 32),
    "the deck of round 1": lambda m: Round.objects.filter(match=m).update(deck="AS"),
    "and the seeds": lambda m: m.seats.filter(index=0).update(seed="f" * 32),
    "no browser could have sent": lambda m: m.seats.filter(index=0).update(seed="a|b"),
    "move 8 is missing": lambda m: m.moves.filter(ply=7).delete(),
    "move 3 is not legal": lambda m: m.moves.filter(ply=2).update(text=m.moves.get(ply=0).text),
    "out of turn": lambda m: Move.objects.filter(match=m, ply=2).update(seat=1),
    "but 47 are stored": lambda m: m.moves.filter(ply=47).delete(),
    "seat 0 has points": lambda m: m.seats.filter(index=0).update(points=F("points") + 1),
    "has place 1, but the moves give 2": lambda m: Seat.objects.filter(match=m).update(place=1),
    "do not end it as": lambda m: Match.objects.filter(pk=m.pk).update(end_reason="resigned"),
    "but the result gives": lambda m: m.rating_changes.update(after=F("after") + 1),
    "should have changed 2 ratings": lambda m: m.rating_changes.first().delete(),
    "should have changed 0 ratings": lambda m: Match.objects.filter(pk=m.pk).update(rated=False),
    "it is stuck": lambda m: Match.objects.filter(pk=m.pk).update(status="playing"),
    "cannot be read": lambda m: Match.objects.filter(pk=m.pk).update(preset="lost"),
}


@pytest.mark.parametrize("finding", DAMAGE)
def test_a_damaged_match_is_named_and_a_sound_one_is_not(mona, sami, hala, omar, finding):
    damaged, sound = finished(mona, sami, rated=True), finished(hala, omar, rated=True)
    DAMAGE[finding](damaged)
    passed, printed = audit()
    assert not passed and sound.code not in printed
    assert any(damaged.code in line and finding in line for line in printed.splitlines()), printed


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (lambda user: Rating.objects.filter(user=user).update(value=1900), "it is 1900.00 after 2 matches"),
        (lambda user: Rating.objects.filter(user=user).delete(), "it has changes but is not stored"),
        (lambda user: RatingChange.objects.filter(user=user, matches_before=0).delete(), "its change in match"),
    ],
)
def test_a_rating_that_its_history_does_not_explain_is_named(mona, sami, damage, finding):
    finished(mona, sami, rated=True)
    finished(sami, mona, rated=True)
    damage(mona)
    passed, printed = audit()
    assert not passed and f"The duel rating of mona: {finding}" in printed


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (lambda user: Career.objects.filter(user=user).update(left=3), "it has left 3, but the matches give 0"),
        (lambda user: Career.objects.filter(user=user).delete(), "it has played 0, but the matches give 1"),
        (lambda user: Rivalry.objects.filter(user=user, public=True).delete(), "its record against opponents"),
    ],
)
def test_a_career_that_its_matches_do_not_explain_is_named(mona, sami, damage, finding):
    finished(mona, sami)
    damage(mona)
    passed, printed = audit()
    assert not passed and f"The career of mona: {finding}" in printed and sami.username not in printed


def test_a_seed_stored_for_a_bot_is_named_though_the_decks_follow_from_it(mona):
    code = dealt_with_a_bots_seed(mona).info.code
    passed, printed = audit()
    assert not passed and code in printed and "seat 1 is a bot's but has a seed" in printed
    assert "does not follow" not in printed


def checked(matches, ratings):
    return True, f"Checked {matches} {'match' if matches == 1 else 'matches'} and {ratings} ratings: all agree.\n"


def test_new_checks_what_has_changed_since_the_last_clean_audit_and_what_is_in_play(mona, sami, hala, omar):
    first = finished(mona, sami, rated=True)
    finished(hala, omar, rated=True)
    memory.path().write_bytes(b"torn")
    assert [audit("--new"), audit("--new"), audit()] == [checked(2, 4), checked(0, 0), checked(2, 4)]
    table = dealt(mona, sami)
    assert [audit("--new"), audit("--new")] == [checked(1, 2), checked(1, 0)]
    play_on(table)
    assert [audit("--new"), audit("--new")] == [checked(1, 2), checked(0, 0)]
    void_match(first.pk, timezone.now())
    assert audit("--new") == checked(1, 2)
    delete_account(hala)
    assert audit("--new")[1].startswith("Checked 1 match ") and audit("--new") == checked(0, 0)


UNSEEN_BY_NEW = ("the deck of round 1", "move 3 is not legal", "out of turn")


@pytest.mark.parametrize("finding", DAMAGE)
def test_new_finds_damage_to_a_checked_match_and_goes_on_naming_it(mona, sami, finding):
    damaged = finished(mona, sami, rated=True)
    assert audit()[0]
    DAMAGE[finding](damaged)
    first = audit() if finding in UNSEEN_BY_NEW else audit("--new")
    assert finding in first[1] and audit("--new") == first == audit()


@pytest.mark.parametrize("model", [Rating, Career, Rivalry])
def test_new_finds_a_sum_that_has_gone(mona, sami, model):
    finished(mona, sami, rated=True)
    assert audit()[0]
    model.objects.filter(user=mona).delete()
    passed, printed = audit("--new")
    assert not passed and (passed, printed) == audit()


MANY_WITH_FAULTS = """
people = [person(f"player {number}") for number in range(4)]
for number in range(60):
    finished(people[number % 3], people[3], rated=number < 6, secret=number)
Seat.objects.filter(match__in=[2, 49, 51, 60], index=0).update(basras=40)
"""


@pytest.mark.slow
def test_several_processes_find_the_same_in_the_same_order_and_end_with_ctrl_c(servers):
    site = servers()
    site.command("migrate")
    site.run(MANY_WITH_FAULTS)
    alone, shared = (site.command("audit", "--processes", count, check=False) for count in "13")
    assert shared.returncode == 1 and shared.stdout == alone.stdout
    assert shared.stdout.count("has basras 40") == 4 and "The career of" in shared.stdout

    command = [sys.executable, "manage.py", "audit", "--processes", "2"]
    options = {"cwd": site.code, "env": site.environment, "stderr": subprocess.PIPE, "text": True}
    with psutil.Popen(command, start_new_session=True, **options) as running:
        # The third keeps track of the others' semaphores.
        children = wait_until(lambda: len(found := running.children()) == 3 and found, 60)
        assert min(child.nice() for child in children) >= 10
        for process in (*children, running):
            process.send_signal(signal.SIGINT)
        # Every child holds this pipe open for as long as it lives.
        assert "Traceback" not in running.stderr.read() and running.wait() == 130


def test_ctrl_c_waits_until_a_process_has_started_whichever_thread_gets_it():
    def press():
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
        signal.raise_signal(signal.SIGINT)

    usual, started = signal.signal(signal.SIGINT, signal.default_int_handler), False
    try:
        with pytest.raises(KeyboardInterrupt), cores._ctrl_c_held():
            (other := threading.Thread(target=press)).start()
            other.join()
            started = True
    finally:
        signal.signal(signal.SIGINT, usual)
    assert started
