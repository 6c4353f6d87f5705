"""The daily deal is under the site's preset."""

import pytest

from games.features.daily.audit import audit
from tests.daily.boards import begin, first_legal, let_bots_play, play
from tests.players.player_pages import texts, visit


@pytest.mark.django_db
@pytest.mark.parametrize(("preset", "name"), [("palestinian", "Palestinian"), ("lebanese", "Lebanese")])
def test_a_day_keeps_the_preset_that_it_was_made_with(settings, calendar, mona, sami, preset, name):
    settings.SITE_PRESET = preset
    first = play(begin(mona), first_legal)
    settings.SITE_PRESET = "egyptian"
    second = play(begin(sami))
    let_bots_play()
    assert {table.info.rules.preset.name for table in (first, second, begin(mona))} == {preset}
    assert first.info.has_ended and not list(audit())
    day = visit("/daily/", mona)
    assert texts(day, "#day-preset") == [name]
    assert visit(day.css_first("#boards a.link").attributes["href"], mona)
    calendar()
    assert begin(mona).info.rules.preset.name == "egyptian"
