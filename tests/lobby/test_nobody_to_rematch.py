import pytest

from accounts.deletion import delete_account
from games.models import Match
from tests.social.pages import page, post, reason
from tests.stories import finished

pytestmark = pytest.mark.django_db


def test_a_rematch_is_offered_until_the_last_other_person_has_gone(mona, sami, hala):
    path = finished(mona, sami, hala, target=0).get_absolute_url()
    delete_account(sami)
    assert page(mona, path).css("#rematch")

    delete_account(hala)
    assert not page(mona, path).css("#rematch")
    assert reason(post(mona, path + "rematch/"))[1] == "Nobody from this match is left to ask for a rematch."
    assert Match.objects.count() == 1
