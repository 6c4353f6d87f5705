from typing import Any

from games import naming
from games.services.matches.bot_levels import levels_on_offer, why_no_search


def choice_of_levels() -> dict[str, Any]:
    """For a page that offers bots: the levels' names, and why any is left out."""
    levels = {level: naming.LEVEL_NAMES[level] for level in levels_on_offer()}
    return {"levels": levels, "why_fewer_levels": why_no_search() if len(levels) < len(naming.LEVEL_NAMES) else ""}
