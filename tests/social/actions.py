"""Follows, blocks and challenges. Promise 3 is checked here."""

from tests.lobby.actions import any_options, opened
from tests.simulation.cast import action, on, require
from tests.simulation.tables import Tables
from tests.table.actions import own_table, says_closed, sit

# The rows of every list that offers someone to the viewer, or says that they are there.
LISTS = """#online .online li, #open-tables li, #live-tables li, #other-queues li, #to-watch, #here a, #club-tables li,
    [data-friend][data-online], #invite-people li, [data-seeker], #offer li"""


class Blocks(list):
    """Pairs of a blocker and the blocked."""

    def apart_from(self, account):
        return [pair[pair[0] is account] for pair in self if account in pair]


class Invitations(list):
    """A table, a host and whom they have asked to it."""


@on("shown")
def a_blocked_pair_are_absent(world, person, page):
    for other in world.model(Blocks).apart_from(person.account):
        if other.name not in page.text or other.is_deleted:
            continue
        for row in page.all(LISTS):
            # A tournament may pair them, and a match that was dealt goes on.
            is_offered = other.name in row.text() and person.account.name not in row.text()
            require(not is_offered, 3, f"{page.address} lists {other} to {person}: {row.text(strip=True)}")
        if page.address == other.profile:
            is_followed = page.one('.relations [data-action="unfollow"]')
            require(not is_followed, 3, f"{person} is said to follow {other}, who is not among their friends")
            watch = page.one('.nameplate > a.brass[href^="/m/"]')
            is_shared = watch and "data-own-seat" in person.get(watch.attributes["href"]).text
            require(not watch or is_shared, 3, f"the profile of {other} tells {person} where they are playing")


def _two(world):
    person = world.member()
    return person, world.member(besides=[person.account])


@action(5)
def follow_or_unfollow(world):
    person, other = _two(world)
    person.post(other.account.profile + world.pick(["follow/", "follow/", "unfollow/"]))


@action(4)
def block(world):
    person, other = _two(world)
    if person.post(f"{other.account.profile}block/").worked:
        # Lists that are open follow within a second or two.
        world.wait(seconds=2)
        world.model(Blocks).append((person.account, other.account))


@action(4)
def unblock(world):
    blocks = world.model(Blocks)
    blocker, blocked = world.pick(blocks)
    if world.pick(world.browsers_of(blocker)).post(f"{blocked.profile}unblock/").worked or blocked.is_deleted:
        blocks[:] = [pair for pair in blocks if pair != (blocker, blocked)]


@action(10)
def look_for_someone_blocked(world):
    pair = world.pick(world.model(Blocks))
    account, other = world.dice.sample(pair, 2)
    world.pick(world.browsers_of(account)).get(world.pick(["/", "/friends/", other.profile]))


@action(4)
def ask_a_blocker_for_a_rematch(world):
    blocks, finished = world.model(Blocks), world.model(Tables).with_status("finished")
    table, blocker, blocked = world.pick(
        (table, *pair) for table in finished for pair in blocks if set(pair) <= table.seated.keys()
    )
    person = world.pick(world.browsers_of(blocked))
    answer = person.post(f"{table}rematch/")
    require(not says_closed(answer), 3, f"the rematch of {table} tells {person} of a block")
    for other in world.browsers_of(blocker)[:1]:
        offer = other.get(table.address).one("#rematch-offer")
        require(not offer or blocked.name not in offer.text(), 3, f"{table} shows {other} the rematch of {person}")


@action(12)
def challenge(world):
    person, other = _two(world)
    table = opened(world, person, person.post(f"{other.account.profile}challenge/", **any_options(world)))
    if world.sometimes(0.5):
        sit(world, other, table)
    elif world.sometimes(0.4):
        opened(world, other, other.post(f"{person.account.profile}challenge/", **any_options(world)))


@action(4)
def invite_to_a_seat(world):
    person, table = own_table(world, "waiting")
    person.get(f"{table}invite/", **{"HX-Request": "true"})
    invited = world.member().account
    world.model(Invitations).append((table, person.account, invited))
    person.post(f"{table}invite/", username=invited.name)


@action(1)
def choose_who_may_challenge(world):
    person = world.member()
    page = person.get("/accounts/settings/")
    choice = world.pick(["anyone", "anyone", "followed", "nobody"])
    person.submit(page, page.one("#other-players form"), challengers=choice)
