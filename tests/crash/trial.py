"""Kill the server at random while people play; then compare what they saw with what is stored.

Clients play rated duels and team matches, one Swiss after another, an evening cup with regulars, and a table by link at
which they pause and drop their lines. After every 5 to 40 acknowledged moves a process gets SIGKILL and is started
again; of two processes, one time in five both do. Clients reconnect to either, and send their last move again.
"""

import json
import os
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from games.engine.moves import parse_move
from games.engine.record_reader import read_record
from games.engine.replay import replay
from tests.crash.clients import TABLES, Clients
from tests.server import ROOT, hour_from_now, wait_until, zone_at_noon

SIGN_IN = """
from django.test import Client
for number in range(53):
    browser = Client()
    browser.force_login(User.objects.create_user(f"player{number}"))
    print(browser.session.session_key)
"""
READ_BACK = """
import json
from games.services.matches.records import record_of
print(json.dumps({
    match.get_absolute_url(): {
        "status": match.status,
        "rated": match.rated,
        "moves": list(match.moves.order_by("ply").values_list("seat", "ply", "text", "author")),
        "regulars": list(match.seats.exclude(bot="").values_list("index", flat=True)),
        "record": match.has_ended and record_of(match).as_json(),
    }
    for match in Match.objects.exclude(started_at=None)
}))
"""
FINISHED_TOURNAMENTS = """
from games.features.tournaments.models import Tournament
print(Tournament.objects.filter(status="finished", round=3, cup_day=None).count())
print(Tournament.objects.filter(status="finished", round=3).exclude(cup_day=None).count())
"""
FAULTS = ("lost", "doubled", "timed out", "stuck", "tracebacks", "audit findings")


def run_trial(servers, kills, seed=0):
    """The counts of what happened. Every one of FAULTS should be 0."""
    chance, counts = random.Random(seed), Counter(dict.fromkeys(FAULTS, 0))
    zone = zone_at_noon()
    for server in servers:
        # A worker needs longer to load the core than a process lives here, so the regulars who search would never move.
        blocker = server.data_dir / "blocker"
        blocker.mkdir(exist_ok=True)
        (blocker / "sitecustomize.py").write_text("import sys; sys.modules.update(numba=None, llvmlite=None)")
        server.environment["PYTHONPATH"] = os.pathsep.join([str(blocker), str(ROOT)])
        server.environment |= {"BASRA_TIME_ZONE": str(zone), "BASRA_CUP_TIME": "21:00"}
    with ThreadPoolExecutor(TABLES + 2 + len(servers)) as threads:
        list(threads.map(lambda server: server.start(), servers))
        sessions = servers[0].run(SIGN_IN).split()
        clients, entrants = Clients(servers, sessions[:40]), {f"player{n}": sessions[n] for n in range(40, 50)}
        cup_entrants = {f"player{n}": sessions[n] for n in range(50, 53)}
        cup = clients.enter_the_cup(cup_entrants)
        for server in servers:
            # So the cup begins as a process starts again after the first kill.
            server.environment["BASRA_CUP_TIME"] = hour_from_now(zone)
        tables = [threads.submit(clients.keep_a_table_busy, number) for number in range(TABLES)]
        tables.append(threads.submit(clients.keep_a_tournament_going, entrants))
        evening = threads.submit(clients.play_tournament, random.Random("cup"), cup, cup_entrants)
        try:
            while counts["kills"] < kills and not any(table.done() for table in tables):
                enough = clients.acknowledged + chance.randint(5, 40)
                wait_until(lambda enough=enough: clients.acknowledged >= enough, 120, "play to go on")
                time.sleep(chance.uniform(0, 0.1))
                victims = servers if chance.random() < 0.2 else [chance.choice(servers)]
                for victim in victims:
                    victim.kill()
                counts["kills"] += len(victims)
                list(threads.map(lambda server: server.start(), victims))
        finally:
            clients.stopping = True
        for table in (*tables, evening):
            table.result()

    stored = json.loads(servers[0].run(READ_BACK))
    for witness in clients.witnesses:
        counts.update(compare(witness, stored[witness.path]))
    counts["stuck"] = sum(match["status"] != "finished" for match in stored.values())
    counts["tournaments"], counts["evening cups"] = map(int, servers[0].run(FINISHED_TOURNAMENTS).split())
    counts["tracebacks"] = sum(server.log.count("Traceback") for server in servers)
    audit = servers[0].command("audit", check=False)
    counts["audit findings"] = audit.returncode and max(1, len(audit.stdout.splitlines()))
    return counts


def compare(witness, match):
    positions = replay(read_record(match["record"])).positions if match["record"] else ()
    true_floors = {(game.ply, frozenset(game.observe(None).floor)) for game in positions}
    sent = {(seat, ply, parse_move(move)) for seat, ply, move in witness.sent}
    own = [(seat, ply, parse_move(move)) for seat, ply, move, author in match["moves"] if author == "person"]
    return {
        "matches": 1,
        "rated": match["rated"],
        "pauses": witness.pauses,
        "waits shown": witness.waits,
        "moves acknowledged": len(witness.acknowledged),
        "moves cut off in flight": witness.cut_off,
        # A move that was lost and chosen again would leave a table that was shown, but is not in the record.
        "lost": len(witness.acknowledged - {ply for _, ply, _ in own}) + len(witness.shown - true_floors),
        "doubled": sum(move not in sent for move in own),
        "timed out": sum(seat not in match["regulars"] for seat, *_ in match["moves"]) - len(own),
    }
