"""A text file's lines, with clean characters and each list mark at the start of its line."""

import re
import unicodedata
from collections import Counter

from pragsum.documents.cleaning import SOFT_HYPHEN, clean_characters, expand_ligatures
from pragsum.documents.text.line_search import LineSearch, edit_lines
from pragsum.text.lists import split_list_mark
from pragsum.text.sentence_rules import SentenceRules

_LONE_SIGN = re.compile(r"\n( ?)([a-zA-Zß-ÿ+=|~¢¤°´.])(\n?[ \t]+)(?=(\w\w+)( [a-z])?)")
_SUPERSCRIPT = re.compile(r"\n(\d(?:, ?\d)?|\(\d\)|[a-z]{2}|[®™†‡*]|TM)\n(?=[ ,.)a-z])")
# A digit after these is no footnote, but part of "m2" or "CO2".
_TAKES_DIGIT = re.compile(r"(?:(?:^|[\s(])[\d.,]*\s?k?m|O)$")
# A PDF may draw a bullet after its item's first words, which puts it inside the line.
_LATE_BULLETS = "•■●>"
_LATE_BULLET = re.compile(rf"[{_LATE_BULLETS}](?:(?<=\S .)(?:\t|(?= ?\n))|(?<=\S  .)(?=\s))")
_OTHER_LINE_ENDS = "\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
# Many PDFs give a space after every ligature, as in "fi nancial".
_SPACED_LIGATURE = re.compile(r"(f[il]) (?=[a-z])")


def split_lines(text: str, rules: SentenceRules) -> list[str]:
    """White space is kept, as it tells of indents, wrapping and table cells."""
    ligatures_spaced = "ﬁ" in text and text.count("ﬁ ") > text.count("ﬁ") / 3
    text = expand_ligatures(unicodedata.normalize("NFC", text))
    if ligatures_spaced or text.count(" fi ") > 2:
        text = _SPACED_LIGATURE.sub(r"\1", text)
    text = _between_line_feeds(text)
    text = _restore_letter_bullets(_SUPERSCRIPT.sub(_lower_superscript, text), rules)
    # A glyph that had no character is cleaned like a control code.
    text = text.replace("\ufffd", "\0")
    lines, search = text.split("\n"), LineSearch(text)
    edit_lines(lines, search.lines_with(*_LATE_BULLETS), _front_bullets)
    for place in search.unprintable_lines():
        lines[place] = _clean(lines[place])
    return lines[1:-1]


def _between_line_feeds(text: str) -> str:
    """Each line after a line feed, and one more at the end. Most texts need no splitting."""
    if text and not any(map(text.__contains__, _OTHER_LINE_ENDS)):
        return f"\n{text}" if text[-1] == "\n" else f"\n{text}\n"
    return "\n".join(["", *text.splitlines(), ""])


def _clean(line: str) -> str:
    if line.replace("\t", " ").replace("\xa0", " ").isprintable():
        return line
    marked = split_list_mark(line)
    if marked and not line.lstrip().startswith(marked[0]):
        line = " ".join(marked)
    cleaned = clean_characters(line)
    if line.rstrip().endswith(SOFT_HYPHEN) and cleaned.rstrip()[-1:].isalpha():
        return cleaned.rstrip() + SOFT_HYPHEN
    return cleaned


def _lower_superscript(match: re.Match[str]) -> str:
    """Text from a PDF has a superscript on a line of its own. A footnote's number is dropped."""
    mark, text = match[1], match.string
    before = text[max(0, match.start() - 16) : match.start()]
    after = text[match.end() : match.end() + 2]
    if not before[-1:].strip():
        return match[0]
    goes_on = after.lstrip(" ")[:1].islower() or after.lstrip(" ")[:1] in tuple("(,.)")
    gap = "\n" if not goes_on else " " if after[0].isalpha() else ""
    if mark.isalpha() and mark.islower():
        return mark + gap.strip("\n") if before[-1].isdigit() else match[0]  # an ordinal's ending
    if not any(map(str.isdigit, mark)):
        return mark + gap if goes_on or mark != "*" else match[0]
    if mark in ("2", "3") and _TAKES_DIGIT.search(before):
        return mark + gap
    return gap if _is_footnote_mark(before[-1], after[0]) else match[0]


def _is_footnote_mark(before: str, after: str) -> bool:
    """A digit after a number is a chart's label, and one after a sentence starts the footnote."""
    return not before.isdigit() and before != "." and not after.isalpha()


def _restore_letter_bullets(text: str, rules: SentenceRules) -> str:
    """Symbol fonts draw bullets from letters: find those that keep standing before a capital."""
    seen: Counter[str] = Counter()
    as_bullet: Counter[str] = Counter()
    for indent, sign, gap, word, sentence in _LONE_SIGN.findall(text):
        seen[sign] += 1
        # A capital before a name is an initial, unless it is set off as a bullet is.
        set_off = not sign.isupper() or bool(sentence and (indent or "\t" in gap))
        as_bullet[sign] += set_off and word.istitle()
        # A sign alone on its line may be a bullet even if its item starts in lower case.
        seen[sign] -= "\n" in gap and word.islower()
    bullets = {
        sign
        for sign, times in as_bullet.items()
        if times >= max(8 if sign.isupper() else 3, seen[sign] / 4)
        and sign.lower() not in rules.connectives | {"i"}
    }
    if not bullets:
        return text
    return _LONE_SIGN.sub(lambda match: "\n• " if match[2] in bullets else match[0], text)


def _front_bullets(text: str) -> str:
    parts: list[str] = []
    done = 0
    for match in _LATE_BULLET.finditer(text):
        nearby = max(done, match.start() - 200)
        start = text.rfind("\n", nearby, match.start()) + 1
        mark = match[0][0]
        if (
            start
            and mark not in text[start : match.start()]
            and (mark != ">" or not text[start].islower())
        ):
            parts += text[done:start], mark, " ", text[start : match.start()]
            done = match.end()
    return "".join([*parts, text[done:]])
