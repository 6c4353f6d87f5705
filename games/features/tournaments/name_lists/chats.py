"""Parts a copied chat into its messages, as WhatsApp and Telegram write them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_DATE = r"\d{1,4}[./-]\d{1,2}(?:[./-]\d{1,4})?"
_TIME = r"\d{1,2}[:.]\d\d(?::\d\d)?(?: ?(?:[ap]\.? ?m\.?|ص|م|صباحًا|مساءً))?"
_STAMP = rf"(?:{_DATE}[,،]? (?:at )?{_TIME}|{_TIME}[,،]? {_DATE}|(?=\d\d?:){_TIME})"
# With no sender, it is the app that speaks.
_STAMP_FIRST = re.compile(
    rf"(?:\[{_STAMP}\]|{_STAMP} [-–]|{_STAMP}(?= [^:,;\t]{{1,80}}: )) ?(?:(?P<sender>[^:]{{1,80}}):(?P<text>.*)|.*)",
    re.IGNORECASE,
)
_SENDER_FIRST = re.compile(rf"(?P<sender>.{{1,80}}?)[,،]? \[{_STAMP}\]:?(?P<text>.*)", re.IGNORECASE)
_APPS_NOTE = re.compile(
    r"<[^<>]{1,80}>|^(?:(?:image|video|audio|sticker|GIF) omitted|(?:This message was|You) deleted.*"
    r"|Messages and calls are end-to-end.*|تم حذف هذه الرسالة)$"
)


class Message(NamedTuple):
    sender: str
    lines: list[str]


def messages_in(lines: Sequence[str]) -> list[Message]:
    """None, unless it is a chat. Whatever stands before the first stamp is a message with no sender."""
    messages = [Message("", [])]
    for line in lines:
        if found := _STAMP_FIRST.fullmatch(line.strip()) or _SENDER_FIRST.fullmatch(line.strip()):
            messages.append(Message(found["sender"] or "", []))
        if text := _APPS_NOTE.sub("", ((found["text"] or "") if found else line).strip()).strip():
            messages[-1].lines.append(text)
    return [one for one in messages if one.lines] if any(one.sender for one in messages) else []
