from django.utils import timezone

from games.models import Match
from games.services.matches.leaving import resign
from games.services.ratings.voiding import void_match
from tests.players.player_pages import profile, reviews, texts, visit
from tests.site.test_audit import audit
from tests.stories import dealt, run_clock, seated


def test_a_rated_match_at_a_link_only_table_is_public_once_it_has_ended(mona, sami, hala):
    table = dealt(mona, sami, rated=True, listed=False)
    assert table.info.code not in profile(mona, hala).html

    resign(table.id, sami.pk)

    for stranger in (None, hala):
        assert (
            reviews(profile(mona, stranger)) == reviews(profile(mona, stranger, opponent="سامي")) == [table.info.code]
        )
        assert texts(profile(mona, stranger), ".rivals tbody tr") == ["سامي 1 0 0"]
    assert table.info.code not in visit("/").html and audit()[0]


def test_an_aborted_match_and_one_from_before_the_change_stay_private_even_when_voided(mona, sami, hala):
    aborted = dealt(mona, sami, rated=True, listed=False)
    while aborted.on_turn:
        aborted = run_clock(aborted)
    old = dealt(mona, sami, rated=True, listed=False)
    Match.objects.filter(pk=old.id).update(public_if_rated=False)
    resign(old.id, mona.pk)
    void_match(old.id, timezone.now())

    for page in (profile(mona), profile(mona, hala), visit("/u/mona/corrections/", hala)):
        assert page.css(".refunds li")
        assert not [secret for secret in (aborted.info.code, old.info.code, "سامي") if secret in page.html]
    assert old.info.code in visit("/u/mona/corrections/", mona).html and audit()[0]


def test_the_form_and_the_waiting_table_say_that_it_will_be_public(mona):
    assert "even if the table was by link only" in texts(visit("/play/new/", mona), "#public-once-ended")[0]
    for rated in (True, False):
        page = visit(f"/m/{seated(mona, rated=rated, listed=False).info.code}/")
        assert bool(page.css("#public-once-ended")) == rated
