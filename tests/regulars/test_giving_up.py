"""A match against the regulars that its player leaves, as every page and its record tell it."""

import json

import pytest

from games.engine.errors import RecordError
from games.engine.record_reader import read_record
from games.engine.replay import replay
from games.models import Match, Upload
from games.services.matches.leaving import resign
from games.services.review.outlines import course_of
from tests.players.player_pages import texts
from tests.site.test_audit import audit
from tests.social.pages import browser_of, page, path_of, post
from tests.stories import play_on

from .matches import begin


@pytest.fixture
def ahead(mona):
    """A rated match of partners, in which her side leads."""
    table = begin(mona, teams="on", target=101)
    while (standings := table.game.standings())[0] <= standings[1]:
        table = play_on(table, 1)
    return table


def record_at(table, user):
    return json.loads(browser_of(user).get(path_of(table) + "record.json").content)


def test_resigning_ends_it_there_and_loses_it_for_the_side_that_led(mona, ahead):
    ended = resign(ahead.id, mona.pk)

    assert ended.ply == ahead.ply and [one.place for one in ended.info.sitters] == [2, 1, 2, 1]
    assert texts(page(mona, path_of(ended)), ".outcome p") == ["mona resigned."]
    assert audit()[0]
    record = record_at(ended, mona)
    assert record["left"] == [{"seat": 0, "ply": ahead.ply, "why": "resigned", "concedes": True}]
    post(mona, "/records/", text=json.dumps(record))
    assert course_of(Match.objects.get()).places == course_of(Upload.objects.get()).places == (2, 1)
    assert replay(read_record(json.dumps(record))).places == (2, 1)
    assert texts(page(mona, "/u/mona/"), ".sides .own .names")[0].startswith("mona Left +")


@pytest.mark.parametrize(
    ("change", "others", "cause"),
    [
        ({"concedes": "perhaps"}, [], "true or false"),
        ({"ply": 0}, [], "already ended"),
        ({}, [{"seat": 1, "ply": 10_000, "why": "resigned"}], "the only one"),
    ],
)
def test_a_record_cannot_go_on_after_a_team_concedes(mona, ahead, change, others, cause):
    record = record_at(resign(ahead.id, mona.pk), mona)
    record["left"] = [record["left"][0] | change, *others]
    with pytest.raises(RecordError, match=cause):
        replay(read_record(json.dumps(record)))


def test_an_unrated_one_says_that_bots_finished_it(mona):
    ended = resign(begin(mona, teams="on", rated="").id, mona.pk)
    assert "Bots played out the rest." in texts(page(mona, path_of(ended)), ".outcome p")[0]
