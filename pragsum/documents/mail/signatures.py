"""What stands around a message's own words: a greeting, a signature, a disclaimer."""

import re
from collections.abc import Sequence
from itertools import takewhile

from pragsum.documents.mail.cues import cue
from pragsum.text.folding import LETTERS
from pragsum.text.line_wrapping import MAIL_WIDTHS
from pragsum.text.sentences import is_finished

_DELIMITER = re.compile(r"--|__|/--")
_RULE = re.compile(r"[\W_]{4,}")
_CONTACT = re.compile(r"@|://|www\.|\d{3}[ .)-]+\d{3,4}\b|\+\d{1,3}[ (-]")
_POSTSCRIPT = re.compile(r"P\.? ?S\b", re.IGNORECASE)
_LONE_NAME = re.compile(r"(?:[-*•] )?[^\W\d_]+(?: [^\W\d_]+)?")
_ATTACHMENT = re.compile(r"\w+/[\w.+-]+ attachment: |\[(?:cid|image):")
_LONGEST_SIGNATURE = 12


def without_greeting_and_signature(lines: Sequence[str], sender: str) -> list[str]:
    names = {name for name in LETTERS.findall(sender.lower()) if len(name) > 1}
    lines = [line for line in lines if not _ATTACHMENT.match(line)]
    filled = [place for place, line in enumerate(lines) if line]
    if len(filled) > 1 and _is_greeting(lines[filled[0]]):
        filled.pop(0)
    if not filled:
        return []
    texts = [lines[place] for place in filled]
    kept = _before_contacts(texts[: _before_signature(texts, names)], names)
    end = filled[kept] if kept < len(filled) else len(lines)
    postscript = next((n for n in filled[kept:] if _POSTSCRIPT.match(lines[n])), len(lines))
    return [*lines[filled[0] : end], "", *takewhile(bool, lines[postscript:])]


def _is_greeting(line: str) -> bool:
    words = len(line.split())
    if cue(r"<greetings>\b").match(line):
        return words <= 4 or (words <= 7 and line[-1] in ",:")
    return words <= 2 and line[-1] in ",:" and line[0].isupper()


def _before_signature(lines: list[str], names: set[str]) -> int:
    for place, line in enumerate(lines):
        if _DELIMITER.fullmatch(line) or cue(r"\W*<footers>").match(line):
            return place
        following = lines[place + 1] if place + 1 < len(lines) else ""
        # A "Thanks!" in the middle of a message is followed by more of the message.
        goes_on = _is_sentence(following) and not _POSTSCRIPT.match(following)
        goes_on |= following.startswith(("1. ", "1) ", "• "))
        above = lines[place - 1]
        ends_wrapped = len(above) in MAIL_WIDTHS and not is_finished(above) and line[-1] == "."
        if (
            place
            and not ends_wrapped
            and (
                (_is_name(line, names) and not _is_in_list(lines, place))
                or (_is_sign_off(line) and not goes_on)
            )
        ):
            return place
    return len(lines)


def _is_in_list(lines: list[str], place: int) -> bool:
    """Whether the name is one of a list that a colon announces in the middle of a message."""
    start = max(0, place - _LONGEST_SIGNATURE)
    above = (line for line in reversed(lines[start:place]) if not _LONE_NAME.fullmatch(line))
    below = lines[place + 1 : place + _LONGEST_SIGNATURE]
    return next(above, "").endswith(":") and any(map(_is_sentence, below))


def _is_sign_off(line: str) -> bool:
    """Whether the line is a sign-off, alone or with a name: "Regards, Ann"."""
    match = cue(r"(?:<sign_offs>\b[\s,.!&-]*(?:and )?)+").match(line)
    rest = line[match.end() :].split() if match else []
    return bool(match) and len(rest) <= 2 and not any(word[0].islower() for word in rest)


def _is_name(line: str, names: set[str]) -> bool:
    """The sender's name, or the start of it."""
    words = LETTERS.findall(line.lower())
    return (
        0 < len(words) == len(line.strip("-–—~/ ").replace("-", " ").split()) <= 4
        and any(len(word) > 2 or word in names for word in words)
        and all(len(word) == 1 or any(name.startswith(word) for name in names) for word in words)
        and line[-1] not in ",:?"
    )


def _before_contacts(lines: list[str], names: set[str]) -> int:
    """Finds a signature without a sign-off: last lines that have an address and no sentence."""
    start = len(lines)
    while start > max(1, len(lines) - _LONGEST_SIGNATURE) and not _is_sentence(lines[start - 1]):
        start -= 1
    for place in range(start, len(lines)):
        line = lines[place]
        is_named = not names.isdisjoint(LETTERS.findall(line.lower())[:1])
        if (is_named or _RULE.fullmatch(line)) and any(map(_CONTACT.search, lines[place:])):
            return place
    end = len(lines)
    while end > start and _CONTACT.search(lines[end - 1]) and is_finished(lines[start - 1]):
        end -= 1
    return end


def _is_sentence(line: str) -> bool:
    words = line.split()
    small = sum(word.islower() and word.isalpha() for word in words)
    return small >= 6 or (small >= 2 and is_finished(line) and not _CONTACT.search(line))
