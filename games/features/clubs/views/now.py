"""The part of a club's page that asks again every few seconds: who is here, its tables, and what is unconfirmed."""

import zlib
from dataclasses import dataclass, field
from typing import NamedTuple

from django.http import Http404
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from basra_site.web import rows
from basra_site.web.watched import TOKEN_PLACE, Watched, piece
from games.extension import (
    Listing,
    draw_listings,
    hidden_from,
    listings_without,
    newest_listings,
    own_listings,
    portrait,
)
from games.features.clubs import results, tables
from games.features.clubs.membership import insiders
from games.features.clubs.models import INSIDE, Club, Result, Role
from games.models import Presence

TABLES_SHOWN, HERE_SHOWN, UNCONFIRMED_SHOWN = 20, 40, 30
# Who is online and the tables have no version, so they may be this old.
KEPT_SECONDS = 5


@dataclass(frozen=True)
class ShownResult:
    result: Result = field(compare=False)
    # All that its row shows, by which it is known to be the same as before.
    shown: str
    # Its players and its typist. Nobody else but an organiser has a button.
    concerns: frozenset[int | None]


class Facts(NamedTuple):
    code: str
    here: list[tuple[int, str, str]]
    listings: list[Listing]
    asking: int
    unconfirmed: list[ShownResult]


class Drawn(NamedTuple):
    # Its forms still need their tokens.
    html: str
    version: str


def _read(club: Club) -> Facts:
    online = Presence.objects.filter(user__shows_online=True).values("user")
    here = insiders(club).filter(user__in=online).order_by("pk")
    return Facts(
        club.code,
        # With some to spare, so that a gap does not show a viewer that someone is hidden from them.
        list(here.values_list("user", "user__username", "user__avatar")[: 2 * HERE_SHOWN]),
        # This page lists them, so their rows must not say "By link only".
        [one._replace(listed=True) for one in newest_listings(tables.open_tables(club), 2 * TABLES_SHOWN)],
        club.members.filter(role=Role.ASKING).count(),
        [shown_result(one) for one in results.results_of(club).filter(counts=False)[:UNCONFIRMED_SHOWN]],
    )


def shown_result(result: Result) -> ShownResult:
    lines = [(line.user_id, str(line), line.side, line.points, line.halves) for line in result.lines.all()]
    concerns = frozenset([result.typed_by_id, *(line[0] for line in lines)])
    is_void = bool(result.match and result.match.voided_at)
    return ShownResult(result, repr((result.pk, result.played_at, result.typed_by_id, is_void, lines)), concerns)


_clubs = Watched(_read, KEPT_SECONDS)


def club_and_role(code: str, viewer_id: int | None) -> tuple[Club, str]:
    """Every poll asks this, and the ORM would be a third of its cost."""
    role = "SELECT role FROM clubs_member WHERE club_id = clubs_club.id AND user_id = %s"
    statement = f"SELECT {rows.columns_of(Club)}, ({role}) FROM clubs_club WHERE code = %s"
    for *columns, own_role in rows.run(statement, viewer_id or 0, code):
        return rows.build(Club, columns), own_role or ""
    raise Http404


def draw_now(club: Club, viewer_id: int | None, role: str, *, afresh: bool = False) -> Drawn:
    reading = _clubs.reading(club, club.code, club.version, afresh=afresh)
    buttons = tuple(
        (results.may_confirm(one.result, viewer_id, role), results.may_remove(one.result, viewer_id, role))
        if role == Role.ORGANISER or viewer_id in one.concerns
        else (False, False)
        for one in (reading.facts.unconfirmed if role in INSIDE else ())
    )
    # Only those who sit at one of its tables need a drawing of their own.
    sitter_id = viewer_id if any(viewer_id in one.user_ids for one in reading.facts.listings) else None
    return reading.drawn(_draw, role, hidden_from(viewer_id), buttons, sitter_id or 0)


def _draw(
    facts: Facts, role: str, hidden: frozenset[int], buttons: tuple[tuple[bool, bool], ...], sitter_id: int
) -> Drawn:
    own = own_listings(sitter_id, hidden, facts.listings)
    listings = listings_without(hidden, [one for one in facts.listings if sitter_id not in one.user_ids])[:TABLES_SHOWN]
    has_room = [one for one in listings if one.waiting and len(one.sitters) < one.rules.players and role in INSIDE]
    to_watch = [one for one in listings if one not in has_room]
    here = [_person(*person) for person in facts.here if person[0] not in hidden]
    unconfirmed = [draw_result(facts.code, one, *may) for one, may in zip(facts.unconfirmed, buttons, strict=False)]
    context = {
        "code": facts.code,
        "here": SafeString("".join(here[:HERE_SHOWN])),
        "tables": [*draw_listings(own, "own"), *draw_listings(has_room, "open"), *draw_listings(to_watch, "live")],
        "asking": role == Role.ORGANISER and facts.asking,
        "unconfirmed": SafeString("".join(unconfirmed)),
    }
    html = render_to_string("clubs/now.html", context)
    version = f"{zlib.crc32(html.encode()):x}"
    return Drawn(f'{html}<input type="hidden" id="club-version" name="version" value="{version}">', version)


@piece
def _person(user_id: int, name: str, avatar: str) -> SafeString:
    return render_to_string("clubs/person.html", {"name": name, "face": portrait(avatar, user_id, name)})


@piece
def draw_result(code: str, one: ShownResult, may_confirm: bool, may_remove: bool) -> SafeString:
    buttons = {"may_confirm": may_confirm, "may_remove": may_remove, "token_place": TOKEN_PLACE}
    return render_to_string("clubs/result.html", {"code": code, "result": one.result, **buttons})
