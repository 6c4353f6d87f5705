"""What a restore does again. A rollback stands for it here, and tests/backups/ has real ones."""

from contextlib import contextmanager
from copy import deepcopy
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.features.moderation.models import Action, Entry
from games.features.moderation.redoing import redo
from games.features.moderation.sanctions import end_lapsed
from games.models import Match
from games.services.matches.leaving import resign
from tests.moderation.pages import at_desk, client_of, sanction, staff, texts
from tests.stories import dealt, finished, person, play_on

USERS = "/admin/accounts/user/"


@contextmanager
def restored_afterwards():
    known = list(Entry.objects.values_list("pk", flat=True))
    with transaction.atomic():
        yield
        later = list(Entry.objects.exclude(pk__in=known).order_by("pk"))
        transaction.set_rollback(True)
    # The second time is as after a crash.
    for _ in range(2):
        redo(deepcopy(later))


def record():
    return list(Entry.objects.order_by("pk").values_list("action", "player", "operator", "detail", "created_at"))


def replace_name(desk, player, name):
    sanction(desk, player, "rename")
    assert client_of(player).post("/accounts/name/", {"username": name}).status_code == 302


def name_of(player):
    player.refresh_from_db()
    return player.removed_name_key or player.username, bool(player.removed_name_key)


def test_names_end_as_they_were_however_often_they_changed(desk):
    twice, back, anna, bert, edited, heir = players = [
        *map(person, ("twice", "back", "anna", "bert", "edited", "heir"))
    ]
    with restored_afterwards():
        for player, name in ((twice, "second"), (back, "polite"), (anna, "spare"), (bert, "anna"), (anna, "bert")):
            replace_name(desk, player, name)
        sanction(desk, twice, "rename"), sanction(desk, back, "rename")
        desk.post(at_desk(back, "rename/lift/"))
        desk.post(f"{USERS}{edited.pk}/change/", {"username": "mended", "is_active": "on"})
        replace_name(desk, heir, "edited")
        lines = record()
    others = [(name, False) for name in ("polite", "bert", "anna", "mended", "edited")]
    assert list(map(name_of, players)) == [("second", True), *others]
    assert record() == lines


def test_a_name_that_cannot_be_given_again_leaves_the_removed_one_removed(desk):
    holder, rude = person("holder"), person("rude")
    sanction(desk, holder, "rename")
    with restored_afterwards():
        # A change that leaves no line in the record.
        User.objects.filter(pk=holder.pk).update(removed_name_key=None)
        replace_name(desk, rude, "holder")
        sanction(desk, rude, "rename")
        desk.post(at_desk(rude, "rename/lift/"))
    assert (name_of(holder), name_of(rude)) == (("holder", True), ("rude", True))
    assert {action for action, *_ in record()} == {"rename"}


def test_the_record_says_only_what_happened(desk):
    pardoned, served, erased = map(person, ("pardoned", "served", "erased"))
    table = play_on(dealt(pardoned, served, rated=True), 10)
    sanction(desk, pardoned, "warning"), sanction(desk, served, "warning", hours=1)
    with restored_afterwards():
        client_of(staff("deputy", "use_desk")).post(at_desk(pardoned, "warning/lift/"))
        end_lapsed(timezone.now() + timedelta(hours=2))
        resign(table.id, served.pk)
        desk.post(f"/admin/desk/matches/{table.info.code}/void/", {"reason": "Agreed"})
        desk.post(f"{USERS}{erased.pk}/erase/")
        assert "voided" in [action for action, *_ in record()]
    deleted, ran_out, lifted, *imposed = texts(desk.get("/admin/desk/record/"), "#content li")
    assert deleted.startswith("Account deleted") and len(imposed) == 2
    assert "served" in ran_out and ran_out.endswith("Its time ran out")
    assert lifted.startswith("Warning ended · pardoned") and "ran out" not in lifted


def test_voiding_all_spares_what_was_played_after_the_operator_did_it(mona, sami):
    before = finished(mona, sami, rated=True, target=0)
    entry = Entry(action=Action.VOIDED_ALL, player=mona, reason="a farm", created_at=timezone.now())
    finished(mona, sami, rated=True, target=0)
    redo([entry])
    assert [match.pk for match in Match.objects.exclude(voided_at=None)] == [before.id]
