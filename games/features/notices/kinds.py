"""How a feature declares its kinds of notice: their words, and where they lead."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import TYPE_CHECKING, NamedTuple

from basra_site.web.hooks import Question, Subscription
from games.extension import Table

from .models import Notice

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Thing(NamedTuple):
    name: "StrOrPromise"
    link: str


@dataclass(frozen=True)
class Kind:
    name: str
    # It may hold %(who)s, and a thing's %(name)s or the %(others)s at a table.
    words: "StrOrPromise"
    # News stays until it has been read. Any other notice stays for as long as its thing waits.
    is_news: bool = False
    # Whether it is `who` that waits, so that it is not shown while their account is closed.
    is_request: bool = False
    # For a notice about anything but a table. Given a reader's id and some ids, it gives each thing with a link that
    # this reader may open today. A notice whose thing is left out is not shown.
    things: Callable[[int, Collection[int]], Mapping[int, Thing]] | None = None
    # For a notice that waits at a table: those that the table calls for as it stands.
    at_table: Callable[[Table], Iterable[Notice]] | None = None

    # Templates for the inbox, drawn with `entry`: in place of the time, and beside the link.
    details: str = ""
    buttons: str = ""
    # Selectors. A page that has the first goes straight to the link, and any other keeps the pop-up until it is closed.
    # A page that has the second shows the same thing itself, and needs no pop-up.
    go_if: str = ""
    skip_if: str = ""
    # How long a push of it is worth having, if not the usual time. With no time at all, it is not pushed.
    push_life: timedelta | None = None

    def to(self, user_id: int, **columns: object) -> Notice:
        return Notice(user_id=user_id, kind=self.name, **columns)


_declared = Question[None, Kind]()


def declare(*kinds: Kind) -> Subscription:
    """For a feature's `hooks`."""
    return _declared.calls(lambda _: kinds)


def known_kinds() -> dict[str, Kind]:
    return {kind.name: kind for kind in _declared.ask(None)}
