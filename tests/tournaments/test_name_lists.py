"""Lists of names as people paste them."""

import pytest

from games.features.tournaments.name_lists.reading import readings

NAMES = ["Adel", "أبو علي", "Camil 2"]


def read(text, pairs=False):
    return [one.names for one in readings(text, pairs)]


@pytest.mark.parametrize(
    "line",
    [
        "{name}",
        "\u200f \u202b{name}\u202c\u00a0،\r",
        *("{n}. {name}", "{n}.{name}", "{n} {name}", "({n}) {name}", "#{n} {name}", "{n}/{name}", "{n} - {name}"),
        *("{a}- {name}", "{a}ـ {name}", "{a}{name}", "\u200f{a}\u200f) {name}", "{name} .{n}", "{letter}) {name}"),
        *("{n}\ufe0f\u20e3 {name}", "{circled} {name}", "•{name}", "-{name}", "* {name}", "▪\ufe0f{name}", "+ {name}"),
        *("👍🏽 {name} 🇪🇬", "{n}. *{name}* ✅", "*{n}. {name}*", "@{name}", "- [x] {name}", '"{name}"'),
        *(
            "{n}. {name} - 0100 123 456{n}",
            "{n},{name},,",
            ",{name}",
            "{n}\t{name}\t",
            "{a}؛{name}",
            "| {n} | {name} |",
        ),
        *(
            '"{n}";"{name}";"+20 100 123 456{n}";p{n}@example.com',
            "{name},Cairo,paid",
            "{name}    0100123456{n}    Cairo",
            "{n}\t1/2/2027 9:0{n} PM\t{name}",
        ),
        *("{n}. {name} (دفع) ✅", "{name} - paid", "{name} p{n}@example.com", "{name} <p{n}@example.com>"),
        "[12/03/2027, 21:0{n}:11] Mona: {name}",
        "12/03/2027, 9:0{n}\u202fpm - Sender {n}: {name}",
        "[٩:٠{a} م، ٢٠٢٧/٣/١٢] +20 100 123 4567: {n}- {name}",
        "Mona, [12.03.2027 21:0{n}]\n{name}\n",
        *("\x1b[1;3{n}m{name}\x1b[0m", "\x1b[32m\x1b[K{n}\x1b[m\x1b[K:{name}", "\x1b[38;5;20{n}m{name}\x1b(B\x1b[m"),
        *("^[[31m{n}. {name}^[[0m", "[1;3{n}m{name}[0m", "\\033[1m{name}\\033[0m"),
        "\x1b]8;;https://example.com/{n}\x1b\\{name}\x1b]8;;\x1b\\",
        *("<li>{name}</li>", "<b>{name}</b>", "{name}<BR/>", '<p dir="rtl">{n}.&nbsp;<span>{name}</span></p>'),
        *('<a href="/u/{n}" style="a:b;c:d">{name}</a>', "<tr><td>{n}</td><td>{name}</td></tr>", "{n}.&#160;{name}"),
    ],
)
def test_what_surrounds_a_name_is_dropped(line):
    marks = zip(NAMES, "123", "١٢٣", "abc", "①②③", strict=True)
    lines = [line.format(name=name, n=n, a=a, letter=letter, circled=circled) for name, n, a, letter, circled in marks]
    assert read("\n".join(lines)) == [NAMES]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffAdel\r\n\r\n  أبو   علي \r\nCamil 2\r\n",
        "Adel، أبو علي, Camil 2",
        "Players: Adel, أبو علي, Camil 2",
        "Friday cup\nAdel, أبو علي, Camil 2",
        "1. Adel 2. أبو علي 3. Camil 2",
        "Adel\n2. أبو علي\n3) Camil 2\n4.\n5-",
        "🏆 *قهوة الحاج* 🏆\n1. Adel\n٢- أبو علي\n3. Camil 2",
        "بطولة رمضان\nالأسماء\nAdel\nأبو علي\nCamil 2\n-----\nالمجموع 3",
        "```csv\nAdel\nأبو علي\nCamil 2\n```",
        "Name\nAdel\nأبو علي\nCamil 2",
        "sep=;\nSpring;;\n;;\nم;المنطقة;اسم اللاعب\n1;Giza;Adel\n2;Suez;أبو علي\n3;Qena;Camil 2\n;Total;3",
        'Name,Notes\nAdel,"late,\nperhaps"\nأبو علي,"says ""hi"""\nCamil 2,',
        "First name,Last name\nAdel,\nأبو,علي\nCamil,2",
        "1,Adel,\nN/A,أبو علي,\n3,Camil\t2,",
        "Adel: paid\nأبو علي: دفع\nCamil 2: 50",
        "[21:00] Mona: Here is everyone who comes to play\nAdel\nأبو علي\nCamil 2",
        "1,Adel,member\n2,أبو علي,guest\n3,Camil 2,guest\n,,guest",
        "Seq,Who\n1,Adel\n2,أبو علي\n3,Camil 2",
        "<h2>Players</h2><ol><li>Adel<li><p>أبو\n  علي</p><li>Camil 2</ol>",
        "<!doctype html><head><title>Sheet</title><style>td { color: red }</style></head><table>\n"
        "<tr>\n\t<th>Town</th>\n\t<th>Name</th>\n</tr><!-- paid -->\n<tr>\n\t<td>Giza</td>\n\t<td>Adel</td>\n</tr>\n"
        "<tr><td>Suez<td><p>أبو</p><p>علي</p><tr><td><td><b>Camil</b> 2</table>",
        "1/2/27, 21:00 - Mona added you\n1/2/27, 21:01 - Mona: Tonight:\n1. Adel\n2. أبو علي\n"
        "1/2/27, 21:02 - Sami: <Media omitted>\n1/2/27, 21:03 - Sami: ok 👍\n"
        "1/2/27, 21:04 - Camil: Tonight:\n1. Adel\n2. أبو علي\n3. Camil 2 <This message was edited>",
    ],
)
def test_headings_titles_and_small_talk_are_no_names(text):
    assert read(text) == [NAMES]


@pytest.mark.parametrize(
    "names",
    [
        ["7 Up", "A. Hassan", "O'Neil", "Abdel-Rahman", "Adel + Basma", "C++", "x_y_z", "Ali (Giza)"],
        ["Player 1", "Player 2", "Player 3"],
        ["لاعب رقم 1", "لاعب رقم 2"],
        ["a", "b", "c", "d", "e"],
        ["<Mona>", "Ali <3", "Sami [5m]", "<script>alert(1)</script>"],
        ["مُحَمَّد", "جمعة", "رمضان"],
    ],
)
def test_names_that_look_like_marks_are_kept(names):
    assert read("\n".join(names)) == [names]
    assert read("\n".join(f"{n}. {name}" for n, name in enumerate(names, 1))) == [names]
    assert read("\n".join(f"{n},{name}" for n, name in enumerate(names, 1))) == [names]


@pytest.mark.parametrize(
    "text",
    [
        *("", " \n•\n", "1,,\n2,,", "No,Name,Town", "Name,Phone", "الاسم,المدينة", "No,Name,Town\n1,,Giza\n2,,Suez"),
        *("#,Spieler", "No\tWho\n\t\n", "Champion;Phone number", "م,البطل", "<ul><li></li></ul>", "\x1b[0m"),
    ],
)
def test_a_list_with_no_names(text):
    assert read(text) == []


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        ("Adel,Hosny\nBasma,Nour", ["Adel|Basma", "Hosny|Nour", "Adel Hosny|Basma Nour", "Adel|Hosny|Basma|Nour"]),
        ("Adel\nBasma, Nour\nCamil", ["Adel|Basma, Nour|Camil", "Adel|Basma|Nour|Camil"]),
        ("Adel, Basma and Camil", ["Adel|Basma|Camil", "Adel|Basma and Camil"]),
        ("عادل و بسمة و وليد", ["عادل|بسمة|وليد", "عادل و بسمة و وليد"]),
        ("عادل، بسمة ووليد", ["عادل|بسمة|وليد", "عادل|بسمة ووليد"]),
        ("Tom and Jerry", ["Tom and Jerry"]),
        ("a, b, c, d, e", ["a|b|c|d|e"]),
        ("O&#39;Neil\nTom &amp; Jerry", ["O'Neil|Tom & Jerry"]),
        ("<b>Adel</b>\nBasma\nCamil", ["<b>Adel</b>|Basma|Camil", "Adel|Basma|Camil"]),
        ("1. Adel\n2. Basma\nCamil", ["Adel|Basma", "Adel|Basma|Camil"]),
        ("At the old café\n\nAdel\nBasma", ["Adel|Basma", "At the old café|Adel|Basma"]),
        ("[21:00] Mona: Adel\n[21:01] ~ Sami: أنا معاكم", ["Adel", "Adel|Sami", "Mona|Sami"]),
        ("[21:00] Mona: 1. Adel\n2. Basma\n[21:01] Sami: 1. Adel\n2. Sami", ["Adel|Sami", "Adel|Basma|Sami"]),
        ("[21:00] Mona: 1. Adel\n2. Basma\n[21:01] Sami: 3. Sami", ["Adel|Basma", "Adel|Basma|Sami"]),
    ],
)
def test_an_ambiguous_list_has_several_readings(text, ways):
    assert ["|".join(names) for names in read(text)] == ways


@pytest.mark.parametrize(
    "text",
    [
        "1. عادل + Basma\n2. Camil&وليد",
        "عادل و Basma\nCamil / وليد",
        "عادل وBasma\nCamil ووليد",
        "Team 1: عادل & Basma\nTeam 2: Camil / وليد",
        "الفريق الأول: عادل وBasma\nالفريق الثاني: Camil ووليد",
        "Team 1,عادل,Basma\nTeam 2,Camil,وليد",
        "1,عادل,Basma\n2,Camil,وليد",
        "Team,Player 1,Player 2\nLions,عادل,Basma\nOwls,Camil,وليد",
        "Lions\tعادل + Basma\nOwls\tCamil + وليد",
        "عادل ➕ Basma, Camil and وليد",
    ],
)
def test_pairs(text):
    assert read(text, pairs=True) == [["عادل + Basma", "Camil + وليد"]]
