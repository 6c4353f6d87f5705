"""Entering a tournament, and leaving it."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.names import fold
from basra_site.web import limits, stale
from games import elo
from games.bots.regulars import REGULARS
from games.engine.errors import N_, MalformedError
from games.engine.text import excerpt
from games.extension import NotAllowedError, RefusedError, blocks_among, check_rate, read_name
from games.features.clubs.membership import check_member, role_of
from games.features.clubs.models import INSIDE
from games.models import Pool, Rating

from . import progress, typed_names
from .access import check_runs
from .formats.state import ENTRANTS, Format
from .models import UNFINISHED, Entrant, Stage, Tournament
from .name_lists.reading import partners_in
from .store import changing, letting_back, removing

ENTRIES = limits.Rate("tournament-entries", 60, 3600)


def entries_of(user_id: int | None) -> QuerySet[Entrant]:
    """Not those to which the player has only been invited."""
    return Entrant.objects.filter(Q(user=user_id or 0) | Q(partner=user_id or 0) & (Q(complete=True) | Q(removed=True)))


def takes_newcomers(tournament: Tournament) -> bool:
    is_early = tournament.format == Format.SWISS and 2 * tournament.round < tournament.rounds
    return tournament.status == Stage.OPEN or (tournament.status == Stage.PLAYING and is_early)


def may_come_back(tournament: Tournament, entrant: Entrant) -> bool:
    return tournament.status == Stage.PLAYING and tournament.format != Format.KNOCKOUT and not entrant.removed


def set_seed_ratings(tournament: Tournament, entrants: Iterable[Entrant]) -> None:
    """Sets the rating by which each is seeded: for a pair, the mean of theirs. Typed names keep their order."""
    pool = Pool.PARTNERS if tournament.pairs else Pool.DUEL
    user_ids = [user_id for entrant in entrants for user_id in entrant.user_ids]
    ratings = dict(Rating.objects.filter(user__in=user_ids, pool=pool).values_list("user", "value"))
    for entrant in entrants:
        own = [ratings.get(user_id, elo.START) for user_id in entrant.user_ids if not entrant.name] or [elo.START]
        entrant.rating = REGULARS[entrant.regular].rating if entrant.regular else sum(own) / len(own)


def _check_room(tournament: Tournament, newcomers: int) -> None:
    if not takes_newcomers(tournament):
        raise RefusedError(N_("this tournament takes no more entries"))
    _, most = ENTRANTS[Format(tournament.format)]
    taken = tournament.entrants.filter(complete=True).count()
    if taken + newcomers > most or tournament.entrants.filter(complete=False).count() > 2 * most:
        raise RefusedError(N_("this tournament has room for %(most)s entrants"), most=most)


def join(tournament_id: int, user: User, partner: User | None = None) -> None:
    """Enter, come back, or for pairs invite a partner. Naming someone who has invited the player accepts."""
    with changing(tournament_id) as tournament:
        if tournament.club:
            check_member(tournament.club, user.pk)
        own = entries_of(user.pk).filter(tournament=tournament).first()
        if own and own.removed:
            raise NotAllowedError(N_("you have been removed from this tournament"))
        if own and own.complete and not own.withdrawn:
            return
        check_rate(ENTRIES, user.pk)
        if own and own.withdrawn:
            if not may_come_back(tournament, own):
                raise RefusedError(N_("this tournament takes no more entries"))
            tournament.entrants.filter(pk=own.pk).update(withdrawn=False)
            return
        if tournament.real_cards:
            if takes_newcomers(tournament) and typed_names.claim(tournament, user.pk):
                return
            _check_not_typed(tournament, [user, partner] if partner and tournament.pairs else [user])
        _check_room(tournament, 1)
        entrant = _pair(tournament, user, partner) if tournament.pairs else Entrant(tournament=tournament, user=user)
        set_seed_ratings(tournament, [entrant])
        entrant.save()


def _pair(tournament: Tournament, user: User, partner: User | None) -> Entrant:
    invitations = tournament.entrants.filter(complete=False, removed=False)
    if not partner or partner == user:
        raise RefusedError(N_("this tournament is for pairs, so give your partner's name"))
    is_taken = entries_of(partner.pk).filter(Q(complete=True) | Q(removed=True), tournament=tournament).exists()
    if is_taken or not partner.is_active or blocks_among([user.pk, partner.pk]):
        raise RefusedError(N_("that player cannot be your partner here"))
    accepts = invitations.filter(user=partner, partner=user).exists()
    club = tournament.club
    # Someone outside an open club may be invited, and joins it as they accept.
    if club and (accepts or club.private) and role_of(club, partner.pk) not in INSIDE:
        raise RefusedError(N_("your partner must join the club first"))
    invitations.filter(user=user).delete()
    if not accepts:
        return Entrant(tournament=tournament, user=user, partner=partner, complete=False)
    invitations.filter(Q(user=partner) | Q(partner__in=(user, partner))).delete()
    return Entrant(tournament=tournament, user=partner, partner=user)


def withdraw_blocked_invitations(user_ids: Collection[int]) -> None:
    pending = Entrant.objects.filter(user__in=user_ids, partner__in=user_ids, complete=False, removed=False)
    for entry in pending.filter(tournament__status__in=UNFINISHED):
        if blocks_among(entry.user_ids):
            with changing(entry.tournament_id):
                pending.filter(pk=entry.pk).delete()


def _person(name: str) -> str:
    """Two entrants need more than punctuation to tell them apart: Abdel-Rahman is Abdel Rahman."""
    return "".join(filter(str.isalnum, fold(name)))


def _check_not_typed(tournament: Tournament, accounts: Sequence[User]) -> None:
    taken = {_person(name) for one in typed_names.typed(tournament) for name in typed_names.names_in(tournament, one)}
    for account in accounts:
        if _person(account.username) in taken:
            raise RefusedError(N_("“%(name)s” has been entered already"), name=account.username)


class Checked(NamedTuple):
    # For each entrant, one name or two.
    entrants: list[list[str]]
    problems: list[MalformedError]


def check_takes_names(tournament: Tournament) -> None:
    if not tournament.real_cards:
        raise RefusedError(N_("online, each entrant joins with their own account"))
    _check_room(tournament, 0)


def check_names(tournament: Tournament, lines: Sequence[str]) -> Checked:
    """Finds all that is wrong with a list, so that it can be mended in one go."""
    field = list(tournament.entrants.filter(complete=True).select_related("user", "partner"))
    entered = {_person(name) for one in field for name in typed_names.names_in(tournament, one)}
    entered |= {_person(account.username) for one in field for account in (one.user, one.partner) if account}
    checked, listed = Checked([], []), set()
    _, most = ENTRANTS[Format(tournament.format)]
    if not lines:
        return Checked([], [MalformedError(N_("write a name on each line"))])
    if len(field) + len(lines) > most:
        return Checked([], [MalformedError(N_("this tournament has room for %(most)s entrants"), most=most)])
    for line in lines:
        try:
            checked.entrants.append(names := _read_pair(line) if tournament.pairs else [read_name(line)])
        except MalformedError as problem:
            checked.problems.append(problem)
            continue
        for name in names:
            if _person(name) in entered:
                checked.problems.append(MalformedError(N_("“%(name)s” has been entered already"), name=name))
            elif _person(name) in listed:
                checked.problems.append(MalformedError(N_("“%(name)s” is in the list twice"), name=name))
            listed.add(_person(name))
    return checked


def _read_pair(line: str) -> list[str]:
    names = partners_in(line)
    if len(names) != 2 or not all(names):
        raise MalformedError(N_("“%(line)s” is not a pair; write two names with + between them"), line=excerpt(line))
    # Together they must fit an entrant's name.
    read_name(" + ".join(names))
    return [read_name(name) for name in names]


def add_names(tournament_id: int, organiser: User, lines: Sequence[str]) -> None:
    """Enters them all, or none."""
    with changing(tournament_id) as tournament:
        check_runs(tournament, organiser.pk)
        check_takes_names(tournament)
        entrants, problems = check_names(tournament, lines)
        if problems:
            raise problems[0]
        Entrant.objects.bulk_create(Entrant(tournament=tournament, name=" + ".join(names)) for names in entrants)
        typed_names.link_members(tournament, [name for names in entrants for name in names])


def withdraw(tournament_id: int, user: User) -> None:
    """Also takes back an invitation to a partner. A name that the organiser typed stays in, without the account."""
    with changing(tournament_id) as tournament:
        if tournament.status in UNFINISHED and not entries_of(user.pk).filter(tournament=tournament, removed=True):
            typed_names.release(tournament, User.objects.filter(pk=user.pk))
        own = entries_of(user.pk).filter(tournament=tournament, removed=False)
        if tournament.status == Stage.OPEN:
            own.delete()
        elif tournament.status == Stage.PLAYING:
            own.filter(complete=False).delete()
            own.update(withdrawn=True)
        tournament.due_at = timezone.now()
    progress.carry_on(tournament_id)


def set_removed(tournament_id: int, organiser: User, entrant_id: int, removed: bool, seen: str | None = None) -> None:
    """Remove an entrant, or let one back in."""
    with changing(tournament_id) as tournament:
        check_runs(tournament, organiser.pk)
        if tournament.status not in UNFINISHED:
            raise RefusedError(N_("this tournament is over"))
        entrant = tournament.entrants.filter(pk=entrant_id)
        stale.check(seen, *(entrant.values_list("withdrawn", "removed").first() or ()))
        (removing if removed else letting_back).send(entrant)
        if not removed:
            if tournament.status == Stage.PLAYING and tournament.format == Format.KNOCKOUT:
                raise RefusedError(N_("this tournament takes no more entries"))
            entrant.filter(complete=False, removed=True).delete()
            entrant.update(withdrawn=False, removed=False)
        elif tournament.status == Stage.OPEN:
            entrant.filter(user=None, partner=None).delete()
            # An account's entry stays, outside the field, so that they cannot simply enter again.
            entrant.update(complete=False, withdrawn=True, removed=True)
        else:
            entrant.update(withdrawn=True, removed=True)
        tournament.due_at = timezone.now()
    progress.carry_on(tournament_id)
