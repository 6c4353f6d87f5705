"""Adds the session epoch, and stores the shape of each name.

`shape` is a frozen copy of accounts.spelling.shape.
"""

import re
import unicodedata

from confusable_homoglyphs.confusables import confusables_data
from django.db import migrations, models

SAME_LETTER = {"ا": "ٱٲٳ", "ي": "ىیےېۍ", "ه": "ةۃہھە", "ك": "کڪ", "o": "0", "l": "1"}
LETTERS = {ord(form): letter for letter, forms in SAME_LETTER.items() for form in forms}
JOINS_NEXT = "[بت-خس-غف-هي]"


def fold_character(character):
    if unicodedata.category(character)[0] in "CMZ" or character in "\u0640\u115f\u1160\u2800\u3164\uffa0":
        return ""
    if character.isdecimal():
        return str(int(character))
    if character.isascii() or unicodedata.name(character, "").startswith("ARABIC "):
        return character
    for form in (character, character.lower(), character.upper()):
        for look_alike in confusables_data.get(form, ()):
            latin = "".join(part for part in look_alike["c"] if not unicodedata.combining(part))
            if latin.isascii() and latin:
                return "i" if latin == "l" and form.isupper() else latin
    return character


def shape_of_character(character):
    if character == "\N{ARABIC-INDIC DIGIT FIVE}":
        return "o"
    letter = fold_character(character).casefold().translate(LETTERS)
    return {"i": "l", "l": "L"}.get(letter, letter) if character.isupper() else letter


def shape(name):
    letters = "".join(map(shape_of_character, unicodedata.normalize("NFKD", name[:150])))
    letters = re.sub(f"(?<!{JOINS_NEXT})ا", "l", letters)
    return re.sub(f"(?<!{JOINS_NEXT})ه(?![ا-ي])", "o", letters).replace("m", "rn").replace("w", "vv")


def store_shapes(apps, schema_editor):
    users = apps.get_model("accounts", "User").objects.values_list("pk", "username")
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany("UPDATE accounts_user SET name_shape = %s WHERE id = %s", [(shape(name), pk) for pk, name in users])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AddField("user", "name_shape", models.TextField(db_default="", db_index=True, editable=False)),
        migrations.AddField("user", "session_epoch", models.PositiveIntegerField(db_default=0, default=0, editable=False)),
        migrations.AddField("user", "shape_is_unique", models.BooleanField(db_default=False, default=False, editable=False)),
        migrations.AddConstraint(
            "user",
            models.UniqueConstraint(condition=models.Q(shape_is_unique=True), fields=["name_shape"], name="unique_name_shape"),
        ),
        migrations.RunPython(store_shapes, migrations.RunPython.noop),
    ]
