"""Making tables, Play and quick match."""

from tests.simulation.cast import NothingToDoError, action, on, require
from tests.simulation.people import Account
from tests.simulation.tables import TABLE, Tables
from tests.table.actions import look, own_table, play, sit


def any_options(world):
    """The fields of the form for a new table."""
    seating = world.pick([{}, {}, {}, {}, {"players": 3}, {"players": 4, "teams": "on"}])
    clock = world.pick([{"pace": 60}, {"pace": 120}, {"pace": 120}, {"pace": 0}, {"days": 1}])
    switches = {name: "on" for name, share in (("rated", 0.7), ("private", 0.3)) if world.sometimes(share)}
    preset = world.pick(["classic"] * 5 + ["egyptian"] * 3 + ["lebanese", "daq-arba"])
    return {"preset": preset, "target": 101 * world.sometimes(0.15), **seating, **clock, **switches}


def opened(world, person, answer):
    """The table to which a POST led, now open in a tab."""
    address = world.pick([answer.location] if TABLE.fullmatch(answer.location) else [])
    person.open(address)
    return world.model(Tables).at(address)


@action(20)
def make_a_table(world):
    person, fields = world.anyone(), any_options(world)
    if world.sometimes(0.15):
        fields["opponents"] = world.pick(["easy", "medium", "expert"])
    name = world.new_name()
    answer = person.post("/play/new/", **fields, **({} if person.account else {"guest": "on", "name": name}))
    if answer.worked and not person.account:
        world.accounts.append(Account(name, is_guest=True))
        person.become(world.accounts[-1])
    opened(world, person, answer)


@action(8)
def change_a_waiting_table(world):
    host, table = own_table(world, "waiting")
    if not host.get(table.address).one("#change-terms"):
        host.post(f"{table}terms/", **any_options(world))
        return
    others = [one for one in world.people if one.account in table.seated and one.account is not host.account]
    before = look(host, table).data.get("data-revision")
    host.get(f"{table}terms/")
    host.post(f"{table}terms/", **any_options(world))
    if not (after := look(host, table)) or (revision := after.data.get("data-revision")) == before:
        return
    for person in others:
        if (shown := look(person, table)) and shown.is_seated:
            require(shown.page.one("#agree, #accept"), 7, f"{person} is not asked about the new terms of {table}")
    for person in others:
        if world.sometimes(0.85):
            person.post(f"{table}join/", revision=revision)


@action(2)
def open_a_room_as_a_guest_and_give_a_name(world):
    person = world.pick(one for one in world.people if not one.account)
    answer, name = person.post("/play/new/", guest="on", one_click="on", private="on", pace=60), world.new_name()
    if answer.worked:
        world.accounts.append(Account(name, is_guest=True))
        person.become(world.accounts[-1])
        person.post(f"{answer.location}name/", name=name)
    opened(world, person, answer)


@action(4)
def choose_a_game(world):
    person, teams = world.anyone(), world.sometimes(0.3)
    preset = world.pick(["classic", "egyptian", "egyptian", "lebanese", "count"])
    if person.post("/play/game/", preset=preset, teams="on" if teams else "off").worked:
        page = person.get("/")
        if chosen := page.one("#your-game option[selected]"):
            shown = (chosen.attributes["value"], bool(page.one("#game-partners[checked]")))
            require(shown == (preset, teams), 9, f"{person} chose {preset}, teams {teams}, and is shown {shown}")


@action(12)
def play_a_rated_duel(world):
    host = world.member()
    table = opened(world, host, host.post("/play/new/", target=0, pace=120, rated="on"))
    guest = world.member(besides=[host.account])
    if sit(world, guest, table):
        play(world, table, 10)
        world.pick([host, guest]).post(f"{table}resign/")


@action(20)
def seek(world):
    person = world.member()
    queue = {"preset": "classic", "anyone": "on"} | ({"teams": "on"} if world.sometimes(0.1) else {})
    answer = person.post("/play/quick/", **queue)
    world.tell("shown", person, answer)
    if answer.location and world.sometimes(0.85):
        person.open(answer.location)
    if world.sometimes(0.7):
        other = world.member(besides=[person.account])
        opened(world, other, other.post("/play/quick/", **queue))
        opened(world, person, person.post("/play/quick/", **queue))


@action(3)
def leave_a_quick_match_before_the_deal(world):
    stays, queue = world.member(), {"preset": "classic", "anyone": "on"}
    leaves = world.member(besides=[stays.account])
    stays.post("/play/quick/", **queue)
    address = leaves.post("/play/quick/", **queue).location
    if not TABLE.fullmatch(address) or stays.post("/play/quick/", **queue).location != address:
        raise NothingToDoError
    table = opened(world, stays, stays.post("/play/quick/", **queue))
    if table.kind.origin == "quick" and table.status == "waiting" and leaves.post(f"{table}leave/").worked:
        onward = stays.get(address).values("href", "#onward")
        require(onward, 6, f"{stays} is left waiting at {table}, and the search does not go on")
        stays.open(onward[0])


class Offers(dict):
    """The offer that each browser was last shown at a table."""


@on("shown")
def note_an_offer(world, person, page):
    if page.text.startswith("<div data-search"):
        world.model(Offers)[person] = page.values("data-offer")


def press(world, person, game):
    """Play, and the table that it leads to, if it does within a few seconds."""
    answer = person.post("/play/", **game)
    if answer.location.startswith("/play/?"):
        person.get(answer.location)
        world.wait(seconds=3)
        answer = person.post("/play/", **game)
    if answer.location.startswith("/play/?"):
        answer = person.post("/play/", at_once="on", **game)
    return opened(world, person, answer)


def any_game(world):
    return {"preset": world.pick(["classic", "egyptian"])} | ({"teams": "on"} if world.sometimes(0.3) else {})


@action(4)
def press_play(world):
    play(world, press(world, world.player(), any_game(world)), 4)


@action(6)
def two_press_play_and_are_asked(world):
    first, game = world.player(), any_game(world)
    second = world.player(besides=[first.account])
    press(world, first, game)
    press(world, second, game if world.sometimes(0.7) else any_game(world))
    world.wait(seconds=2)
    for person in (first, second):
        offer = world.pick(world.model(Offers).get(person, ()))
        if world.sometimes(0.9):
            person.post("/play/offer/", offer=offer, **({"accept": "on"} if world.sometimes(0.85) else {}))
    for person in (first, second):
        person.open(person.get("/play/back/").address)


@action(2)
def start_or_stop_the_search(world):
    world.player().post("/play/search/", **({"looking": "on"} if world.sometimes(0.5) else {}))


@action(3)
def stop_seeking(world):
    world.player().post("/play/quick/stop/")


@action(20)
def open_the_lobby(world):
    person = world.anyone()
    listed = person.open("/").values("href", "#open-tables a[id]")
    if listed and world.sometimes(0.6):
        sit(world, person, world.model(Tables).at(world.pick(listed)))


@action(2)
def go_to_the_next_table(world):
    person = world.player()
    require(person.get("/play/next/").status == 200, 9, f"Next table refuses {person}")
