import io
import json
from zipfile import ZipFile

import pytest
from django.core.management import call_command

from basra_site.web import limits
from games.services.matches.leaving import resign
from games.views.players import export
from tests.stories import dealt, finished, play_on, run_clock

pytestmark = pytest.mark.django_db


def test_the_download_holds_each_ended_match_and_replay_reads_them(mona, sami, hala, client, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "MATCHES_A_CHUNK", 2)
    played = finished(sami, mona, listed=False)
    resign(play_on(dealt(sami, mona, preset="daq-arba"), moves=5).id, mona.pk)
    aborted = dealt(sami, mona)
    while not aborted.info.has_ended:
        aborted = run_clock(aborted)
    resign(dealt(mona, hala).id, hala.pk)
    dealt(sami, mona)
    client.force_login(sami)

    response = client.get("/export/", headers={"Accept-Encoding": "gzip"})
    chunks = list(response.streaming_content)

    assert response["Content-Disposition"].startswith("attachment") and len(chunks) == 3
    archive = ZipFile(io.BytesIO(b"".join(chunks)))
    archive.extractall(tmp_path)
    printed = io.StringIO()
    call_command("replay", *(str(tmp_path / name) for name in archive.namelist()), "--json", stdout=printed)
    results = [json.loads(line) for line in printed.getvalue().splitlines()]
    assert [result["shuffle"] for result in results] == ["verified"] * 3
    assert results[0]["points"] == [seat.points for seat in played.seats.order_by("index")]


def test_the_download_needs_an_account_a_match_and_some_patience(mona, sami, client, monkeypatch):
    monkeypatch.setattr(limits, "EXPORTS", limits.EXPORTS._replace(most=2, seconds=10**10))
    assert client.get("/export/")["Location"] == "/accounts/login/?next=/export/"
    client.force_login(mona)
    assert "Finish a match first" in client.get("/export/", follow=True).text

    resign(dealt(mona, sami).id, sami.pk)

    assert [client.get("/export/").status_code for _ in range(3)] == [200, 200, 429]
