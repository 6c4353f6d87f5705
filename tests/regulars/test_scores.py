"""Running scores, marks, the next one to beat, and the regulars' names."""

import json

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import override

from accounts import names
from games import naming
from games.bots.regulars import REGULARS
from games.services.audit.careers import audit_career
from games.services.matches.leaving import resign
from games.services.matches.scores import Score
from games.services.ratings.voiding import void_match
from games.services.regulars.choosing import next_to_beat
from games.services.workers.pool import Core, Workers
from games.views.review.players import recorded_players
from tests.social.pages import browser_of, page, path_of, post, table_at
from tests.stories import PASSWORD

from .matches import beat, begin, bots_at


def values(html, selector, attribute):
    return [node.attributes[attribute] for node in html.css(selector)]


def marks(user):
    return values(page(None, f"/u/{user.username}/"), "#beaten li", "data-beaten")


def suggested(user):
    return values(page(user, "/"), "#next-to-beat", "data-regular")


def test_a_rated_win_is_marked_until_it_is_voided(mona):
    beat(mona, "zizi", rated="")
    assert marks(mona) == [] and suggested(mona) == ["mishmish"]

    table = beat(mona, "zizi", preset="egyptian", private="on")
    assert marks(mona) == ["zizi"] and suggested(mona) == ["abusamir"]
    assert values(page(mona, "/regulars/"), "[data-beaten]", "id") == ["zizi"]
    button = page(mona, path_of(table)).css_first("#next-to-beat").attributes
    following = table_at(post(mona, button["formaction"], regular=button["value"]))
    assert (bots_at(following), following.info.rules, following.info.rated) == (["abusamir"], table.info.rules, True)

    void_match(table.id, timezone.now())
    assert marks(mona) == [] and suggested(mona) == ["mishmish"] and audit_career(mona.pk) == []


def test_the_next_to_beat_is_above_the_best_win_and_then_any_passed_over(monkeypatch):
    def after(*beaten):
        regular = next_to_beat(dict.fromkeys(beaten, Score(1, 0, 0, 1)), may_be_rated=True)
        return regular and regular.id

    monkeypatch.setattr(Workers, "core", Core.READY)
    first, second, *_, last = REGULARS
    assert [after(), after(first), after(first, last), after(*REGULARS)] == [first, second, second, None]
    assert next_to_beat({first: Score(1, 0, 0, 0)}, may_be_rated=False).id == second


def test_the_running_score_is_shown_to_its_player_alone(mona, sami):
    resign(begin(mona).id, mona.pk)
    table = begin(mona)
    assert values(page(mona, path_of(table)), "[data-score]", "data-score") == ["0-1"]
    resign(table.id, mona.pk)

    for path in (path_of(table), "/regulars/"):
        assert values(page(mona, path), "[data-score]", "data-score") == ["0-2"]
        assert not page(sami, path).css("[data-score]")


def test_only_ones_own_match_lends_its_rules(mona, sami):
    table = begin(mona)
    assert post(sami, f"/regulars/?like={table.info.code}", regular="zizi").status_code == 404
    assert post(sami, "/regulars/", regular="easy").status_code == 400


def test_a_regular_is_marked_as_a_bot_everywhere(mona):
    table = begin(mona, "salma")
    assert "Teta Salma (bot)" in page(None, path_of(table)).css_first("#table").text()
    resign(table.id, mona.pk)

    for path in (path_of(table), path_of(table) + "review/", "/u/mona/", "/u/mona/?opponent=سلمى"):
        assert "Teta Salma (bot)" in page(mona, path).css_first("main").text(), path
    assert page(mona, "/u/mona/?opponent=سلمى").css("li.match")
    players = json.loads(browser_of(mona).get(path_of(table) + "record.json").content)["players"]
    assert players == ["mona", "salma (bot)"] and recorded_players(players)[1][:2] == ("Teta Salma (bot)", True)


@pytest.mark.parametrize("language", ["en", "ar"])
def test_no_new_name_passes_for_a_regular(language):
    with override(language):
        theirs = [str(name) for name in naming.REGULAR_NAMES.values()]
    for name in (*theirs, *(name.upper().replace(" ", "_") for name in theirs), "AmFathy2", "عم فتحى", "Abu Sam1r"):
        with pytest.raises(ValidationError):
            names.refuse_regulars_name(name)
    for name in ("Fathy", "salma", "سيد", "Nidal92", "نضال خليل", "Abu Sami"):
        names.refuse_regulars_name(name)


def test_neither_an_account_nor_a_guest_gets_such_a_name(db, client):
    signing_up = client.post("/accounts/signup/", {"username": "عم فتحي", "password1": PASSWORD})
    as_guest = client.post("/regulars/", {"regular": "zizi", "guest": "on", "name": "Nidal"})
    assert "bots has this name" in signing_up.text and "bots has this name" in as_guest.text
