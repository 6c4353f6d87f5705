"""Matches against the regulars. Nobody has two rated ones unfinished, and none is lost without a question."""

from games.bots.regulars import REGULARS
from tests.lobby.actions import opened
from tests.simulation.cast import action, require
from tests.simulation.tables import Tables
from tests.table.actions import look, play

QUICK = [regular.id for regular in REGULARS.values() if not regular.searches]


def unfinished_of(person):
    return next(iter(person.get("/regulars/").values("href", "#resume")), "")


@action(10)
def play_a_regular(world):
    person, regular = world.player(), world.pick(QUICK)
    path, fields = world.pick(
        [
            ("/regulars/", {"regular": regular}),
            ("/play/new/", {"opponents": regular, "rated": "on", "target": 0}),
            ("/play/new/", {"opponents": regular, "rated": "on", "target": 0, "teams": "on", "mixed": "on"}),
        ]
    )
    before, answer = unfinished_of(person), person.post(path, **fields)
    if before:
        require(unfinished_of(person) == before, 7, f"{person} has lost {before} with no question")
        code = world.pick(answer.values("value", "#give-up"))
        if (answer := person.post(path, give_up=code, **fields)).worked:
            given_up = look(person, world.model(Tables).at(before))
            require(given_up.status in ("finished", "aborted"), 4, f"{person} has a second match beside {before}")
    table = opened(world, person, answer)
    play(world, table, world.pick([0, 3, 24]))
    if world.sometimes(0.5) and (tab := person.tab_at(table.address)):
        person.close(tab)


@action(4)
def resume_a_house_match(world):
    person = world.member()
    address = world.pick(filter(None, [unfinished_of(person)]))
    person.open(address)
    world.catch_up()
    play(world, world.model(Tables).at(address), 24)
