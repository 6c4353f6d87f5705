import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.deletion import delete_account
from games.features.moderation.models import Entry, Report
from games.features.moderation.views import reporting
from tests.accounts.pages import complaint, page
from tests.moderation.pages import at_desk, client_of, close_all, guest_at, report, sanction, texts, told
from tests.stories import finished, person, seated


def test_a_report_reaches_the_desk_as_text_and_its_reporter_hears_once(desk, mona, sami):
    reporter = client_of(mona)
    address = page(reporter.get("/u/سامي/")).css_first("#report").attributes["href"]
    sent = reporter.post(address, {"reason": "stalling", "text": "<b>slow</b>\r\nagain"}, follow=True)
    assert "Your report is sent" in sent.text and not told(reporter)
    assert "<b>slow</b> again" in texts(desk.get("/admin/desk/"), "article")[0]
    assert texts(desk.get(at_desk(sami)), "[data-report=stalling] blockquote") == ["<b>slow</b>again"]

    shown = desk.get(at_desk(sami))
    close_all(desk, sami, shown=shown)
    close_all(desk, sami, "dismissed", shown=shown)

    assert told(reporter) == ["Thank you for your report about سامي. The site's operator has taken action."]
    assert not told(reporter) and not told(client_of(sami))
    assert not texts(desk.get("/admin/desk/"), "article")
    assert [(entry.action, entry.count) for entry in Entry.objects.all()] == [("upheld", 1)]


def test_closing_leaves_a_report_that_came_after_the_page_was_drawn(desk, mona, sami, hala):
    first, second = client_of(mona), client_of(hala)
    report(first, sami)
    shown = desk.get(at_desk(sami))
    report(second, sami)
    close_all(desk, sami, "dismissed", shown=shown)
    assert "took no action" in told(first)[0]
    assert not told(second) and Report.objects.get(closed_at=None).reporter == hala


def test_messages_cost_no_query_until_there_is_one_and_wait_for_a_page_that_shows_them(desk, mona, sami):
    def asks_moderation(client):
        with CaptureQueriesContext(connection) as made:
            client.get("/rules/")
        return any("moderation_" in query["sql"] for query in made)

    reporter = client_of(mona)
    assert not asks_moderation(reporter)
    for other in [sami, *(person(f"rival {number}") for number in range(6))]:
        report(reporter, other)
        close_all(desk, other)
    reporter.head("/rules/")
    reporter.get("/apple-touch-icon-precomposed.png")
    for header in ("HX-Request", "Sec-Purpose"):
        reporter.get("/rules/", headers={header: "true"})
    reporter.get(f"/m/{seated(mona).info.code}/")
    assert [len(told(reporter)), len(told(reporter))] == [5, 2]
    assert not asks_moderation(reporter)


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"text": "kept"}, "Choose a reason."),
        ({"reason": "rudeness", "text": "kept"}, "Choose a reason."),
        ({"reason": "other", "text": "kept" + "x" * 997}, "at most 1000"),
        ({"reason": "other", "text": "kept\0"}, "Null characters"),
    ],
)
def test_a_bad_report_comes_back_with_its_text(mona, sami, fields, error):
    response = client_of(mona).post("/u/سامي/report/", fields)
    assert response.status_code == 400 and error in complaint(response)
    assert texts(response, "textarea")[0].startswith("kept") and not Report.objects.exists()


def test_who_cannot_be_reported_and_who_cannot_report(client, mona, sami):
    reporter = client_of(mona)
    assert report(client, sami).url.startswith("/accounts/login/?next=")
    assert report(reporter, mona).status_code == 400
    assert reporter.post("/u/nobody/report/", {"reason": "name"}).status_code == 404
    assert not page(reporter.get("/u/mona/")).css("#report")
    assert report(reporter, sami, text="a\r\n" * 500).status_code == 302
    again = report(reporter, sami, text="kept")
    assert again.status_code == 409 and "already reported" in complaint(again) and texts(again, "textarea") == ["kept"]
    assert Report.objects.count() == 1


def test_the_eleventh_report_of_a_day_waits(clock, mona, sami):
    reporter = client_of(mona)
    for number in range(10):
        assert report(reporter, person(f"rival {number}")).status_code == 302
    clock.advance(3600)
    refused = report(reporter, sami)
    assert refused.status_code == 429 and "23 hours" in complaint(refused) and refused["Retry-After"] == "82800"
    assert report(client_of(sami), mona).status_code == 302
    clock.advance(82800)
    assert report(reporter, sami).status_code == 302


def test_one_address_has_a_limit_too(mona, sami, hala, monkeypatch):
    monkeypatch.setattr(reporting, "REPORTS_FROM_AN_ADDRESS", reporting.REPORTS_FROM_AN_ADDRESS._replace(most=1))
    assert [report(client_of(one), sami).status_code for one in (mona, hala)] == [302, 429]


def test_a_table_lets_a_guest_be_reported_and_report(desk, mona, hala):
    table, host = seated(mona, players=3), client_of(mona)
    address = page(host.get(f"/m/{table.info.code}/")).css_first("#report").attributes["href"]
    assert "no other person" in host.get(address).text and host.post(address).status_code == 409
    browser, guest = guest_at(table, "Rude")
    assert texts(host.get(address), "fieldset")[0] == "Which player? Rude (guest)"

    for outsider in (hala, mona):
        assert host.post(address, {"player": outsider.pk, "reason": "name"}).status_code == 400
    assert host.post(address, {"player": guest.pk, "reason": "name"}).status_code == 302
    assert browser.post(address, {"player": mona.pk, "reason": "other"}).status_code == 302

    assert page(desk.get(at_desk(guest))).css(f'[data-report=name] a[href="/m/{table.info.code}/"]')
    close_all(desk, mona)
    assert "your report about mona" in told(browser)[0]


def test_a_review_offers_a_report_only_if_someone_else_played(mona, sami):
    def link(match):
        return page(client_of(mona).get(f"/m/{match.code}/review/")).css_first("#report")

    duel = finished(mona, sami)
    assert link(duel).attributes["href"] == f"/m/{duel.code}/report/?review"
    assert link(finished(mona, bots="easy")) is None


def test_deleting_an_account_erases_its_name_and_words_but_leaves_open_reports_in_the_queue(desk, mona, sami, hala):
    report(client_of(mona), sami, text="Mona wrote this")
    reporter = client_of(hala)
    report(reporter, mona, text="About Mona")
    sanction(desk, mona, "rename", "Mona is rude")
    sanction(desk, mona, "warning", "Mona is rude")

    delete_account(mona)

    pages = ["/admin/desk/", "/admin/desk/record/", "/admin/desk/sanctions/", at_desk(mona), at_desk(sami)]
    assert not [path for path in pages if "mona" in desk.get(path).text.lower()]
    assert len(texts(desk.get("/admin/desk/"), "article")) == 2
    assert sanction(desk, mona, "ban").status_code == 409
    close_all(desk, mona), close_all(desk, sami)
    assert "about Former player" in told(reporter)[0]
    assert person("mona").pk != mona.pk and not mona.has_messages and mona.removed_name_key is None


def test_a_reporter_is_thanked_once_for_several_reports(desk, mona, sami):
    client = client_of(sami)
    for reason in ("cheating", "name"):
        report(client, mona, reason)
    close_all(desk, mona)
    assert len(told(client)) == 1


def test_a_report_from_a_review_leads_back_to_the_review(mona, sami):
    review, client = f"/m/{finished(mona, sami).code}/review/", client_of(sami)
    form = client.get(page(client.get(review)).css_first("#report").attributes["href"])
    action = page(form).css_first("main form").attributes["action"]
    sent = client.post(action, {"player": mona.pk, "reason": "cheating"}, follow=True)
    assert page(sent).css_first("main a.primary").attributes["href"] == review
