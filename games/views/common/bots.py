from typing import Any

from games.bots.regulars import REGULARS
from games.services.matches.bot_levels import regulars_on_offer, why_no_search


def choice_of_regulars() -> dict[str, Any]:
    """For a page that offers bots: the regulars, and why any is left out."""
    regulars = regulars_on_offer()
    return {"regulars": regulars, "why_fewer_regulars": why_no_search() if len(regulars) < len(REGULARS) else ""}
