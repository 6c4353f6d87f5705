import pytest

from games.models import Match
from games.services.audit.matches import audit_match
from games.services.matches import waiting
from tests.social.pages import browser_of, page, path_of, post, table_at
from tests.stories import connect, play_on

FIELDS = {"preset": "egyptian", "hand": "6", "basra": "٢٥", "carried": "false", "own_target": "30", "rated": "on"}
WORDS = ["6 cards in a hand", "A basra scores 25", "A tie for most cards is not carried over"]


def own_rules(dom, within):
    return [tag.text() for tag in dom.css(f"{within} [data-own-rule]")]


def test_a_tables_own_rules_from_the_form_to_the_record(mona, sami):
    table = table_at(post(mona, "/play/new/", **FIELDS))
    assert own_rules(page(sami, "/"), "#open-tables") == own_rules(page(sami, path_of(table)), ".invited") == WORDS
    assert page(sami, path_of(table)).css('[data-unrated="own_rules"]')
    form = page(mona, "/play/new/")
    assert own_rules(form, "#table-form") == WORDS and form.css_first("[name=own_target]").attributes["value"] == "30"

    post(sami, path_of(table) + "join/")
    for number, user in enumerate((mona, sami)):
        connect(table, user)
        table = waiting.add_seed(table.id, user.pk, f"{number:032x}")
    assert len(table.observe(0).hand) == 6
    play_on(table)
    record = browser_of(sami).get(path_of(table) + "record.json").json()
    assert (record["format"], record["rules"]["target"]) == ("basra-record/2", 30)
    assert record["rules"]["changes"] == {"hand": 6, "basra": 25, "carried": False}
    assert own_rules(page(sami, path_of(table) + "review/"), "main") == WORDS
    assert audit_match(table.id)[1] == [] and not Match.objects.get().rated
    assert table_at(post(mona, path_of(table) + "rematch/")).info.rules == table.info.rules


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"basra": 99}, "Points for a basra"),
        ({"own_target": 501}, "Play to"),
        ({"preset": "count", "hand": 6}, "count"),
    ],
)
def test_a_bad_rule_is_refused_by_name(mona, fields, words):
    answer = post(mona, "/play/new/", **fields)
    assert answer.status_code == 400 and words in answer.text.partition('class="notice error"')[2][:200]


def test_the_form_drops_the_rules_that_it_has_hidden(mona):
    assert not table_at(post(mona, "/play/new/", preset="count", hand=6, own_rules_shown="on")).info.rules.are_own


def test_the_calculator_follows_them(mona):
    table = table_at(post(mona, "/play/new/", basra=25, komi="yemeni"))
    address = page(mona, path_of(table)).css_first('#menu a[href^="/rules/"]').attributes["href"]
    calculator = page(mona, address.replace("#calculator", "&floor=KH+10S&card=7D"))
    assert calculator.css_first("[data-basra]").attributes["data-basra"] == "25"
    assert len(calculator.css('form input[name="komi"][value="yemeni"]')) == 2
