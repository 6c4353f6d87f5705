"""The share of a quiet site's visitors who are offered a person: python -m tests.benchmarks.meeting

The same seeded visitors come twice, to the real services on a simulated clock: once with only quick match's page, as
it was before the Play button, and once pressing Play. How they behave is assumed, in the constants below.
"""

import argparse
import os
import random
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import django
import time_machine

GUESTS, PARTNERS = 0.5, 0.35
PRESETS = {"egyptian": 50, "classic": 20, "lebanese": 10, "jordanian": 8, "palestinian": 7, "yemeni": 5}
# In seconds. Quick match's page offered a bot after 10, and taking it left the queue. A guest could not seek.
WAITS_FOR_A_PERSON = (10, 50)
# After pressing Play: one match against a regular.
STAYS = (5 * 60, 11 * 60)
# Each answer takes this long. None is no answer.
ANSWERS, TIME_TO_ANSWER = {True: 70, False: 15, None: 15}, 5
START = datetime(2027, 1, 4, tzinfo=UTC)


@dataclass
class Visit:
    at: float
    is_guest: bool
    preset: str
    teams: bool
    waits: float
    stays: float
    user: object = None
    was_offered: bool = False
    has_met: bool = False
    # The match against a regular.
    match_id: int | None = None


def draw_visits(seed, an_hour, count):
    dice, at = random.Random(seed), 0
    for _ in range(count):
        at += dice.expovariate(an_hour / 3600)
        (preset,) = dice.choices(list(PRESETS), list(PRESETS.values()))
        is_guest, teams = dice.random() < GUESTS, dice.random() < PARTNERS
        yield Visit(at, is_guest, preset, teams, dice.uniform(*WAITS_FOR_A_PERSON), dice.uniform(*STAYS))


class Before:
    """Seeing anyone wait, under any rules, counts as an offer."""

    def step(self, here, seconds, now):
        from games.services.lobby import quick_match, seekers

        staying = []
        for visit in here:
            if visit.is_guest:
                continue
            if seconds >= visit.at + visit.waits:
                quick_match.stop_seeking(visit.user)
                continue
            seek = quick_match.seek(visit.user, visit.preset, visit.teams)
            visit.has_met = bool(seek.match)
            visit.was_offered |= bool(seek.match or seekers.waiting_seekers(now, besides=seek))
            staying += [] if visit.has_met else [visit]
        return staying, 1.5


class After:
    def __init__(self, seed):
        self.dice, self.answers = random.Random(seed), {}

    def step(self, here, seconds, now):
        from games.services.lobby import offers, searches

        searches.keep_going([visit.user.pk for visit in here if visit.match_id], now)
        staying = [visit for visit in here if self._goes_on(visit, seconds, now)]
        offers.advance(now)
        is_busy = any(not visit.match_id for visit in staying) or offers.open_offers(now).exists()
        is_busy |= any(one.found for one in searches.searches_of([one.user.pk for one in staying], now).values())
        return staying, 1 if is_busy else min([60, *(visit.at + visit.stays - seconds for visit in staying)])

    def _goes_on(self, visit, seconds, now):
        from games.engine.rules import Rules
        from games.models import Match
        from games.services.lobby import offers, searches
        from games.services.lobby.play import play
        from tests.stories import set_sockets

        user = visit.user
        if not visit.match_id and (code := play(user, Rules.of(visit.preset, 4 if visit.teams else 2, visit.teams))):
            match = Match.objects.get(code=code)
            visit.has_met, visit.match_id = match.origin == "quick", match.id
            set_sockets(user, None, 1)
        search = searches.searches_of([user.pk], now).get(user.pk, searches.Search())
        visit.has_met |= bool(search.found)
        visit.was_offered |= bool(search.offer or visit.has_met)
        if visit.has_met or seconds >= visit.at + visit.stays or not search.seek:
            set_sockets(user, None, 0)
            searches.pause([user.pk], now)
            return False
        if search.offer and not search.own.answer:
            (choice,) = self.dice.choices(list(ANSWERS), list(ANSWERS.values()))
            accepts, due = self.answers.setdefault(search.own.pk, (choice, seconds + TIME_TO_ANSWER))
            if accepts is not None and due <= seconds and now < search.offer.expires_at:
                offers.answer(user.pk, search.offer.pk, accepts)
        return True


def simulate(visits, site):
    """It leaves the database as it was."""
    from django.db import transaction

    from accounts.models import User

    coming, here, seconds = visits[::-1], [], 0
    with transaction.atomic(), time_machine.travel(START, tick=False) as clock:
        while coming or here:
            while coming and coming[-1].at <= seconds:
                here.append(visit := coming.pop())
                name = f"visitor{len(coming)}"
                visit.user = User.objects.create(username=name, guest_name=name * visit.is_guest)
            clock.move_to(now := START + timedelta(seconds=seconds))
            here, pause = site.step(here, seconds, now)
            next_visit = coming[-1].at if coming else float("inf")
            seconds = min(next_visit, seconds + max(pause, 0.001)) if here else next_visit
        transaction.set_rollback(True)
    return visits


def share(visits, fact):
    return sum(getattr(visit, fact) for visit in visits) / len(visits)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.meeting", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--visits", type=int, default=400)
    parser.add_argument("--an-hour", type=float, default=30)
    options = parser.parse_args()
    if not (20 <= options.visits <= 10_000 and 0 < options.an_hour <= 1000):
        parser.error("--visits is from 20 to 10,000, and --an-hour above 0 and up to 1,000")
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command

    call_command("migrate", verbosity=0)
    print(f"{options.visits} visits, {options.an_hour:g} an hour")
    print(f"{'':18}{'offered a person':>18}{'of accounts':>14}{'seated with one':>18}")
    for name, site in (("Quick match alone", Before()), ("Play", After(options.seed))):
        visits = simulate(list(draw_visits(options.seed, options.an_hour, options.visits)), site)
        of_accounts = share([visit for visit in visits if not visit.is_guest], "was_offered")
        print(f"{name:18}{share(visits, 'was_offered'):18.0%}{of_accounts:14.0%}{share(visits, 'has_met'):18.0%}")


if __name__ == "__main__":
    main()
