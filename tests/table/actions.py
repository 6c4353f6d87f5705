"""Sitting, playing, stalling and leaving. Promise 1 is checked here."""

from tests.simulation.cast import action, on, require
from tests.simulation.people import Account
from tests.simulation.tables import Shown, Tables


def look(person, table):
    return Shown.on(person.get(table.address))


@on("shown")
def learn_of_tables(world, person, page):
    if not (shown := Shown.on(page)):
        return
    table = world.model(Tables).at(page.address)
    if not table.has_ended:
        table.status = shown.status
    if page.status is None and (tab := person.tab_at(page.address)):
        tab.table = shown
        if "data-wants-seed" in shown.data:
            tab.socket.send(seed=f"{world.dice.getrandbits(128):032x}")
    if not shown.is_seated:
        table.seated.pop(person.account, None)
    elif person.account:
        if shown.status == "finished":
            table.results[person.account] = shown.data["data-result"]
        was_playing, table.seated[person.account] = table.seated.get(person.account), shown.is_live
        if shown.is_live and not was_playing and table.kind.pace:
            _check_one_clock(world, person, table)


def _check_one_clock(world, person, table):
    for other in world.model(Tables).with_status("playing"):
        if other is not table and other.kind.pace and person.account in other.seated:
            both = all(shown and shown.is_live for shown in (look(person, other), look(person, table)))
            require(not both, 1, f"{person} is on the clock at both {other} and {table}")


def own_table(world, *statuses):
    """Someone, and a table at which they have seen themselves."""
    tables = world.model(Tables).with_status(*statuses)[-12:]
    return world.pick((one, table) for table in tables for one in world.people if one.account in table.seated)


def says_closed(answer):
    return any(words in answer.text for words in ("This table has closed", "أُغلقت هذه الطاولة"))


def sit(world, person, table):
    """Takes the seat that the page offers. Gives whether that worked."""
    page = person.open(table.address)
    if not (shown := Shown.on(page)):
        return False
    name, is_new = world.new_name(), person.account is None
    answer = person.post(f"{table}join/", **({"guest": "on", "name": name} if is_new else {}))
    is_offered = "data-has-room" in shown.data or page.one("#accept, #accept-rematch")
    has_closed = says_closed(answer)
    require(not (is_offered and has_closed), 3, f"{table} offers {person} a seat, and then says that it has closed")
    if answer.worked and is_new:
        world.accounts.append(Account(name, is_guest=True))
        person.become(world.accounts[-1])
        person.open(table.address)
    world.catch_up()
    return answer.worked


def gather(world, table):
    """Everyone who is known to sit here opens its page."""
    for account in list(table.seated):
        for person in world.browsers_of(account)[:1]:
            if not person.tab_at(table.address):
                person.open(table.address)


def play(world, table, moves):
    for made in range(moves):
        tabs = [person.tab_at(table.address) for person in world.people]
        if not (tab := next((tab for tab in tabs if tab and tab.table and tab.table.moves), None)):
            break
        tab.socket.send(move=world.dice.choice(tab.table.moves), ply=int(tab.table.data["data-ply"]))
        tab.table = None
        world.catch_up()
        if made == 0:
            world.note(f"play goes on at {table}")


@action(40)
def follow_a_link_and_sit(world):
    sit(world, world.anyone(), world.pick(world.model(Tables).with_status("waiting")[-5:]))


@action(30)
def go_to_an_own_table(world):
    person = world.player()
    address = world.pick(person.get("/").values("href", "#own-tables a"))
    if person.open(address).one("#accept, #accept-rematch") and world.sometimes(0.8):
        sit(world, person, world.model(Tables).at(address))


@action(25)
def gather_at_a_table(world):
    gather(world, own_table(world, "waiting", "playing")[1])


@action(450)
def play_a_card(world):
    tab = world.pick(tab for person in world.people for tab in person.tabs if tab.table and tab.table.moves)
    play(world, world.model(Tables).at(tab.address), 1)


@action(5)
def play_a_round(world):
    _, table = own_table(world, "playing")
    gather(world, table)
    play(world, table, 60)


@action(15)
def watch(world):
    world.anyone().open(world.pick(list(world.model(Tables).values())[-10:]).address)


@action(20)
def close_a_tab(world):
    person = world.anyone()
    person.close(world.pick(person.tabs))


@action(8)
def stand_up(world):
    person, table = own_table(world, "waiting")
    if person.post(f"{table}leave/").worked:
        table.seated.pop(person.account, None)


@action(8)
def arrange_the_seats(world):
    person, table = own_table(world, "waiting")
    fields = {"seat": world.dice.randrange(3), "to": world.dice.randrange(3), "level": "medium"}
    person.post(table.address + world.pick(["bots/", "free/", "swap/"]), **fields)


@action(10)
def resign(world):
    person, table = own_table(world, "playing")
    person.post(f"{table}resign/")
    look(person, table)


@action(6)
def come_back_to_a_seat(world):
    person, table = own_table(world, "playing")
    person.post(f"{table}join/")
    person.open(table.address)


@action(2)
def claim_that_someone_has_gone(world):
    person, table = own_table(world, "playing")
    person.post(f"{table}claim/", seat=world.dice.randrange(2))


class Hinted(set):
    """A table's address, and the ply at which a hint was given there."""


@action(2)
def ask_for_a_hint(world):
    person, table = own_table(world, "playing")
    shown = look(person, table)
    if person.post(f"{table}hint/").worked:
        world.model(Hinted).add((table.address, int(shown.data["data-ply"])))


@action(3)
def say_something(world):
    person = world.player()
    tab = world.pick(tab for tab in person.tabs if tab.table)
    speech = world.pick(["egyptian", "levantine", ""])
    tab.socket.send(say=world.pick(person.get(tab.address).values("data-say")), speech=speech)


@action(5)
def tap_past_a_score(world):
    tab = world.pick(tab for tab in world.player().tabs if tab.table)
    tab.socket.send(read=tab.table.data.get("data-deal", "1").partition(".")[0])


@action(2)
def change_motion(world):
    world.player().post("/accounts/preference/", name="brisk", value=world.pick(["on", "off"]))


@action(12)
def ask_for_a_rematch(world):
    person, table = own_table(world, "finished")
    if (answer := person.post(f"{table}rematch/")).worked:
        person.open(answer.location)
