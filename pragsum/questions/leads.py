"""The pages to which a question about a figure, a ratio or a detail leads, and what they give."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from pragsum.figures import FIGURES
from pragsum.figures.model import Line, Statement, StatementKind, Statements
from pragsum.questions.collection import Facts
from pragsum.questions.concepts import concept_of, concepts
from pragsum.questions.indexing import IndexedPage
from pragsum.questions.matching import Matches
from pragsum.questions.question import Question
from pragsum.questions.results import Answer
from pragsum.questions.terms import Phrase, phrase_of, words_of
from pragsum.questions.vocabulary import Vocabulary, vocabulary_of
from pragsum.rendering.amounts import written_amount

_MOST_ANSWERS = 4
# A label with more words than these beside a concept's name is about something else.
_MOST_OTHER_WORDS = 1
# Where a page is known by its labels, one that the outline gives to the statement counts more.
_IN_ITS_PART = 2
_LEAST_LANDMARKS = 6


@dataclass
class Lead:
    page: IndexedPage
    answers: list[Answer] = field(default_factory=list)
    # The report's own words that give them.
    quotations: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Pointer:
    page: int | None
    # Texts by which to know the page, as a report may have no page numbers.
    landmarks: Sequence[str]
    part: StatementKind | None = None
    answer: Answer | None = None
    quotations: Sequence[str] = ()


def find_leads(
    question: Question, pages: Sequence[IndexedPage], facts: Facts, language: str
) -> list[Lead]:
    """In one report."""
    vocabulary = vocabulary_of(language)
    pointers = [
        pointer
        for concept in question.all_concepts
        for pointer in _of_concept(concept, facts, vocabulary)
    ]
    pointers += _of_other_lines(question, facts.statements, vocabulary)
    leads: dict[int, Lead] = {}
    for pointer in pointers:
        if page := _locate(pointer, pages, vocabulary):
            lead = leads.setdefault(page.position, Lead(page))
            if not set(pointer.quotations) <= set(lead.quotations):
                lead.quotations += pointer.quotations
                if pointer.answer and len(lead.answers) < _MOST_ANSWERS:
                    lead.answers.append(pointer.answer)
    return list(leads.values())


def _of_concept(key: str, facts: Facts, vocabulary: Vocabulary) -> Iterator[_Pointer]:
    concept, statements = concept_of(key), facts.statements
    if concept.detail and (detail := facts.details.get(concept.detail)):
        written = detail.value if isinstance(detail.value, str) else f"{detail.value:,}"
        answer = Answer(key, key.capitalize(), detail.value, None, None, written)
        # A table's caption and its total are quoted without the rows between them.
        pieces = detail.text.split(" … ")
        yield _Pointer(detail.page, pieces, None, answer, pieces)
    kind = concept.statement
    statement = statements.statements.get(kind) if statements and kind else None
    labels = [line.label for line in statement.lines] if statement else []
    if statements and concept.figure and (figure := statements.figures.get(concept.figure)):
        definition = FIGURES[concept.figure]
        written = _written(figure.value, figure.prior, figure.currency, definition.is_per_share)
        answer = Answer(
            concept.figure, definition.title, figure.value, figure.prior, figure.currency, written
        )
        yield _Pointer(figure.page, [figure.label, *labels], kind, answer, [figure.label])
        if statement and figure.page not in {line.page for line in statement.lines}:
            yield _Pointer(statement.page, labels, kind)
    elif statement and (lines := _lines_named(key, statement, vocabulary)):
        yield from (_of_line(line, statement) for line in lines)
    elif statement:
        yield _Pointer(statement.page, labels, kind)
    elif kind:
        yield _Pointer(None, _usual_labels(kind, vocabulary), kind)


def _usual_labels(kind: StatementKind, vocabulary: Vocabulary) -> list[str]:
    """By these a statement's page is known where the statement could not be read."""
    keys = [key for key, concept in concepts().items() if concept.statement == kind]
    return [name for key in keys for name in vocabulary.names.get(key, ())]


def _lines_named(key: str, statement: Statement, vocabulary: Vocabulary) -> list[Line]:
    """Those whose labels are nearest to a name of the concept."""
    by_other_words = defaultdict(list)
    for line in statement.lines:
        words = words_of(line.label)
        for concept, places in vocabulary.concepts_in(words):
            if concept == key and line.amounts:
                others = [*words[: places.start], *words[places.stop :]]
                by_other_words[len(_subject_terms(others, vocabulary))].append(line)
    fewest = min(by_other_words, default=0)
    return by_other_words[fewest][: 2 if fewest <= _MOST_OTHER_WORDS else 1]


def _of_other_lines(
    question: Question, statements: Statements | None, vocabulary: Vocabulary
) -> Iterator[_Pointer]:
    """The line that is no concept's, and whose label is nearest to the question's whole subject."""
    specific = [word for word in question.subject if not vocabulary.is_general_word(word)]
    asked = set(_subject_terms(specific, vocabulary))
    named = [concept_of(key) for key in question.all_concepts]
    # "Who are the customers?" does not ask for the line "Customer financing".
    is_topic = not (question.has_amount_cue or all(each.is_broad for each in named))
    if not statements or not asked or any(each.statement for each in named):
        return
    most_other_words = 0 if is_topic else _MOST_OTHER_WORDS
    fitting = [
        (line, statement)
        for statement in filter(None, statements.statements.values())
        for line in statement.lines
        if line.amounts
        and asked <= (own := set(_subject_terms(words_of(line.label), vocabulary)))
        and len(own - asked) <= most_other_words
    ]

    def nearness(label: str) -> tuple[int, int]:
        """Framing words count here, as "Total deposits" and "Deposits" are different lines."""
        words = set(words_of(label))
        return len(words.intersection(question.words)), -len(words)

    if fitting:
        yield _of_line(*max(fitting, key=lambda each: nearness(each[0].label)))


def _of_line(line: Line, statement: Statement) -> _Pointer:
    """A line's amount is shown only where it takes part in a sum that holds."""
    value, prior, *_ = (*line.values, None, None)
    answer = None
    if value is not None and line.currency and line.measure == "money" and line.proved[0]:
        prior = prior if line.proved[1:2] == (True,) else None
        written = _written(value, prior, line.currency, False)
        answer = Answer(None, line.label, value, prior, line.currency, written)
    labels = [each.label for each in statement.lines]
    return _Pointer(line.page, [line.label, *labels], statement.kind, answer, [line.label])


def _written(value: float, prior: float | None, currency: str, is_per_share: bool) -> str:
    now = written_amount(value, currency, is_per_share)
    if prior is None:
        return now
    return f"{now} (the year before: {written_amount(prior, currency, is_per_share)})"


def _subject_terms(words: Sequence[str], vocabulary: Vocabulary) -> Phrase:
    meant = [word for word in words if not vocabulary.is_empty_word(word) and not word.isdecimal()]
    return phrase_of(meant, vocabulary.language)


def _locate(
    pointer: _Pointer, pages: Sequence[IndexedPage], vocabulary: Vocabulary
) -> IndexedPage | None:
    if pointer.page is not None:
        return next((page for page in pages if page.number == pointer.page), None)
    phrases = list(filter(None, map(vocabulary.phrase, pointer.landmarks)))
    if not phrases:
        return None
    matches = Matches([page.terms for page in pages], phrases)
    held = [matches.counts([phrase]) > 0 for phrase in phrases]
    # The first landmark is the answer's own, so the page must have it.
    scores = np.sum(held, axis=0) * (held[0] if pointer.quotations else 1)
    weights = [_IN_ITS_PART if page.part == pointer.part else 1 for page in pages]
    best = int(np.argmax(scores * weights))
    least = 1 if pointer.quotations or pages[best].part == pointer.part else _LEAST_LANDMARKS
    return pages[best] if scores[best] >= least else None
