"""A level is its owner's alone, and has one value on every page."""

from tests.simulation.cast import action, require
from tests.table.actions import own_table

HTMX = {"HX-Request": "true"}


@action(4)
def look_at_own_level(world):
    person, table = own_table(world, "finished")
    person.get(f"{table}review/")
    world.server.settle()
    card, compared = (person.get(address, **HTMX) for address in ("/level/", f"{table}review/level/"))
    # An offer's seat can lapse unseen, and go to someone else.
    is_shown = compared.status == 200 or (compared.status == 404 and person.account not in table.results)
    require(card.status == 200 and is_shown, 9, f"{person} is refused their own level, after {table}")
    if compared.one("[data-form]"):
        agree = any(f" {level}" in compared.text for level in card.values("data-level"))
        require(agree, 4, f"{person} has one level on their profile, and another in the review of {table}")


@action(2)
def look_for_anothers_level(world):
    person, other = world.anyone(), world.member()
    if person.account != other.account:
        require(not person.get(other.account.profile).one("#level"), 2, f"{person} is shown the level of {other}")
