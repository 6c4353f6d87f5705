import json
from dataclasses import replace
from math import sqrt
from random import Random
from statistics import correlation, fmean, stdev

import pytest
from django.core.management import call_command

from games.analysis.luck import deals
from games.analysis.luck.deals import leads, luck_of_deals, total_luck
from games.bots.levels import choose
from games.engine.basra import Basra
from games.engine.record import Record, RecordedRound
from games.engine.rules import PRESETS, Rules


def shuffled(rules, seed):
    return tuple(Random(seed).sample(rules.fresh_deck(), len(rules.fresh_deck())))


def played(rules, deck, levels=("medium", "easy")):
    games = [Basra.start(rules, deck)]
    while (game := games[-1]).turn is not None:
        games.append(game.play(choose(levels[game.turn % 2], game.observe(game.turn))))
    return games


@pytest.fixture
def few_samples(monkeypatch):
    monkeypatch.setattr(deals, "REAL_SAMPLES", 4)
    monkeypatch.setattr(deals, "OTHER_SAMPLES", 4)


def test_luck_follows_the_lead_but_gives_the_stronger_side_none_on_average(few_samples):
    rules = Rules.of("classic", target=0)
    rounds = [played(rules, shuffled(rules, seed)) for seed in range(300)]
    lead = [leads(games[-1].banked_points)[0] for games in rounds]
    luck = [sum(deal["luck"][0] for deal in luck_of_deals(games)) for games in rounds]
    assert abs(fmean(luck)) < 2 * stdev(luck) / sqrt(len(luck)) < fmean(lead)
    assert correlation(lead, luck) > 0.5


@pytest.mark.parametrize("seating", [{"players": 2}, {"players": 3}, {"players": 4}, {"players": 4, "teams": True}])
def test_every_preset_and_seating_has_luck_that_adds_up_to_nothing(few_samples, seating):
    tried = 0
    for name, preset in PRESETS.items():
        if preset.is_basra and seating["players"] in preset.seatings:
            rules = Rules.of(name, target=0, **seating)
            games = played(rules, shuffled(rules, 1))
            found = luck_of_deals(games)
            assert [deal["deal"] for deal in found] == list(range(games[-1].round.deal + 1))
            total = total_luck(games[-1].banked_points, found)
            assert len(total.luck) == rules.sides and any(total.luck)
            assert sum(total.luck) == pytest.approx(0, abs=0.2)
            tried += 1
    assert tried


def test_a_deals_luck_depends_on_neither_the_stocks_order_nor_the_later_moves():
    rules = Rules.of("classic", target=0)
    deck = shuffled(rules, 3)
    one = played(rules, deck)
    other = played(rules, deck[:20] + deck[20:][::-1], ("easy", "medium"))
    assert luck_of_deals(one, range(1)) == luck_of_deals(other, range(1))


def test_three_jacks_in_one_hand_are_lucky_and_are_named_as_the_cause():
    rules = Rules.of("classic", target=0)
    top = ("JS", "3H", "JH", "6C", "JD", "9S", "5C", "QD", "10D", "2S", "AH", "KC")
    games = played(rules, (*top, *(card for card in shuffled(rules, 0) if card not in top)))
    [deal] = luck_of_deals(games, range(1))
    assert deal["luck"][0] > 5
    assert (deal["cause"], sorted(deal["cards"])) == ("sweepers", ["JD", "JH", "JS"])


def test_the_command_gives_the_same_figures_each_time_and_leaves_out_an_unfinished_round(tmp_path, capsys):
    rules = Rules.of("classic", target=0)
    deck = shuffled(rules, 2)
    game = played(rules, deck)[-1]
    moves = tuple(play.move for play in game.round.plays)
    whole = Record(rules, (RecordedRound(deck, moves),))
    (tmp_path / "whole.json").write_text(whole.as_json())
    (tmp_path / "part.json").write_text(replace(whole, rounds=(RecordedRound(deck, moves[:20]),)).as_json())
    call_command("luck", *(str(tmp_path / name) for name in ("whole.json", "whole.json", "part.json")), "--json")
    first, again, part = map(json.loads, capsys.readouterr().out.splitlines())
    assert first == again
    assert first["lead"] == leads(game.banked_points)
    assert first["luck"][0] == -first["luck"][1] != 0
    assert (part["lead"], part["luck"]) == ([0, 0], [0, 0])


@pytest.mark.parametrize(("luck", "told"), [(20.0, ["unclear"] * 2), (21.0, ["good, about +21", "bad, about -21"])])
def test_the_commands_text_has_a_figure_only_beyond_the_error(tmp_path, capsys, monkeypatch, luck, told):
    monkeypatch.setattr(
        "games.management.commands.luck.luck_of_deals", lambda positions: [{"luck": [luck, -luck], "error": 10}]
    )
    rules = Rules.of("classic", target=0)
    deck = shuffled(rules, 2)
    moves = tuple(play.move for play in played(rules, deck)[-1].round.plays)
    (tmp_path / "whole.json").write_text(Record(rules, (RecordedRound(deck, moves),)).as_json())
    call_command("luck", str(tmp_path / "whole.json"))
    *_, first, second, last = capsys.readouterr().out.splitlines()
    assert told[0] in first and told[1] in second and ("20 points" in last) == (luck > 20)
