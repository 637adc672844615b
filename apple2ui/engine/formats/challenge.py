"""Writes and reads the line that challenges a friend, whatever chat and mail do to it.

The line is a boast, "NAME won this Minefield in 12.34 s", with check digits and then a code for the
field, which is a Tatham ID (see `tatham`).
"""

import html
import re
import unicodedata
import zlib
from datetime import date
from itertools import islice
from typing import NamedTuple
from urllib.parse import quote_plus, unquote

from apple2ui.engine.formats.tatham import read_broken_id, write_id
from apple2ui.engine.layout import Layout
from apple2ui.engine.race import Rival
from apple2ui.errors import InputError

FRIEND = "your friend"
"""What a rival with no name is called."""

_LINK_TO_TODAY = re.compile(r"\s*https?://[^\s#]+#daily(?:[^\w\s%]|%[\da-f]{2})*\s*", re.IGNORECASE)
"""Whatever closes a sentence or a bracket is often taken for a part of the link."""
_LONGEST_NAME = 20
_NAMELESS = "I"
_PAUSED = ", with a pause"
_OUR_NAME = re.compile(r"(?:=\r?\n)?".join("minefield"), re.IGNORECASE)
_CODE_BEGINS = re.compile(r"\W*\d+x\d")
_BEFORE, _AFTER = 500, 10_000  # characters round our name, which hold the largest code, quoted
_LONGEST_MESSAGE = 1_000_000
_MOST_MENTIONS = 100
_BOAST = re.compile(
    r"won\s+this\s+minefield\s+in\s+(?P<seconds>[0-9]{1,6}(?:[.,][0-9]+)?)\s*s\b"
    r"\s*(?:\((?P<day>[-0-9\s]{8,20})\))?(?P<paused>\s*,\s*with\s+a\s+pause)?"
    r"(?:\s*,\s*check\s+(?P<check>\w+))?\s*:?",
    re.IGNORECASE,
)
# What mail and chat add: quote marks, soft line ends, unseen characters and emphasis round a word.
_ADDED = re.compile(
    r"^[ \t>|]+|=\r?\n|[\xad\u200b-\u200f\u2060\ufeff\\]|</?[a-z]{1,6}>"
    r"|(?<![^\W_])[*_`~]+|[*_`~]+(?![^\W_])",
    re.MULTILINE,
)
_HYPHEN = re.compile("[\u2010-\u2015\u2212]")
_NOT_IN_A_NAME = '>:!?,;"\u201c()[]#=/+%&|*`~\\'
_QUOTED_NAME = re.compile(r'["\u201c]([^"\u201c\u201d]+)["\u201d]\s*\Z')
_NAME_IN_A_LINK = re.compile(rf"://[^\s#]*#(.{{1,{_LONGEST_NAME}}}) \Z")
_ESCAPED = '"\u201c\u201d%+&<'
_SENTENCE_END = re.compile(r"(?<=\w{2})(?<!\bMr|\bMs|\bMx|\bDr|\bSt)(?<!\bMrs)(?<!\bProf)\.\s")


class Challenge(NamedTuple):
    """Holds a field, and who has won it."""

    layout: Layout
    rival: Rival
    day: date | None = None
    """The date, if the sender says that this is a field of the day."""


def write_challenge(challenge: Challenge) -> str:
    layout, rival, day = challenge
    who = _written_name(_tidied(rival.name))
    how = (f" ({day})" if day else "") + _PAUSED * rival.was_paused
    return (
        f"{who} won this Minefield in {rival.seconds:.2f} s{how},"
        f" check {_check(challenge)}: {write_id(layout)}"
    )


def as_link(page: str, line: str) -> str:
    """Put a challenge in a link, after the #, since that part is never sent to the server."""
    return f"{page}#{quote_plus(line, safe=':,')}"


def is_link_to_today(text: str) -> bool:
    return bool(_LINK_TO_TODAY.fullmatch(text))


def read_challenge(text: str) -> Challenge | None:
    """Read the first challenge in a text, if any. Refuse a boast that no sound code follows."""
    has_boast = False
    for mention in islice(_OUR_NAME.finditer(text, 0, _LONGEST_MESSAGE), _MOST_MENTIONS):
        passage = _as_sent(text[max(mention.start() - _BEFORE, 0) : mention.end() + _AFTER])
        for boast in _BOAST.finditer(passage, 0, 2 * _BEFORE):
            try:
                return _read(passage, boast)
            except (InputError, ValueError):
                # With no code it may be a reply or a subject line, above the challenge itself.
                if _CODE_BEGINS.match(passage, boast.end()):
                    raise damaged() from None
                has_boast = True
    if has_boast:
        raise damaged()
    return None


def damaged() -> InputError:
    return InputError("this challenge is damaged; ask for it again, and paste all of it")


def _tidied(name: str) -> str:
    printable = "".join(char if char.isprintable() else " " for char in name)
    return " ".join(printable[:_LONGEST_NAME].split())


def _written_name(name: str) -> str:
    """Write a name in the plainest way that is read back whole: bare, in quotes, or escaped."""
    if not name:
        return _NAMELESS
    for written in (name, f'"{name}"'):
        if _name_ending(_as_sent(f"{written} ")) == name:
            return written
    return f'"{"".join(map(_escaped, name))}"'


def _escaped(char: str) -> str:
    is_safe = char == " " or (char not in _ESCAPED and _as_sent(char) == char)
    return char if is_safe else "".join(f"%{byte:02X}" for byte in char.encode())


def _as_sent(text: str) -> str:
    """Undo what links, chat and mail do to a text."""
    if re.search(r"(%20|\+)minefield", text, re.IGNORECASE):
        text = unquote(text.replace("+", " "))
    text = unicodedata.normalize("NFKC", html.unescape(text))
    return _HYPHEN.sub("-", _ADDED.sub("", text.replace("\r\n", "\n").replace("\r", "\n")))


def _read(passage: str, boast: re.Match[str]) -> Challenge:
    seconds = float(boast["seconds"].replace(",", "."))
    day = date.fromisoformat("".join(boast["day"].split())) if boast["day"] else None
    rival = Rival(_name_ending(passage[: boast.start()]), seconds, bool(boast["paused"]))
    challenge = Challenge(read_broken_id(passage[boast.end() :]), rival, day)
    if not seconds or (boast["check"] or _check(challenge)).lower() != _check(challenge):
        raise ValueError(boast[0])
    return challenge


def _name_ending(words: str) -> str:
    """Find the name at the end of some words, without any sentence or greeting before it."""
    if quoted := _QUOTED_NAME.search(words):
        return _tidied(unquote(" ".join(quoted[1].split()))) or FRIEND
    if (linked := _NAME_IN_A_LINK.search(words)) and linked[1] != _NAMELESS:
        return _tidied(linked[1]) or FRIEND
    clause = re.split(f" - |[\n{re.escape(_NOT_IN_A_NAME)}]", words.rstrip())[-1]
    name = _SENTENCE_END.split(clause)[-1].split()
    while len(" ".join(name)) > _LONGEST_NAME and len(name) > 1:
        del name[0]
    return FRIEND if name[-1:] in ([], [_NAMELESS]) else " ".join(name)


def _check(challenge: Challenge) -> str:
    """Make the check digits. A damaged code still gives a field, so only these reveal damage."""
    layout, rival, day = challenge
    return f"{zlib.crc32(f'{rival.seconds:.2f} {day} {write_id(layout)}'.encode()) & 0xFFFF:04x}"
