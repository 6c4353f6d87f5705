import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.models import User
from accounts.names import fold, validate_name

from .pages import complaint, sign_up

SPELLINGS = {
    "case": ("Mona", "mONA"),
    "cyrillic": ("Mona", "Моnа"),
    "cyrillic capital i": ("Iman", "Іman"),
    "greek": ("Nora", "Νοra"),
    "accents": ("Rene", "René"),
    "digits for letters": ("lola", "10la"),
    "invisible": ("mona", "mo\u200bn\u3164a\ufe0f"),
    "direction marks": ("سامي", "\u202eسامي\u200f"),
    "hamza": ("أحمد", "احمد"),
    "hamza below": ("إسلام", "آسلام"),
    "hamza on a seat": ("مؤمن", "مومن"),
    "alef maqsura": ("مصطفى", "مصطفي"),
    "teh marbuta": ("فاطمة", "فاطمه"),
    "persian": ("كريم", "کریم"),
    "tatweel": ("محمد", "مـحـمـد"),
    "vowel marks": ("محمد", "مُحَمَّد"),
    "space": ("عبد الله", "عبدالله"),
    "arabic-indic digits": ("سامي10", "سامي١۰"),
}


@pytest.mark.parametrize(("name", "twin"), SPELLINGS.values(), ids=SPELLINGS)
def test_a_twin_is_refused_and_told_whom_it_resembles(client, db, name, twin):
    User.objects.create_user(name)
    assert fold(twin) == fold(name)
    assert f"looks too much like \u2068{name}\u2069" in complaint(sign_up(client, twin))


LOOK_ALIKES = [
    *(("Ibrahim", twin) for twin in ("lbrahim", "1brahim", "lbra Him", "lbrahirn", "Ɩbrahim", "lbráhim")),
    *(("Ali", twin) for twin in ("AIi", "Aاi")),
    *(("IBRAHIM", "lBRAHIM"), ("Ilham", "lIham"), ("Mona", "rnona"), ("Walid", "VValid"), ("Mona", "M٥na")),
    *(("احمد", "١حمد"), ("أحمد", "Iحمد"), ("وردة", "ورد0")),
]


@pytest.mark.parametrize("pair", [*LOOK_ALIKES, *(pair[::-1] for pair in LOOK_ALIKES)], ids="-".join)
def test_a_look_alike_is_refused_whichever_came_first(client, db, pair):
    assert sign_up(client, pair[0]).status_code == 302
    assert "looks too much like" in complaint(sign_up(Client(), pair[1]))


@pytest.mark.parametrize("pair", [("Ali", "All"), ("Ian", "Lan"), ("Mila", "Mlia"), ("عليا", "علي1"), ("سارة", "سار5")])
def test_names_that_a_reader_tells_apart_can_both_exist(db, pair):
    assert [sign_up(Client(), name).status_code for name in pair] == [302, 302]


@pytest.mark.parametrize(("name", "again"), [("mona", "mona"), ("mona", "ｍｏｎａ"), ("محمد", "ﻣﺤﻤﺪ")])
def test_wide_letters_and_presentation_forms_are_the_very_same_name(client, db, name, again):
    User.objects.create_user(name)
    assert complaint(sign_up(client, again)) == "This name is taken. Choose another."


def test_ordinary_names_all_find_room(client, db):
    for name in [
        *("all", "ALI", "player1", "player2", "p1_12", "p11_2", "Abbot", "Botros", "Zoë", "abu-ali", "x" * 30),
        *("أحمد", "حمد", "علا", "علاء", "حسن", "حسين", "أبو علي ٧", "مُنى", "سامي sam", "بطرس"),
        *("Badminton", "Basrawi", "Basra King", "Modar", "Team Cairo", "Amin", "ملك الباصرة", "أحمد مشرف", "نظام"),
    ]:
        assert sign_up(client, name).status_code == 302, name
        client.logout()


@pytest.mark.parametrize(
    ("name", "code"),
    [
        *[(name, "characters") for name in ("..", "a/b", "a?b", "a%20", "<b>", "a  b", " ab", "a\nb", "Иван")],
        *[(name, "characters") for name in ("ab\u200b", "ab😀", "م\u064e\u064e\u064eد", "deleted.7")],
        *[(name, "short") for name in ("a", "مـــ", "12", "__", "ــ12")],
        *[(name, "reserved") for name in ("Easy bot", "HardBot", "expert_b0t", "bot7", "بوت سهل", "روبوت")],
        *[(name, "reserved") for name in ("Former player", "former_player 2", "لاعب سابق", "Forrner pIayer")],
        *[(name, "reserved") for name in ("Admin", "ADMlN", "Adrnin", "adm1n_7", "A d m i n", "Sami admin", "1admin")],
        *[(name, "reserved") for name in ("SamiAdmin", "Moderator", "Basra", "BasraTeam", "the_operator", "Support 2")],
        *[(name, "reserved") for name in ("الإدارة", "الاداره", "إدارة الموقع", "المشرف", "فريق باصرة", "الدعم الفني")],
        *[(name, "max_length") for name in ("x" * 31, "ﷺﷺ")],
    ],
)
def test_an_unfit_name_is_refused_with_its_reason(name, code):
    with pytest.raises(ValidationError) as refusal:
        validate_name(name)
    assert refusal.value.code == code


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(max_size=40), st.text(max_size=40))
def test_a_prefix_folds_to_a_prefix_that_any_database_accepts(start, rest):
    assert fold(start + rest).startswith(fold(start))
    assert "\0" not in fold(start + "\0")


def test_renaming_moves_the_key(mona):
    mona.username = "Salma"
    mona.save(update_fields=["username"])
    assert User.objects.get_by_natural_key("SALMA") == mona
