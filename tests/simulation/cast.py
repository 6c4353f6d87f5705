"""What a subject's `actions.py` uses to add to the simulation."""

from collections import defaultdict

ACTIONS = {}
WATCHERS = defaultdict(list)


class BreachError(Exception):
    def __init__(self, promise, words):
        super().__init__(f"Promise {promise} is broken: {words}")
        self.promise = promise


class NothingToDoError(Exception):
    """The action has nobody or nothing to act on just now."""


def require(holds, promise, words):
    if not holds:
        raise BreachError(promise, words)


def action(weight):
    """A function of the world that is one step. The weight says how often it is chosen."""

    def add(function):
        ACTIONS[function] = weight
        return function

    return add


def on(event):
    """A function that is called with the world and:

    - "shown": the person and each page or frame that they get
    - "answered": the person and each response, to a POST too
    - "step": nothing more, after each step
    - "deleted": the account
    - "stored figures": the person and their history, when their totals are checked
    """

    def add(function):
        WATCHERS[event].append(function)
        return function

    return add
