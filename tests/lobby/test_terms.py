"""The host's changes to a waiting table, and that nobody is dealt into terms that they did not see."""

import pytest

from games.engine.rules import Rules
from games.features.social import challenges
from games.models import Match, Status
from games.services.lobby.rematch import rematch
from games.services.matches import seating, waiting
from games.services.matches.loading import load
from games.services.matches.opening import Options
from games.services.matches.terms import change_terms, terms_of
from games.services.refusals import RefusedError
from games.views.lobby.table_form import TableForm
from tests.matches.test_races import together
from tests.notices.test_inbox import inbox
from tests.social.pages import page, path_of, post, reason
from tests.stories import PASSWORD, connect, dealt, finished, seated


def change(host, table, **fields):
    return post(host, path_of(table) + "terms/", **fields)


def arrive(table, *people):
    for user in people:
        connect(table, user)
        waiting.add_seed(table.id, user.pk, f"{user.pk:032x}")
    return load(table.id).info


def asked(table):
    return [one.user_id for one in load(table.id).info.sitters if one.must_agree]


def sent_by(form):
    """What a browser would send."""
    fields = form.css("input:not([type=radio], [type=checkbox]), input[checked]")
    typed = {one.attributes["name"]: one.attributes.get("value", "on") or "" for one in fields}
    chosen = {one.parent.attributes["name"]: one.attributes.get("value", one.text()) for one in form.css("[selected]")}
    return typed | chosen


def test_whoever_sat_down_before_a_change_is_not_dealt_until_they_agree(mona, sami):
    table = seated(mona, sami, players=3, listed=False)
    assert change(mona, table, preset="egyptian", pace=15, rated="on").status_code == 302
    info = arrive(table, mona, sami)
    assert (info.status, info.rules, info.pace, info.rated) == (Status.WAITING, Rules.of("egyptian"), 15, True)
    assert asked(table) == [sami.pk] and "to agree" in page(mona, path_of(table)).css_first("h2").text()
    assert page(sami, path_of(table)).css("#agree") and not page(sami, path_of(table)).css("#change-terms")

    post(sami, path_of(table) + "join/", revision=0)
    assert load(table.id).info.status == Status.WAITING
    post(sami, path_of(table) + "join/", revision=1)
    assert load(table.id).game.rules == Rules.of("egyptian")


def test_sitting_down_from_a_page_that_is_older_than_the_terms_asks_again(mona, sami, hala, client):
    table = seated(mona, players=4)
    change(mona, table, players=4, rated="on")
    post(sami, path_of(table) + "join/", revision=0)
    client.post(f"/accounts/login/?next={path_of(table)}%3Fsit", {"login": "hala", "password": PASSWORD})
    assert asked(table) == [sami.pk, hala.pk]
    assert post(sami, path_of(table) + "join/", revision="x").status_code == 400


def test_an_invitation_accepted_from_its_notice_is_no_agreement_to_later_terms(mona, sami):
    table = seated(mona)
    challenges.invite(table.id, mona, sami)
    change(mona, table, rated="on")
    post(sami, path_of(table) + "join/")
    assert arrive(table, mona, sami).status == Status.WAITING
    post(sami, path_of(table) + "join/")
    assert load(table.id).info.status == Status.PLAYING


def test_a_table_that_becomes_rated_when_a_bot_gets_up_asks_too(mona, sami):
    table = seated(mona, players=4, rated=True)
    seating.add_bots(table.id, mona.pk, "easy", 3)
    assert not seating.join(table.id, sami).info.rated
    assert seating.free_seat(table.id, mona.pk, 3).info.rated and asked(table) == [sami.pk]


def test_someone_who_is_away_is_told_and_a_slow_table_waits_for_them(mona, sami):
    table = seated(mona, sami, players=3)
    change(mona, table, days=1)
    assert list(inbox(sami)) == ["terms"] and arrive(table, mona, sami).status == Status.WAITING
    post(sami, path_of(table) + "join/")
    assert "terms" not in inbox(sami)


def test_fewer_seats_keep_the_people_or_are_refused(mona, sami, hala):
    table = seated(mona, players=4, teams=True)
    seating.join(table.id, sami, 3)
    seating.add_bots(table.id, mona.pk, "easy", 1)
    seating.join(table.id, hala)
    assert reason(change(mona, table, players=2))[0] == 409 and load(table.id).info.revision == 0
    seating.stand_up(table.id, hala.pk)
    change(mona, table, players=2)
    assert [one.user_id for one in load(table.id).info.seats] == [mona.pk, sami.pk]


@pytest.mark.parametrize(
    "fields",
    [
        {"preset": "egyptian", "teams": "on", "pace": 45, "rated": "on", "private": "on"},
        {"players": 4, "days": 3, "target": 121},
        {"own_target": 61, "hand": 6, "carried": "false", "basra": "doubled", "pace": 0},
        {"preset": "daq-arba", "players": 3, "jokers": 0},
    ],
)
def test_the_form_opens_on_the_tables_terms_and_saving_it_as_it_is_asks_nobody(mona, fields):
    path = post(mona, "/play/new/", **fields)["Location"]
    sent = sent_by(page(mona, path + "terms/").css_first("#table-form"))
    form = TableForm(sent)
    assert form.is_valid() and form.options.columns == terms_of(Match.objects.get()).columns
    assert post(mona, path + "terms/", **sent).status_code == 302 and Match.objects.get().revision == 0


def test_only_the_host_of_an_ordinary_table_changes_it_and_not_from_an_old_form(mona, sami, hala, omar):
    table = seated(mona, sami, players=3)
    old = sent_by(page(mona, path_of(table) + "terms/").css_first("#table-form"))
    assert change(sami, table).status_code == 403 and change(mona, table, pace=1).status_code == 400
    change(mona, table, players=4)
    assert change(mona, table, **old).status_code == 409

    for fixed in (challenges.challenge(hala, mona, Options(Rules.of())), rematch(finished(hala, omar).id, hala)):
        assert reason(change(hala, fixed, pace=15)) == (409, "The rules of this table cannot be changed.")
        assert not page(hala, path_of(fixed)).css("#change-terms")
    assert change(hala, dealt(hala, omar), pace=15).status_code == 409


def test_a_change_that_races_the_deal_comes_first_or_not_at_all(transactional_db, mona, sami):
    def try_to_change():
        try:
            return change_terms(table.id, mona.pk, Options(Rules.of("egyptian"), 0))
        except RefusedError:
            return None

    for _ in range(4):
        table = seated(mona, sami, pace=0)
        arrive(table, mona)
        connect(table, sami)
        changed, _ = together(try_to_change, lambda: waiting.add_seed(table.id, sami.pk, "a" * 32))  # noqa: B023
        info = load(table.id).info
        assert (info.status, info.rules.preset.name) == (("waiting", "egyptian") if changed else ("playing", "classic"))


def test_the_form_is_by_link_only_until_its_user_lists_a_table(mona):
    assert page(mona, "/play/new/").css("#private[checked]")
    assert page(mona, "/play/new/?preset=egyptian").css("#private[checked]")
    post(mona, "/play/new/")
    assert Match.objects.get().listed and not page(mona, "/play/new/").css("#private[checked]")


def test_two_tables_with_one_person_can_be_told_apart(mona, sami):
    first, second = (dealt(mona, sami, pace=0) for _ in range(2))
    rows = page(mona, "/")
    assert "Table 1," in rows.css_first(f"#own-{first.info.code}").text()
    assert "Table 2," in rows.css_first(f"#own-{second.info.code}").text()
