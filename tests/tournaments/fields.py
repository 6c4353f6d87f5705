"""Tournaments with real cards and awkward names, played some of the way."""

from itertools import product

from tests.tournaments.events import Event

_GIVEN = "أحمد Mona عبدالرحمن Sami يحيى Christina نجيب Yousef زينب Hala إبراهيم Omar فيروز Karim سلمى Tarek"
_FAMILY = "الشرقاوي Haddad Khoury المصري Nassar حجازي Mansour الدسوقي Saleh غنيم Barakat طه Zaki شاهين Fahmy رزق"
_LONG = [
    "الحاج عبد الفتاح محمد عبد المقصود الشرقاوي (أبو كريم) الكبير",
    "Maximilian Abdel-Rahman Wolfeschlegel of Alexandria",
]


def names(count, pairs=False):
    """In both scripts. Two are about as long as a name can be."""
    given, family = _GIVEN.split(), _FAMILY.split()
    people = [f"{given[one]} {family[(one + shift) % 16]}" for shift, one in product(range(16), repeat=2)]
    if pairs:
        return [f"{people[2 * number]} + {people[2 * number + 1]}" for number in range(count)]
    return [people[0], *_LONG, *people[1:]][:count]


def field(organiser, format, count, results=0, pairs=False):
    """With that many results entered, in the order of the pairings. With `None` it has not begun."""
    fields = {"name": "دورة رمضان Ramadan Cup", "format": format, "rounds": 3, "real_cards": "on", "manual": "on"}
    event = Event(organiser, names="\n".join(names(count, pairs)), **fields, **({"teams": "on"} if pairs else {}))
    if results is None:
        return event
    event.start()
    for number in range(results):
        if not (waiting := event.row.pairings.filter(how="").order_by("round", "slot")).exists():
            assert event.post("start/", after=event.row.round).status_code == 302
        points = [101 + number % 7, 40 + number * 13 % 59]
        assert event.post(f"pairings/{waiting[0].pk}/", points=points[:: 1 if number % 3 else -1]).status_code == 302
    return event
