"""Where sentences start and end."""

import re
from collections.abc import Iterator
from functools import cache

from pragsum.text.sentence_rules import SentenceRules, sentence_rules

OPENERS = "\"'“‘„‚«»([¿¡"
CLOSERS = "\"'”’“‘»«)]"
# Chinese and Japanese put no space after these.
_FULL_WIDTH_ENDS = "。！？"
# "J", "U.S" and "S.p.A", each before its last stop.
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}[.-]+)*[^\W\d_]")
_LONGEST_WORD = 40
_ANY_END = tuple(".!?…" + _FULL_WIDTH_ENDS)
# Text from the web loses the space between two paragraphs.
_GLUED = re.compile(
    r'[.!?](?<=[a-zà-ÿ]{3}[.!?]|[a-zà-ÿ]{2}"[.!?])("?)(?=[A-ZÀ-Ý][a-zà-ÿ\']*[ ,’\'])'
)
_BEFORE_WORD = re.compile(r"[.!?](?=\s+(\w+))")


def split_sentences(text: str, language: str | None) -> list[tuple[int, int]]:
    """Each sentence's start and end, without the white space around it. A line break ends one."""
    rules = sentence_rules(language)
    spans = []
    start = 0
    for match in _boundary(rules.ends).finditer(text):
        stop = match.start()
        before = text[max(start, stop - _LONGEST_WORD) : stop + 1]
        if match[1] is None or ends_sentence(before, match[1], rules):
            spans.append((start, match.end()))
            start = match.end()
    spans.append((start, len(text)))
    trimmed = []
    for start, end in spans:
        if sentence := text[start:end].lstrip():
            first = end - len(sentence)
            trimmed.append((first, first + len(sentence.rstrip())))
    return trimmed


def sentences_of(text: str, language: str | None) -> list[str]:
    return [text[start:end] for start, end in split_sentences(text, language)]


def split_prose(text: str, language: str | None) -> list[tuple[int, int]]:
    """As `split_sentences`, but also for hasty mail, a tokenized corpus and scraped text."""
    rules = sentence_rules(language)
    spans: list[tuple[int, int]] = []
    for whole in split_sentences(text, language):
        for start, end in _unglued(text, *whole):
            if spans and _is_parted_abbreviation(text, spans[-1][1], start, rules):
                first = spans.pop()[0]
            else:
                first = start
            is_uncased = text[first].islower() or text[start:end].islower()
            for match in _BEFORE_WORD.finditer(text, start, end) if is_uncased else ():
                if _ends_uncased(text, first, match, rules):
                    spans.append((first, match.end()))
                    first = match.start(1)
            spans.append((first, end))
    return spans


def _unglued(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for match in _GLUED.finditer(text, start, end):
        word = text[max(start, match.start() - _LONGEST_WORD) : match.start()].rpartition(" ")[2]
        if "/" not in word:
            # A quotation mark between the two closes a quotation if one is open.
            cut = match.end() if text.count('"', start, match.start(1)) % 2 else match.start(1)
            yield start, cut
            start = cut
    yield start, end


def _is_parted_abbreviation(text: str, end: int, following: int, rules: SentenceRules) -> bool:
    """A tokenizer parts an abbreviation from its stop, as in "fig . 2"."""
    if not text.startswith(" . ", end - 2):
        return False
    word = text[max(0, end - _LONGEST_WORD) : end - 2].rpartition(" ")[2]
    is_before_number = word in rules.before_numbers and text[following].isdigit()
    return word == "al" or word in rules.abbreviations or is_before_number


def _ends_uncased(text: str, start: int, mark: re.Match[str], rules: SentenceRules) -> bool:
    before = text[max(start, mark.start() - _LONGEST_WORD) : mark.end()]
    if before[-2:-1] == " ":
        return not _is_parted_abbreviation(text, mark.end(), mark.start(1), rules)
    if before.endswith(("..", " al.")):
        return False
    return ends_sentence(before, mark[1].capitalize(), rules)


def is_finished(text: str) -> bool:
    """Whether the text ends with a mark that ends sentences."""
    return text.rstrip(CLOSERS + " ").endswith(_ANY_END)


def ends_sentence(before: str, following: str, rules: SentenceRules) -> bool:
    """Whether the mark that `before` ends with ends a sentence, given the word that follows."""
    if following.islower() or following in ",;:.%":
        return False
    if before[-1] != ".":
        return True
    earlier, _, word = before[:-1].rpartition(" ")
    word = word.lstrip(OPENERS)
    if word.replace(".", "").isdigit():
        if not earlier.strip():
            return False  # the number of a list item or a heading
        ordinal = rules.ordinal_stop and len(word.rpartition(".")[2]) <= 2
        return not ordinal or following in rules.starters
    lowered = word.lower().replace("’", "'").rpartition("'")[2]  # "l'art." is "art."
    if lowered in rules.abbreviations:
        return word.isupper() and following in rules.starters
    if lowered in rules.before_numbers and following.isdigit():
        return False
    if lowered in rules.final_abbreviations or _INITIALS.fullmatch(word):
        return following in rules.starters
    return True


@cache
def _boundary(ends: str) -> re.Pattern[str]:
    """A mark that may end a sentence, with its closing quotes. The group is the next word."""
    ends, closers, openers = re.escape(ends), re.escape(CLOSERS), re.escape(OPENERS)
    return re.compile(
        rf"[{ends}\n{_FULL_WIDTH_ENDS}](?:(?<![{ends}])|(?:[{closers}]{{1,3}}|\s»(?=\s|$))?+"
        rf"(?=\s+(?:[{openers}]\s?){{0,3}}([^\W\d_]+|\S)))"
    )
