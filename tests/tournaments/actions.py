"""Tournaments, online and with real cards."""

import json
from dataclasses import dataclass
from datetime import datetime, timedelta

from tests.accounts.actions import sign_in
from tests.clubs.actions import Clubs, as_others_type, organiser
from tests.moderation.actions import desk_page, impose, void_all
from tests.notices.actions import require_told
from tests.simulation.cast import action, require
from tests.simulation.tables import Tables
from tests.table.actions import play


@dataclass(eq=False)
class Event:
    address: str
    organiser: object
    is_for_pairs: bool

    def __str__(self):
        return self.address


class Events(list):
    pass


def _latest(world):
    return world.pick(world.model(Events)[-3:])


def _run_by_someone_here(world):
    event = _latest(world)
    return event, world.pick(world.browsers_of(event.organiser))


@action(3)
def make_a_tournament(world):
    club = world.pick([None, *world.model(Clubs)[:1]])
    person = organiser(world, club) if club else world.member()
    fields = {"name": "Cup", "format": world.pick(["knockout", "round-robin", "swiss"]), "rounds": 3, "target": 0}
    fields |= {"pace": 120, "rated": "on", "club": club.address.split("/")[2] if club else ""}
    fields |= world.pick([{}, {}, {"manual": "on"}, {"real_cards": "on"}, {"players": 4, "teams": "on"}])
    if (answer := person.post("/tournaments/new/", **fields)).worked:
        world.model(Events).append(event := Event(answer.location, person.account, "teams" in fields))
        person.post(f"{event}entrants/", names="Adel\nBasma\nCamil")
        for _ in range(6):
            _enter(world, event)
        if world.sometimes(0.6):
            person.post(f"{event}start/")
            _go_to_the_tables(world, event)


def _enter(world, event):
    person = world.member()
    partner = world.member(besides=[person.account])
    if not event.is_for_pairs:
        person.post(f"{event}join/")
    elif person.post(f"{event}join/", partner=partner.account.name).worked:
        if partner.get(event.address).one(f'[name="partner"][value="{person.account.name}"]'):
            require_told(world, partner.account, event.address, f"being named as the partner of {person}")
        if world.sometimes(0.8):
            partner.post(f"{event}join/", partner=person.account.name)


@action(6)
def enter_a_tournament(world):
    _enter(world, _latest(world))


@action(2)
def withdraw(world):
    world.member().post(f"{_latest(world)}withdraw/")


@action(6)
def start_a_round(world):
    event, person = _run_by_someone_here(world)
    page = person.get(event.address)
    person.submit(page, world.pick(page.all(f'form[action="{event}start/"]')))


@action(4)
def go_to_the_tournaments_tables(world):
    _go_to_the_tables(world, _latest(world))


def _go_to_the_tables(world, event):
    tables = []
    for person in world.dice.sample(world.people, 9):
        for address in person.get(event.address).values("href", "#own-table") if person.account else ():
            person.open(address)
            tables.append(world.model(Tables).at(address))
    play(world, world.pick(tables), world.pick([2, 60]))


@action(2)
def wake_on_a_result(world):
    """Whoever asks is led only to a table at which they have a seat."""
    event, person = _latest(world), world.member()
    page = person.get(f"{event}results.json")
    rounds = json.loads(page.text)["rounds"] if page.status == 200 else []
    address = world.pick([one["match"] for pairings in rounds for one in pairings if one["match"]])
    led_to = person.get(f"{address}tournament/next/").htmx_location
    own = person.get(event.address).values("href", "#own-table")
    require(not led_to or [led_to] == own, 4, f"{address} leads {person} to {led_to}, which is not their table")


@action(3)
def watch_a_tournament(world):
    world.anyone().open(_latest(world).address + world.pick(["", "screen/"]))


@action(5)
def enter_a_result(world):
    event, person = _run_by_someone_here(world)
    page = person.get(world.pick(person.get(event.address).values("href", "a.decide")))
    decision = world.pick([{"points": [101, 40]}, {"points": [7, 101]}, {"absent": "first"}])
    person.submit(page, page.one("main form.panel"), **decision)


@action(1)
def remove_an_entrant(world):
    event, person = _run_by_someone_here(world)
    if entrants := person.get(f"{event}entrants/").values("value", '[name="entrant"]'):
        person.post(f"{event}entrants/", entrant=world.pick(entrants), remove="on")


@action(1)
def paste_a_list_of_names(world):
    """One of them may then join under theirs, and is never a second entrant."""
    person = world.member()
    if not (made := person.post("/tournaments/new/", name="Cup", real_cards="on", target=0)).worked:
        return
    world.model(Events).append(event := Event(made.location, person.account, False))
    page, player = person.get(f"{event}entrants/"), world.member()
    pasted = f"Friday cup:\n١- {as_others_type(player.account)} ✅\n2) Am Hosny {world.dice.randrange(99)}"
    read = person.submit(page, world.pick(page.all("#names-pasted")), names=pasted)
    if person.submit(read, world.pick(read.all("#names-read"))).worked:
        player.post(f"{event}join/")
        page = person.get(f"{event}entrants/")
        entered = [row for row in page.all(".people li") if row.css_first('[name="remove"]')]
        names = [row.css_first("b").text().replace(" ", "") for row in entered]
        require(names.count(player.account.name.replace(" ", "")) < 2, 4, f"{player} is in {event} twice")
        if world.sometimes(0.3):
            person.post(
                f"{event}entrants/", entrant=world.pick(page.values("value", '[name="entrant"]')), namesake="on"
            )


@action(0.5)
def cancel_a_tournament(world):
    event, person = _run_by_someone_here(world)
    person.post(f"{event}cancel/")


def _results(person, event):
    """With what must hold of any tournament's."""
    page = person.get(f"{event}results.json")
    results = json.loads(page.text) if page.status == 200 else {"status": "", "standings": [], "rounds": []}
    rows = results["standings"] if results["rounds"] else []
    last = [row for row in rows if row.get("disqualified") or row.get("never_came")]
    is_last = all((row["place"], row["score"]) == (rows[-1]["place"], 0) for row in last)
    require(is_last, 4, f"{event} ranks someone who is disqualified or came to no match")
    has_podium = person.get(event.address).one("#podium")
    require(not has_podium or results["status"] == "finished", 9, f"{event} has a podium, and has not finished")
    return rows


@action(2)
def read_the_standings(world):
    event, person = _run_by_someone_here(world)
    _results(person, event)


@action(1)
def disqualify_an_entrant_and_relent(world):
    event, organiser = _run_by_someone_here(world)
    names = [name for row in _results(organiser, event) for name in row["name"].split(" + ")]
    others = [one for one in world.people if one.account and one.account is not event.organiser]
    person = world.pick([one for one in others if one.account.name in names and not one.account.is_guest])
    account, had_matches = person.account, void_all(world, person)
    address = f"{desk_page(world, account).address}ban/"

    def is_marked():
        rows = _results(organiser, event)
        return any(row.get("disqualified") for row in rows if account.name in row["name"].split(" + "))

    if world.operator.post(address, reason="cheating", hours="").worked:
        world.signed_out(account)
        require(is_marked() or not had_matches, 4, f"{account} is banned and voided, and keeps a place in {event}")
        world.operator.post(f"{address}lift/")
        require(not is_marked(), 4, f"a ban that was lifted keeps {account} disqualified from {event}")
        sign_in(world, person, account)


@action(1)
def ban_an_entrant_for_an_hour(world):
    event, person = _latest(world), world.member()
    account = person.account
    if person.get(event.address).one("#entered"):
        impose(world, account, "ban", 1)
        world.wait(minutes=70)
        if sign_in(world, person, account):
            is_marked = person.get(event.address).one("#removed")
            require(not is_marked, 4, f"a ban that has ended keeps {account} out of {event}")


@action(2)
def set_a_start_time(world):
    event, person = _run_by_someone_here(world)
    page = person.get(f"{event}time/")
    starts_at = (world.now + timedelta(minutes=world.pick([1, 11, 600]))).isoformat()
    changes = {"starts_at": starts_at, "public": world.pick(["on", None])}
    if page.status == 200 and person.submit(page, page.one("main form.panel"), **changes).worked:
        status = person.get(f"{event}calendar.ics").status
        require(status == 200, 9, f"{event} has a start time, but its calendar file gives {status}")


@action(1)
def open_a_listed_tournament(world):
    person = world.anyone()
    address = world.pick(person.get("/tournaments/").values("href", "#public-tournaments a, #evening-cup a.about"))
    status = person.open(address).status
    require(status == 200, 9, f"the list of tournaments leads {person} to {address}, which gives {status}")


@action(0.3)
def play_the_evening_cup(world):
    person = world.member()
    listed = person.get("/tournaments/")
    starts_at = datetime.fromisoformat(world.pick(listed.values("datetime", "#evening-cup time")))
    cup = Event(listed.values("href", "#evening-cup a.about")[0], None, is_for_pairs=False)
    for one in (person, world.member()):
        one.post(f"{cup}join/")
    if starts_at - world.now > timedelta(minutes=5):
        world.wait(seconds=(starts_at - world.now).total_seconds() - 240)
        if person.get(cup.address).one("#entered"):
            require_told(world, person.account, cup.address, "the cup that is about to start")
    world.wait(seconds=(starts_at - world.now).total_seconds() + 2)
    world.wait(seconds=2)
    is_open = person.get(cup.address).one('[data-status="open"]')
    require(not is_open, 9, f"{cup} has not begun at the time that the list gave")
    _go_to_the_tables(world, cup)
