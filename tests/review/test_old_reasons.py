from games.models import AnalysedRound, Analysis
from tests.review.analyses import analysed
from tests.review.review_pages import review, words
from tests.stories import finished


def test_reasons_of_an_earlier_release_are_shown_and_summed_as_new_ones_are(client, mona, sami):
    match = finished(mona, sami)
    faults = [ply for ply, grade in enumerate(analysed(match), 1) if grade.is_fault][-3:]
    client.force_login(mona)

    def shown():
        return [words(review(client, match, f"?ply={ply}"), "#commentary .reason") for ply in faults]

    new, summary, share = shown(), Analysis.objects.get().summary, AnalysedRound.objects.get()
    for grade in share.findings["grades"]:
        grade["reason"] = grade["reason"] and {"code": "risky_lay", "card": "AH", "rank": "7", "count": 3}
    share.save()
    Analysis.objects.update(summary={"version": 5})

    assert shown() == new and len(set(new)) == 3
    assert Analysis.objects.get().summary == summary
    assert AnalysedRound.objects.get().findings == share.findings
