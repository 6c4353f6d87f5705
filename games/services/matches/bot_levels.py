"""Which bots can play on this server just now, and what to tell a player when some cannot."""

from collections.abc import Collection

from games import naming
from games.bots.levels import QUICK_LEVELS
from games.bots.regulars import REGULARS, Regular
from games.engine.errors import N_
from games.services.refusals import RefusedError
from games.services.workers.pool import Core, workers

_WHY_NO_SEARCH = {
    Core.PREPARING: N_("the bots are getting ready, which takes about a minute"),
    Core.MISSING: N_(
        "this server lacks numba, so it has no strong bots, nor what needs them, such as hints and analyses"
    ),
    Core.FAILED: N_("the strong bots failed to start, so nothing that needs them works, such as hints and analyses"),
}


def searches(level: str) -> bool:
    """Whether it is a level that needs the compiled core. A person's seat has no level."""
    return bool(level) and level not in QUICK_LEVELS


def regulars_on_offer() -> list[Regular]:
    """A regular who is only getting ready may be seated, and the table waits for them."""
    is_lacking = workers.core.is_lacking
    return [regular for regular in REGULARS.values() if not (is_lacking and regular.searches)]


def ready_regulars() -> list[Regular]:
    """Those who can play this very moment, the weakest first."""
    is_ready = workers.is_ready
    return [regular for regular in REGULARS.values() if is_ready or not regular.searches]


def company_for(bot: str, seated: Collection[str]) -> list[str]:
    """This regular and those who could join at once, the nearest in strength first, less the `seated`."""
    if bot not in REGULARS:
        return []
    free = [regular for regular in dict.fromkeys([REGULARS[bot], *ready_regulars()]) if regular.id not in seated]
    return [regular.id for regular in sorted(free, key=lambda regular: abs(regular.rating - REGULARS[bot].rating))]


def check_may_seat(level: str) -> None:
    if searches(level) and (core := workers.core).is_lacking:
        raise RefusedError(_WHY_NO_SEARCH[core])


def check_may_search() -> None:
    if reason := _WHY_NO_SEARCH.get(workers.core):
        raise RefusedError(reason)


def why_no_search() -> str:
    """A sentence in the active language, or nothing if the workers are ready."""
    reason = _WHY_NO_SEARCH.get(workers.core)
    return naming.error_text(RefusedError(reason)) if reason else ""
