from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts.models import User
from accounts.sessions import sign_in_of
from games.live.viewer import Viewer, no_longer_signed_in

ENDINGS = {
    "signed out": lambda viewer: Session.objects.filter(pk=viewer.sign_in.session_key).delete(),
    "expired": lambda viewer: Session.objects.filter(pk=viewer.sign_in.session_key).update(
        expire_date=timezone.now() - timedelta(seconds=1)
    ),
    "deactivated": lambda viewer: User.objects.filter(pk=viewer.user_id).update(is_active=False),
    "new password": lambda viewer: User.objects.filter(pk=viewer.user_id).update(password="another"),
    "new epoch": lambda viewer: User.objects.filter(pk=viewer.user_id).update(session_epoch=1),
}


def signed_in(user):
    client = Client()
    client.force_login(user)
    return Viewer("en", user.pk, sign_in_of(client.session, client.session.session_key))


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_session_that_has_ended_is_found_alone_and_among_others(mona, sami, ending):
    ended, standing = signed_in(mona), signed_in(sami)
    assert no_longer_signed_in({ended, standing}) == set()

    ENDINGS[ending](ended)

    assert no_longer_signed_in({ended, standing}) == {ended}
    assert (ended.is_still_signed_in(), standing.is_still_signed_in()) == (False, True)


def test_one_of_a_persons_sessions_ends_without_the_other(mona):
    phone, laptop = signed_in(mona), signed_in(mona)
    ENDINGS["signed out"](phone)
    assert no_longer_signed_in({phone, laptop}) == {phone}
