"""Gives every way in which a list can fairly be read. Where there are several, the organiser chooses."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from accounts.names import fold

from . import columns, markup, words
from .chats import Message, messages_in
from .marks import Item, has_letters, items_of, tidy, visible

_INLINE_NUMBER = re.compile(r" (?=\d{1,3} ?[.)\-–] ?[^\W\d])")
_FILES_OWN_LINE = re.compile(r"sep=|```\w*$", re.IGNORECASE)
_AND = re.compile(" (?:and|&|و) ")
# Arabic joins its "and" to the next word, but names such as وليد begin with it too.
_JOINED_AND = re.compile(r" و(?=\w\w)")
_BETWEEN_NAMES = re.compile("[,،;؛\t|•]")
# The surest first, so that Tom & Jerry + Mona is two names.
_BETWEEN_PARTNERS = [re.compile(one, re.IGNORECASE) for one in ("[+＋]", "&| و | and | مع | with ", "[/,،]| [-–—] ")]


class Reading(NamedTuple):
    # A pair is its two names with " + " between them.
    names: list[str]
    # Headings and other words that were taken for no name.
    left_out: list[str]
    # Worth offering, but not worth refusing the list for.
    is_unlikely: bool = False


def readings(text: str, pairs: bool = False) -> list[Reading]:
    """The likeliest first, and none if it has no names."""
    text = markup.plain(text)
    ways = list(_of_text(text, pairs))
    if (untagged := markup.without_tags(text)) != text:
        ways += [one._replace(is_unlikely=True) for one in _of_text(untagged, pairs)]
    found: dict[tuple[str, ...], Reading] = {}
    for names, left_out, is_unlikely in ways:
        if names:
            names = _as_pairs(names) if pairs else names
            left_out = [one for one in map(tidy, left_out) if has_letters(one)]
            found.setdefault(tuple(names), Reading(names, left_out, is_unlikely))
    return list(found.values())


def _of_text(text: str, pairs: bool) -> Iterator[Reading]:
    lines = [visible(line) for line in text.replace("➕", "+").splitlines()]
    messages = messages_in(lines)
    return _of_chat(messages, pairs) if messages else _of_lines(lines, pairs)


def partners_in(line: str) -> list[str]:
    parted = next((parts for pattern in _BETWEEN_PARTNERS if len(parts := pattern.split(line)) > 1), [line])
    return [part.strip() for part in parted]


def _as_pairs(lines: Sequence[str]) -> list[str]:
    # Arabic joins its "and" to the next word. It also begins names such as وليد, so each line must have just one.
    unparted = [line for line in lines if len(partners_in(line)) == 1]
    if len(unparted) > 1 and all(line.count(" و") == 1 for line in unparted):
        lines = [line.replace(" و", " + ") if line in unparted else line for line in lines]
    return [" + ".join(map(tidy, partners_in(line))) for line in lines]


def _of_chat(messages: Sequence[Message], pairs: bool) -> Iterator[Reading]:
    lists = [one for one in messages if sum(item.is_marked for item in items_of(one.lines)) > 1]
    said = [line for one in messages for line in one.lines]
    if lists:
        # People copy the list, add themselves and send it again.
        talk = [line for one in messages if one not in lists for line in one.lines]
        sent = [next(_of_lines(one.lines, pairs), Reading([], [])) for one in lists]
        everyone = _once_each([name for one in sent for name in one.names])
        additions = [item.text for item in items_of(talk) if item.text and not words.is_small_talk(item.text)]
        additions = [text for text in additions if not words.is_heading(text)]
        for last in _of_lines(lists[-1].lines, pairs):
            yield last._replace(left_out=last.left_out + talk)
        if len(everyone) > len(_once_each(sent[-1].names)):
            yield Reading(everyone, talk)
        if additions:
            yield Reading(_once_each(everyone + additions), [line for line in talk if tidy(line) not in additions])
        return
    talk = [line for line in said if words.is_small_talk(line) and not _BETWEEN_NAMES.search(line)]
    named = [part for line in said if line not in talk for part in ([line] if pairs else _BETWEEN_NAMES.split(line))]
    written = list(_of_list([line for line in named if line.strip()]))
    yield from (Reading(one.names, one.left_out + talk) for one in written)
    if talk and len({one.sender for one in messages if one.sender}) > 1:
        # Whoever answers "me" gives their name as the sender.
        answering = [tidy(one.sender) for one in messages if one.sender and set(one.lines) <= set(talk)]
        yield Reading(_once_each((written[0].names if written else []) + answering), [])
        yield Reading(_once_each([tidy(one.sender) for one in messages if one.sender]), [])


def _once_each(names: Sequence[str]) -> list[str]:
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(fold(name), name)
    return list(first.values())


def _of_lines(all_lines: Sequence[str], pairs: bool) -> Iterator[Reading]:
    lines = [line for line in all_lines if any(map(str.isalnum, line)) and not _FILES_OWN_LINE.match(line)]
    if len(lines) == 1 or (len(lines) == 2 and _heads_a_line_of_names(*lines)):
        yield from (Reading(one.names, lines[:-1] + one.left_out) for one in _of_one_line(lines[-1], pairs))
    elif rows := columns.rows_of(lines):
        yield from _of_rows(rows, pairs)
    else:
        stands_apart = len(lines) > 2 and not all_lines[all_lines.index(lines[0]) + 1].strip()
        for one in _of_list([_unquoted(line) for line in lines], stands_apart):
            yield one
            if not pairs:
                parts = [tidy(part) for name in one.names for part in _BETWEEN_NAMES.split(name) if has_letters(part)]
                yield Reading(parts, one.left_out, is_unlikely=True)


def _heads_a_line_of_names(first: str, second: str) -> bool:
    return words.is_heading(tidy(first)) and not _BETWEEN_NAMES.search(first.strip())


def _unquoted(line: str) -> str:
    """A spreadsheet of one column quotes a cell that holds a comma or a quotation mark."""
    return columns.cells_of(line, "\t")[0] if re.fullmatch(r'"(?:[^"]|"")*"', line.strip()) else line


def _of_one_line(line: str, pairs: bool) -> Iterator[Reading]:
    heading, colon, rest = line.partition(":")
    has_heading = bool(colon and rest.strip() and has_letters(heading) and words.is_heading(tidy(heading)))
    line = _unquoted(rest if has_heading else line)
    parts = _INLINE_NUMBER.split(line.strip()) if items_of([line])[0].number is not None else [line]
    parts = [cell for part in parts for cell in _BETWEEN_NAMES.split(part) if cell.strip()]
    if len(parts) > 1 and _are_only_titles(parts):
        return
    parts = [part for part in parts if columns.may_be_a_name(part)] or parts
    if pairs and len(parts) == 2 and all(len(partners_in(part)) == 1 for part in parts):
        parts = [" + ".join(parts)]
    for way in [parts] if pairs else _parted_at_and(parts):
        yield from (Reading(one.names, [heading] * has_heading + one.left_out) for one in _of_list(way))


def _are_only_titles(parts: list[str]) -> bool:
    """The columns' titles, with no rows below them. A first part such as Players may instead head a line of names."""
    if any(map(words.titles_other_column, parts)) and not any(part.strip().isdecimal() for part in parts):
        return True
    first, *rest = [words.titles_names(part) and not any(map(str.isdecimal, part)) for part in parts]
    return any(rest) or (first and all(map(words.is_title, parts[1:])))


def _parted_at_and(parts: list[str]) -> list[list[str]]:
    """A sentence has "and" before its last name, or between them all. It may be part of a name, so both are offered."""
    for pattern in (_AND, _JOINED_AND):
        last = pattern.split(parts[-1]) if parts else []
        if len(last) > 1 and len(parts) + len(last) > 3:
            return [parts[:-1] + last, parts]
    return [parts]


def _of_rows(rows: list[list[str]], pairs: bool) -> Iterator[Reading]:
    at = columns.title_row(rows)
    titles, top = (rows[at], at + 1) if at is not None else ([], _rows_of_heading(rows))
    body = [row for row in rows[top:] if row != titles and not words.is_total(" ".join(row))]
    above = [" ".join(row) for row in rows if row not in body]
    choices = columns.choices(titles, body, pairs) if body else []
    for chosen in choices:
        lines = [(" + " if pairs else " ").join(filter(None, (tidy(row[one]) for one in chosen))) for row in body]
        nameless = [" ".join(row) for row, line in zip(body, lines, strict=True) if not line]
        for one in _of_list([line for line in lines if line]):
            yield Reading(one.names, above + one.left_out + nameless)
    if len(choices) > 1 and not pairs:
        cells = [cell for row in body for cell in row if columns.may_be_a_name(cell)]
        yield from (Reading(one.names, above + one.left_out) for one in _of_list(cells))


def _rows_of_heading(rows: Sequence[list[str]]) -> int:
    """Above numbered rows, those with no number are a heading."""
    numbered = [any(tidy(cell).rstrip(".)-").isdecimal() for cell in row) for row in rows]
    top = numbered.index(True) if True in numbered else 0
    if all(numbered[top:]) and any(tidy(cell).rstrip(".)-") in ("1", "١", "۱") for cell in rows[top]):
        return top
    return next((at for at, row in enumerate(rows) if not words.is_heading(tidy(" ".join(row)))), 0)


def _of_list(lines: Sequence[str], first_stands_apart: bool = False) -> Iterator[Reading]:
    items = items_of(lines)
    is_worded = any(has_letters(one.text) for one in items)
    items = [one for one in items if has_letters(one.text) or (not is_worded and any(map(str.isalnum, one.text)))]
    marked = [at for at, one in enumerate(items) if one.is_marked]
    is_marked_list = len(marked) > 1 and 2 * len(marked) >= len(items)
    # The places of the items that are no names.
    surely: set[int] = set()
    perhaps: set[int] = set()
    for at, item in enumerate(items):
        if _is_no_name(item, is_at_top=len(surely) == at and len(items) > at + 1):
            surely.add(at)
        elif is_marked_list and not item.is_marked:
            first_number = items[marked[0]].number
            if at < marked[0] and first_number == 1:
                surely.add(at)
            # A selection often misses the first line's number.
            elif not (at == marked[0] - 1 and first_number == 2):
                perhaps.add(at)
        elif at == 0 and first_stands_apart and len(item.text.split()) > 2 and not item.is_marked:
            perhaps.add(at)
    for out in (surely | perhaps, surely):
        yield Reading(
            [one.text for at, one in enumerate(items) if at not in out], [items[at].text for at in sorted(out)]
        )


def _is_no_name(item: Item, is_at_top: bool) -> bool:
    if item.is_marked:
        return item.number is None and item.text.endswith(":")
    return item.text.endswith(":") or words.is_total(item.text) or (is_at_top and words.is_heading(item.text))
