import pytest

from accounts.deletion import delete_account
from games.models import Analysis, Match
from games.services.matches.leaving import resign
from games.services.matches.records import record_of
from games.services.review import uploads
from tests.pages import dom
from tests.review.analyses import analysed
from tests.stories import dealt, play_on


@pytest.mark.parametrize("leaver", [0, 1])
def test_a_resigned_duels_chances_end_at_its_result(client, mona, sami, leaver):
    table = play_on(dealt(mona, sami), 6)
    match = Match.objects.get(pk=resign(table.id, (mona, sami)[leaver].pk).id)
    analysed(match)

    def chances(ply):
        return [one.text() for one in dom(client.get(f"/m/{match.code}/review/?ply={ply}")).css(".odds bdi[dir]")]

    assert chances(6) == (["100%", "0%"] if leaver else ["0%", "100%"]) != chances(5)
    summary = Analysis.objects.get().summary
    assert summary["points"][-1] == [6, [leaver, 1 - leaver]]
    assert all(0 < turn["after"] < 1 for turn in summary["turns"])


def test_only_an_upload_says_what_was_not_checked(client, mona, sami):
    match = Match.objects.get(pk=resign(play_on(dealt(mona, sami), 6).id, sami.pk).id)
    upload = uploads.keep(mona.pk, record_of(match).as_json())
    assert "Not checked: the names, who left" in dom(client.get(upload.get_absolute_url())).css_first("#shuffle").text()
    assert not dom(client.get(f"/m/{match.code}/review/")).css("#upload-checked")


def test_no_link_offers_to_report_a_deleted_opponent(client, mona, sami):
    path = f"/m/{resign(play_on(dealt(mona, sami), 6).id, sami.pk).info.code}/"
    client.force_login(mona)
    assert dom(client.get(path + "review/")).css("#report")
    delete_account(sami)
    assert not dom(client.get(path + "review/")).css("#report")
    assert "no other person" in dom(client.get(path + "report/")).text()
