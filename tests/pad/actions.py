"""The score pad's outbox."""

import json

from tests.clubs.actions import Clubs, organiser
from tests.simulation.cast import action, require


@action(3)
def send_from_a_pad_that_misses_the_answer(world):
    """On a phone that someone else signs in to meanwhile."""
    club = world.pick(world.model(Clubs))
    boss, code = organiser(world, club), club.address.split("/")[2]
    other = world.member(besides=[boss.account])
    boss.get(f"/pad/?club={code}")
    if (setup := boss.get(f"/pad/setup/?club={code}")).status != 200:
        return
    points = str(world.dice.randrange(1000, 9999))
    sent = {"club": code, "account": json.loads(setup.text)["place"]["account"], "sheet": f"p{points}", "sending": "1"}
    sent |= {"name": ["Am Sayed", "Am Ragab"], "points": [9, points]}
    require(other.post("/pad/send/", **sent).status == 403, 2, f"{other} has sent a result of {boss} to {club}")
    if {boss.post("/pad/send/", **sent).status for _ in range(2)} == {200}:
        rows = [row for row in boss.get(club.address).all("#club-results li") if points in row.text()]
        require(len(rows) == 1, 7, f"{club} has {len(rows)} results for one sending by {boss}")
