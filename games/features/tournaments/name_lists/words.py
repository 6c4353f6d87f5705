"""The words by which a heading, a column's title and a chat's small talk are told from a name."""

import re

from accounts.names import search_key


def _words(text: str) -> list[str]:
    """Without the Arabic article."""
    return [word.removeprefix("ال") for word in re.findall(r"[^\W\d_]+", search_key(text))]


def _any_of(text: str) -> frozenset[str]:
    return frozenset(_words(text))


_PERSON = _any_of(
    "name names player players entrant entrants participant participants member members partner partners surname"
    " firstname lastname fullname nickname username competitor competitors contestant contestants attendee"
    " الاسم الأسماء الأسامي اللاعب اللاعبين اللاعبون اللعيبة المشارك المشاركين المشاركون المشترك المشتركين المتسابق"
    " المتسابقين المتسابقون المشتركون العضو الأعضاء الشريك"
)
_GROUP = _any_of("team teams pair pairs الفريق الفرق الزوج الأزواج الثنائي")
_ORDINAL = _any_of("no a b c d e f g h رقم الأول الثاني الثالث الرابع الخامس السادس السابع الثامن")
_SURNAME = _any_of("last lastname surname family العائلة اللقب الأخير")
_BESIDE = _SURNAME | _any_of("first second full your s of the and one two a b الأول الثاني الكامل بالكامل الثلاثي و")
_OTHER_COLUMN = _any_of(
    "no number id rank seed phone mobile email mail e paid notes note city club rating score timestamp date table age"
    " seq serial town address country العنوان المنطقة المحافظة السن"
    " م الرقم مسلسل الترتيب المركز الهاتف التليفون الموبايل الجوال البريد ملاحظات المدينة النادي التصنيف النقاط التاريخ"
)
_OCCASION = _any_of(
    "cup tournament championship league list tonight signup signups registration attendees basra export report"
    " monday tuesday wednesday thursday friday saturday sunday"
    " بطولة كأس دورة الدوري مسابقة قائمة كشف التسجيل الحضور الباصرة الليلة"
)
_TOTAL = _any_of("total count المجموع الإجمالي العدد")
_SMALL_TALK = _any_of(
    "me i im in too also count add yes no ok okay thanks please coming hi hello sure"
    " أنا وأنا معاكم معكم كمان تمام ماشي حاضر موجود جاي سجلني ضيفني اكتبني شكرا نعم لا أيوه عليكم يا"
)
_ANSWER = _any_of("yes no y n x true false paid unpaid ok done نعم لا تم دفع مدفوع لم يدفع")


def titles_names(cell: str) -> bool:
    """As Name, Player 2 and اسم اللاعب do."""
    words = set(_words(cell))
    return bool(words & _PERSON) and words <= _PERSON | _BESIDE


def titles_surnames(cell: str) -> bool:
    words = set(_words(cell))
    return bool(words & _SURNAME) and words <= _PERSON | _BESIDE


def titles_other_column(cell: str) -> bool:
    """As #, Phone and رقم الهاتف do. E alone may be a name, and so may Table 1."""
    words = set(_words(cell))
    is_known = bool(words - {"e"}) and words <= _OTHER_COLUMN and not any(map(str.isdecimal, cell))
    return is_known or cell.strip() in ("#", "№")


def is_title(cell: str) -> bool:
    """Of any column."""
    words, known = set(_words(cell)), _PERSON | _GROUP | _OTHER_COLUMN
    return titles_surnames(cell) or (bool(words & known) and words <= known | _BESIDE)


def numbers_a_team(cell: str) -> bool:
    """As Team 1 and الفريق الأول do."""
    words = set(_words(cell))
    return bool(words & _GROUP) and words <= _GROUP | _ORDINAL


def is_heading(line: str) -> bool:
    words = _words(line)
    if line.endswith((":", "?", "؟")) or (len(words) > 1 and not _OCCASION.isdisjoint(words)):
        return True
    # Player 1 may be a name, and a letter alone may too.
    return len(line) > 2 and (is_title(line) or set(words) <= _OCCASION) and not any(map(str.isdecimal, line))


def is_total(line: str) -> bool:
    return bool(words := _words(line)) and words[0] in _TOTAL and set(words) <= _TOTAL | _PERSON | _GROUP


def is_small_talk(message: str) -> bool:
    words = _words(message)
    return not 0 < len(words) <= 5 or not _SMALL_TALK.isdisjoint(words)


def is_answer(cell: str) -> bool:
    return set(_words(cell)) <= _ANSWER
