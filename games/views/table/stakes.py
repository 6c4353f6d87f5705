"""What a rated match can do to the viewer's rating."""

from games import elo

from .scene import Scene


def stakes_of(scene: Scene) -> list[int]:
    """The change for first place and for last, as the result would show them. Empty until a rated table is full."""
    info, rules, own = scene.info, scene.info.rules, scene.own
    if not (info.rated and own and all(info.seats)):
        return []
    entrants = [elo.Entrant(rules.side_of(sitter.index), *sitter.standing) for sitter in info.sitters]
    change = elo.changes(entrants, [1] * rules.sides, elo.WEIGHTS[rules.target])[own.index]
    assert change is not None
    before = own.standing[0]
    return [round(before + change._replace(score=score).delta) - round(before) for score in (1, 0)]
