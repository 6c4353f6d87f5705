"""Time passes, the server restarts, and people follow links. Promise 9 is checked here."""

from datetime import timedelta
from urllib.parse import urljoin, urlsplit

from tests.simulation.cast import action, require
from tests.simulation.tables import Tables

CLICKS = 5


def until_midnight(world, of_month=False):
    day = world.now.date() + timedelta(days=1)
    while of_month and day.day != 1:
        day += timedelta(days=1)
    midnight = world.now.replace(day.year, day.month, day.day, 0, 0, 0, 0)
    return midnight.timestamp() - world.now.timestamp()


@action(10)
def a_moment_passes(world):
    world.wait(seconds=world.pick([3, 6, 20, 50]))


@action(3)
def everyone_stalls(world):
    world.wait(minutes=world.pick([2, 3, 7, 20]))


@action(1)
def hours_pass(world):
    world.wait(hours=world.pick([2, 7, 25, 80]))


@action(1)
def the_day_turns(world):
    world.wait(seconds=max(1, until_midnight(world) + world.pick([-40, 20, 1800])))


@action(0.5)
def the_month_turns(world):
    world.wait(seconds=max(1, until_midnight(world, of_month=True) + world.pick([-40, 20, 1800])))


@action(2)
def the_server_restarts(world):
    crash, tabs = world.sometimes(0.5), [(person, tab) for person in world.people for tab in person.tabs]
    world.note(f"the server {'is killed' if crash else 'stops'}")
    world.server.stop([tab.socket for _, tab in tabs], crash)
    world.clock.move(timedelta(seconds=world.pick([1, 10, 600])))
    world.server.start()
    world.catch_up()
    for person, tab in tabs:
        if world.sometimes(0.5):
            person.open(tab.address)


def links_on(page):
    found = [(link, {}) for link in page.values("href", "a")]
    found += [(link, {"HX-Request": "true"}) for link in page.values("hx-get")]
    here = [(link, headers) for link, headers in found if link and link[0] != "#" and not urlsplit(link).scheme]
    return [(urljoin(page.address, link).partition("#")[0], headers) for link, headers in here]


@action(15)
def follow_links(world):
    """It prefers the links in a page's own content to those that every page has."""
    person = world.operator if world.sometimes(0.1) else world.anyone()
    starts = ["/", "/", *(table.address for table in list(world.model(Tables).values())[-2:])]
    if person.account and not person.account.is_guest:
        starts += [person.account.profile, "/admin/" if person.account.is_operator else "/"]
    page = person.get(world.pick(starts))
    everywhere = {address for address, _ in links_on(person.get("/about/"))} if world.sometimes(0.7) else set()
    for _ in range(CLICKS):
        links = links_on(page) if page.status == 200 else []
        if not links:
            return
        address, headers = world.pick([link for link in links if link[0] not in everywhere] or links)
        world.note(f"{person} follows {address}")
        before, page = page, person.get(address, **headers)
        # A browser that a ban signed out is shown the ban in place of some pages.
        require(
            page.status < 400 or page.one("#banned"),
            9,
            f"{before.address} links {person} to {address}, which gives {page.status}",
        )
