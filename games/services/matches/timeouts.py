"""When timeouts make a leaver, and what a player is told of one."""

from django.db.models import Count, Q

from games.engine.errors import N_
from games.engine.game import View
from games.engine.observation import Observation
from games.models import Author, Move, Seat
from games.services.refusals import RefusedError

from .table import Sitter

IN_A_ROW = 3
# In Basra only: Daq Arba' is one round of any length. Taking the seat back does not start this count again.
IN_A_ROUND = 5


def too_late() -> RefusedError:
    return RefusedError(N_("your time ran out before your move arrived, so one was played for you"))


def played_for(match_id: int, user_id: int | None, ply: int) -> RefusedError | None:
    """What to tell this person if the clock or a bot made that move for them."""
    seat = Seat.objects.filter(match=match_id, user=user_id or 0).values("index")
    author = Move.objects.filter(match=match_id, ply=ply, seat__in=seat).values_list("author", flat=True).first()
    if author == Author.BOT:
        return RefusedError(N_("a bot played for you while you were away, so that move was not played"))
    return too_late() if author == Author.TIMEOUT else None


def counts_after_one_more(sitter: Sitter, view: View) -> dict[str, int]:
    """The seat's columns, if its turn ran out now."""
    counts = {"timeouts_in_a_row": sitter.timeouts_in_a_row + 1}
    if isinstance(view, Observation):
        counts |= {"timeouts_in_round": _in_this_round(sitter, view) + 1, "timeout_round": view.round_number}
    return counts


def one_more_is_leaving(sitter: Sitter, view: View) -> bool:
    return sitter.timeouts_in_a_row + 1 >= IN_A_ROW or _in_this_round(sitter, view) + 1 >= IN_A_ROUND


def _in_this_round(sitter: Sitter, view: View) -> int:
    is_same_round = isinstance(view, Observation) and view.round_number == sitter.timeout_round
    return sitter.timeouts_in_round if is_same_round else 0


def missed_too_much(seat: Seat) -> bool:
    """Whether the player is back in the seat, but the clock and the bot made over a third of their moves."""
    if seat.left_why or not seat.came_back:
        return False
    moves = Move.objects.filter(match=seat.match_id, seat=seat.index).exclude(author=Author.OWED)
    counts = moves.aggregate(made=Count("pk"), missed=Count("pk", filter=~Q(author=Author.PERSON)))
    return bool(3 * counts["missed"] > counts["made"])
