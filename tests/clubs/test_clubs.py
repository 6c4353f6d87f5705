from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.deletion import delete_account
from games.features.clubs import membership, online_results
from games.features.clubs.models import Club, Line, Result
from games.models import Match, Rating
from games.services.audit.marks import Marks
from games.services.matches import waiting
from games.services.matches.loading import load
from games.services.ratings.voiding import void_match
from tests.players.player_pages import placed
from tests.social.pages import browser_of, notices, page, path_of, post, reason, table_at
from tests.stories import connect, play_on


def found(founder, *members, **fields):
    path = post(founder, "/clubs/new/", **{"name": "قهوة الحاج", **fields})["Location"]
    for member in members:
        assert post(member, path + "join/").status_code == 302
    return path


def roles(viewer, path):
    return {
        row.attributes["data-member"]: row.attributes["data-role"]
        for row in page(viewer, path + "members/").css("[data-member]")
    }


def standings(viewer, path, month=""):
    rows = page(viewer, f"{path}?month={month}").css("#standings [data-player]")
    return [(row.attributes["data-player"], row.css_first("b").text()) for row in rows]


def play(table, *people):
    for number, user in enumerate(people):
        post(user, path_of(table) + "join/")
        connect(table, user)
        table = waiting.add_seed(table.id, user.pk, f"{number:032x}")
    return play_on(table)


def type_in(user, path, sheet="a", **sides):
    return post(user, path + "results/", sheet=sheet, name=list(sides), points=list(sides.values()))


def test_someone_who_was_removed_stays_out(mona, sami):
    path = found(mona, sami, sami)
    assert post(sami, path + "members/", user=mona.pk, role="removed").status_code == 403
    post(mona, path + "members/", user=sami.pk, role="removed")
    post(sami, path + "leave/")
    assert reason(post(sami, path + "join/")) == (403, "An organiser removed you from this club.")
    assert post(sami, path + "play/").status_code == type_in(sami, path, a=1, b=2).status_code == 403
    post(mona, path + "members/", user=sami.pk, role="member")
    assert roles(mona, path) == {"mona": "organiser"}
    assert post(sami, path + "join/").status_code == 302


def test_joining_by_approval(mona, sami):
    path = found(mona, sami, by_approval="on")
    assert browser_of(sami).get(path + "members/").status_code == 403
    assert page(mona, path).css("#asking")
    post(mona, path + "members/", user=sami.pk, role="member")
    assert roles(sami, path) == {"mona": "organiser", "سامي": "member"}


@pytest.mark.parametrize("how", ["deleted", "banned", "left"])
def test_a_club_outlives_its_founder(mona, sami, hala, how):
    path = found(mona, sami, hala)
    type_in(mona, path, mona=101, hala=87)
    if how == "deleted":
        delete_account(mona)
    elif how == "banned":
        mona.is_active = False
        mona.save()
    else:
        post(mona, path + "leave/")
    assert roles(hala, path) == {"سامي": "organiser", "hala": "member"}
    assert ("mona" in page(hala, path).text()) == (how != "deleted")


def test_a_private_club_shows_nothing_to_outsiders(mona, sami, hala, client):
    path = found(mona, sami, private="on", by_approval="on", name="Secret cafe")
    post(mona, path + "members/", user=sami.pk, role="member")
    table = play(table_at(post(mona, path + "play/", rated="on", target=0)), mona, sami)
    cup = post(mona, "/tournaments/new/", name="Secret cup", club=path.split("/")[2])["Location"]
    post(hala, path + "join/")
    again = play(table_at(post(mona, path_of(table) + "rematch/")), mona, sami)
    hidden = [path_of(one) + end for one in (table, again) for end in ("", "review/", "record.json", "scores/")]
    hidden += [cup + end for end in ("", "screen/", "results.json", "standings.csv", "entrants/")]
    hidden += [path + end for end in ("members/", "settings/", "rules/", "play/")] + [
        "/pad/?club=" + path.split("/")[2]
    ]
    for outsider in (client, browser_of(hala)):
        for address in [*hidden, path, "/", "/u/mona/", "/tournaments/", "/friends/"]:
            answer = outsider.get(address)
            assert "Secret" not in answer.text and (address not in hidden or answer.status_code in (302, 403)), address
        assert "mona" not in outsider.get(path).text and table.info.code not in outsider.get("/u/mona/").text
    assert f'href="/accounts/login/?next={cup}"' in client.get(cup).text.split("<main")[1]
    assert page(sami, path_of(table) + "review/")


def test_its_tables_use_its_rules_and_count_with_their_rematches(mona, sami, hala):
    path = found(mona, sami)
    assert post(sami, path + "rules/", preset="count").status_code == 403
    post(mona, path + "rules/", preset="egyptian", basra=25, target=0)
    table = table_at(post(sami, path + "play/", usual="on"))
    assert (table.info.rules.preset.basra, table.info.listed) == (25, False)
    assert table.info.code in page(mona, path).css_first("#club-tables").html
    assert post(hala, path_of(table) + "join/").status_code == 403
    table = play(table, sami, mona)
    for _ in range(2):
        table = play(table_at(post(sami, path_of(table) + "rematch/")), sami, mona)
    assert sum(float(score) for _, score in standings(hala, path)) == 3


def test_a_voided_match_leaves_the_standings(mona, sami):
    path = found(mona, sami)
    table = play(table_at(post(mona, path + "play/", rated="on", target=0)), mona, sami)
    assert standings(mona, path)
    void_match(table.id, timezone.now())
    assert standings(mona, path) == []


def test_whoever_stands_in_during_a_ban_cannot_take_the_club(mona, sami):
    path = found(mona, sami)
    mona.is_active = False
    mona.save()
    assert post(sami, path + "members/", user=mona.pk, role="removed").status_code == 403
    mona.is_active = True
    mona.save()
    assert post(mona, path + "members/", user=sami.pk, role="member").status_code == 302
    assert roles(mona, path) == {"mona": "organiser", "سامي": "member"}


def test_an_organiser_sets_a_table_for_two_others(mona, sami, hala, omar):
    path = found(mona, sami, hala)
    for seats in ([sami.pk], [sami.pk, sami.pk], [sami.pk, omar.pk]):
        assert post(mona, path + "set-table/", seat=seats).status_code in (400, 409)
    assert post(sami, path + "set-table/", seat=[mona.pk, hala.pk]).status_code == 403
    assert post(mona, path + "set-table/", seat=[sami.pk, hala.pk, "", ""]).status_code == 302
    assert notices(sami) == notices(hala) == ["table"]
    assert play(load(Match.objects.get().pk), sami, hala).info.user_ids == (sami.pk, hala.pk)


def test_a_typed_result_counts_once_and_never_in_elo(mona):
    path = found(mona)
    for points in ("٩١", "١٠١"):
        assert type_in(mona, path, **{"أبو علي": points, "حسن": "87"}).status_code == 302
    type_in(mona, path, "b", **{"ابو علي + Mona": 50, "حسن + x": 50})
    assert [score for _, score in standings(mona, path)] == ["1.5", "0.5", "0.5", "0.5"]
    assert len(page(mona, path).css("#club-results [data-typed]")) == 2 and not Rating.objects.exists()
    assert type_in(mona, path, a=1, b="x").status_code == 400
    assert type_in(mona, path, a=1, A=2).status_code == 409

    Club.objects.update(created_at=timezone.now() - timedelta(days=99))
    Result.objects.update(played_at=(then := timezone.now() - timedelta(days=40)))
    assert standings(mona, path) == []
    assert standings(mona, path, f"{then:%Y-%m}") == standings(mona, path, "all") != []
    assert standings(mona, path, "0001-13") == []


def test_long_standings_go_on_over_pages(mona, monkeypatch):
    monkeypatch.setattr("games.features.clubs.standings.STANDINGS_A_PAGE", 3)
    path = found(mona)
    for winner, loser in ("ac", "ad", "bd"):
        type_in(mona, path, winner + loser, **{winner: 101, loser: 50})
    first = page(mona, path + "?month=all")
    second = page(mona, path + first.css_first("#standings [rel=next]").attributes["href"])
    assert len(first.css("#standings [data-player]")) == 3 and not second.css("#standings [rel=next]")
    for shown in (second, page(mona, path + "?page=9")):
        assert [cell.text(strip=True)[0] for cell in shown.css("#standings tbody tr > *")][:2] == ["4", "d"]


def test_a_members_result_waits_for_an_opponent_or_an_organiser(mona, sami, hala, omar):
    path = found(mona, sami, hala, omar)
    type_in(sami, path, سامي=101, hala=3)
    first = Result.objects.get().pk
    type_in(sami, path, سامي=101, hala=30)
    assert post(hala, f"{path}results/{first}/", confirm="on").status_code == 409
    address = f"{path}results/{Result.objects.get().pk}/"
    assert [post(user, address, confirm="on").status_code for user in (sami, omar)] == [403, 403]
    assert standings(mona, path) == []
    post(hala, address, confirm="on")
    assert standings(mona, path) == [("سامي", "1"), ("hala", "0")]
    assert [post(user, address, remove="on").status_code for user in (hala, mona)] == [403, 302]
    assert standings(mona, path) == []


def test_names_and_limits(mona, sami, monkeypatch):
    assert [post(mona, "/clubs/new/", name=name).status_code for name in ("", " \u200f", "x" * 61)] == [400] * 3
    path = found(mona, name="  <b>نادي\u202e  &  co</b>")
    assert page(sami, path).css_first("h1").text() == "<b>نادي & co</b>"
    assert browser_of(sami).get(path + "qr.svg")["Content-Type"] == "image/svg+xml"
    assert page(mona, "/leaderboard/").css(f'#among a[href*="{path.split("/")[2]}"]')
    monkeypatch.setattr(membership, "MOST_MEMBERS", 1)
    assert post(sami, path + "join/").status_code == 429


def test_a_confirmed_result_is_beyond_its_typists_reach(mona, sami, hala):
    path = found(mona, sami, hala)
    type_in(sami, path, سامي=3, mona=101)
    type_in(sami, path, سامي=3, hala=101)
    address = f"{path}results/{Result.objects.get().pk}/"
    assert post(hala, address, confirm="on").status_code == 302
    again = [{"سامي": 3, "hala": 101}, {"سامي": 4, "hala": 101}, {"سامي": 3, "mona": 101}]
    assert [type_in(sami, path, **sides).status_code for sides in again] == [302, 409, 409]
    assert post(sami, address, remove="on").status_code == 403
    assert standings(mona, path) == [("hala", "1"), ("سامي", "0")]


def test_profiles_follow_a_clubs_privacy_of_the_day(mona, sami, hala):
    path = found(mona, sami)
    placed(mona, hala)
    tables = [play(table_at(post(mona, path + "play/", rated="on", target=0, pace=30)), mona, sami) for _ in range(3)]
    void_match(tables[0].id, timezone.now())
    waiting_page = page(mona, post(mona, path + "play/", rated="on", pace=30)["Location"])
    assert "unless the club is private" in waiting_page.css_first("#public-once-ended").text()

    def seen(viewer):
        pages = [page(viewer, f"/u/mona/{more}") for more in ("", "opponents/", "corrections/")]
        hidden = [node.attributes["data-hidden-matches"] for node in pages[0].css("[data-hidden-matches]")]
        records = [sum(int(cell.text()) for cell in row.css("td")) for row in pages[1].css(".rivals tbody tr")]
        return [sum(table.info.code in one.html for table in tables) for one in pages], records, hidden

    public = seen(hala)
    assert public == ([3, 0, 1], [2, 1], [])
    post(mona, path + "settings/", name="Club", private="on")
    assert seen(hala) == ([0, 0, 0], [1], ["2"]) and seen(mona) == public
    assert seen(sami) == ([3, 0, 1], [1], [])
    post(mona, path + "settings/", name="Club")
    assert seen(hala) == public and not list(online_results.audit())
    marks = online_results.audit.marks(Marks())
    Line.objects.filter(result__match=tables[1].id).update(halves=1)
    assert len(list(online_results.audit())) == 1
    assert len(online_results.audit.marks(Marks()).items() - marks.items()) == 1


def test_a_refusal_quotes_a_name_in_the_direction_that_it_is_written(mona):
    for name, quoted in (("قهوة " * 20, "\u2068قهوة"), ("Café " * 20, "\u2066Café")):
        assert quoted in post(mona, "/clubs/new/", name=name).text


def test_equal_records_share_a_rank(mona):
    path = found(mona)
    type_in(mona, path, "a", Ali=101, Badr=50)
    type_in(mona, path, "b", Dina=101, Emad=50)
    type_in(mona, path, "c", Fady=101, Emad=50)
    rows = page(mona, path).css("#standings [data-player]")
    ranks = {row.attributes["data-player"]: row.css_first("td").text() for row in rows}
    assert ranks == {"Ali": "1", "Dina": "1", "Fady": "1", "Badr": "4", "Emad": "5"}
