"""A family's table: dropped lines, bots that stand in, and pauses."""

from games.models import Match
from tests.lobby.actions import opened
from tests.simulation.cast import action, on, require
from tests.simulation.tables import Shown, Tables
from tests.table.actions import gather, look, own_table, play, sit


@on("shown")
def check_a_wait(world, person, page):
    if not (shown := Shown.on(page)) or "data-waits" not in shown.data:
        return
    table = world.model(Tables).at(page.address)
    # None of these changes after the deal.
    by_link = Match.objects.filter(
        code=table.code, listed=False, rated=False, days=0, origin__in=("table", "rematch", "challenge")
    )
    require(by_link.exists(), 9, f"{table} waits, though it is no unrated table by link")
    require(not shown.data["data-clock"], 1, f"{table} waits, and shows {person} a running clock")
    require(shown.is_seated or not page.one("#wait button"), 2, f"{table} lets {person}, who watches, choose")
    require(not (_is_paused(shown) and shown.moves), 9, f"{table} is paused, and offers {person} a move")


def _is_paused(shown):
    return bool(shown and shown.page.one('#wait[data-wait="pause"]'))


def _family_table(world):
    """A player, and a table by link that has just been dealt to them and another."""
    host = world.player()
    table = opened(world, host, host.post("/play/new/", target=0, pace=world.pick([0, 30, 120]), private="on"))
    sit(world, world.player(besides=[host.account]), table)
    play(world, table, world.dice.randrange(4))
    return host, table


@action(5)
def drop_a_line_at_a_family_table(world):
    person, table = _family_table(world)
    for browser in world.browsers_of(person.account):
        while tab := browser.tab_at(table.address):
            browser.close(tab)
    world.catch_up()
    if not (before := look(person, table)) or not before.is_playing:
        return
    require("data-waits" in before.data, 1, f"{person} is cut off from {table}, which does not wait")
    world.wait(seconds=world.pick([2, 40]))
    after = look(person, table)
    require(after.data["data-ply"] == before.data["data-ply"], 7, f"a card was played at {table} while it waited")
    if world.sometimes(0.6):
        other = world.pick(one for one in world.people if one is not person and one.account in table.seated)
        other.post(f"{table}stand-in/", seat=before.data["data-own-seat"])
        play(world, table, 2)
    if world.sometimes(0.5):
        gather(world, table)


@action(5)
def call_a_pause(world):
    person, table = _family_table(world) if world.sometimes(0.5) else own_table(world, "playing")
    if not person.post(f"{table}pause/").worked:
        return
    before = look(person, table)
    require(_is_paused(before), 9, f"{person} called a pause at {table}, which does not show it")
    world.wait(seconds=3)
    after = look(person, table)
    require(after.data["data-ply"] == before.data["data-ply"], 7, f"a card was played at {table} during a pause")
    if world.sometimes(0.6):
        person.post(f"{table}resume/")


@action(5)
def try_to_end_a_wait(world):
    person, table = own_table(world, "playing")
    actor = person if world.sometimes(0.8) else world.player()
    answer = actor.post(table.address + world.pick(["resume/", "stand-in/"]), seat=world.dice.randrange(3))
    shown = look(actor, table)
    require(not answer.worked or shown.is_seated, 2, f"{actor} has no seat at {table}, and ended its wait")
