"""Names that would pass for a bot, a guest, a deleted account, or the people who run the site."""

import re
from collections.abc import Iterable

from .spelling import rough_shape


def _shapes(words: str) -> set[str]:
    return set(map(rough_shape, words.split()))


def _any_of(shapes: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(shapes)))})"


_BOT = _shapes("bot robot بوت روبوت البوت الروبوت آلي حاسوب الحاسوب")
_LEVELS = _shapes("easy medium hard expert سهل متوسط صعب خبير")
_BOT_OR_DELETED = {name for bot in _BOT for level in _LEVELS for name in (bot + level, level + bot)}
_BOT_OR_DELETED |= _shapes("formerplayer deletedplayer لاعبسابق لاعبمحذوف guest ضيف ضيفة")

# The regulars, in English and in Arabic.
_REGULARS = _shapes(
    "madamezizi madamzizi abusamir abousamir ustahamada ostahamada tetasalma amfathy amfathi ammfathy ablanawal"
    " maallemsayed maalemsayed مدامزيزي أبوسمير الأسطىحمادة أسطىحمادة تيتاسلمى عمفتحي أبلةنوال المعلمسيد معلمسيد"
)
# Many people have these names, so one with a number after it is let through.
_REGULARS_OF_ONE_WORD = _shapes("mishmish nidal مشمش نضال")

# Refused as any word of a name.
_ADMIN = _shapes(
    "admin admins administrator administration sysadmin moderator moderators webmaster"
    " إدارة الإدارة أدمن الأدمن أدمين الأدمين"
)
# These have everyday uses too, so they are refused only alone, or with each other and the fillers.
_SITE = _ADMIN | _shapes(
    "basra mod mods official operator root staff superuser support system"
    " باصرة الباصرة مدير المدير مشرف المشرف مشرفة المشرفة المشرفون المشرفين مسؤول المسؤول مسئول المسئول"
    " مشغل المشغل دعم الدعم النظام الموقع الرسمي"
)
_FILLERS = _shapes("the site team help owner tech real super فريق موقع الفني العام حساب الحساب صاحب نظام رسمي")
_SITE_NAME = re.compile(f"{_any_of(_FILLERS)}*{_any_of(_SITE)}{_any_of(_SITE | _FILLERS)}*")


def readings(name: str) -> list[list[str]]:
    """The name's words, in each way that it can be read: a digit may be a letter, and a capital may start a word."""
    bare = re.sub(r"[\d _-]+$", "", name)
    separators = (r"[ _-]+", r"[\d _-]+", r"[ _-]+|(?<=[a-z])(?=[A-Z][a-z])")
    return [list(map(rough_shape, re.split(separator, text))) for text in (name, bare) for separator in separators]


def passes_for_bot_or_deleted(name: str) -> bool:
    return any("".join(words) in _BOT_OR_DELETED or _BOT.intersection(words) for words in readings(name))


def passes_for_regular(name: str) -> bool:
    bare = rough_shape(re.sub(r"[ _-]+", "", name))
    return bare in _REGULARS_OF_ONE_WORD or any("".join(words) in _REGULARS for words in readings(name))


def passes_for_site(name: str) -> bool:
    return any(_SITE_NAME.fullmatch("".join(words)) or _ADMIN.intersection(words) for words in readings(name))
