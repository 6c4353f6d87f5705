"""What a restore must do on both kinds of database."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from tests.clients import PASSWORD, Player, play_out

NEW_PASSWORD = "queen-of-spades"


def play_on(site, players, path, hand):
    """The rated match goes on from its first move, with the same cards."""
    sockets = [player.connect(path) for player in players]
    tables = [socket.until(lambda table: table.ply == 1) for socket in sockets]
    assert tables[0].cards("hand") == hand
    assert {table.status for table in play_out(sockets)} == {"finished"}
    assert "2 ratings: all agree" in site.command("audit").stdout


def back_up(site):
    return Path(site.command("backup").stdout.splitlines()[-1])


def account_of(player):
    found = re.search(r'data-account="(\d+)"', player.get("/").text)
    return int(found[1]) if found else None


def signs_in(site, name, password):
    visitor = Player(site)
    visitor.post("/accounts/login/", login=name, password=password)
    return account_of(visitor) is not None


def undo_nothing_that_shut_someone_out(site):
    site.start()
    mona, sami, hoda, zaki = (Player(site, name) for name in ("mona", "sami", "hoda", "zaki"))
    operator_link = urlsplit(site.command("operator_link").stdout.strip()).path
    reset_link = site.run(
        "from django.test import RequestFactory; from accounts.reset import reset_link\n"
        "User.objects.filter(username='hoda').update(is_staff=True, is_superuser=True)\n"
        "finished(*User.objects.filter(username__in=['mona', 'zaki']), rated=True, target=0)\n"
        "print(reset_link(RequestFactory().get('/'), User.objects.get(username='mona')))"
    )
    reset_link, stolen, deleted = urlsplit(reset_link).path, Player(site), account_of(zaki)
    stolen.session.cookies.update(sami.session.cookies)
    backup = back_up(site)

    assert 'name="password1"' in Player(site).get(reset_link).text and account_of(stolen)
    assert "Make me the operator" in mona.get(operator_link).text
    sami.post("/accounts/logout/")
    hoda.post("/accounts/password/change/", oldpassword=PASSWORD, password1=NEW_PASSWORD, password2=NEW_PASSWORD)
    zaki.post("/accounts/delete/", password=PASSWORD)
    lost = account_of(Player(site, "latecomer"))
    site.stop()
    site.run("User.objects.update(is_staff=False, is_superuser=False)")

    # As if another machine had served the deletion.
    (site.data_dir / "deleted-accounts").unlink()
    site.command("restore", backup)
    names = site.run("print(*User.objects.filter(is_staff=False, is_superuser=False).order_by('pk'))")
    assert names == f"mona sami hoda deleted.{deleted}"
    site.command("audit")
    site.start()
    assert account_of(mona) and not account_of(stolen)
    assert signs_in(site, "hoda", NEW_PASSWORD) and not signs_in(site, "hoda", PASSWORD)
    assert 'name="password1"' not in Player(site).get(reset_link).text
    assert "Make me the operator" not in mona.get(operator_link).text
    assert account_of(Player(site, "newcomer")) > lost


MODERATING = """
from datetime import timedelta
from django.utils import timezone
from games.features.moderation.models import Entry, Kind, Sanction
from games.features.moderation.renaming import choose_name
from games.features.moderation.sanctions import impose, lift
from games.features.moderation.voiding import void_all, void_one
from games.features.social.models import Block
from games.features.social.relations import block
from games.models import Match
from accounts.hooks import Edit, account_edited
now, people = timezone.now(), {user.pk: user for user in User.objects.order_by("pk")[:7]}
"""
_BEFORE = """
chief, cheat, rude, pardoned, brief, quiet, victim = map(person, "chief cheat rude pardoned brief quiet victim".split())
finished(cheat, victim, rated=True, target=0), finished(quiet, victim, rated=True, target=0)
dealt(brief, victim)
impose(chief, pardoned.pk, Kind.BAN, "a mistake", None, now)
"""
_AFTER = """
chief, cheat, rude, pardoned, brief, quiet, victim = people.values()
impose(chief, cheat.pk, Kind.BAN, "copied the bot", now + timedelta(days=30), now)
void_all(chief, cheat, "copied the bot", now)
void_one(chief, Match.objects.get(seats__user=quiet), "agreed beforehand", now + timedelta(seconds=1))
impose(person("deputy"), rude.pk, Kind.RENAME, "an insult", None, now)
choose_name(rude.pk, "polite", now)
lift(chief, pardoned.pk, Kind.BAN, now)
impose(chief, brief.pk, Kind.BAN, "the wrong account", None, now), lift(chief, brief.pk, Kind.BAN, now)
quiet.barred_from_rated = True
quiet.save(), account_edited.send(Edit(chief, quiet, ["barred_from_rated"]))
block(victim, cheat)
"""
_STANDING = """
print([(one.username, one.is_active, one.barred_from_rated) for one in people.values()])
print(list(Sanction.objects.values_list("player", "kind", "reason", "until")))
print(list(Entry.objects.order_by("pk").values_list("action", "player", "match", "reason", "created_at")))
print(list(Match.objects.order_by("pk").values_list("voided_at")), list(Block.objects.values_list("user", "other")))
"""
_LATECOMER = """
impose(User.objects.first(), person("latecomer").pk, Kind.BAN, "spam", None, now)
block(User.objects.first(), User.objects.get(username="latecomer"))
"""


def undo_no_sanction_void_or_block(site):
    site.command("migrate")
    before = site.run(MODERATING + _BEFORE + "people = User.objects.in_bulk()" + _STANDING)
    backup = back_up(site)
    site.run(MODERATING + _AFTER)
    after = site.run(MODERATING + _STANDING + _LATECOMER)
    assert all(old != new for old, new in zip(before.splitlines(), after.splitlines(), strict=True))
    for _ in range(2):
        site.command("restore", backup)
        # The ban that was lifted resigns nothing this time.
        assert site.run(MODERATING + _STANDING + "assert Match.objects.filter(status='playing')") == after
    site.command("audit")
