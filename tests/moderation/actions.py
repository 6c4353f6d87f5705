"""Reports, sanctions and voids."""

from datetime import timedelta

from tests.accounts.actions import admin_page, living, sign_in
from tests.players.actions import history
from tests.simulation.cast import NothingToDoError, action, on, require
from tests.simulation.tables import Tables
from tests.site.actions import until_midnight
from tests.table.actions import own_table


class Untold(dict):
    """For an account and a kind of sanction, the reason that it has yet to be shown."""


def desk_page(world, account):
    found = world.operator.get(f"/admin/desk/search/?q={account.name}").values("href", '[href*="/players/"]')
    return world.operator.get(world.pick(found))


def impose(world, account, kind, hours):
    """The reason names someone else too, as an operator's might."""
    mark = f"rule {world.dice.getrandbits(32):010}"
    reason = f"{mark}, broken by {account} against {world.pick(living(world))}"
    if world.operator.post(f"{desk_page(world, account).address}{kind}/", reason=reason, hours=hours).worked:
        world.model(Untold)[account, kind] = mark
        if kind == "ban":
            account.banned_until = world.now + timedelta(hours=hours)
            world.signed_out(account)


@on("answered")
def note_who_is_told(world, person, page):
    untold = world.model(Untold)
    for key in [key for key, mark in untold.items() if person is not world.operator and mark in page.text]:
        del untold[key]


@action(6)
def come_back_after_a_sanction(world):
    account, kind = world.pick(key for key in world.model(Untold) if not key[0].is_deleted)
    person = world.pick(world.browsers_of(account) or [one for one in world.people if not one.account])
    if person.account or sign_in(world, person, account):
        person.get("/")
        person.get("/about/")
        require((account, kind) not in world.model(Untold), 6, f"{account} is never told of a {kind}")


@action(3)
def report(world):
    person, table = own_table(world, "finished", "playing")
    player = world.pick(person.get(f"{table}report/").values("value", '[name="player"]'))
    person.post(f"{table}report/", player=player, reason="stalling", text="slow")
    person.post(f"{world.member().account.profile}report/", reason="cheating")


@action(2)
def close_reports(world):
    page = world.operator.get(world.pick(world.operator.get("/admin/desk/").values("href", '[href*="/players/"]')))
    world.operator.submit(page, page.one("#open-items"), outcome=world.pick(["upheld", "dismissed"]))


@action(3)
def warn_bar_or_ban(world):
    impose(world, world.pick(living(world)), world.pick(["warning", "bar", "ban"]), world.pick([1, 1, 24]))


@action(3)
def lift_a_sanction(world):
    page = world.operator.get("/admin/desk/sanctions/")
    form = world.pick(form for form in page.all('form[action$="/lift/"]') if "rename" not in form.attributes["action"])
    world.operator.submit(page, form)
    row = form.parent.text()
    for key in [key for key, mark in world.model(Untold).items() if mark in row]:
        del world.model(Untold)[key]


@action(1)
def force_a_new_name(world):
    person = world.member()
    account, name = person.account, world.new_name()
    world.operator.post(f"{desk_page(world, account).address}rename/", reason="rude")
    if person.post("/accounts/name/", username=name).worked:
        account.former_names.append(account.name)
        account.name = name


@action(3)
def void_a_match(world):
    person, table = own_table(world, "finished")
    page = world.operator.get(f"/admin/desk/search/?q={table.code}")
    address = world.pick(page.values("href", '[href*="/void/"]')).partition("?")[0]
    reason = "arranged" if person.account.is_guest else f"arranged by {person}"
    world.operator.post(address, reason=reason)
    table.is_void = "data-void" in person.get(table.address).text


@action(0.7)
def void_all_of_a_cheats_matches(world):
    void_all(world, world.member())


def void_all(world, person):
    """Whether they had any rated match."""
    rated = [row for row in history(world, person, person.get(person.account.profile)) if row.change is not None]
    if world.operator.post(f"{desk_page(world, person.account).address}void/", reason=f"{person} farms").worked:
        for row in rated:
            world.model(Tables)[row.table.code].is_void = True
        return bool(rated)
    return False


@action(1)
def save_a_page_opened_before_a_ban(world):
    account = world.pick(living(world))
    page = admin_page(world, account)
    impose(world, account, "ban", 1)
    world.operator.submit(page, page.one("#user_form"), email="new@example.org")
    is_active = admin_page(world, account).one('[name="is_active"][checked]')
    require(not is_active, 7, f"an old form has undone the ban of {account}")


@action(0.5)
def ban_the_months_best_across_its_end(world):
    world.wait(seconds=max(1, until_midnight(world, of_month=True) - 600))
    month, board = f"{world.now:%Y-%m}", world.operator.get("/leaderboard/?period=month")
    best = world.named(world.pick(board.values("data-player", '[data-rank="1"]')))
    if not best or until_midnight(world, of_month=True) > 700:
        raise NothingToDoError
    impose(world, best, "ban", 1)
    world.wait(minutes=30)
    world.wait(minutes=40)
    # A match that ended in the last minutes may have moved them down, but hardly off the podium.
    winners = world.operator.get("/leaderboard/winners/")
    podium = winners.one(f'[data-month="{month}"]')
    require(podium and best.name in podium.text(), 4, f"{best} led {month}, and is not among its winners")
