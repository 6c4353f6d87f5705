import re

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.deletion import delete_account
from games.features.moderation.cases import open_case
from games.features.moderation.feature import FEATURE
from games.features.moderation.models import Case, Entry, Message, RefusedWord, Report, Sanction
from games.models import Match, Rating
from games.services.ratings import voiding as service
from games.services.ratings.voiding import void_matches_of
from tests.accounts.pages import page
from tests.moderation.pages import at_desk, client_of, close_all, guest_at, report, sanction, staff, texts, told
from tests.stories import dealt, finished, person, seated


def case_of(player, accounts, matches):
    evidence = {"accounts": [one.pk for one in accounts], "matches": [one.pk for one in matches], "gain": 38.6}
    return open_case(player.pk, "new_accounts", evidence, timezone.now())


def counts_on_record(desk, path="/admin/desk/record/"):
    return re.findall(r"All rated matches voided[^(]*\((\d+)\)", desk.get(path).text)


def ratings():
    return {rating.user: round(rating.value, 6) for rating in Rating.objects.all()}


def test_a_case_shows_its_accounts_and_matches_until_it_is_closed(desk, mona, sami, hala):
    report(client_of(mona), hala)
    match = finished(mona, sami, rated=True, listed=False)
    case_of(mona, [sami], [match])
    assert "Reports and cases (2)" in desk.get("/admin/").text
    first, second = texts(desk.get("/admin/desk/"), "article")
    assert first.startswith("hala") and "new accounts Rating gained in these matches: +39" in second

    links = {link.attributes["href"] for link in page(desk.get(at_desk(mona))).css("[data-case=new_accounts] a")}
    assert {at_desk(sami), f"/m/{match.code}/review/"} <= links
    assert "rests on results alone" in desk.get(at_desk(mona)).text
    close_all(desk, mona, "dismissed")
    assert Case.objects.get().closed_at and not told(client_of(mona))


def test_voiding_asks_first_gives_the_rating_back_and_happens_once(desk, operator, mona, sami):
    match = finished(mona, sami, rated=True)
    before, path = ratings(), f"/admin/desk/matches/{match.code}/void/"
    effects = {f"{user.username} {'−' if value > 1500 else '+'}10" for user, value in before.items()}
    assert {text.rsplit(" ", text.count(" ") - 1)[0] for text in texts(desk.get(path), "#effects li")} == effects
    assert desk.post(path).status_code == 400 and ratings() == before

    assert "1 match is voided" in desk.post(path, {"reason": "Thrown"}, follow=True).text
    assert "no finished rated match left" in desk.post(path, {"reason": "Thrown"}, follow=True).text

    assert ratings() == {mona: 1500, sami: 1500}
    assert [(entry.operator, entry.match, entry.reason) for entry in Entry.objects.all()] == [
        (operator, match, "Thrown")
    ]
    assert "has voided" in told(client_of(sami))[0]
    call_command("audit", verbosity=0)


def test_voiding_all_of_a_players_matches_leaves_everyone_elses(desk, mona, sami, hala, omar):
    finished(hala, omar, rated=True)
    others = ratings()
    for opponent in (sami, sami, hala):
        finished(mona, opponent, rated=True)
    finished(mona, sami)
    assert "Matches to void: 3." in desk.get(at_desk(mona, "void/")).text

    for _ in range(2):
        desk.post(at_desk(mona, "void/"), {"reason": "A farm"})

    assert ratings() == others | {mona: 1500, sami: 1500}
    assert Entry.objects.get().action == "voided_all" and counts_on_record(desk) == ["3"]
    assert len(told(client_of(sami))) == 1 and not told(client_of(omar))
    call_command("audit", verbosity=0)


def test_players_hear_of_a_voiding_that_was_cut_short_after_its_commit(mona, sami, hala):
    finished(mona, sami, rated=True), finished(mona, hala, rated=True)
    assert void_matches_of(mona.pk, timezone.now()) == 2
    delete_account(hala)

    for job in FEATURE.jobs:
        job.run(timezone.now())

    assert sorted(Message.objects.values_list("user", flat=True)) == sorted([mona.pk, sami.pk])
    assert "has voided" in told(client_of(sami))[0] and not told(client_of(sami))


def test_only_staff_with_the_permission_get_in(client, desk, mona, sami):
    match = finished(mona, sami, rated=True)
    report(client_of(sami), mona)
    sanction(desk, mona, "bar")
    voiding = [at_desk(mona, "void/"), f"/admin/desk/matches/{match.code}/void/"]
    paths = [f"/admin/desk/{name}" for name in ("", "search/", "record/", "sanctions/")] + voiding
    paths += [at_desk(mona, action) for action in ("", "close/", "ban/", "bar/lift/")]
    fields = {"reason": "Because", "hours": 0, "report": Report.objects.get().pk}

    def answers(browser, paths):
        return {answer.status_code for path in paths for answer in (browser.get(path), browser.post(path, fields))}

    assert answers(client, paths) == answers(client_of(sami), paths) == {302}
    assert answers(client_of(staff("editor", "change_user", "void_matches")), paths) == {403}
    moderator = client_of(staff("helper", "use_desk"))
    assert answers(moderator, voiding) == {403} and "void" not in moderator.get(at_desk(mona)).text
    assert Entry.objects.count() == 1
    assert moderator.get(at_desk(mona, "bar/lift/")).url == at_desk(mona)
    assert sanction(moderator, mona, "ban").status_code == 302 and not mona.is_active


def test_only_a_superuser_deals_with_staff_and_nobody_with_themselves(desk, operator, mona):
    helper = staff("helper", "use_desk", "void_matches")
    moderator, match = client_of(helper), finished(helper, mona, rated=True)
    report(client_of(mona), helper)
    assert not texts(moderator.get("/admin/desk/"), "article") and texts(desk.get("/admin/desk/"), "article")
    assert moderator.get(at_desk(helper)).status_code == 403
    for path in (f"/admin/desk/matches/{match.code}/void/", at_desk(mona, "void/")):
        assert moderator.post(path, {"reason": "I lost"}).status_code == 403
    assert sanction(moderator, operator, "ban").status_code == sanction(desk, operator, "ban").status_code == 403
    assert not Sanction.objects.exists() and not Match.objects.get().voided_at
    assert sanction(desk, helper, "warning").status_code == 302


def test_a_refused_words_link_finds_the_names_that_disguise_it(desk, sami):
    account, (_, guest) = person("Ibrah1m"), guest_at(seated(sami), "lbra him")
    RefusedWord.objects.create(word="ibrahim")
    link = page(desk.get("/admin/moderation/refusedword/")).css_first(".field-in_use a").attributes["href"]
    assert [row.attributes["href"] for row in page(desk.get(link)).css(".rows a")] == [at_desk(account), at_desk(guest)]


def test_the_search_finds_accounts_guests_removed_names_and_matches(desk, mona, sami):
    def found(text):
        return [link.attributes["href"] for link in page(desk.get("/admin/desk/search/", {"q": text})).css(".rows a")]

    table = seated(sami, players=3)
    _, guest = guest_at(table, "Monaliza")
    sanction(desk, mona, "rename")
    assert found("mona") == [at_desk(mona), at_desk(guest)]
    assert found(f"https://basra.example/m/{table.info.code}/review/")[0] == f"/m/{table.info.code}/"
    assert found("guest") == found("\0") == []
    assert desk.get("/admin/desk/search/", {"q": "x" * 300}).status_code == 400


def test_the_evidence_of_a_live_match_shows_no_card_and_cannot_be_voided(desk, mona, sami):
    code = dealt(mona, sami, rated=True).info.code
    client_of(sami).post(f"/m/{code}/report/", {"player": mona.pk, "reason": "stalling"})
    shown = page(desk.get(at_desk(mona)))
    assert [link.attributes["href"] for link in shown.css(f'a[href*="{code}"]')] == [f"/m/{code}/"]
    desk.post(f"/admin/desk/matches/{code}/void/", {"reason": "Too soon"})
    assert not Entry.objects.exists()


@pytest.mark.parametrize("path", ["players/0/", "players/{}/flog/", "matches/nothing/void/", f"players/{10**30}/"])
def test_a_wrong_address_is_not_found(desk, mona, path):
    assert desk.get("/admin/desk/" + path.format(mona.pk)).status_code == 404


def test_no_page_of_the_desk_makes_more_queries_as_it_fills(desk, mona):
    paths = ["/admin/", at_desk(mona), at_desk(mona, "void/")]
    paths += [f"/admin/desk/{name}" for name in ("", "search/?q=rival", "record/", "sanctions/")]
    rivals, matches = [], []

    def add_rival():
        rivals.append(rival := person(f"rival {len(rivals)}"))
        matches.append(finished(mona, rival, rated=True))
        client_of(rival).post(f"/m/{matches[-1].code}/report/", {"player": mona.pk, "reason": "cheating"})
        case_of(mona, rivals, matches), case_of(rival, [mona], matches)
        sanction(desk, rival, "warning"), sanction(desk, mona, "warning")

    def queries(path):
        with CaptureQueriesContext(connection) as made:
            assert desk.get(path).status_code == 200
        return len(made)

    add_rival()
    at_first = list(map(queries, paths))
    for _ in range(3):
        add_rival()
    assert list(map(queries, paths)) == at_first


def test_voiding_all_asks_again_if_a_match_has_ended_since_it_asked(desk, mona, sami, hala):
    finished(mona, sami, rated=True)
    shown = page(desk.get(at_desk(mona, "void/"))).css_first("[name=count]").attributes["value"]
    finished(mona, hala, rated=True)

    again = desk.post(at_desk(mona, "void/"), {"reason": "A farm", "count": shown})

    assert again.status_code == 400 and "Matches to void: 2." in again.text and "A farm" in again.text
    assert not Match.objects.exclude(voided_at=None).exists()
    assert desk.post(at_desk(mona, "void/"), {"reason": "A farm", "count": 2}).status_code == 302
    assert not Match.objects.filter(voided_at=None).exists()


def test_a_case_shows_how_much_of_each_accounts_play_it_covers(desk, mona, sami, hala):
    case_of(mona, [sami], [finished(mona, sami, rated=True) for _ in range(2)])
    finished(sami, hala, rated=True)
    assert texts(desk.get(at_desk(mona)), "[data-share]") == ["Rated matches in this case: 2 of 3"]


@pytest.mark.parametrize("done", [0, 2])
def test_a_voiding_that_is_cut_short_is_on_record_with_what_it_did(desk, mona, sami, monkeypatch, done):
    def crash(voided):
        if Match.objects.exclude(voided_at=None).count() > done:
            raise ZeroDivisionError

    for _ in range(3):
        finished(mona, sami, rated=True)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(service, "BATCH", 1)
        patch.setattr(service.matches_voided, "subscribers", [crash])
        desk.post(at_desk(mona, "void/"), {"reason": "A farm"})
    assert counts_on_record(desk) == [str(done)]
    desk.post(at_desk(mona, "void/"), {"reason": "A farm"})
    assert counts_on_record(desk) == counts_on_record(desk, at_desk(mona)) == [str(3 - done), str(done)]


def test_the_lobby_tells_only_those_who_can_use_the_desk_that_a_report_waits(desk, mona, sami):
    report(client_of(mona), sami)
    assert texts(desk.get("/"), "#desk-waits") == ["Reports and cases (1)"]
    for other in (mona, staff("hala")):
        assert not texts(client_of(other).get("/"), "#desk-waits")
    close_all(desk, sami)
    assert not texts(desk.get("/"), "#desk-waits")


def test_the_record_says_who_deleted_an_account_but_not_its_name(desk, mona):
    sanction(desk, mona, "ban")
    desk.post(f"/admin/accounts/user/{mona.pk}/erase/")
    [record] = texts(desk.get("/admin/desk/record/"), "#content")
    assert re.search("Account deleted · Former player.*?By أبو علي", record) and "mona" not in record.lower()
