"""Players who keep playing matches through whichever process is up, and note all that they are shown."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field

import requests
from websockets.exceptions import WebSocketException

from tests.clients import Connection, Player, open_socket

# What a client meets when its server is dead. TimeoutError is one of these too.
CUT_OFF = (OSError, WebSocketException)
STUCK_SECONDS = 90
TABLES = 5
CSRF = "c" * 32


class StuckError(Exception):
    pass


@dataclass
class Witness:
    """What the players of one match sent and saw."""

    path: str
    # (seat, ply, move) of each move sent; and the plies of those whose sender saw them made.
    sent: set = field(default_factory=set)
    acknowledged: set = field(default_factory=set)
    # (ply, the floor) of each table shown.
    shown: set = field(default_factory=set)
    # Moves in flight when their connection broke.
    cut_off: int = 0
    # At a family's table: the pauses that were called, and the frames in which it waited for someone.
    is_family: bool = False
    pauses: int = 0
    waits: int = 0


class Clients:
    def __init__(self, servers, sessions):
        self.servers, self.sessions = servers, sessions
        self.witnesses = []
        self.stopping = False

    @property
    def acknowledged(self):
        return sum(len(witness.acknowledged) for witness in self.witnesses)

    def keep_a_table_busy(self, number):
        """Rated matches, but for the last number's, which are by link."""
        chance, teams, is_family = random.Random(number), number % 2, number == TABLES - 1
        kind = {"private": "on"} if is_family else {"rated": "on"}
        while not self.stopping:
            people = chance.sample(self.sessions, 4 if teams else 2)
            fields = {**kind, "target": 0, "players": len(people), **({"teams": "on"} if teams else {})}
            witness = Witness(self._post(chance, people[0], "/play/new/", fields), is_family=is_family)
            for seat, guest in enumerate(people[1:], 1):
                self._post(chance, guest, witness.path + "join/", {"seat": seat})
            self._play(chance, witness, people)

    def keep_a_tournament_going(self, sessions):
        """Swiss after Swiss, each of five players. One that has begun is played to its end."""
        chance = random.Random("tournaments")
        while not self.stopping:
            organiser, *players = chance.sample(list(sessions), 6)
            fields = {"name": "Cup", "format": "swiss", "rounds": 3, "target": 0, "grace": 600}
            path = self._post(chance, sessions[organiser], "/tournaments/new/", fields)
            for player in players:
                self._post(chance, sessions[player], path + "join/", {})
            self._post(chance, sessions[organiser], path + "start/", {})
            self.play_tournament(chance, path, sessions)

    def enter_the_cup(self, sessions):
        """Gives its address."""
        path = Player(self.servers[0]).get("/cup/", allow_redirects=False).headers["Location"]
        for session in sessions.values():
            self._post(random.Random("cup"), session, path + "join/", {})
        return path

    def play_tournament(self, chance, path, sessions):
        """The regulars play by themselves."""
        played, moved_at = set(), time.monotonic()
        while (results := self._results(chance, path))["status"] != "finished":
            if time.monotonic() - moved_at > STUCK_SECONDS:
                raise StuckError(path)
            for pairing in (one for pairings in results["rounds"] for one in pairings):
                if pairing["match"] and pairing["match"] not in played:
                    played.add(pairing["match"])
                    if people := [sessions[name] for name in pairing["sides"] if name in sessions]:
                        self._play(chance, Witness(pairing["match"]), people)
                    moved_at = time.monotonic()
            time.sleep(0.1)

    def _results(self, chance, path):
        with suppress(*CUT_OFF), requests.Session() as browser:
            browser.trust_env = False
            return browser.get(chance.choice(self.servers).url + path + "results.json", timeout=30).json()
        return {"status": "unknown", "rounds": []}

    def _play(self, chance, witness, people):
        self.witnesses.append(witness)
        with ThreadPoolExecutor(len(people)) as threads:
            seats = [threads.submit(self._sit, witness, session, chance.random()) for session in people]
            for seat in seats:
                seat.result()

    def _post(self, chance, session, path, fields):
        deadline = time.monotonic() + STUCK_SECONDS
        while time.monotonic() < deadline:
            with suppress(*CUT_OFF), requests.Session() as browser:
                browser.trust_env = False
                browser.headers.update({"Cookie": f"sessionid={session}; csrftoken={CSRF}", "X-CSRFToken": CSRF})
                answer = browser.post(chance.choice(self.servers).url + path, fields, allow_redirects=False, timeout=30)
                assert answer.is_redirect, answer.status_code
                return answer.headers["Location"]
            time.sleep(0.1)
        raise StuckError(path)

    def _pause(self, chance, witness, session):
        """Either request may be cut off and sent again, to any process."""
        self._post(chance, session, witness.path + "pause/", {})
        witness.pauses += 1
        time.sleep(chance.uniform(0, 0.3))
        self._post(chance, session, witness.path + "resume/", {})

    def _sit(self, witness, session, seed):
        chance, last, latest, moved_at = random.Random(seed), None, -1, time.monotonic()
        paused_at = -1
        while time.monotonic() - moved_at < STUCK_SECONDS:
            in_flight = False
            headers = {"Cookie": f"sessionid={session}"}
            with suppress(*CUT_OFF), Connection(open_socket(chance.choice(self.servers), witness.path, headers)) as own:
                own.send(seed=f"{chance.getrandbits(128):032x}")
                if last:
                    # As a page does that queued a move while it was offline.
                    own.send(**last)
                while time.monotonic() - moved_at < STUCK_SECONDS:
                    table = own.next()
                    if table.status in (None, "waiting"):
                        continue
                    if table.ply > latest:
                        latest, moved_at = table.ply, time.monotonic()
                    if last and table.ply > last["ply"]:
                        witness.acknowledged.add(last["ply"])
                        in_flight = False
                    if table.status != "playing":
                        return
                    witness.shown.add((table.ply, frozenset(table.cards("floor"))))
                    witness.waits += bool(table.dom.css_first("[data-awaited]"))
                    if table.your_turn and not in_flight:
                        if witness.is_family and table.ply > paused_at and table.ply % 5 == 1:
                            paused_at = table.ply
                            self._pause(chance, witness, session)
                            # Half of them then drop their line, for which the table waits too.
                            if table.ply % 2:
                                break
                        time.sleep(chance.uniform(0, 0.04))
                        last, in_flight = {"move": chance.choice(table.moves), "ply": table.ply}, True
                        witness.sent.add((int(table.data["data-own-seat"]), table.ply, last["move"]))
                        own.send(**last)
            witness.cut_off += in_flight
            time.sleep(0.2)
        raise StuckError(witness.path)
