"""The simulation's own model of the site, and its loop."""

import io
import re
from collections import Counter, defaultdict
from datetime import timedelta
from importlib import import_module
from itertools import count
from random import Random

from django.conf import settings
from django.core.management import CommandError, call_command
from django.utils import timezone

from tests.features.folders import ROOT
from tests.simulation.cast import ACTIONS, WATCHERS, NothingToDoError, require
from tests.simulation.people import Account, Person
from tests.simulation.server import Server

PEOPLE = 12
NAMES = ("mona", "سامي", "hala", "نور", "omar", "ليلى")
A_STEP = timedelta(seconds=0.25)
AUDIT_EVERY = 1000
STEPS_SHOWN = 20

for _path in sorted(ROOT.glob("tests/*/actions.py")):
    import_module(f"tests.{_path.parent.name}.actions")


class World:
    def __init__(self, seed, clock):
        self.dice, self.clock = Random(seed), clock
        self.server = Server(clock, Random(seed))
        self.accounts, self.posted, self.log, self.taken = [], set(), [[]], Counter()
        self._numbers, self._models = count(1001), {}
        self.people = [Person(self, ("en", "ar")[number % 3 == 2]) for number in range(PEOPLE)]
        for person in self.people[:-2]:
            self.sign_up(person)
        self.operator = Person(self, "en")
        call_command("make_operator", self.sign_up(self.operator).name, stdout=io.StringIO())
        self.operator.account.is_operator = True

    def model(self, kind):
        """A subject keeps what it knows in one instance of a class of its own."""
        if kind not in self._models:
            self._models[kind] = kind()
        return self._models[kind]

    def new_name(self):
        """No name is part of another, so a page can be searched for one."""
        return f"{self.dice.choice(NAMES)}{next(self._numbers)}"

    def sign_up(self, person):
        """A guest keeps their account, under the new name."""
        name, account = self.new_name(), person.account or Account("")
        answer = person.post("/accounts/signup/", username=name, password1=account.password, password2=account.password)
        if not answer.worked:
            raise NothingToDoError
        if not person.account:
            self.accounts.append(account)
        account.name, account.is_guest = name, False
        person.become(account)
        return account

    def pick(self, choices):
        if not (choices := list(choices)):
            raise NothingToDoError
        return self.dice.choice(choices)

    def sometimes(self, share):
        return self.dice.random() < share

    def anyone(self):
        return self.pick(self.people)

    def player(self, guests=True, besides=()):
        """Someone who is signed in."""
        present = [one for one in self.people if one.account and one.account not in besides]
        return self.pick(one for one in present if guests or not one.account.is_guest)

    def member(self, besides=()):
        """Someone who is signed in to an account with a profile."""
        return self.player(guests=False, besides=besides)

    def browsers_of(self, account):
        return [person for person in self.people if person.account is account]

    def named(self, name):
        return next((one for one in self.accounts if one.name == name and not one.is_deleted), None)

    def signed_out(self, account):
        """The site has ended all of this account's sessions."""
        for person in self.browsers_of(account):
            person.become(None)

    @property
    def now(self):
        """In the site's time zone."""
        return timezone.now().astimezone(settings.SITE_ZONE)

    def wait(self, **length):
        self.note(f"{timedelta(**length)} pass from {self.now:%Y-%m-%d %H:%M:%S}")
        self.server.wait(timedelta(**length))
        self.catch_up()

    def note(self, words):
        self.log[-1].append(words)

    def tell(self, event, *subject):
        for watcher in WATCHERS[event]:
            watcher(self, *subject)

    def catch_up(self):
        """Lets the server work, and everyone read what it sends, until both are done."""
        self.server.settle()
        while sum(person.read_frames() for person in (*self.people, self.operator)):
            self.server.settle()

    def step(self):
        while True:
            # An action that has not been taken yet is favoured, so that a short run tries them all.
            weights = [weight if self.taken[one] else weight + 5 for one, weight in ACTIONS.items()]
            (chosen,) = self.dice.choices(list(ACTIONS), weights)
            self.log.append([chosen.__name__.replace("_", " ")])
            try:
                chosen(self)
            except NothingToDoError:
                if len(self.log[-1]) == 1:
                    self.log.pop()
                    continue
            else:
                self.taken[chosen] += 1
            break
        self.server.wait(A_STEP)
        self.catch_up()
        self.tell("step")
        require(not self.server.errors, 9, "the server logged an error\n" + "\n".join(self.server.errors))
        if self.steps % AUDIT_EVERY == 0:
            self.audit()

    @property
    def steps(self):
        return len(self.log) - 1

    def audit(self):
        findings = io.StringIO()
        try:
            call_command("audit", stdout=findings)
        except CommandError:
            require(False, 4, f"the audit finds: {findings.getvalue()}")

    def steps_behind(self, breach):
        """The latest steps that concern whoever and whatever the breach names. Those that name more come first."""
        named = set(re.findall(r"\b(?:\w+\d{4}|[a-z2-9]{16})\b", str(breach).partition("\n")[0]))
        scores = defaultdict(int, {self.steps: len(named) + 1})
        for number, lines in enumerate(self.log[:-1]):
            if number and (score := sum(word in " ".join(lines) for word in named)):
                scores[number] = score
        best = sorted(scores, key=lambda number: (scores[number], number))[-STEPS_SHOWN:]
        return [f"{number}. {_brief(self.log[number])}" for number in sorted(best)]


def _brief(lines):
    return "\n     ".join(lines if len(lines) <= 12 else [*lines[:5], "…", *lines[-6:]])
