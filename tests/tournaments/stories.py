"""Seeded tournaments with the ordinary mess, told to the product and to the referee."""

from dataclasses import replace
from random import Random

from games.features.tournaments import progress
from games.features.tournaments.formats.pairing import next_round
from games.features.tournaments.formats.standings import entrants_left, podium, standings
from games.features.tournaments.formats.state import Format, State, rounds_for
from tests.tournaments.events import Event
from tests.tournaments.referee import Game, Referee


class InMemory:
    """The formats alone, which is fast enough for thousands."""

    has_accounts = True

    def __init__(self, format, size, rounds):
        self.state = State(Format(format), rounds_for(Format(format), size, rounds), 0, tuple(range(1, size + 1)))
        self.meetings = {}

    def _now(self):
        state = replace(self.state, meetings=tuple(self.meetings.values())).after_disqualifying()
        if not state.is_over and (state.round == state.rounds or len(entrants_left(state)) < 2):
            return replace(state, is_over=True)
        return state

    def pair(self):
        meetings = next_round(self._now())
        self.meetings |= {(one.round, one.sides): one for one in meetings}
        self.state = replace(self.state, round=self.state.round + 1)
        return [one.sides for one in meetings]

    def enter(self, game):
        present = tuple(one for one in game.sides if one not in game.absent)
        self.meetings[game.round, game.sides] = self.meetings[game.round, game.sides]._replace(
            halves=tuple(int(2 * game.gives(one)) for one in game.sides),
            points=tuple(map(game.points.get, game.sides)) if game.points else (0, 0),
            leads=(1, 0) if game.points else (0, 0),
            came=present if game.was_called else (),
            missed=tuple(game.absent),
        )

    def withdraw(self, one):
        pass

    come_back = join = withdraw

    def standings(self, referee):
        self.state = replace(
            self.state,
            seeds=tuple(referee.entrants),
            withdrawn=frozenset(referee.withdrawn),
            disqualified=frozenset(referee.disqualified),
        )
        state = self._now()
        self.state = replace(self.state, is_over=state.is_over)
        was_played = any(one.was_played for one in state.meetings)
        status = "playing" if not state.is_over else "finished" if was_played else "cancelled"
        rows = []
        for row in standings(state):
            marks = {"disqualified": row.is_disqualified, "never_came": row.never_came, "left_out": row.is_left_out}
            marks = {mark: value for mark, value in (marks | {"tie_break": row.tie_break}).items() if value}
            rows.append({"name": row.entrant, "place": row.place, "score": row.score, **marks})
        return status, rows, podium(state) if status == "finished" else set()


class OnTheSite:
    """With real cards, through the routes, and audited at every look. An entrant's name holds their number."""

    has_accounts = False

    def __init__(self, organiser, format, size, rounds):
        names = "\n".join(f"n{one}" for one in range(1, size + 1))
        self.event = Event(organiser, names=names, format=format, rounds=rounds, real_cards="on", manual="on")

    def pair(self):
        assert self.event.post("start/", after=self.event.row.round).status_code == 302
        return [tuple(int(name[1:]) for name in one) for one in self.event.latest]

    def enter(self, game):
        if not game.was_called:
            return
        absent = "both" if len(game.absent) == 2 else "first" if game.sides[0] in game.absent else "second"
        fields = {"points": [game.points[one] for one in game.sides]} if game.points else {"absent": absent}
        pairing = self.event.pairing_of(f"n{game.sides[0]}", game.round)
        assert self.event.post(f"pairings/{pairing.pk}/", **fields).status_code == 302

    def withdraw(self, one):
        # As an account would, which a typed name cannot.
        self.event.row.entrants.filter(name=f"n{one}").update(withdrawn=True)
        progress.carry_on(self.event.pk)

    def come_back(self, one):
        entrant = self.event.row.entrants.get(name=f"n{one}")
        assert self.event.post("entrants/", entrant=entrant.pk).status_code == 302

    def join(self, one):
        assert self.event.post("entrants/", names=f"n{one}").status_code == 302

    def standings(self, referee):
        results = self.event.results
        rows = [row | {"name": int(row["name"][1:])} for row in results["standings"]]
        return results["status"], rows, {int(one.name[1:]) for one in self.event.row.entrants.filter(on_podium=True)}


class Story:
    """`mess` is the chance of each mishap."""

    def __init__(self, make_site, format, size, seed, mess=None, rounds=None):
        self.chance = chance = Random(f"{format} {size} {seed}")
        self.mess = chance.choice([0, 0.05, 0.15, 0.4]) if mess is None else mess
        rounds = rounds or chance.randint(3, 9)
        self.site, self.referee = make_site(format, size, rounds), Referee(format, range(1, size + 1), rounds)

    def tell(self):
        referee = self.referee
        while not referee.is_over:
            self._play_round()
            for mishap in (self._correct, self._come_back, self._join, self._withdraw, self._disqualify):
                if not referee.is_over and self._happens(2):
                    mishap()
                    self._check()
        for afterwards in (self._correct, self._disqualify, self._lift):
            if self._happens(2):
                afterwards()
                self._check()
        return referee

    def _happens(self, times=1):
        return self.chance.random() < times * self.mess

    def _check(self):
        self.referee.is_over |= self.referee.must_end
        self.referee.check_standings(*self.site.standings(self.referee))

    def _points(self, sides):
        """Few enough values for dead heats."""
        draws = [] if self.referee.format == "knockout" else [(50, 50)]
        return dict(zip(sides, self.chance.choice([(101, 50), (50, 101), (101, 80), (80, 101), *draws]), strict=True))

    def _play_round(self):
        referee, pairings = self.referee, self.site.pair()
        referee.check_round(pairings)
        referee.round += 1
        for sides in pairings:
            referee.add(game := Game(referee.round, sides))
            if game.is_bye:
                continue
            if away := set(sides) & (referee.withdrawn | referee.disqualified):
                game.absent, game.was_called = away, False
                referee.withdrawn |= away - referee.disqualified
                continue
            if self._happens(0.3):
                game.absent, game.was_called = {self.chance.choice(sides)}, False
                self.site.withdraw(*game.absent)
            else:
                game.absent = {one for one in sides if self._happens(0.4)}
                game.points = None if game.absent else self._points(sides)
            referee.withdrawn |= game.absent
            self.site.enter(game)
        self._check()

    def _correct(self):
        referee = self.referee
        is_bracket = referee.format == "knockout"
        games = [game for game in referee.games if game.points and (not is_bracket or game.round == referee.round)]
        if games and not (is_bracket and referee.is_over and referee.round < referee.rounds):
            game = self.chance.choice(games)
            if game.round < referee.round and self._happens():
                game.points, game.absent = None, {self.chance.choice(game.sides)}
            else:
                game.points = self._points(game.sides)
            self.site.enter(game)

    def _come_back(self):
        if self.referee.withdrawn and self.referee.format != "knockout":
            self.referee.withdrawn.remove(one := self.chance.choice(sorted(self.referee.withdrawn)))
            self.site.come_back(one)

    def _join(self):
        referee = self.referee
        if referee.format == "swiss" and referee.round < referee.rounds / 2:
            referee.entrants.append(one := len(referee.entrants) + 1)
            self.site.join(one)

    def _withdraw(self):
        self.referee.withdrawn.add(one := self.chance.choice(self.referee.left))
        self.site.withdraw(one)

    def _disqualify(self):
        if self.site.has_accounts and (played := [game for game in self.referee.games if game.points]):
            self.referee.disqualified.add(self.chance.choice(self.chance.choice(played).sides))

    def _lift(self):
        self.referee.disqualified.clear()
