"""Reports of a company that only holds a stake in another, and so gives that one's results."""

import re
from dataclasses import dataclass

from pragsum.documents.caching import cache_latest
from pragsum.documents.model import Document
from pragsum.outline import outline_of
from pragsum.ranking.cues import cues_of
from pragsum.ranking.judgments.wording import speaks_of_result
from pragsum.text.folding import fold_words
from pragsum.text.sentences import split_sentences

_NAME = re.compile(r"[A-ZΑ-Ω]\w+")
# In characters. A holding company says what it is early, and then names its investee often.
_OPENING = 30_000
_FEWEST_MENTIONS = 10


@dataclass(frozen=True, slots=True)
class Holding:
    """The sentence that states the stake, and the first word of each company's name."""

    block: int
    start: int
    end: int
    holder: str
    investee: str


@cache_latest
def holding_of(document: Document) -> Holding | None:
    """None for a company with revenue of its own, as its investees are then named as such."""
    if not _lacks_revenue(document):
        return None
    opening = document.text[:_OPENING]
    for index, text in enumerate(opening.split("\n")):
        if not cues_of(document.language).holding.search(text):
            continue
        for start, end in split_sentences(text, document.language):
            holding = _holding_in(document, index, start, end)
            if holding and opening.count(holding.investee) >= _FEWEST_MENTIONS:
                return holding
    return None


def is_investees_result(document: Document, sentence: str) -> bool:
    """Whether it tells of an investee's result and doesn't say whose it is."""
    holding = holding_of(document)
    if holding is None:
        return False
    names = {holding.holder, holding.investee, *_NAME.findall(document.company or "")[:1]}
    is_attributed = not names.isdisjoint(_NAME.findall(sentence))
    return not is_attributed and speaks_of_result(fold_words(sentence), document.language)


def _lacks_revenue(document: Document) -> bool:
    statements = outline_of(document).spans_of("income_statement")
    if not statements:
        return False
    rows = document.blocks[statements[0].start : statements[0].end]
    words = fold_words(" ".join(row.text for row in rows)).split()
    topics = map(cues_of(document.language).topics.fullmatch, words)
    return not any(topic and topic.lastgroup == "revenue" for topic in topics)


def _holding_in(document: Document, block: int, start: int, end: int) -> Holding | None:
    sentence = document.blocks[block].text[start:end]
    phrase = cues_of(document.language).holding.search(sentence)
    if phrase is None:
        return None
    holders = [name for name in _NAME.findall(sentence, 0, phrase.start()) if len(name) > 2]
    investee = _NAME.match(sentence, phrase.end() + 1)
    if not holders or investee is None:
        return None
    holder = next((name for name in holders if name.isupper()), holders[-1])
    return Holding(block, start, end, holder, investee[0])
