"""Lessons and puzzles."""

from collections import defaultdict

from games.features.learn.habits import HABITS
from games.features.learn.lessons.course import LESSONS
from tests.simulation.cast import action, on, require

HTMX = {"HX-Request": "true"}


class Lessons(defaultdict):
    """Those that each account may show as finished. A browser is the key while nobody is signed in to it."""

    def __init__(self):
        super().__init__(set)


@on("step")
def a_visitors_lessons_go_to_whoever_signs_in(world):
    lessons = world.model(Lessons)
    for person in world.people:
        if person.account:
            lessons[person.account] |= lessons.pop(person, set())
        if person.account and person.account.is_guest:
            lessons[person] = set(lessons[person.account])


@action(3)
def finish_a_lesson(world):
    person, slug = world.anyone(), world.pick(LESSONS)
    for number, step in enumerate(LESSONS[slug].steps, 1):
        person.post(f"/learn/{slug}/{number if number > 1 else ''}/".replace("//", "/"), move=step.answer)
    world.model(Lessons)[person.account or person].add(slug)


@action(4)
def look_at_own_lessons(world):
    person = world.member()
    shown = {link.split("/")[2] for link in person.get("/learn/").values("href", "#lessons a.finished")}
    theirs = world.model(Lessons)[person.account]
    require(shown <= theirs, 2, f"{person} has finished {shown - theirs}, which someone else did")


@action(2)
def try_a_puzzle(world):
    person = world.anyone()
    page = person.get("/puzzles/daily/")
    person.post(page.address, move=world.pick(page.values("data-move")))


@action(3)
def go_over_an_own_mistake(world):
    person = world.player()
    page = person.get("/puzzles/mine/")
    require(page.status == 200, 9, f"the next mistake of {person} gives {page.status}")
    world.pick(page.values("data-move"))
    if world.sometimes(0.3):
        person.post(page.address, answer="on")
    person.get("/learn/insights/", **HTMX)


@action(2)
def practise_a_habit(world):
    person = world.anyone()
    page = person.get(f"/puzzles/?habit={world.pick(HABITS).slug}")
    require(page.status == 200, 9, f"the puzzles for a habit of {person} give {page.status}")
    person.post(page.address, answer="on")
