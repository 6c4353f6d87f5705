"""Reviews and uploads."""

import json
from collections import defaultdict

from tests.review.long_records import long_record
from tests.simulation.cast import action, require
from tests.table.actions import own_table

RECORD = json.loads(long_record(1))


@action(5)
def review_a_match(world):
    person, table = own_table(world, "finished")
    page = person.get(f"{table}review/?ply={world.dice.randrange(60)}")
    require(page.status == 200, 9, f"the review of {table} refuses {person}, who played in it")
    person.post(f"{table}review/analysis/")
    world.wait(seconds=1)
    person.get(f"{table}review/")


class Uploads(defaultdict):
    def __init__(self):
        super().__init__(list)


def _upload(world, person):
    text = json.dumps(RECORD | {"players": [f"North {world.dice.getrandbits(32)}", "South"]})
    if (answer := person.post("/records/", text=text)).worked:
        world.model(Uploads)[person.account].append(answer.location)


def _check_all_are_kept(world, person):
    listed = person.get("/records/").text
    lost = [address for address in world.model(Uploads)[person.account] if address not in listed]
    require(not lost, 7, f"{person} has lost the uploads {lost}")


@action(2)
def upload_a_record(world):
    person = world.member()
    _upload(world, person)
    address = world.pick(own := world.model(Uploads)[person.account])
    person.post(f"{address}analysis/")
    if world.sometimes(0.5) and person.post(f"{address}remove/").worked:
        own.remove(address)
    _check_all_are_kept(world, person)


@action(0.1)
def upload_many_records(world):
    person = world.member()
    for _ in range(52 - len(world.model(Uploads)[person.account])):
        _upload(world, person)
    _check_all_are_kept(world, person)
