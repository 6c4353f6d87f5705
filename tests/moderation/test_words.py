import pytest
from django.core.exceptions import ValidationError
from django.test import Client

from games.features.moderation.models import Entry, RefusedWord
from games.features.moderation.words import refuse_listed_words
from tests.accounts.pages import complaint, sign_up
from tests.moderation.pages import client_of, sanction

WORDS = "/admin/moderation/refusedword/"


def is_refused(name):
    try:
        refuse_listed_words(name)
    except ValidationError:
        return True
    return False


@pytest.mark.parametrize(
    ("word", "inside", "refused", "allowed"),
    [
        ("idiot", False, ["IDIOT", "1d10t", "idíot7", "big idiot", "BigIdiot", "i-d-i-o-t", "id iot"], ["idiotic"]),
        ("ass", False, ["ass_9"], ["Hassan", "Bassam"]),
        ("ass", True, ["Hassan", "ha s_san"], ["Hasan"]),
        ("حمارة", False, ["حِمـارَه", "يا حمارة", "الحمارة"], ["حمار", "عمارة"]),
        ("bad egg", False, ["Badegg", "a bad egg"], ["bad", "egg bad"]),
        ("a%z", True, [], ["abz"]),
    ],
)
def test_a_word_is_found_in_any_spelling(db, word, inside, refused, allowed):
    RefusedWord.objects.create(word=word, inside_words=inside)
    assert list(filter(is_refused, refused + allowed)) == refused


def test_the_list_holds_wherever_a_name_is_chosen_and_is_recorded(desk, mona, sami):
    desk.post(f"{WORDS}add/", {"word": "idiot"})
    assert "on the list already" in desk.post(f"{WORDS}add/", {"word": "ID10T"}).text
    assert "at least two letters" in desk.post(f"{WORDS}add/", {"word": "-_-"}).text
    sanction(desk, mona, "rename")
    answers = [
        sign_up(Client(), "Idiot 1"),
        Client().post("/play/new/", {"guest": "on", "name": "Idiot 1"}),
        client_of(mona).post("/accounts/name/", {"username": "Idiot 1"}),
        desk.post(f"/admin/accounts/user/{sami.pk}/change/", {"username": "Idiot 1", "is_active": "on"}),
    ]
    assert all("word that is not allowed" in answer.text for answer in answers)

    desk.post(WORDS, {"action": "delete_selected", "_selected_action": [RefusedWord.objects.get().pk], "post": "yes"})
    assert not complaint(sign_up(Client(), "Idiot 1"))
    assert [entry.action for entry in Entry.objects.filter(detail="idiot").order_by("pk")] == [
        "word_refused",
        "word_allowed",
    ]
