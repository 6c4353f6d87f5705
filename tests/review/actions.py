"""Reviews and uploads."""

import json
from collections import defaultdict

from games.engine.record import Mark
from games.engine.record_reader import read_record
from games.engine.replay import replay
from tests.review.long_records import long_record
from tests.simulation.cast import NothingToDoError, action, require
from tests.simulation.people import Person
from tests.table.actions import Hinted, own_table

RECORD = json.loads(long_record(1))


@action(5)
def review_a_match(world):
    person, table = own_table(world, "finished")
    page = person.get(f"{table}review/?ply={world.dice.randrange(60)}")
    require(page.status == 200, 9, f"the review of {table} refuses {person}, who played in it")
    steps = person.get(f"{table}review/steps/?plies=0,{world.dice.randrange(60)}")
    require(steps.status == 200, 9, f"the steps of {table} are refused to {person}, who played in it")
    if world.sometimes(0.5):
        person.post(f"{table}review/analysis/")
    _wait_for_analysis(world, person, page)


@action(3)
def download_a_record(world):
    person, table = own_table(world, "finished")
    played = replay(read_record(person.get(f"{table}record.json").text))
    is_true = played.record.result == played.outcome
    require(is_true, 9, f"the record of {table} claims {played.record.result}, not {played.outcome}")
    asked = {ply + 1 for address, ply in world.model(Hinted) if address == table.address and ply < played.game.ply}
    marks = played.record.marks
    hinted = {ply for ply, mark in marks.items() if mark is Mark.HINT}
    require(hinted <= asked <= marks.keys(), 9, f"{table} had hints for moves {asked}, but its record marks {marks}")


def _wait_for_analysis(world, person, page):
    """As the page's script does. A restart may have left the analysis leased."""
    if not page.one("#analysis"):
        return
    sockets = [person.connect(path) for path in page.values("data-waits")]
    world.server.settle()
    if any(socket.is_open for socket in sockets):
        world.wait(seconds=20)
    require(not any(socket.is_open for socket in sockets), 6, f"{person} is never told of {page.address}")
    require(person.get(page.address).one("[data-analysed]"), 9, f"{page.address} is never analysed for {person}")


@action(2)
def visit_a_review_of_people(world):
    """A visitor starts no analysis, so it was made when the match ended."""
    _, table = own_table(world, "finished")
    if len(table.results) < 2:
        raise NothingToDoError
    visitor = Person(world, "en")
    if (page := visitor.get(f"{table}review/")).status == 200:
        _wait_for_analysis(world, visitor, page)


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
    _wait_for_analysis(world, person, person.get(address))
    if world.sometimes(0.5) and person.post(f"{address}remove/").worked:
        own.remove(address)
    _check_all_are_kept(world, person)


@action(0.1)
def upload_many_records(world):
    person = world.member()
    for _ in range(52 - len(world.model(Uploads)[person.account])):
        _upload(world, person)
    _check_all_are_kept(world, person)
