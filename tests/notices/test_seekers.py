"""Those who have asked are told of a seeker."""

import pytest
from django.utils import timezone

from accounts.models import User
from games.features.notices import seekers
from games.features.notices.entries import entries_of
from games.features.notices.models import Notice
from games.features.social.models import Block
from games.services.lobby import quick_match
from tests.lobby.conftest import site  # noqa: F401
from tests.lobby.seeking import answer, behind, search_of
from tests.pages import dom
from tests.stories import dealt, person

pytestmark = pytest.mark.django_db


@pytest.fixture
def wait(site):  # noqa: F811
    def passing(seconds, *at_their_tables):
        site.wait(seconds, *at_their_tables)
        seekers.tell_of_seekers(timezone.now())

    return passing


def test_someone_who_answers_the_notice_finds_the_seeker(client, wait, mona, sami, hala):
    client.force_login(sami)
    client.post("/inbox/seekers/", {"tell_me": "on"})
    behind(mona, "egyptian")
    wait(2, mona)
    assert not Notice.objects.exists()
    wait(60, mona)
    link = dom(client.get("/inbox/")).css_first('[data-notice="seeker"] a')
    assert "mona" in link.text() and "Egyptian" in link.text() and not entries_of(hala.pk)
    address, _, query = link.attributes["href"].partition("?")
    assert "The 7♦ sweeps" in dom(client.get(link.attributes["href"])).css_first("#not-usual").text()

    def ask():
        return client.post(address, query, content_type="application/x-www-form-urlencoded")

    ask()
    wait(1, mona)
    answer(mona)
    assert ask().url == search_of(mona).found.get_absolute_url()
    wait(1)
    assert not Notice.objects.filter(kind="seeker").exists()


def test_nobody_is_told_twice_in_three_hours(wait, mona, sami, hala):
    seekers.set_alerts(sami, is_on=True)
    behind(mona)
    wait(6, mona)
    assert entries_of(sami.pk)
    quick_match.stop_seeking(mona)
    assert not entries_of(sami.pk)
    behind(hala)
    wait(seekers.QUIET_FOR.total_seconds() - 1, hala)
    assert not Notice.objects.filter(user=sami).exists()
    wait(1, hala)
    assert [entry.who for entry in entries_of(sami.pk)] == [hala]


def test_one_search_tells_only_a_few(wait, mona, monkeypatch):
    monkeypatch.setattr(seekers, "MOST_TOLD", 2)
    for name in ("nour", "ziad", "rana"):
        seekers.set_alerts(person(name), is_on=True)
    behind(mona)
    wait(6, mona)
    wait(6, mona)
    assert Notice.objects.count() == 2


SILENCES = {
    "a block": lambda mona, sami: Block.objects.create(user=mona, other=sami),
    "a hidden seeker": lambda mona, _: User.objects.filter(pk=mona.pk).update(shows_online=False),
    "a live match": lambda _, sami: dealt(sami, person("nour")),
    "turning it off": lambda _, sami: seekers.set_alerts(sami, is_on=False),
}


@pytest.mark.parametrize("reason", SILENCES)
def test_nobody_is_told_in_spite_of(reason, wait, mona, sami):
    seekers.set_alerts(sami, is_on=True)
    SILENCES[reason](mona, sami)
    behind(mona)
    wait(6, mona)
    assert not Notice.objects.filter(kind="seeker").exists()


def test_the_notice_has_its_own_way_off(client, wait, mona, sami):
    seekers.set_alerts(sami, is_on=True)
    behind(mona)
    wait(6, mona)
    client.force_login(sami)
    form = dom(client.get("/inbox/")).css_first('[data-notice="seeker"] form')
    page = dom(client.post(form.attributes["action"], follow=True))
    assert not page.css("[data-notice]") and page.css('#seek-alerts [name="tell_me"]')
