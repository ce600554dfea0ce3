"""For email: what a thread settled, what follows from that, and what it was about."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pragsum.documents.model import Document
from pragsum.documents.sentences import is_finished
from pragsum.profile import Profile
from pragsum.summarizers.cues import Flags, cue, has_cue, leans_back, title_of
from pragsum.summarizers.quoting import GAP, Sentence, prose_sentences, quote
from pragsum.summarizers.salience.features import Floats
from pragsum.summarizers.terms import content_words, count_terms
from pragsum.summary import Passage

_FIGURE = re.compile(r"(?<![\w/.-])\d[\d.,:]*\d|(?<![\w/.-])\d")
_STEM = 5
_FEWEST_WORDS = 4
_LONGEST_ANSWER = 8
# What the last message has over the first: a later word overrules an earlier one.
_LATENESS = 2.0
# The least worth of a sentence that goes before the thread's subject, and of one that fills up.
_SEQUEL = 1.75
_FILLER = 1.0


@dataclass(frozen=True)
class _Thread:
    """Each array has an entry for each sentence."""

    sentences: Sequence[Sentence]
    language: str | None
    # The number of its message.
    message: Floats
    # How far it settles something, and how near it is to the thread's subject.
    firmness: Floats
    relevance: Floats
    # A question, a request or a proposal; and what can't stand by itself.
    is_open: Flags
    is_poor: Flags
    # The days, times and amounts that it names.
    specifics: list[set[str]]


def summarize(document: Document, profile: Profile, words: int) -> tuple[Passage, ...]:
    sentences, length = prose_sentences(document), profile.preset.length
    if not sentences:
        return ()
    wanted = list(dict.fromkeys(_in_order_of_need(_read_thread(document, sentences))))
    taken: list[Sentence] = []
    used, characters = 0, -GAP
    for sentence in (sentences[number] for number in wanted):
        more = used + sentence.words, characters + GAP + len(sentence.text)
        if not taken or length.admits(*more, len(taken) + 1):
            taken.append(sentence)
            used, characters = more
        if length.fullness(used, characters) >= 1 or len(taken) == length.max_sentences:
            break
    return quote(document, taken)


def _in_order_of_need(thread: _Thread) -> Iterator[int]:
    message, worth = thread.message, thread.firmness + thread.relevance
    lateness = _LATENESS * message / max(1, message[-1])
    is_reply = message >= min(1, message[-1])
    outcome = _best_first(worth + lateness, is_reply | (thread.firmness >= 1))[0]
    core = _answered(thread, outcome) or [outcome]
    yield from core
    if (after := core[0] + 1) < len(message) and thread.sentences[core[0]].text.endswith(":"):
        yield after
    elif _needs_the_one_before(thread, core[0]):
        yield core[0] - 1
    # Before the outcome, another day or amount is a proposal that was dropped.
    settled = set().union(*(thread.specifics[number] for number in core))
    is_current = np.array([not settled or named <= settled for named in thread.specifics])
    is_since = message >= message[min(core)]
    is_plain = ~(thread.is_open | thread.is_poor)
    sequels = [n for n in _best_first(worth, is_since & is_plain) if n not in core]
    yield from (number for number in sequels[:1] if worth[number] >= _SEQUEL)
    opening = (
        thread.relevance
        + 0.7 / (1 + np.arange(len(message)))
        + 0.3 * thread.is_open
        - thread.is_poor
    )
    subjects = _best_first(opening, (message == 0) & (is_current | is_since))
    yield from (number for number in subjects[:1] if opening[number] > 0)
    rest = _best_first(worth + lateness + is_since, (is_since | is_current) & is_plain)
    yield from (number for number in rest if worth[number] >= _FILLER)


def _answered(thread: _Thread, outcome: int) -> list[int]:
    """A last "Yes, go ahead" says nothing without the proposal that it answers."""
    message, is_answer = thread.message, cue(thread.language, "assent").match
    for number in reversed(np.flatnonzero(message >= max(1, message[outcome]))):
        sentence = thread.sentences[number]
        is_first = message[number - 1] != message[number]
        if is_first and sentence.words <= _LONGEST_ANSWER and is_answer(sentence.text.lower()):
            if message[number] == message[outcome] and thread.specifics[outcome]:
                return []
            is_specific = np.array([bool(specifics) for specifics in thread.specifics])
            asked = (message == message[number] - 1) & thread.is_open
            if proposals := _best_first(thread.relevance + is_specific, asked):
                return [proposals[0], int(number)]
    return []


def _needs_the_one_before(thread: _Thread, number: int) -> bool:
    is_within = number > 0 and thread.message[number - 1] == thread.message[number]
    return is_within and leans_back(thread.sentences[number], thread.language)


def _best_first(scores: Floats, allowed: Flags) -> list[int]:
    return [int(number) for number in np.argsort(-scores, kind="stable") if allowed[number]]


def _read_thread(document: Document, sentences: Sequence[Sentence]) -> _Thread:
    language = document.language
    decided, promised, proposed, courtesy = (
        has_cue(sentences, language, key) for key in ("decided", "promised", "proposed", "courtesy")
    )
    texts = [sentence.text.lower() for sentence in sentences]
    specifics = [
        {
            match[0]
            for pattern in (_FIGURE, cue(language, "times"))
            for match in pattern.finditer(text)
        }
        for text in texts
    ]
    is_specific = np.array([bool(named) for named in specifics])
    marks = ("?", ";") if language == "el" else ("?",)
    is_question = np.array([text.rstrip(" :-)").endswith(marks) for text in texts])
    is_scrap = np.array(
        [
            sentence.words < _FEWEST_WORDS or not (is_finished(text) or sentence.words > 8)
            for sentence, text in zip(sentences, texts, strict=True)
        ]
    )
    headings = [sentence.heading for sentence in sentences]
    message = np.cumsum(np.diff(headings, prepend=headings[0]) != 0)
    relevance = _relevance(document, sentences, message)
    senders = [title_of(document, sentence.heading).rpartition(",")[0] for sentence in sentences]
    firmness = (
        (decided & ~is_question) * np.minimum(0.8 + relevance + is_specific, 1.8)
        + 0.6 * promised
        + 0.6 * is_specific
        # Whoever raised a matter is the likeliest to close it.
        + 0.3 * (np.array(senders) == senders[0])
        - 1.0 * proposed
        - 1.5 * is_question
        - 1.5 * (courtesy & ~decided)
        - 1.5 * is_scrap
        - 0.7 * np.array(["://" in text for text in texts])
    )
    is_open = is_question | (proposed & ~decided) | has_cue(sentences, language, "asked") & ~decided
    is_poor = is_scrap | courtesy | [leans_back(sentence, language) for sentence in sentences]
    return _Thread(sentences, language, message, firmness, relevance, is_open, is_poor, specifics)


def _relevance(document: Document, sentences: Sequence[Sentence], message: Floats) -> Floats:
    """From 0 to 1.5: by its words that other messages, or the subject line, have too."""

    def stems(text: str) -> set[str]:
        return {word[:_STEM] for word in content_words(text, document.language)}

    counts, terms = count_terms([sorted(stems(sentence.text)) for sentence in sentences])
    subject = stems(document.blocks[0].text) if document.blocks[0].kind == "heading" else set()
    rows, columns = counts.nonzero()
    uses = np.unique(np.column_stack([columns, message[rows] if message[-1] else rows]), axis=0)
    spread = np.maximum(np.bincount(uses[:, 0], minlength=len(terms)), 1)
    weights = np.log(spread) + np.array([term in subject for term in terms])
    shared: Floats = counts @ weights / np.sqrt(counts.sum(axis=1) + 5)
    return 1.5 * shared / max(shared.max(), 1e-9)
