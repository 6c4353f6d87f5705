"""Sharing a result or a moment."""

from tests.simulation.cast import action, require
from tests.table.actions import own_table


@action(1)
def show_a_match_to_someone(world):
    person, table = own_table(world, "finished")
    page = person.get(f"{table}picture/?ply={world.dice.choice((0, world.dice.randrange(60)))}")
    require(page.status == 200, 9, f"the picture of {table} is refused to {person}, who played in it")
    other = world.pick(world.people)
    may_review = other.get(page.values("data-share")[0]).status == 200
    status = other.client.get(page.values("src", "#picture")[0]).status_code
    require(status == (200 if may_review else 403), 2, f"the picture of {table} gives {other} {status}")
