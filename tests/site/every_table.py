"""The story of a stored database. A server runs between its two parts, so that what its jobs write is there too."""

import json
from datetime import timedelta

import time_machine
from django.conf import settings
from django.test import override_settings
from django.utils import timezone

from accounts import operators
from accounts.deletion import delete_account
from accounts.models import User
from games.engine.rules import Rules
from games.features.farming import search
from games.features.notices.push import keys, subscriptions
from games.features.tournaments import cup, progress
from games.models import Match
from games.services.clocks.lost_time import note_running
from games.services.lobby import offers, searches
from games.services.lobby.rematch import rematch
from games.services.matches import hints
from games.services.matches.leaving import resign
from tests.clubs.test_clubs import found, type_in
from tests.daily import boards
from tests.moderation.pages import guest_at, sanction
from tests.notices.push_service import PushService
from tests.regulars import matches as house
from tests.review.long_records import long_record
from tests.site.every_feature import use_every_feature
from tests.social.pages import browser_of, challenge, path_of, post, table_at
from tests.stories import dealt, finished, person, play_on, seated
from tests.tournaments.events import Event, deal, win

NAMES = ("mona", "سامي", "hala", "عبد الله", "nour", "karim", "layla", "ziad", "farid", "dina")


def do(user, path, /, **fields):
    answer = post(user, path, **fields)
    assert answer.status_code in (200, 204, 302), (path, answer.text)
    return answer


@override_settings(ALLOWED_HOSTS=["testserver"])
def last_month():
    with time_machine.travel(timezone.now().replace(day=1) - timedelta(days=10)):
        mona, sami, hala, omar, nour, karim, layla, *_ = map(person, NAMES)
        rematch(finished(mona, sami, rated=True, target=101).id, mona)
        finished(mona, sami, hala, omar, teams=True, rated=True, preset="egyptian", secret=1)
        play_on(resign(play_on(dealt(mona, sami, hala, rated=True, target=0, jokers=2, secret=2), 15).id, hala.pk))
        resign(dealt(hala, mona, rated=True, secret=3).id, hala.pk)
        finished(omar, preset="daq-arba", bots="easy", secret=4)
        play_on(house.begin(mona))
        use_every_feature(mona, sami, hala, omar)
        for loser in (karim, layla) * 3:
            resign(play_on(dealt(nour, loser, rated=True), 10).id, loser.pk)
        finished(karim, leaver := person("rami"), rated=True)
        delete_account(leaver)
        note_running([timezone.now()])


@override_settings(ALLOWED_HOSTS=["testserver"])
def today():
    mona, sami, hala, omar, nour, karim, layla, ziad, farid, dina = (User.objects.get(username=name) for name in NAMES)
    _keep_things(mona)
    _moderate(mona, omar, karim)
    _run_a_club(hala, nour, layla)
    _leave_matches_in_play(mona, sami, hala, nour, layla, ziad, farid, dina)
    _wait_for_things(mona, sami, karim, omar)
    note_running([timezone.now()])


def _keep_things(mona):
    first = Match.objects.earliest("pk")
    do(mona, f"{first.get_absolute_url()}star/", starred="on", note="أول ماتش")
    do(mona, "/records/", text=json.dumps(json.loads(long_record(1)) | {"players": ["North", "South"]}))
    do(mona, browser_of(mona).get("/puzzles/daily/")["Location"], answer="on")
    search.Graded.objects.create(match=first)


def _moderate(mona, omar, karim):
    operators.promote(operator := person("hosny"))
    operators.new_link(timezone.now())
    desk = browser_of(operator)
    sanction(desk, omar, "warning", hours=0)
    sanction(desk, karim, "rename")
    sanction(desk, person("adel"), "ban", hours=0)
    do(operator, "/admin/moderation/refusedword/add/", word="idiot")
    do(operator, "/admin/operations/announcement/add/", arabic="أهلا", english="Welcome")


def _run_a_club(hala, nour, layla):
    club = found(hala, nour, name="Behind doors", private="on")
    type_in(hala, club, nour=101, Basma=60)
    do(hala, club + "names/", user=nour.pk, namesake="yes")
    do(hala, path_of(table_at(post(hala, club + "play/", days=1))) + "invite/", username=layla.username)


def _leave_matches_in_play(mona, sami, hala, nour, layla, ziad, farid, dina):
    play_on(dealt(mona, sami, rated=True, target=0, pace=120, secret=5), 10)
    play_on(house.begin(hala, pace=0), 6)
    boards.play(boards.begin(hala), moves=4)
    hints.note(hinted := play_on(dealt(nour, bots="easy", target=0, pace=0), 4))
    play_on(hinted, 2)
    paused = play_on(dealt(nour, layla, target=0, pace=120, listed=False), 8)
    do(nour, path_of(paused) + "pause/")
    guest_at(seated(layla, players=3, pace=0), "Samir")

    knockout = Event(ziad, ziad, farid, dina, person("emad"), name="Online", pace=120).start()
    knockout.tick()
    over, going = knockout.tables()
    win(over)
    play_on(deal(going), 12)
    knockout.tick()


def _wait_for_things(mona, sami, karim, omar):
    now = timezone.now()
    Event(mona, mona, name="Later", starts_at=f"{now + timedelta(days=300):%Y-%m-%dT21:00}", public="on")
    with override_settings(CUP_TIME=(now - timedelta(minutes=1)).astimezone(settings.SITE_ZONE).time()):
        evening = cup.open_next(now - timedelta(minutes=2))
        with time_machine.travel(now - timedelta(minutes=2)):
            do(omar, evening.get_absolute_url() + "join/")
        cup.keep_going(now)
        progress.carry_on(evening.pk)
    # No later server knows this service, so none calls it.
    with PushService() as service:
        subscriptions.OWN_SERVICES.append(service.url)
        do(karim, "/push/subscribe/", **service.subscription("phone"))
        keys.authorization_for(service.url, now)
    challenge(sami, karim, days=3)
    for name in ("fadi", "ghada"):
        searches.search_behind(person(name), Rules.of("classic"), now)
    offers.advance(now)
