"""Finding the phrases of running headers and footers in a text that has no page breaks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from pragsum.documents.text.line_search import LineSearch
from pragsum.text.sentence_rules import SentenceRules

SEPARATORS = " |/•·–—-:_>"
# What differs from page to page at the ends of a header.
NUMBERING = "0123456789" + SEPARATORS
# Two years, a date, or a row's last figures: a table may start at the top of every page.
COLUMN_HEADS = re.compile(r"\d{4} \d{4}|^\d\d? \w+ \d{4}$|\d \d+ \d+$")

_SEED_LENGTH = 14
_SEEDS = 10
_FEWEST_PAGES = 4
_MOST_LINES_A_PAGE = 500
_LONGEST_PHRASE = 25
_DATE_OR_TIME = re.compile(r"\d+(?:[/:.]\d+)+")
_YEAR = re.compile(r"(?:19|20)\d\d")


def running_phrases(lines: list[str], bare: list[str], rules: SentenceRules) -> list[str]:
    """Phrases that recur beside a rising number, or that give the report's title and year.

    `bare` are the same lines without their numbering.
    """
    phrases: list[str] = []
    for seed, places in _seeds(bare):
        if seed not in "\n".join(phrases) and (
            phrase := _header_phrase(seed, places, lines, rules)
        ):
            phrases.append(phrase)
    return sorted(phrases or _lone_titles(lines, rules), key=lambda text: (-len(text), text))


def _header_phrase(seed: str, places: list[int], lines: list[str], rules: SentenceRules) -> str:
    """The whole phrase that the lines with this seed share, if it is a header's."""
    turns = [(one, other) for one, other in pairwise(places) if other - one > 2]
    by_page = sum(other - one <= _MOST_LINES_A_PAGE for one, other in turns)
    if by_page < max(_FEWEST_PAGES - 1, 0.7 * len(turns)):
        return ""
    sample = [lines[place] for place in places[:: max(1, len(places) // 20)]]
    if not (is_title(sample[len(sample) // 2], rules) or _is_numbered(turns, lines)):
        return ""
    phrase = _whole_phrase(seed, sample)
    if len(phrase) < 8 or phrase[-1] in rules.ends or COLUMN_HEADS.search(phrase):
        return ""
    return phrase if is_title(phrase, rules) or _is_numbered(turns, lines) else ""


def numbers_near(lines: list[str], place: int, reach: int) -> set[int]:
    """What might be page numbers: the small numbers at the ends of the lines around a place."""
    words = lines[place].split()
    for line in lines[max(0, place - reach) : place + reach + 1]:
        if line[:1].isdecimal():
            words.append(line.partition(" ")[0])
        if line[-1:].isdecimal():
            words.append(line.rpartition(" ")[2])
    return {int(word) for word in words if len(word) < 4 and word.isdecimal()}


def shared_words(sides: list[list[str]], fewest: float) -> list[str]:
    """The longest sequence of first words that at least `fewest` of the lists share."""
    words: list[str] = []
    while len(words) < _LONGEST_PHRASE:
        following = [side[len(words)] for side in sides if len(side) > len(words)]
        word, times = Counter(following).most_common(1)[0] if following else ("", 0)
        if times < fewest:
            break
        sides = [side for side in sides if side[len(words) : len(words) + 1] == [word]]
        words.append(word)
    return words


def _seeds(bare: list[str]) -> Iterator[tuple[str, list[int]]]:
    """The commonest ends and starts of lines all through the text, each with its lines."""
    search = LineSearch("\n".join(bare))
    for edge in slice(-_SEED_LENGTH, None), slice(_SEED_LENGTH):
        places = defaultdict(list)
        for place in search.lines_alike(edge, _FEWEST_PAGES):
            places[bare[place][edge]].append(place)
        spread = [
            (key, found)
            for key, found in places.items()
            if len(found) >= _FEWEST_PAGES
            and found[-1] - found[0] > len(bare) / 4
            and (key[-1] != "." or edge.stop)
        ]
        yield from sorted(spread, key=lambda seed: -len(seed[1]))[:_SEEDS]


def is_title(text: str, rules: SentenceRules) -> bool:
    lowered = text.lower()
    return any(title in lowered for title in rules.titles) and bool(_YEAR.search(text))


def _is_numbered(turns: list[tuple[int, int]], lines: list[str]) -> bool:
    if len(turns) < 5:
        return False
    sample = turns[:: max(1, len(turns) // 7)]
    misses = 0
    for one, other in sample:
        before, after = numbers_near(lines, one, 2), numbers_near(lines, other, 2)
        misses += not any(number + 1 in after or number + 2 in after for number in before - after)
        if misses > 0.35 * len(sample):
            return False
    return True


def _whole_phrase(seed: str, lines: list[str]) -> str:
    """The seed with the words that most of its lines have before and after it."""
    parts = [line.partition(seed) for line in lines]
    fewest = 0.7 * len(parts)
    before = shared_words([part[0].split(" ")[::-1] for part in parts], fewest)
    after = shared_words([part[2].split(" ") for part in parts], fewest)
    words = (" ".join(reversed(before)) + seed + " ".join(after)).split(" ")
    # Where the lines disagree at once, the seed has cut a word.
    words = words[0 if before else 1 : None if after else -1]
    while words and _DATE_OR_TIME.fullmatch(words[0]):
        del words[0]
    return " ".join(words).strip(SEPARATORS) if len(words) < _LONGEST_PHRASE else ""


def _lone_titles(lines: list[str], rules: SentenceRules) -> list[str]:
    """In a few pages nothing recurs, but a title beside a page number is still a header."""
    if len(lines) > 2 * _MOST_LINES_A_PAGE:
        return []
    titles = []
    for place, line in enumerate(lines):
        if len(line) < 90 and is_title(line, rules) and numbers_near(lines, place, 1):
            words = [word for word in line.split() if len(word) > 3 or not word.isdecimal()]
            title = " ".join(words).strip(SEPARATORS)
            is_prose = re.search(r"[.,;](?: |$)", title) or title[0].islower()
            if title in line and not is_prose and title not in titles:
                titles.append(title)
    return titles[:_SEEDS]
