"""The form in which a feature, and the core itself, declares all that it adds to the site."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db.models import Model
from django.db.models.expressions import Combinable
from django.urls import URLPattern, URLResolver

from basra_site.web.hooks import Subscription
from games.services.matches.origins import Origin

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Job(NamedTuple):
    """Work that every server process repeats, with a pause of `seconds` between runs.

    A plain function is given the time, and runs on the database's thread. If it returns True it has more to do, and
    runs again at once. A coroutine function takes nothing, and runs on the event loop.
    """

    seconds: float
    run: Callable[..., Any]
    # A plain function that may take over a few milliseconds gets a thread of its own, so that no move waits for it.
    is_slow: bool = False
    # Asked first, on the database's thread, since a slow job opens a connection each time. See basra_site/web/polls.py.
    only_if: Callable[[], object] | None = None


class Rows(NamedTuple):
    """Rows that are about people."""

    model: type[Model]
    # The column that says whose row it is, if there is one.
    owner: str = ""
    # The key in the owner's copy of their data, and the columns that it gets, with spaces between.
    # A column may follow a relation, as "match__code" does.
    exported_as: str = ""
    columns: str = ""
    # The rows are deleted with their owner's account, unless they are kept. Kept rows are given the `blanked` values.
    kept: bool = False
    blanked: Mapping[str, object] = {}
    # Columns of text that the site or an operator writes. A deleted player's names are erased from them in every row.
    mentions: str = ""
    # Narrows the export, where some rows only repeat others.
    exported_if: Mapping[str, object] = {}


class Stored(NamedTuple):
    """One item of the privacy page, and the rows that it describes."""

    words: "StrOrPromise"
    rows: Sequence[Rows]
    is_for_fair_play: bool = False


@dataclass(frozen=True, kw_only=True)
class Feature:
    """What a feature's `feature.py` declares as `FEATURE`. `games/installing.py` checks it at start-up."""

    # Its name in the admin.
    title: "StrOrPromise" = ""
    # The features that it imports or links to. They come before it in the settings.
    needs: Sequence[str] = ()

    routes: Sequence[URLPattern | URLResolver] = ()
    # Names of routes that open with no signal. The service worker of `notices` fetches each in every language, with no
    # cookies or query, and keeps it with the static files that it names. The copy's `body` has `data-offline-copy`.
    offline_pages: Sequence[str] = ()
    # Names of routes that search engines should list, each with its description.
    public_pages: Mapping[str, "StrOrPromise"] = field(default_factory=dict)
    # Django's `path`s, to subclasses of `Socket`.
    sockets: Sequence[URLPattern] = ()
    # Each wraps the whole ASGI application.
    asgi_wrappers: Sequence[Callable[[Any], Any]] = ()
    jobs: Sequence[Job] = ()
    # For the matches that it opens with `open_match`.
    origins: Sequence[Origin] = ()
    # Each gives a sentence for each fault, for `basra audit`. An `Each` is shared among the cores.
    audits: Sequence[Callable[[], Iterable[str]]] = ()
    # Each works stored sums out again, for `basra audit --rebuild`.
    rebuilds: Sequence[Callable[[], None]] = ()
    # For what a restore must not undo. Each function is given its model's rows that were added after the backup, oldest
    # first. They are not stored, and a key to a lost row is None. After a crash it is given them again.
    after_restore: Mapping[type[Model], Callable[[list[Any]], None]] = field(default_factory=dict)

    # `hook.calls(function)`. It runs in the sender's transaction, which it undoes by raising. Questions go here too.
    hooks: Sequence[Subscription] = ()
    # These run once that transaction has committed, and a failure is only logged. A crash can lose one, so store what
    # is due in a hook, and let a job catch up.
    after_commit: Sequence[Subscription] = ()

    # For each slot, a template, one partial of it ("firsts/parts.html#tag"), or a stylesheet's path.
    parts: Mapping[str, str] = field(default_factory=dict)
    # Its own, which the template tag `slot` draws.
    slots: Sequence[str] = ()
    # For a route's name, the tab that is marked on its page: "play", "compete", "friends" or "learn".
    tabs: Mapping[str, str] = field(default_factory=dict)
    # These become attributes of a profile's `player`, with no further query.
    profile_facts: Mapping[str, Combinable] = field(default_factory=dict)

    stores: Sequence[Stored] = ()
    # Each key, with its words for the privacy page.
    cookies: Mapping[str, "StrOrPromise"] = field(default_factory=dict)
    browser_storage: Mapping[str, "StrOrPromise"] = field(default_factory=dict)


# The core, and then the features in the order of the settings.
installed: list[Feature] = []


def stored_rows() -> list[Rows]:
    return [rows for feature in installed for stored in feature.stores for rows in stored.rows]


def offline_pages() -> list[str]:
    """The names of the routes that open with no signal."""
    return [route for feature in installed for route in feature.offline_pages]


def public_pages() -> dict[str, "StrOrPromise"]:
    """The names of the routes that search engines should list, each with its description."""
    return {route: words for feature in installed for route, words in feature.public_pages.items()}
