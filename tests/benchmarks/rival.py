"""boardgame.io with bgio-postgres, serving the game in boardgame/, and clients that speak its socket.io.

It is a small card game with a state of about Basra's size. boardgame.io sends a move before it saves it, and renders
nothing. Only `cpu` and `cpu-cluster` use it, and so need Node.
"""

import hashlib
import itertools
import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg
from platformdirs import user_cache_path

from tests.cluster.daemons import NotInstalledError
from tests.server import wait_until

from .load import BrokenRunError, Duel, Seat, post
from .report import say

SOURCE = Path(__file__).parent / "boardgame"
GAME = "fishing"

_STATE_ID = re.compile(rb'"_stateID":(\d+)')
_ON_TURN = re.compile(rb'"currentPlayer":"(\d)"')
_HAND = re.compile(rb'"hand":\[([^\]]*)\]')


def installed_modules():
    """Install from npm into the user's cache folder, once for each version of package.json."""
    for program in ("node", "npm"):
        if not shutil.which(program):
            raise NotInstalledError(f"{program} is not on PATH; boardgame.io needs Node.js 18 or later, with npm")
    manifest = (SOURCE / "package.json").read_bytes()
    folder = user_cache_path("basra") / f"boardgame-{hashlib.sha256(manifest).hexdigest()[:12]}"
    if not (folder / "installed").exists():
        say(f"Installing boardgame.io in {folder}")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "package.json").write_bytes(manifest)
        command = ["npm", "install", "--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
        if done.returncode:
            raise NotInstalledError(f"npm could not install boardgame.io:\n{done.stderr}")
        (folder / "installed").touch()
    return folder / "node_modules"


class RivalSeat(Seat):
    def __init__(self, seed, match_id, player_id, credentials):
        super().__init__(seed)
        self.match_id, self.player_id, self.credentials = match_id, player_id, credentials

    def _event(self, *parts):
        return f"42/{GAME},{json.dumps(parts)}"

    async def read(self, frame):
        if frame.startswith(b"0"):
            await self.socket.send(f"40/{GAME},")
        elif frame == b"2":
            await self.socket.send("3")
        elif frame.startswith(b"40"):
            await self.socket.send(self._event("sync", self.match_id, self.player_id, self.credentials, 2))
        elif state_id := _STATE_ID.search(frame):
            on_turn = _ON_TURN.search(frame)[1].decode() == self.player_id
            hand = _HAND.search(frame)[1].split(b",") if on_turn else []
            self.saw(frame, int(state_id[1]), hand, b'"gameover"' in frame)

    def message(self, move):
        payload = {
            "type": "play",
            "args": [json.loads(move)],
            "playerID": self.player_id,
            "credentials": self.credentials,
        }
        return self._event("update", {"type": "MAKE_MOVE", "payload": payload}, self.ply, self.match_id, self.player_id)


class Rival:
    name = "boardgame.io"

    def __init__(self, cleanup, modules, database_url):
        self.database_url, self._seeds = database_url, itertools.count()
        log = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="basra-bench-"))) / "node.log"
        environment = {**os.environ, "NODE_ENV": "production", "NODE_PATH": str(modules), "DATABASE_URL": database_url}
        with log.open("w") as output:
            process = subprocess.Popen(["node", SOURCE / "server.js"], env=environment, stdout=output, stderr=output)
        cleanup.callback(process.wait)
        cleanup.callback(process.kill)

        def address():
            if process.poll() is not None:
                raise BrokenRunError(f"boardgame.io did not start:\n{log.read_text()}")
            return re.search(r"Listening on port (\d+)\.", log.read_text())

        self.pid, self.port = process.pid, int(wait_until(address, 60, "boardgame.io's address")[1])
        say(f"{self.name} is process {self.pid}.")

    async def _ask(self, path, **fields):
        return json.loads((await post(self.port, f"/games/{GAME}/{path}", fields)).body)

    async def new_duel(self):
        """Made and joined through its lobby API, so that each move's credentials are checked, as Basra's session is."""
        match_id, seats = (await self._ask("create", numPlayers=2))["matchID"], []
        for player_id in "01":
            joined = await self._ask(f"{match_id}/join", playerID=player_id, playerName=f"player{player_id}")
            seats.append(RivalSeat(next(self._seeds), match_id, player_id, joined["playerCredentials"]))
        for seat in seats:
            await seat.open(self.port, "/socket.io/?EIO=4&transport=websocket")
            await seat.until(lambda seat=seat: seat.ply >= 0)
        return Duel(seats)

    def stored_moves(self):
        with psycopg.connect(self.database_url) as database:
            return database.execute("""SELECT sum((state->>'_stateID')::int) FROM "Games" """).fetchone()[0] or 0
