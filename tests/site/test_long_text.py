"""Text that is too long is refused with a reason. No field lets the browser cut it short."""

import pytest
from django.test import Client

from games.models import Match
from tests.server import ROOT
from tests.social.pages import browser_of, path_of, post
from tests.stories import seated


def test_no_template_sets_a_length():
    templates = [path for path in (ROOT / "templates").rglob("*") if path.is_file()]
    assert templates and not [path.name for path in templates if "maxlength" in path.read_text()]


@pytest.mark.parametrize("path", ["/accounts/signup/", "/u/hala/report/", "/admin/operations/announcement/add/"])
def test_no_form_sets_a_length(mona, hala, path):
    mona.is_staff = mona.is_superuser = True
    mona.save()
    response = (Client() if "signup" in path else browser_of(mona)).get(path)
    assert response.status_code == 200 and "<form" in response.text and "maxlength" not in response.text


def test_what_a_browser_would_have_cut_is_refused(mona, hala):
    path = path_of(seated(mona))
    answers = [
        Client().post(path + "join/", {"guest": "on", "name": "a" * 31}),
        post(mona, path + "invite/", username="hala" + "a" * 5000),
        post(mona, "/play/new/", own_target="00010" + "0" * 5000),
        post(mona, "/u/hala/report/", reason="other", text="a" * 1001),
    ]
    assert all(400 <= answer.status_code < 500 for answer in answers), answers
    assert Match.objects.get().seats.count() == 1 and "a" * 1001 in answers[-1].text
