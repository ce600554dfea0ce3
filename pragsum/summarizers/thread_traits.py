"""What each sentence of an email thread does: settle, promise, propose, ask, or be polite."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pragsum.documents.model import Document
from pragsum.summarizers.cues import Flags, cue, depends_on_previous, has_cue, title_of
from pragsum.summarizers.quoting import Sentence
from pragsum.summarizers.salience.features import Floats
from pragsum.summarizers.terms import count_terms, stems
from pragsum.text.sentences import is_finished

_FIGURE = re.compile(r"(?<![\w/.-])\d(?:[\d.,:]*\d)?")
_FEWEST_WORDS = 4
_LONGEST_ANSWER = 8


@dataclass(frozen=True)
class ThreadTraits:
    """Each field has an entry for each sentence."""

    sentences: Sequence[Sentence]
    # The number of its message.
    message: NDArray[np.intp]
    # How far it settles something, and how near it is to the thread's subject.
    firmness: Floats
    relevance: Floats
    # A question, a request or a proposal.
    is_open: Flags
    # A short yes or no at the start of a message.
    is_answer: Flags
    # Courtesy, an aside or a scrap.
    is_poor: Flags
    needs_previous: Flags
    # The days, times and amounts that it names.
    specifics: list[set[str]]


def describe_thread(document: Document, sentences: Sequence[Sentence]) -> ThreadTraits:
    language = document.language
    decided, promised, proposed, asked, courtesy, digresses = (
        has_cue(sentences, language, key)
        for key in ("decided", "promised", "proposed", "asked", "courtesy", "digressions")
    )
    texts = [sentence.text.lower() for sentence in sentences]
    words = np.array([sentence.words for sentence in sentences])
    specifics = [_times_and_amounts(text, language) for text in texts]
    is_specific = np.array([bool(named) for named in specifics])
    # Greek asks with a semicolon.
    is_question = np.array([text.rstrip(" :-)").endswith(("?", ";")) for text in texts])
    is_ended = np.array([is_finished(text) or text.endswith(":") for text in texts])
    is_poor = ~is_specific & (
        courtesy & ~decided | (words < _FEWEST_WORDS) | ~is_ended & (words < 9)
    )
    is_poor |= digresses
    decided &= ~is_question

    starts_message = np.diff([sentence.heading for sentence in sentences], prepend=-2) != 0
    message = np.cumsum(starts_message) - 1
    relevance = _relevance(document, sentences, message)
    senders = [title_of(document, sentence.heading).rpartition(",")[0] for sentence in sentences]
    firmness = (
        decided * np.minimum(0.6 + 1.5 * relevance + is_specific, 1.8)
        + 0.6 * promised
        + 0.6 * is_specific
        # Whoever raised a matter is the likeliest to close it.
        + 0.3 * np.array([sender == senders[0] for sender in senders])
        - 1.0 * proposed
        - 1.5 * is_question
        - 2.5 * is_poor
        - 0.7 * np.array(["://" in text for text in texts])
    )
    is_open = is_question | (proposed | asked) & ~decided
    says_yes = np.array([cue(language, "assent").match(text) is not None for text in texts])
    is_answer = says_yes & starts_message & (words <= _LONGEST_ANSWER) & ~is_question
    needs_previous = depends_on_previous(sentences, language)
    return ThreadTraits(
        sentences,
        message,
        firmness,
        relevance,
        is_open,
        is_answer,
        is_poor,
        needs_previous,
        specifics,
    )


def _times_and_amounts(text: str, language: str | None) -> set[str]:
    return {match[0] for each in (_FIGURE, cue(language, "times")) for match in each.finditer(text)}


def _relevance(
    document: Document, sentences: Sequence[Sentence], message: NDArray[np.intp]
) -> Floats:
    """From 0 to 1.5: by its words that other messages, or the subject line, have too."""
    language, title = document.language, document.blocks[0]
    counts, terms = count_terms([sorted(set(stems(each.text, language))) for each in sentences])
    subject = stems(title.text, language) if title.kind == "heading" else []
    rows, columns = counts.nonzero()
    uses = np.unique(np.column_stack([columns, message[rows] if message[-1] else rows]), axis=0)
    spread = np.maximum(np.bincount(uses[:, 0], minlength=len(terms)), 1)
    weights = np.log(spread) + np.array([term in subject for term in terms])
    shared: Floats = counts @ weights / np.sqrt(counts.sum(axis=1) + 5)
    return 1.5 * shared / max(float(shared.max()), 1e-9)
