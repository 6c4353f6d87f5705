import pytest

from accounts.models import User
from games.models import Match, Rating, RatingChange
from games.services.matches.leaving import resign
from tests.players.player_pages import placed, texts, visit
from tests.stories import dealt, finished, play_on

MATCHES = "/admin/games/match/"


@pytest.fixture
def operator(db, client):
    user = User.objects.create_superuser("operator")
    client.force_login(user)
    return user


def test_a_match_is_found_by_its_code_its_address_or_a_player(operator, mona, sami, hala):
    first, second = placed(mona, sami).code, placed(mona, hala).code

    def found(term):
        return texts(visit(MATCHES, operator, q=term), ".field-code")

    assert found("") == found("MONA") == [second, first]
    assert found("سامى") == found(first) == found(f"https://basra.example/m/{first}/review/") == [first]
    assert found("nobody") == []


def test_the_shuffle_is_hidden_even_from_the_operator_until_the_match_ends(operator, mona, sami, client):
    match = Match.objects.get(pk=play_on(dealt(mona, sami), moves=3).id)
    secrets = [match.secret, match.rounds.get().deck, *match.seats.values_list("seed", flat=True)]

    live = client.get(f"{MATCHES}{match.pk}/change/").text

    assert not [secret for secret in secrets if secret in live + client.get(MATCHES).text]
    assert all(move.text in live for move in match.moves.all())
    for guess in ("secret__startswith", "rounds__deck__startswith", "seats__seed__gt"):
        assert client.get(MATCHES, {guess: "5"}).status_code == 400

    resign(match.pk, sami.pk)
    ended = client.get(f"{MATCHES}{match.pk}/change/").text
    assert all(secret in ended for secret in secrets)


@pytest.mark.parametrize("model", [Match, Rating, RatingChange])
def test_results_can_be_read_but_not_changed(operator, mona, sami, client, model):
    finished(mona, sami, rated=True)
    folder, pk = f"/admin/games/{model._meta.model_name}/", model.objects.first().pk

    assert len(visit(folder, operator, q="mona").css("#result_list tbody tr")) == 1
    assert client.get(f"{folder}{pk}/change/").status_code == 200
    for action in ("add/", f"{pk}/change/", f"{pk}/delete/"):
        assert client.post(folder + action, {"post": "yes"}).status_code == 403
    for nonsense in ({"q": "\0"}, {"p": "9" * 30}, {"status__exact": "\0"}, {"o": "99"}):
        assert client.get(folder, nonsense).status_code < 500
