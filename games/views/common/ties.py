"""How sides with equal points were placed, in words."""

from collections.abc import Collection, Sequence
from functools import reduce

from django.utils.translation import gettext as _

from games.engine.game import View
from games.engine.observation import Observation
from games.engine.places import Standing
from games.engine.rules import Rules


def ties_at_table(view: View | None, left: Collection[int] = ()) -> str:
    """For the result screen; `left` is the leavers' seats. Empty unless a match of Basra was played out to a tie."""
    if not isinstance(view, Observation) or view.turn is not None:
        return ""
    return ties_told(view.rules, list(zip(view.banked_points, view.banked_cards, strict=True)), left)


def ties_told(rules: Rules, standings: Sequence[Standing], left: Collection[int] = ()) -> str:
    """A sentence for each tie in a finished match. A leaver with no partner is last, whatever the points."""
    if not rules.preset.is_basra:
        return ""
    by_points: dict[int, list[Standing]] = {}
    for standing in sorted(
        (each for side, each in enumerate(standings) if rules.teams or side not in left), reverse=True
    ):
        by_points.setdefault(standing[0], []).append(standing)
    return " ".join(_tie_told(rules, points, tied) for points, tied in by_points.items() if len(tied) > 1)


def _tie_told(rules: Rules, points: int, tied: list[Standing]) -> str:
    if not rules.preset.house:
        return _("The points were tied at %(points)s, so the place is shared.") % {"points": points}
    cards = [str(standing[1]) for standing in tied]
    if len(set(cards)) == 1:
        template = _("The points were tied at %(points)s and the cards taken at %(cards)s, so the place is shared.")
        return template % {"points": points, "cards": cards[0]}
    counts = reduce(lambda more, fewer: _("%(more)s to %(fewer)s") % {"more": more, "fewer": fewer}, cards)
    template = _("The points were tied at %(points)s, so the cards taken broke the tie: %(cards)s.")
    return template % {"points": points, "cards": counts}
