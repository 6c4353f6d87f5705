"""What the regulars say, and the faces and basras of a result."""

import random
from collections import Counter
from dataclasses import replace

import pytest
from django.utils import translation

from games.bots.greedy import greedy_move
from games.bots.regulars import REGULARS
from games.engine.game import start
from games.engine.shuffle import Shuffle
from games.models import Seat
from games.services.matches import leaving
from games.services.matches.loading import load
from games.views.table.drawing import scene_for
from games.views.table.sayings import PAUSE, saying_in_play
from games.views.table.voices import VOICES
from tests.stories import dealt, play_on
from tests.table.test_table_in_play import seen, texts, with_sitters


def bubble(table, user, language="en"):
    found = seen(table, user, language).html.partition('class="saying"')[2].partition("</template>")[0]
    return found.rpartition("</span>")[2].removesuffix("</p>").replace("&#39;", "'").replace("&#x27;", "'")


def through_a_match(table, seed):
    """Each position of a match that is played in memory, at a table with a code of its own."""
    shuffle, rules = Shuffle(random.Random(seed).randbytes(32), table.shuffle.seeds), table.info.rules
    game = start(rules, shuffle.deck(rules, 0))
    table = replace(table, info=replace(table.info, code=f"code{seed}"), shuffle=shuffle, game=game)
    while (turn := table.game.turn) is not None:
        yield table
        table = table.after(greedy_move(table.observe(turn)), "")


def test_every_regular_has_lines_of_its_own_for_every_moment():
    assert list(VOICES) == list(REGULARS)
    assert all(lines for voice in VOICES.values() for lines in voice)
    for language in ("en", "ar"):
        with translation.override(language):
            said = [str(line) for voice in VOICES.values() for lines in voice for line in lines]
        assert len(set(said)) == len(said)
    assert not any(letter.isascii() and letter.isalpha() for line in said for letter in line)


def test_a_regular_speaks_now_and_then_and_only_to_the_point(mona):
    table = dealt(mona, bots="mishmish", pace=0, players=4, teams=True, target=101)
    table = with_sitters(table, "bot", ["", "mishmish", "zizi", "hamada"])
    moments, moves = Counter(), 0
    for seed in range(8):
        spoke_at = -PAUSE - 1
        for now in through_a_match(table, seed):
            moves += 1
            saying = saying_in_play(scene_for(now, mona.pk))
            if not saying or not saying.ply:
                continue
            view, voice = now.observe(None), VOICES[saying.sitter.bot]
            assert saying == saying_in_play(scene_for(now, None))
            assert saying.ply == now.ply and (now.ply - spoke_at > PAUSE or len(view.plays) <= PAUSE)
            spoke_at = now.ply
            after = (view.last.seat - saying.sitter.index) % 4
            moment = {0: "basra", 1: "suffers", 2: "partner"}[after] if view.last.basra else "sweep"
            assert saying.words in getattr(voice, moment)
            assert view.last.basra or (view.last.card[0] == "J" and not after)
            moments[moment] += 1
    assert set(moments) == {"basra", "suffers", "partner", "sweep"}
    assert 1 < moments.total() / (moves / 48) < 4


def test_the_greeting_is_in_the_viewers_language_and_outlasts_a_reload(mona):
    table = dealt(mona, bots="hamada", pace=0)
    assert bubble(table, mona) == bubble(load(table.id), mona) == "Where to? The meter's running!"
    assert bubble(play_on(table, 1), mona, "ar") == "على فين العزم؟ العدّاد شغّال!"
    assert bubble(play_on(load(table.id), 1), mona) == ""


def test_the_greeting_knows_who_is_ahead(mona):
    leaving.resign(play_on(dealt(mona, bots="hamada", pace=0), 10).id, mona.pk)
    table = dealt(mona, bots="hamada", pace=0)
    assert bubble(table, mona) in VOICES["hamada"].ahead
    assert bubble(table, None) in VOICES["hamada"].hello
    score = table.info.scores[mona.pk]["hamada"]._replace(wins=2)
    table = replace(table, info=replace(table.info, scores={mona.pk: {"hamada": score}}))
    assert bubble(table, mona) in VOICES["hamada"].behind


@pytest.mark.parametrize("bot", ["", "easy"])
def test_nobody_else_is_given_words(mona, sami, bot):
    table = dealt(mona, bots=bot) if bot else dealt(mona, sami)
    assert bubble(table, mona) == ""
    assert not seen(play_on(leaving.resign(play_on(table, 10).id, mona.pk)), mona).dom.css(".last-word")


def test_a_result_has_the_faces_every_rounds_basras_and_the_regulars_last_word(mona):
    table = play_on(dealt(mona, bots="mishmish", pace=0, target=101))
    frame, seats = seen(table, mona), list(Seat.objects.filter(match=table.id).order_by("place"))
    assert len(table.observe(None).finished_rounds) > 1 and any(seat.basras for seat in seats)
    for row, seat in zip(frame.dom.css(".standings > li"), seats, strict=True):
        assert len(row.css(".match-basras .face")) == seat.basras
        assert (f"regulars/{seat.bot}" if seat.bot else f"#{mona.avatar}") in row.css_first(".portrait").html
    voice = VOICES["mishmish"]
    assert texts(frame, ".last-word") == [f"Mishmish (bot): {(voice.wins if seats[0].bot else voice.loses)[0]}"]
