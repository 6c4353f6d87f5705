"""The daily deal."""

from tests.lobby.actions import opened
from tests.players.actions import Uncounted
from tests.simulation.cast import action, on, require
from tests.site.actions import until_midnight
from tests.table.actions import play

NOT_SCORED = ("Not scored", "لم تُحسب")


@on("shown")
def boards_are_in_no_total(world, *_):
    world.model(Uncounted).update(("daily", "daily-late", "daily-practice"))


@action(3)
def play_todays_board(world):
    """Sometimes across midnight."""
    person = world.member()
    if world.sometimes(0.1):
        world.wait(seconds=max(1, until_midnight(world) - 1))
    day = world.now.date()
    table = opened(world, person, person.post("/daily/"))
    play(world, table, 20)
    world.wait(seconds=1.5)
    if world.sometimes(0.3):
        return
    play(world, table, 30)
    board = person.get(f"{table}board/")
    require(f"/daily/{day}/" in board.address, 5, f"{table} was begun on {day}, but is a board of {board.address}")
    if table.status == "finished":
        row = person.get(f"/daily/{day}/").one(f'[data-board="{board.address.split("/")[3]}"]')
        is_late = world.now.date() > day and any(words in person.get(table.address).text for words in NOT_SCORED)
        require(row.css_first("small bdi") or is_late, 5, f"{table} is not scored, and nothing tells {person} why")


@action(1)
def practise_an_old_board(world):
    person = world.player()
    page = person.get(world.pick(person.get("/daily/").values("href", "#day-before")))
    table = opened(world, person, person.submit(page, world.pick(page.all("#boards form"))))
    play(world, table, world.pick([3, 30]))
