"""Starting a match against the regulars, and finding the one that was put aside."""

from collections.abc import Sequence

from django.db import transaction

from accounts.models import User
from games.engine.rules import Rules
from games.models import Match, Status
from games.services.matches import house, sql
from games.services.matches.bot_levels import company_for
from games.services.matches.leaving import resign
from games.services.matches.loading import locked
from games.services.matches.opening import Options, make_table
from games.services.matches.seating import stand_up
from games.services.matches.table import Table


def unfinished_match(user_id: int) -> Match | None:
    """The player's house match, whether or not it has been dealt."""
    return house.unfinished(user_id).first()


def start_match(user: User, rules: Rules, opponent: str, partner: str = "", rated: bool = True) -> Table:
    """A link-only table with no clock, and a different regular in every other seat.

    It is unrated, and says why, if the player or the rules cannot be rated. A second rated one raises UnfinishedError.
    """
    options = Options(rules, pace=0, rated=rated, listed=False)
    return make_table(user, options, line_up(rules, opponent, partner, mixed=True))


def line_up(rules: Rules, opponent: str, partner: str = "", *, mixed: bool) -> Sequence[str]:
    """The bots of the seats after the player's. Unless they are `mixed`, the opponent has every seat not named."""
    others = iter(company_for(opponent, [opponent, partner] if rules.teams else [opponent]) if mixed else ())
    if rules.teams:
        # The nearest in strength plays beside the opponent.
        second = next(others, opponent)
        return [opponent, partner or next(others, opponent), second]
    return [opponent, *(next(others, opponent) for _ in range(rules.players - 2))]


@transaction.atomic
def give_up(user_id: int, code: str) -> None:
    """Resign this house match, so as to begin another. It is named, so that an old question never loses a newer one."""
    if match := house.unfinished(user_id).filter(code=code).first():
        with locked(match.id) as table:
            # Before the ratings, as everywhere.
            sql.lock_clocks([user_id], wait=True)
            if table.info.status == Status.WAITING:
                stand_up(match.id, user_id)
            elif table.info.status == Status.PLAYING:
                resign(match.id, user_id)
