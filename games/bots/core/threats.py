"""What a hand that is only guessed at can take from a floor, as inputs of a network."""

from .arithmetic import power
from .compiling import Record, compiled
from .keys import sweeps
from .networks import put_all

THREAT_INPUTS = 6


@compiled
def put_threats(table: Record, network: Record, first: int, floor: Record, shares: Record, size: int) -> None:
    """Its best capture's points and cards; the chance of a basra, a capture, a sweep, and of leaving a basra on."""
    points = cards = basra = exposed = 0.0
    rest = nothing_better = no_plain = no_sweeper = 1.0
    for index in range(floor.taker_count):
        capture = floor.best[floor.takers[index]]
        share = shares[capture.kind]
        rest -= share
        chance = nothing_better - power(rest, size)
        nothing_better -= chance
        points += chance * capture.points
        cards += chance * capture.cards
        basra += chance * (capture.basra > 0)
        exposed += chance * (capture.style & 1)
        no_sweeper -= share * sweeps(capture.kind)
        no_plain -= share * (not sweeps(capture.kind))
    plain, sweeper = 1 - power(no_plain, size), 1 - power(no_sweeper, size)
    put_all(network, first, (3 * points / table.unit, cards * 0.5, 3 * basra, plain, sweeper, 2 * exposed))
