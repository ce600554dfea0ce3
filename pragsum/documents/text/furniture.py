"""Dropping running headers, footers and page numbers from text that no longer has pages.

Text from a PDF often has a page's last line and the next page's first on one line, so a line may
be furniture only in part.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat

from pragsum.documents.furniture import most_repeated_first
from pragsum.documents.text.header_phrases import (
    NUMBERING,
    SEPARATORS,
    is_title,
    numbers_near,
    running_phrases,
)
from pragsum.documents.text.line_search import LineSearch
from pragsum.documents.text.margins import PAGE_TURN, clear_margins
from pragsum.text.sentence_rules import SentenceRules

# The file name, date and time that a printer's proof carries on each page.
_SLUG = (
    r"(?<!\S)\S++(?:(?<=\.indd)(?: \S++){1,2}?)? \d\d?[/.]\d\d?[/.]\d{2,4} \d\d?:\d\d(?::\d\d)?"
    r"(?: ?[aApP][mM]\b)?(?: Page \w+)?"
)
_SLUG_SIGN = re.compile(r"\.indd |\d(?: ?[aApP][mM])? Page ")
# A navigation trail: "Acme > Annual Report > Strategy".
_TRAIL = re.compile(r"(?:[^\W\d][^>]{3,60} > ){2,4}[^\W\d][^>]{3,120}(?<![.;,])")
_FEWEST_TRAILS = 8
_MOST_KEPT = 20


@dataclass(frozen=True, slots=True)
class BodyText:
    # A dropped line is empty, and `PAGE_TURN` stands where a running phrase was.
    lines: list[str]
    # For each line, the index of the given line that it is, or is a part of.
    origins: list[int]
    furniture: tuple[str, ...]


def remove_furniture(lines: list[str], rules: SentenceRules) -> BodyText:
    dropped: Counter[str] = Counter()
    bare = list(map(str.strip, lines, repeat(NUMBERING)))
    phrases = running_phrases(lines, bare, rules)
    cut: list[str] = []
    origins: list[int] = []
    done = 0
    for place, parts in _lines_with_furniture(lines, phrases, rules):
        dropped.update(part for part in parts[1::2] if part in phrases)
        parts = _with_page_turns(parts)
        cut += lines[done:place] + parts
        origins += [*range(done, place), *[place] * len(parts)]
        done = place + 1
    cut += lines[done:]
    origins += range(done, len(lines))
    if done:
        cut, kept = clear_margins(cut, Counter(bare), rules, dropped)
        origins = [origins[place] for place in kept]
    return BodyText(cut, origins, most_repeated_first(dropped)[:_MOST_KEPT])


def _lines_with_furniture(
    lines: list[str], phrases: list[str], rules: SentenceRules
) -> Iterator[tuple[int, list[str]]]:
    """Each such line's index, and its parts: text and furniture in turn."""
    search = LineSearch("\n".join(lines))
    trails = {place for place in search.lines_with(" > ") if _TRAIL.fullmatch(lines[place])}
    if len(trails) < _FEWEST_TRAILS:
        trails = set()
    slugs = {
        place for place in search.lines_with(".indd ", " Page ") if _SLUG_SIGN.search(lines[place])
    }
    pattern = re.compile(f"({'|'.join([*[_SLUG] * bool(slugs), *map(re.escape, phrases)])})")
    for place in sorted(slugs.union(trails, search.lines_with(*phrases))):
        parts = ["", lines[place], ""] if place in trails else pattern.split(lines[place])
        if len(parts) > 1 and (place in slugs or not _is_mention(parts, lines, place, rules)):
            yield place, parts


def _with_page_turns(parts: list[str]) -> list[str]:
    parts[0] = parts[0].rstrip(SEPARATORS)
    parts[1::2] = [PAGE_TURN] * (len(parts) // 2)
    parts[2::2] = [part.lstrip(" |/").rstrip() for part in parts[2::2]]
    return [part for part in parts if part.strip(SEPARATORS)]


def _is_mention(parts: list[str], lines: list[str], place: int, rules: SentenceRules) -> bool:
    """Whether the phrase is part of a sentence here, as the company's name or the title may be."""
    before, phrases, after = parts[0], " ".join(parts[1::2]), parts[-1]
    if after.startswith(tuple(".,;)’'")) or before.endswith("("):
        return True
    if any(map(str.isalpha, before[-1:] + after[:1])):
        return True
    if not "".join(parts[::2]).strip(NUMBERING):
        return False
    beside = before.split()[-1:] + after.split()[:1]
    if any(word.isdecimal() and len(word) < 4 for word in beside):
        return False
    if not (is_title(phrases, rules) or "www." in phrases):
        return bool(after) or not before.rstrip().endswith(tuple(rules.ends))
    introduced = before.rstrip().rpartition(" ")[2].lower() in rules.connectives
    in_sentence = before.rstrip()[-1:].islower() or after.lstrip()[:1].islower()
    return in_sentence and not numbers_near(lines, place, 1 if introduced else 4)
