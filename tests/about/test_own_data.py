"""The export and the deletion of an account cover everything that is stored."""

import json

import pytest
from django.apps import apps

from accounts.deletion import delete_account
from accounts.models import EarlierName, User
from games.feature import stored_rows
from games.features.clubs.models import Club, Namesake
from games.features.tournaments.audit import audit_all
from games.services.matches.stars import set_star
from games.views.about import own_data
from tests.level.stored import FLAWLESS, played
from tests.players.player_pages import placed
from tests.site.every_feature import use_every_feature
from tests.social.pages import browser_of

PARTS = {rows.exported_as: rows for rows in stored_rows() if rows.exported_as}
NOT_EXPORTED = {
    "accounts.SessionOwner.user",
    # Rights in the admin, and what operators did there.
    "accounts.User_groups.user",
    "accounts.User_user_permissions.user",
    "admin.LogEntry.user",
    "moderation.Entry.operator",
    # They would tell a player who reported them, or what the search for farms has found.
    "moderation.Case.player",
    "moderation.Entry.player",
    "moderation.Report.player",
    # Other people's rows.
    "social.Block.other",
    "social.Follow.other",
    "clubs.Result.typed_by",
    "notices.Notice.who",
    # These repeat another part, or last only while a page is open.
    "account.EmailAddress.user",
    "clubs.Invitee.host",
    "clubs.Invitee.user",
    "games.Analysis.asked_by",
    "games.Match.host",
    "games.Presence.user",
    "games.Rivalry.opponent",
    "games.Seek.user",
    "moderation.Message.user",
}
# What other players' histories and standings are made of. It stays, without the name.
KEPT = {
    *("account", "matches", "career", "opponents", "ratings", "rating_changes", "rating_refunds"),
    *("club_results", "tournaments_organised", "tournaments", "daily_boards", "daily_scores"),
}


@pytest.fixture
def story(mona, sami, hala, omar):
    use_every_feature(mona, sami, hala, omar)
    Namesake.objects.create(club=Club.objects.earliest("pk"), user=mona)
    for user in (mona, sami):
        played(user, FLAWLESS)
        set_star(placed(user, hala), user.pk, True, "a close finish")


def test_every_column_that_names_a_player_is_exported_or_known_not_to_be():
    columns = {
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.concrete_fields
        if field.related_model is User
    }
    assert columns - {f"{part.model._meta.label}.{part.owner}" for part in PARTS.values()} == NOT_EXPORTED


def exported(user):
    return browser_of(user).get("/export/account.json").getvalue().decode()


def test_the_export_is_whole_and_has_one_row_an_opponent(mona, sami, monkeypatch):
    monkeypatch.setattr(own_data, "ROWS_A_CHUNK", 2)
    codes = []
    for count in (4, 1):
        codes += [placed(mona, sami).code for _ in range(count)]
        stored = json.loads(exported(mona))
        assert [row["match__code"] for row in stored["matches"]] == codes[::-1]
        assert [(row["opponent__username"], row["wins"]) for row in stored["opponents"]] == [
            (sami.username, len(codes))
        ]


def test_the_export_holds_each_feature_and_no_secret(story, mona, omar, client):
    EarlierName.objects.create(user=mona, name="zahra")
    answer = exported(mona)
    empty = {title for title, rows in json.loads(answer).items() if not rows}
    assert empty <= {"uploads", "sanctions", "abandoned", "push_addresses", "tournaments_as_partner", "rating_refunds"}
    assert json.loads(answer)["blocks"] == [{"other__username": omar.username}]
    assert mona.password not in answer and "secret" not in answer
    theirs = exported(omar)
    assert "stalling" not in theirs and json.loads(theirs)["blocks"] == []
    assert client.get("/export/account.json").status_code == 302


def test_deletion_erases_all_but_what_other_players_histories_need(story, mona, sami):
    delete_account(mona)
    left = {title for title, part in PARTS.items() if part.model.objects.filter(**{part.owner: mona.pk})}
    assert left <= KEPT
    for model in apps.get_models():
        assert "mona" not in str(list(model._base_manager.values_list())), model
    assert list(audit_all()) == []
    for address in ("/", "/friends/", "/tournaments/", "/daily/", "/leaderboard/", f"/u/{sami.username}/"):
        assert browser_of(sami).get(address).status_code == 200
