"""Each side's points on the way to the target, and the race for most cards."""

from django.utils.translation import pgettext

from games.engine.observation import Observation
from games.views.common.rendering import cached, macros

from .people import short_names
from .render_cache import RenderCache
from .scene import Scene


def draw_scoreboard(scene: Scene, view: Observation, drawn: RenderCache) -> str:
    rules, parts = view.rules, macros("table/scoreboard", scene.language)
    points = [banked + score.points for banked, score in zip(view.banked_points, view.scores, strict=True)]
    cards = [score.cards for score in view.scores]
    majority = drawn.get("majority", lambda: len(rules.fresh_deck()) // 2 + 1)
    most = max(cards)
    sides = []
    for side, heading in drawn.get("headings", lambda: _headings(scene)):
        leads = cards[side] == most and cards.count(most) == 1
        race = cached(parts.race, cards[side], majority, leads) if view.stake else ""
        sides.append((side, heading, cached(parts.points, points[side], rules.target), race))
    html: str = macros("table/layout", scene.language).board(cached(parts.legend, rules.target, view.stake), sides)
    return html


def _headings(scene: Scene) -> list[tuple[int, str]]:
    """The viewer's side comes first."""
    rules, names = scene.info.rules, short_names(scene.info)
    own = rules.side_of(scene.own.index) if scene.own else 0
    headings = []
    for side in [(own + step) % rules.sides for step in range(rules.sides)]:
        words = [names[seat] for seat in rules.seats_of(side)]
        if scene.own and rules.teams:
            words = [pgettext("score", "Us") if side == own else pgettext("score", "Them")]
        elif scene.own and side == own:
            words = [pgettext("score", "You")]
        headings.append((side, macros("table/scoreboard", scene.language).heading(words)))
    return headings
