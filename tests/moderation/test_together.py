"""The desk on real threads, and on a real server."""

from functools import partial

import pytest
from django.utils import timezone

from accounts.deletion import delete_account
from games.features.moderation.models import Entry, Kind, Message, Report
from games.features.moderation.reports import close, file_report
from games.features.moderation.sanctions import end_lapsed, impose
from games.features.moderation.telling import take_messages
from games.features.moderation.voiding import void_one
from games.models import Match
from games.services.matches.leaving import resign
from tests.clients import PASSWORD, Player
from tests.matches.test_races import together
from tests.server import wait_until
from tests.stories import dealt

BAN = """
from datetime import timedelta
from django.utils import timezone
from games.features.moderation.models import Kind
from games.features.moderation.sanctions import impose
now = timezone.now()
impose(person("operator"), User.objects.get(username="rude").pk, Kind.BAN, "Rude", now + timedelta(hours=1), now)
"""
AN_HOUR_PASSES = """
from django.utils import timezone
from games.features.moderation.models import Sanction
Sanction.objects.update(until=timezone.now())
"""


@pytest.mark.django_db(transaction=True)
def test_whatever_is_done_twice_at_once_happens_once(operator, mona, sami, hala):
    now, table = timezone.now(), dealt(mona, sami, rated=True)
    together(*[partial(file_report, sami, mona.pk, "cheating", "", None, now)] * 2)
    report = Report.objects.get()
    own = file_report(hala, mona.pk, "name", "", None, now)

    closing = partial(close, operator, mona, [report.pk, own.pk], [], True, now)
    assert sorted(together(closing, closing, partial(delete_account, hala))[:2]) == [0, 2]
    assert sorted(map(len, together(*[partial(take_messages, sami.pk)] * 2))) == [0, 1]
    assert not Message.objects.exists()

    together(partial(impose, operator, mona.pk, Kind.BAN, "Rude", now, now), partial(resign, table.id, sami.pk))
    voiding, lapsing = partial(void_one, operator, Match.objects.get(), "Thrown", now), partial(end_lapsed, now)
    together(voiding, voiding, lapsing, lapsing)
    assert sorted(Entry.objects.values_list("action", flat=True)) == ["ban", "ban_ended", "upheld", "voided"]


@pytest.mark.slow
def test_a_ban_outlasts_a_restart_and_the_server_ends_it(servers):
    server = servers()
    server.start()
    Player(server, "rude")
    server.run(BAN)
    server.stop()
    server.start()
    sign_in = partial(Player(server).post, "/accounts/login/", login="rude", password=PASSWORD)
    assert "You are banned" in sign_in().text
    server.run(AN_HOUR_PASSES)
    wait_until(lambda: sign_in().status_code == 302)
