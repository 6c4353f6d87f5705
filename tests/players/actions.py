"""Reading profiles and boards. Promises 4 and 5 are checked here, against each player's own history."""

import csv
import json
import re
from collections import Counter
from datetime import datetime
from typing import NamedTuple
from urllib.parse import urljoin

from tests.simulation.cast import action, require
from tests.simulation.tables import Tables


class Row(NamedTuple):
    table: object
    result: str
    # None if it changed no rating.
    change: int | None
    ended_at: datetime
    is_void: bool
    has_bots: bool
    has_winner: bool


class Uncounted(set):
    """The origins whose matches are in no total. Features add theirs."""


def number_in(node):
    return int(re.sub(r"[^\d-]", "", node.text().replace("−", "-")))


def rows_on(world, page):
    return [
        Row(
            world.model(Tables).at(row.html),
            row.attributes["data-result"],
            number_in(change) if (change := row.css_first(".outcome bdi")) else None,
            datetime.fromisoformat(row.css_first("time").attributes["datetime"]).astimezone(world.now.tzinfo),
            "data-void" in row.attributes,
            any(word in row.css_first(".sides").text() for word in (" bot", "بوت")),
            "data-no-winner" not in row.attributes,
        )
        for row in page.all("li.match")
    ]


def next_page(person, page):
    link = page.values("href", "#next-page")
    return person.get(urljoin(page.address, link[0]).partition("#")[0], **{"HX-Request": "true"}) if link else None


def history(world, person, page):
    rows = []
    while page:
        rows += rows_on(world, page)
        page = next_page(person, page)
    return rows


def in_this_month(world, rows):
    return [row for row in rows if (row.ended_at.year, row.ended_at.month) == (world.now.year, world.now.month)]


@action(12)
def check_own_figures(world):
    person = world.member()
    profile = person.get(person.account.profile)
    rows = history(world, person, profile)
    listed = {row.table: row for row in rows}
    require(len(listed) == len(rows), 4, f"the history of {person} has a match twice")
    for table in world.model(Tables).values():
        if result := table.results.get(person.account):
            require(table in listed, 7, f"{person} finished {table}, which is not in their history")
            require(listed[table].result == result, 4, f"{person} has another result for {table} than it showed")
        if table in listed:
            require(listed[table].is_void >= table.is_void, 4, f"{table} is not marked as void for {person}")

    counted = [row for row in rows if not row.is_void and row.table.kind.origin not in world.model(Uncounted)]
    due = Counter(row.result for row in counted)
    for stat, result in (("wins", "win"), ("draws", "draw"), ("losses", "loss")):
        shown = number_in(node) if (node := profile.one(f'#career [data-stat="{stat}"]')) else 0
        require(shown == due[result], 4, f"{person} has {shown} {stat}, and {due[result]} in their history")

    changes = [row for row in counted if row.change is not None]
    ratings = {card.attributes["data-pool"]: int(card.attributes["data-rating"]) for card in profile.all("[data-pool]")}
    gained, due_gain = sum(rating - 1500 for rating in ratings.values()), sum(row.change for row in changes)
    require(abs(gained - due_gain) <= len(rows), 4, f"{person} has gained {gained}, and {due_gain} in their history")
    if ratings and world.sometimes(0.6):
        _check_boards(world, person, ratings, in_this_month(world, changes))
    world.tell("stored figures", person, counted)


def _check_boards(world, person, ratings, this_month):
    gains = {}
    for pool, rating in ratings.items():
        page = person.get(f"/leaderboard/?pool={pool}&period=month")
        if figure := page.one("#me .figure"):
            require(number_in(figure) == rating, 4, f"{person} has two {pool} ratings")
        if gain := page.one("#standing .headline :is(.gain, .loss, .even)"):
            gains[pool] = number_in(gain)
        elif not page.one("#standing .headline") or "barred" in page.text or "ممنوع" in page.text:
            return
    shown, due = sum(gains.values()), sum(row.change for row in this_month)
    words = f"{person} has gained {shown} this month on the boards, and {due} in their history, at {world.now}"
    require(abs(shown - due) <= len(this_month) + 1, 5, words)


class Reading(dict):
    """The first page of their history, which each person has left open."""


@action(5)
def read_on_in_a_history(world):
    person, reading = world.member(), world.model(Reading)
    if first := reading.pop((person, person.account, person.account.name), None):
        second = next_page(person, first)
        twice = {row.table for row in rows_on(world, first)} & {row.table for row in rows_on(world, second)}
        require(not twice, 4, f"both pages of the history of {person} have {', '.join(map(str, twice))}")
    elif (page := person.get(person.account.profile)).one("#next-page"):
        reading[person, person.account, person.account.name] = page


class Notes(dict):
    """For each account and table: whether it is starred, and the one word of its note."""


@action(5)
def star_a_match(world):
    person, notes = world.member(), world.model(Notes)
    played = [table for table in world.model(Tables).values() if table.results.get(person.account)]
    if not played:
        return
    table, starred = world.dice.choice(played), world.sometimes(0.7)
    word = f"note{world.dice.getrandbits(48):012x}"
    sent = person.post(f"{table.address}star/", note=word, **({"starred": "on"} if starred else {}))
    require(sent.worked, 7, f"{person} cannot star {table}")
    notes[person.account, table] = starred, word

    found = rows_on(world, person.get(f"{person.account.profile}?q={word.upper()}"))
    require([row.table for row in found] == [table], 7, f"{person} does not find {table} by its note")
    listed = {row.table for row in history(world, person, person.get(f"{person.account.profile}?starred=1"))}
    due = {one for (account, one), (is_starred, _) in notes.items() if account is person.account and is_starred}
    require(listed == due, 7, f"{person} has starred {len(due)} matches, and {len(listed)} are listed")
    other = world.anyone()
    if other.account is not person.account:
        for address in (person.account.profile, table.address):
            require(word not in other.get(address).text, 2, f"{other} reads a note of {person}")


@action(1)
def download_own_history(world):
    person = world.member()
    rows = history(world, person, person.get(person.account.profile))
    lines = list(csv.DictReader(person.get("/export/matches.csv").text.splitlines()))
    shown = [
        "void" if row.is_void else row.result if row.has_winner or row.result == "aborted" else "finished"
        for row in rows
    ]
    require([line["result"] for line in lines] == shown, 4, f"the spreadsheet of {person} is not their history")


@action(10)
def look_at_a_profile(world):
    world.anyone().get(world.member().account.profile)


@action(4)
def read_the_house_board(world):
    person = world.anyone()
    page = person.get("/leaderboard/?pool=house")
    ranks = page.values("data-rank", "#board tr[data-rank]")
    require(ranks == [str(rank + 1) for rank in range(len(ranks))], 4, f"the house board has the ranks {ranks}")
    require(not page.one("[data-regular][data-rank], [data-needs]"), 4, f"{person} sees another pool's rules on it")


@action(1)
def download_own_data(world):
    person = world.member()
    document = json.loads(person.get("/export/account.json").text)
    opponents = Counter((row["opponent__username"], row["bot"]) for row in document["opponents"])
    twice = [name for (name, _), rows in opponents.items() if name and rows > 1]
    require(not twice, 4, f"the export of {person} has {twice} twice")
