"""Dropping running headers, footers and page numbers from text that no longer has pages.

Text from a PDF often has a page's last line and the next page's first on one line, so a line may
be furniture only in part.
"""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import repeat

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


@dataclass(frozen=True, slots=True)
class BodyText:
    # A dropped line is empty, and `PAGE_TURN` stands where a running phrase was.
    lines: list[str]
    # For each line, the index of the given line that it is, or is a part of.
    origins: list[int]
    furniture: tuple[str, ...]


def drop_furniture(lines: list[str], rules: SentenceRules) -> BodyText:
    dropped: Counter[str] = Counter()
    bare = list(map(str.strip, lines, repeat(NUMBERING)))
    phrases = running_phrases(lines, bare, rules)
    search = LineSearch("\n".join(lines))
    trails = {place for place in search.lines_with(" > ") if _TRAIL.fullmatch(lines[place])}
    if len(trails) < _FEWEST_TRAILS:
        trails = set()
    slugs = {
        place for place in search.lines_with(".indd ", " Page ") if _SLUG_SIGN.search(lines[place])
    }
    places = slugs.union(search.lines_with(*phrases))
    pattern = re.compile(f"({'|'.join([*[_SLUG] * bool(slugs), *map(re.escape, phrases)])})")
    cut: list[str] = []
    origins: list[int] = []
    done = 0
    for place in sorted(places | trails):
        parts = ["", lines[place], ""] if place in trails else pattern.split(lines[place])
        if len(parts) == 1 or (place not in slugs and _is_mention(parts, lines, place, rules)):
            continue
        dropped.update(part for part in parts[1::2] if part in phrases)
        parts[0] = parts[0].rstrip(SEPARATORS)
        parts[1::2] = [PAGE_TURN] * (len(parts) // 2)
        parts[2::2] = [part.lstrip(" |/").rstrip() for part in parts[2::2]]
        parts = [part for part in parts if part.strip(SEPARATORS)]
        cut += lines[done:place] + parts
        origins += [*range(done, place), *[place] * len(parts)]
        done = place + 1
    cut += lines[done:]
    origins += range(done, len(lines))
    if dropped or done:
        cut, kept = clear_margins(cut, Counter(bare), rules, dropped)
        origins = [origins[place] for place in kept]
    return BodyText(cut, origins, tuple(phrase for phrase, _ in dropped.most_common(20)))


def _is_mention(parts: list[str], lines: list[str], place: int, rules: SentenceRules) -> bool:
    """Whether the phrase is part of a sentence here, as the company's name or the title may be."""
    before, phrases, after = parts[0], " ".join(parts[1::2]), parts[-1]
    if after.startswith(tuple(".,;)’'")) or before.endswith("("):
        return True
    if after[:1].isalpha() or before[-1:].isalpha():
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
