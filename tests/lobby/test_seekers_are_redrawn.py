"""Open lobbies hear of every change to the list of seekers."""

import pytest
import time_machine
from django.utils import timezone

from games.features.quitters.models import Offence
from games.features.quitters.strikes import strike
from games.services.lobby import quick_match
from games.services.matches import changes
from games.views.lobby.lists import PublicLists

pytestmark = pytest.mark.django_db


def rename(user):
    user.username = "nour"
    user.save(update_fields=["username"])


def ask_again(user):
    with time_machine.travel(timezone.now() + quick_match.REFRESH):
        quick_match.seek(user, "classic")


def ask_again_once_barred(user):
    user.barred_from_rated = True
    ask_again(user)


CHANGES = {
    "a strike": lambda user: strike(user.pk, next(iter(Offence)), timezone.now()),
    "a new name": rename,
    "stopping": quick_match.stop_seeking,
    "other rules": lambda user: quick_match.seek(user, "egyptian"),
    "a bar from rated matches": ask_again_once_barred,
    "going stale": lambda user: quick_match.forget_stale_seeks(timezone.now() + 2 * quick_match.TIME_TO_ARRIVE),
}


@pytest.fixture
def effects_of(mona, monkeypatch, django_capture_on_commit_callbacks):
    """Whether a change to mona, who is seeking, alters the lobby's lists, and whether the lobby is told."""

    def effects(change):
        with time_machine.travel(timezone.now(), tick=False):
            quick_match.seek(mona, "classic")
            before, heard = PublicLists().frame_for(None, "en"), []
            monkeypatch.setattr(changes, "listeners", [heard.append])
            with django_capture_on_commit_callbacks(execute=True):
                change(mona)
            return PublicLists().frame_for(None, "en") != before, changes.LobbyChanged((), True) in heard

    return effects


@pytest.mark.parametrize("change", CHANGES)
def test_the_lobby_hears_of(effects_of, change):
    assert effects_of(CHANGES[change]) == (True, True)


def test_a_seeker_who_only_asks_again_redraws_nothing(effects_of):
    assert effects_of(ask_again) == (False, False)
