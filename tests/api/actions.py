"""A program reads the API with a player's cookies, and must get what the pages show a visitor."""

import json
import re

from django.test import Client

from tests.api.described import checked
from tests.simulation.cast import action, require
from tests.simulation.people import HOST, Page


def read(person, address):
    page = person.get(address)
    kind = "application/x-ndjson" if ".ndjson" in address else "application/json"
    return checked(address, page.status, {"Content-Type": kind}, page.text)


def as_a_visitor(address):
    return Client(headers={"Host": HOST}).get(address)


@action(4)
def read_a_player_through_the_api(world):
    person = world.member()
    account = person.account if world.sometimes(0.5) else world.member().account
    address, page = f"/api/players/{account.name}", Page("", as_a_visitor(account.profile).text)
    shown = list(dict.fromkeys(re.findall(r"/m/(\w+)/review/", "".join(row.html for row in page.all("li.match")))))
    listed = [match["id"] for match in read(person, f"{address}/matches?limit={len(shown) or 1}")["matches"]]
    require(listed == shown, 2, f"the API lists {listed} of {account} to {person}, and a visitor sees {shown}")

    downloads = [json.loads(as_a_visitor(f"/m/{code}/record.json").text) for code in listed[:3]]
    streamed = read(person, f"{address}/records.ndjson")
    require(streamed[:3] == downloads, 2, f"the stream of {account} differs from a visitor's downloads")

    ratings = {pool: one["rating"] for pool, one in read(person, address)["ratings"].items()}
    cards = {card.attributes["data-pool"]: int(card.attributes["data-rating"]) for card in page.all("[data-pool]")}
    require(ratings == cards, 4, f"{account} has {ratings} in the API, and {cards} on their profile")
    for pool in ratings:
        board = Page("", as_a_visitor(f"/leaderboard/?pool={pool}").text).values("data-player", "#board tr")
        names = [one["name"] for one in read(person, f"/api/leaderboard?pool={pool}")["players"]]
        require(names == board, 4, f"the {pool} board has {names} in the API, and {board} on its page")
