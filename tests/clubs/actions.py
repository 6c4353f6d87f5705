"""Clubs. Promise 2 is checked here."""

from dataclasses import dataclass, field

from games.features.clubs.models import ClubMatch
from tests.lobby.actions import any_options, opened
from tests.notices.actions import require_told
from tests.players.actions import in_this_month, number_in
from tests.simulation.cast import NothingToDoError, action, on, require
from tests.simulation.tables import TABLE, Shown, Tables
from tests.social.actions import Blocks, Invitations
from tests.table.actions import gather, look, play, sit

MOST_CLUBS = 3


@dataclass(eq=False)
class Club:
    address: str
    is_private: bool
    by_approval: bool
    members: list
    asking: list = field(default_factory=list)
    removed: set = field(default_factory=set)

    def __str__(self):
        return self.address


class Clubs(list):
    def __init__(self):
        self._of_table = {}

    def of(self, table):
        if table not in self._of_table:
            code = ClubMatch.objects.filter(match=table.kind.id).values_list("club__code", flat=True).first()
            self._of_table[table] = next((club for club in self if club.address == f"/c/{code}/"), None)
        return self._of_table[table]


def insider(world, club):
    return world.pick(person for account in club.members for person in world.browsers_of(account))


def organiser(world, club):
    """Someone who the members' page says is one. It also shows who has inherited the club from its queue."""
    page = insider(world, club).get(f"{club}members/")
    names = page.values("data-member", '[data-role="organiser"]')
    return world.pick(person for name in names if world.named(name) for person in world.browsers_of(world.named(name)))


def is_inside(world, person, club):
    """Someone who has asked to join is let in without a word if the club is left with no organiser."""
    if person.account in club.asking and person.get(f"{club}members/").status == 200:
        club.asking.remove(person.account)
        club.members.append(person.account)
    return person.account in club.members


def may_sit(world, person, club):
    clubs, asked = world.model(Clubs), world.model(Invitations)
    hosts = [host for table, host, guest in asked if guest is person.account and clubs.of(table) is club]
    is_invited = person.account not in club.removed and any(host in club.members for host in hosts)
    return is_invited or is_inside(world, person, club)


@on("shown")
def outsiders_are_shown_nothing(world, person, page):
    clubs, tables = world.model(Clubs), world.model(Tables)
    if not clubs or page.address.startswith("/admin/"):
        return
    if (shown := Shown.on(page)) and (club := clubs.of(table := tables.at(page.address))):
        if club.is_private and shown.status == "playing" and not shown.is_seated:
            require(is_inside(world, person, club), 2, f"{person} is shown {table}, of the private club {club}")
        if page.status and shown.status == "waiting" and shown.is_seated:
            require(may_sit(world, person, club), 2, f"{person} sits at {table}, and is not in {club}")
    elif page.address.startswith("/u/") and any(club.is_private for club in clubs):
        for table in (tables[code] for code in dict.fromkeys(TABLE.findall(page.text))):
            if (club := clubs.of(table)) and club.is_private and not is_inside(world, person, club):
                played = (own := look(person, table)) and own.is_seated
                require(played, 2, f"{page.address} lists {table}, of the private club {club}, to {person}")


@on("step")
def only_members_wait_at_its_tables(world):
    for person in world.people:
        for tab in list(person.tabs):
            if tab.table and tab.table.status == "waiting" and tab.table.is_seated:
                table = world.model(Tables).at(tab.address)
                if club := world.model(Clubs).of(table):
                    require(may_sit(world, person, club), 2, f"{person} waits at {table}, and is not in {club}")


@on("stored figures")
def the_month_is_the_sites(world, person, counted):
    for club in (club for club in world.model(Clubs) if person.account in club.members):
        row = person.get(club.address).one(f'#standings [data-player="{person.account.name}"]')
        typed = row and row.css_first("th small")
        shown = number_in(row.css("td")[1]) - (number_in(typed) if typed else 0) if row else 0
        own = [one for one in counted if world.model(Clubs).of(one.table) is club and one.result != "aborted"]
        due = sum(not one.has_bots for one in in_this_month(world, own))
        require(shown == due, 5, f"{club} counts {shown} matches of {person} this month, and their history {due}")


@action(2)
def found_a_club(world):
    if len(clubs := world.model(Clubs)) == MOST_CLUBS:
        raise NothingToDoError
    person, switches = world.member(), {name: "on" for name in ("private", "by_approval") if world.sometimes(0.5)}
    answer = person.post("/clubs/new/", name=f"Café {len(clubs)}", **switches)
    clubs.append(Club(answer.location, "private" in switches, "by_approval" in switches, [person.account]))


def join(world, person, club):
    if not person.post(f"{club}join/").worked or is_inside(world, person, club):
        return
    if person.account not in club.asking:
        club.asking.append(person.account)
    if not is_inside(world, person, club):
        boss = organiser(world, club).account
        if boss not in world.model(Blocks).apart_from(person.account):
            require_told(world, boss, club.address, f"the request of {person}")


@action(14)
def join_a_club(world):
    club = world.pick(world.model(Clubs))
    join(world, world.member(besides=club.members), club)


def _put_out(club, account):
    club.members, club.asking = ([one for one in them if one is not account] for them in (club.members, club.asking))


@action(2)
def leave_a_club(world):
    club = world.pick(world.model(Clubs))
    person = insider(world, club)
    if person.post(f"{club}leave/").worked:
        _put_out(club, person.account)


@action(14)
def let_in_promote_or_remove(world):
    club = world.pick(world.model(Clubs))
    boss = organiser(world, club)
    page = boss.get(f"{club}members/")
    rows = [row for row in page.all("[data-member]") if row.css_first("form")]
    row = world.pick([one for one in rows if one.attributes["data-role"] in ("asking", "removed")] or rows)
    account, before = world.named(row.attributes["data-member"]), row.attributes["data-role"]
    role = "member" if before in ("asking", "removed") else world.pick(["member", "organiser", "removed", "removed"])
    if boss.submit(page, row.css_first("form"), role=role).worked and account:
        _put_out(club, account)
        (club.removed.add if role == "removed" else club.removed.discard)(account)
        if "removed" not in (before, role):
            club.members.append(account)
        if before == "asking":
            require_told(world, account, club.address, "being let in")


@action(3)
def change_its_settings(world):
    club = world.pick(world.model(Clubs))
    boss, is_private = organiser(world, club), world.sometimes(0.6)
    page = boss.get(f"{club}settings/")
    if boss.submit(page, page.one("main form.panel"), private="on" if is_private else None).worked:
        club.is_private = is_private
    boss.post(f"{club}rules/", target=0, pace=120, rated="on")


@action(14)
def play_at_a_club(world):
    club = world.pick(world.model(Clubs))
    host = insider(world, club)
    table = opened(world, host, host.post(f"{club}play/", **any_options(world)))
    if world.sometimes(0.7) and sit(world, insider(world, club), table):
        insider(world, club).open(table.address)
        play(world, table, 10)


@action(3)
def set_a_table_for_others(world):
    club = world.pick(world.model(Clubs))
    boss = organiser(world, club)
    choices = sorted({one for one in boss.get(f"{club}set-table/").values("value", "option") if one})
    boss.post(f"{club}set-table/", seat=world.dice.sample(choices, min(2, len(choices))))


@action(8)
def open_a_clubs_page(world):
    person = world.anyone()
    page = person.open(world.pick(world.model(Clubs)).address)
    for row in page.all('#club-tables a:not([id^="own-"])') if person.account else ():
        names = [name.text() for name in row.css(".sitters > bdi")]
        require(person.account.name not in names, 9, f"{page.address} offers {person} their own table as another's")
    if tables := page.values("href", "#club-tables a"):
        table = world.model(Tables).at(world.pick(tables))
        person.open(table.address)
        gather(world, table)


@action(3)
def type_in_a_result(world):
    """Once it is confirmed, its typist cannot take it back alone."""
    club = world.pick(world.model(Clubs))
    typist, boss = insider(world, club), organiser(world, club)
    if typist.get(club.address).one("#you-organise"):
        raise NothingToDoError
    points = str(world.dice.randrange(1000, 9999))
    sent = {"sheet": f"s{points}", "name": [typist.account.name, "Am Sayed"]}
    typist.post(f"{club}results/", **sent, points=[7, points])

    def form_of(page):
        return next((row.css_first("form") for row in page.all("#unconfirmed li") if points in row.text()), None)

    page = boss.get(club.address)
    boss.submit(page, world.pick(filter(None, [form_of(page)])), confirm="on")
    typist.post(f"{club}results/", **sent, points=[8, points])
    if form := form_of(page := typist.get(club.address)):
        typist.submit(page, form, remove="on")
    counted = boss.get(club.address).one("#club-results")
    require(counted and points in counted.text(), 7, f"{typist} alone has erased a confirmed result at {club}")


def as_others_type(account):
    """Another spelling. It stays when the account is deleted, as whatever other players typed does."""
    return f"{account.name[0]} {account.name[1:]}"


@action(2)
def type_a_name_before_its_owner_joins(world):
    club = world.pick(world.model(Clubs))
    boss, newcomer = organiser(world, club), world.member(besides=club.members)
    name, typed = newcomer.account.name, as_others_type(newcomer.account)
    boss.post(f"{club}results/", sheet=f"n{world.dice.randrange(9999)}", name=[typed, "Am Hosny"], points=[101, 7])
    join(world, newcomer, club)
    page = boss.get(f"{club}names/")
    if not any(name in one.text() and one.css_first('[value="no"]') for one in page.all("#known-names li")):
        rows = boss.get(club.address).all(f'#standings [data-player="{name}"], #standings [data-player="{typed}"]')
        require(len(rows) < 2, 4, f"{name} has two rows at {club}")
    # A namesake would have two rows, which the check of the month's figures cannot tell apart.
    members = boss.get(f"{club}members/").values("value", '[name="user"]')
    user_id = world.pick(page.values("value", '[name="user"]') or members)
    for namesake in ("yes", "no"):
        boss.post(f"{club}names/", user=user_id, namesake=namesake)
