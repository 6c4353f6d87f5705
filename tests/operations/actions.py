"""Announcements."""

from tests.simulation.cast import action


@action(0.5)
def announce_a_winner(world):
    words = f"Well played, {world.member().account}"
    world.operator.post("/admin/operations/announcement/add/", arabic=words, english=words)
    world.wait(seconds=6)
    person = world.anyone()
    page = person.get("/about/")
    person.submit(page, world.pick(page.all("#announcement")))
