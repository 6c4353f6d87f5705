"""Moves each analysis's grades, chances and luck into its rounds, as far as it had got."""

import json
import zlib

from django.db import migrations

OPENING_FLOOR = 4


def moves_a_round(apps, analysis):
    if analysis.match_id:
        deck = apps.get_model("games", "Round").objects.get(match=analysis.match_id, number=0).deck
    else:
        deck = json.loads(analysis.upload.record)["rounds"][0]["deck"]
    return len(deck.split()) - OPENING_FLOOR


def packed(value):
    return None if value is None else zlib.compress(json.dumps(value, separators=(",", ":")).encode())


def pack(apps, _schema_editor):
    Analysis, AnalysedRound = apps.get_model("games", "Analysis"), apps.get_model("games", "AnalysedRound")
    # One at a time, since each may hold megabytes.
    for pk in list(Analysis.objects.values_list("pk", flat=True)):
        analysis = Analysis.objects.get(pk=pk)
        length = moves_a_round(apps, analysis)
        AnalysedRound.objects.bulk_create(
            AnalysedRound(
                analysis=analysis,
                number=number,
                findings=packed(
                    {
                        "grades": analysis.grades[start : start + length],
                        # Only the first round has the position before its first move.
                        "chances": analysis.chances[start + 1 if start else 0 : start + length + 1],
                        "luck": [deal for deal in analysis.luck if deal["round"] == number],
                    }
                ),
            )
            for number, start in enumerate(range(0, analysis.graded, length))
        )
        emptied = {"record": "", "grades": [], "chances": [], "luck": [], "plain_summary": None}
        summary = packed(analysis.plain_summary)
        Analysis.objects.filter(pk=pk).update(summary=summary, place=analysis.moves, **emptied)


def unpack(apps, _schema_editor):
    """One that was under way is stopped, since the earlier code needs a record that asking again gives it."""
    Analysis, AnalysedRound = apps.get_model("games", "Analysis"), apps.get_model("games", "AnalysedRound")
    for pk in list(Analysis.objects.values_list("pk", flat=True)):
        stored = AnalysedRound.objects.filter(analysis=pk).order_by("number").values_list("findings", flat=True)
        rounds = [json.loads(zlib.decompress(each)) for each in stored]
        whole = {part: [each for one in rounds for each in one[part]] for part in ("grades", "chances", "luck")}
        Analysis.objects.filter(pk=pk).update(due_at=None, **whole)


class Migration(migrations.Migration):
    dependencies = [("games", "0025_analysis_queue")]

    operations = [migrations.RunPython(pack, unpack)]
