"""No unseen card reaches a viewer: move the cards they have not seen, and nothing they get may change."""

import random
import re
from dataclasses import replace

import pytest

from games.engine.shuffle import Shuffle
from games.models import Match, Round
from games.services.lobby.rematch import rematch
from games.services.matches import waiting
from games.services.matches.loading import load
from games.views.table.frames import table_frame
from tests.stories import connect, dealt, finished, play_on


def reshuffled(table, seat, rng):
    game = table.game
    if not game.rules.preset.is_basra:
        cards = [card for stack in game.stacks for card in stack]
        rng.shuffle(cards)
        game = replace(game, stacks=tuple(tuple(cards.pop() for _ in stack) for stack in game.stacks))
    else:
        unseen = list(game.observe(seat).unseen())
        moved = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
        hands = tuple(tuple(moved.get(card, card) for card in hand) for hand in game.round.hands)
        stock = tuple(moved.get(card, card) for card in game.round.stock)
        game = replace(game, round=replace(game.round, hands=hands, stock=stock))
    # A new TableInfo, so that no piece drawn for the real table is reused.
    info = replace(table.info)
    return replace(table, info=info, game=game, shuffle=Shuffle(bytes(32), table.shuffle.seeds))


@pytest.mark.parametrize(
    "rules",
    [
        {"preset": "classic", "jokers": 3},
        {"preset": "egyptian", "players": 4, "teams": True, "bots": "hamada"},
        {"preset": "daq-arba"},
    ],
)
def test_a_frame_depends_only_on_what_its_viewer_has_seen(mona, sami, rules):
    rng = random.Random(7)
    table = dealt(mona, sami, pace=0, **rules)
    differed = 0
    for _ in range(56):
        for seat, user_id, language in [(0, mona.pk, "en"), (1, sami.pk, "ar"), (None, None, "en")]:
            other = reshuffled(table, seat, rng)
            differed += other.game != table.game
            assert table_frame(other, user_id, language) == table_frame(table, user_id, language)
        table = play_on(table, 1)
    assert differed > 100


def cards_named(html):
    """Card codes anywhere in the markup; random tokens are taken out first."""
    html = re.sub(r"[A-Za-z0-9]{64}", "", html)
    return set(re.findall(r"(?:(?<![A-Za-z0-9])|(?<=#c))((?:10|[2-9AJQK])[SHDC])(?![A-Za-z0-9])", html))


@pytest.mark.parametrize("viewer", ["player", "spectator", "operator", "visitor"])
def test_no_page_of_a_live_match_holds_an_unseen_card_or_the_secret(client, mona, sami, hala, viewer):
    table = play_on(dealt(mona, sami), 5)
    hala.is_staff = hala.is_superuser = viewer == "operator"
    hala.save()
    if viewer != "visitor":
        client.force_login(mona if viewer == "player" else hala)
    view = table.observe(0 if viewer == "player" else None)
    base = f"/m/{table.info.code}/"
    paths = [base + tail for tail in ("", "scores/", "last-moves/", "review/", "review/?ply=3", "record.json")]
    paths += [f"/admin/games/match/{table.id}/change/", "/admin/games/match/"] if viewer == "operator" else []
    for path in paths:
        html = client.get(path, follow=True).content.decode()
        assert not cards_named(html) & set(view.unseen()), path
        assert Match.objects.get().secret not in html
        assert Round.objects.get().deck[:20] not in html
    assert cards_named(client.get(base).content.decode()) >= {*view.hand, *view.floor}
    assert client.get(base + "record.json").status_code == 403


def test_the_first_frame_of_a_rematch_holds_only_the_players_own_hand(mona, sami):
    match = finished(mona, sami)
    for user in (mona, sami):
        table = rematch(match.id, user)
        connect(table, user)
        waiting.add_seed(table.id, user.pk, "a" * 32)
    table = load(table.id)
    view = table.observe(1)
    assert cards_named(table_frame(table, mona.pk, "en")) == {*view.hand, *view.floor, *view.buried}
