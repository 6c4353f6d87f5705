"""Seeded runs of every format, with draws, withdrawals and late entries."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from games.features.tournaments.formats.pairing import bracket, next_round
from games.features.tournaments.formats.standings import standings
from games.features.tournaments.formats.state import Format, Meeting, State, rounds_for


def run(format, size, seed, unruly=True, check=lambda state, meetings: None):
    chance = Random(f"{format} {size} {seed}")
    state = State(format, rounds_for(format, size, chance.randint(3, 9)), 0, tuple(range(1, size + 1)))
    results = [(2, 0), (0, 2)] * 4 + [(1, 1)] * 2 * (format != Format.KNOCKOUT) + [(0, 0)] * unruly
    while state.round < state.rounds and (meetings := next_round(state)):
        sides = [side for meeting in meetings for side in meeting.sides]
        assert len(sides) == len(set(sides))
        check(state, meetings)
        played = tuple(
            one
            if one.halves
            else one._replace(halves=chance.choice(results), points=(chance.randrange(99), 50), leads=(1, 0))
            for one in meetings
        )
        state = replace(state, round=state.round + 1, meetings=state.meetings + played)
        if unruly and chance.random() < 0.4 and state.round < state.rounds:
            state = replace(state, withdrawn=state.withdrawn ^ {chance.choice(state.seeds)})
        if unruly and format == Format.SWISS and 2 * state.round < state.rounds and chance.random() < 0.4:
            state = replace(state, seeds=(*state.seeds, len(state.seeds) + 1))
    return state


def all_pairings(field, met):
    if not field:
        yield []
    for other in field[1:]:
        if frozenset((field[0], other)) not in met:
            for rest in all_pairings([one for one in field[1:] if one != other], met):
                yield [(field[0], other), *rest]


def check_swiss_round(state, meetings):
    score = {row.entrant: row.score for row in standings(state) if row.entrant not in state.withdrawn}
    met = {frozenset(one.sides) for one in state.meetings}
    pairs, byes = [one.sides for one in meetings if one.sides[1:]], [one for one in meetings if not one.sides[1:]]
    assert {side for one in meetings for side in one.sides} == set(score)
    assert not met & set(map(frozenset, pairs)) and [bye.halves for bye in byes] == [(2,)] * (len(score) % 2)
    led = Counter(one.sides[0] for one in state.meetings if one.leads[0])
    assert all(led[first] <= led[second] for first, second in pairs)
    had = Counter(one.sides[0] for one in state.meetings if not one.sides[1:])
    if len(score) > 10:
        assert not any(had[bye.sides[0]] for bye in byes)
        return
    if byes:
        able = [one for one in reversed(score) if any(all_pairings([rest for rest in score if rest != one], met))]
        assert byes[0].sides[0] == min(able, key=had.__getitem__)

    def distance(pairs):
        return sum((score[one] - score[other]) ** 2 for one, other in pairs)

    assert distance(pairs) == min(map(distance, all_pairings([side for pair in pairs for side in pair], met)))


@pytest.mark.parametrize(("size", "seeds"), [*((size, 25) for size in range(4, 11)), (17, 4), (33, 2), (75, 1)])
def test_swiss(size, seeds):
    for seed in range(seeds):
        state = run(Format.SWISS, size, seed, check=check_swiss_round)
        assert state.rounds < size
        if state.round < state.rounds:
            field = [one for one in state.seeds if one not in state.withdrawn]
            met = {frozenset(one.sides) for one in state.meetings}
            assert not any(any(all_pairings(list(rest), met)) for rest in combinations(field, len(field) // 2 * 2))


@pytest.mark.parametrize("size", range(3, 17))
def test_round_robin(size):
    for seed in range(5):
        state = run(Format.ROUND_ROBIN, size, seed)
        assert sorted(tuple(sorted(one.sides)) for one in state.meetings if one.sides[1:]) == list(
            combinations(state.seeds, 2)
        )
        assert [one.halves for one in state.meetings if not one.sides[1:]] == [(0,)] * (size % 2 * size)
        assert [row.place for row in standings(state)] == list(range(1, size + 1))


@pytest.mark.parametrize("size", [*range(2, 19), 100, 255, 256])
def test_knockout(size):
    calm = run(Format.KNOCKOUT, size, 0, unruly=False)
    byes = sorted(one.sides[0] for one in calm.meetings if not one.sides[1:])
    assert byes == list(range(1, 2**calm.rounds - size + 1))
    places = Counter(row.place for row in standings(calm))
    assert set(places) == {1, *(2**rounds + 1 for rounds in range(calm.rounds))} and places[1] == 1
    order = bracket(calm.rounds)
    assert order.index(0) < len(order) / 2 <= order.index(1)

    for seed in range(5):
        state = run(Format.KNOCKOUT, size, seed)
        for one in state.meetings:
            assert all(
                side == one.winner
                for later in state.meetings
                if later.round > one.round
                for side in later.sides
                if side in one.sides
            )
        champions = [one.winner for one in state.meetings if one.round == state.rounds and one.winner]
        assert [row.entrant for row in standings(state) if row.place == 1] == champions


def test_tie_breaks_come_in_order():
    meetings = [
        Meeting(1, 0, (1, 2), (0, 2), (0, 10)),
        Meeting(1, 1, (3, 4), (0, 2), (0, 30)),
        Meeting(2, 0, (1, 5), (2, 0), (5, 0)),
        Meeting(2, 1, (3, 6), (1, 1), (7, 7)),
    ]
    rows = standings(State(Format.SWISS, 3, 2, (1, 2, 3, 4, 5, 6, 7, 8), meetings=tuple(meetings)))
    assert [(row.entrant, row.score, row.opponents) for row in rows] == [
        *[(2, 1, 1), (4, 1, 0.5), (1, 1, 0), (6, 0.5, 0.25), (3, 0.5, 0.25), (7, 0, 0), (8, 0, 0), (5, 0, 0)]
    ]
