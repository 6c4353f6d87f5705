"""A story in which four players use every feature that stores something."""

from datetime import timedelta

from django.utils import timezone

from games.engine.rules import Rules
from games.features.daily import days
from games.features.learn.models import FinishedLesson, FirstTry, RevisitedMistake, Solver
from games.services.lobby import offers, searches
from games.services.ratings.voiding import void_match
from tests.clubs.test_clubs import found, play, type_in
from tests.daily.boards import let_bots_play, play_day
from tests.social.pages import challenge, post, table_at
from tests.social.test_slow_tables import slow
from tests.stories import finished, play_on
from tests.tournaments.events import Event, win


def use_every_feature(mona, sami, hala, omar):
    """Leaves a slow table of Mona's and Hala's in play, a challenge open and a tournament under way."""
    voided = finished(mona, omar, rated=True, target=0, secret=6)
    void_match(voided.id, timezone.now())
    finished(mona, omar, rated=True, target=0, secret=7)
    post(mona, f"/u/{omar.username}/report/", reason="other", text="kept stalling")
    for user, action, other in ((mona, "follow", sami), (sami, "follow", mona), (mona, "block", omar)):
        assert post(user, f"/u/{other.username}/{action}/").status_code == 302

    post(mona, "/inbox/seekers/", tell_me="on")
    for user in (mona, sami):
        searches.search_behind(user, Rules.of("classic"), timezone.now())
    offers.advance(timezone.now())
    for user in (mona, sami):
        post(user, "/play/search/")
    offers.advance(timezone.now())

    FinishedLesson.objects.create(user=mona, lesson="capture")
    Solver.objects.create(user=mona, rating=1510, tries=1, solved=1)
    FirstTry.objects.create(user=mona, puzzle="a", solved=True)
    RevisitedMistake.objects.create(user=mona, match_id=voided.id, ply=1)

    club = found(mona, sami, hala)
    post(mona, club + "rules/", preset="egyptian", basra=25, target=0)
    play(table_at(post(mona, club + "play/", usual="on")), mona, sami)
    assert type_in(mona, club, **{mona.username: 101, "عم سيد": 87}).status_code == 302

    final = Event(mona, mona, sami, format="knockout", club=club.split("/")[2]).start()
    final.tick()
    win(*final.tables())
    final.tick()
    Event(mona, names="أحمد\nكريم\nنور\nليلى", format="swiss", rounds=3, real_cards="on").start().enter("أحمد")

    play_day(mona)
    let_bots_play()
    days.close_days(timezone.now() + timedelta(days=2))

    play_on(slow(mona, hala), 3)
    challenge(sami, mona, days=3)
