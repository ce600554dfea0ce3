"""For email: what a thread settled, what follows from that, and what it was about."""

from collections.abc import Iterator

import numpy as np

from pragsum.documents.model import Document
from pragsum.profile import Profile
from pragsum.summarizers.cues import Flags
from pragsum.summarizers.quoting import GAP, Sentence, is_brief, prose_sentences, quote
from pragsum.summarizers.salience.features import Floats
from pragsum.summarizers.thread_traits import ThreadTraits, describe_thread
from pragsum.summary import Passage

# The last message's bonus over the first, as later messages overrule earlier ones.
_LATENESS = 2.0
# The least score of a follow-up, which is taken before the subject, and of a filler.
_FOLLOW_UP = 1.5
_FILLER = 1.0
# The firmness from which a sentence settles something.
_SETTLES = 1.5


def summarize(document: Document, profile: Profile, words: int) -> tuple[Passage, ...]:
    sentences, length = prose_sentences(document), profile.preset.length
    if not sentences or is_brief(sentences, length):
        return quote(document, sentences)
    wanted = list(dict.fromkeys(_by_priority(describe_thread(document, sentences))))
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


def _by_priority(thread: ThreadTraits) -> Iterator[int]:
    message, worth = thread.message, thread.firmness + thread.relevance
    # Messages of thanks or small talk don't count as the last one.
    last = max(message[(worth >= _FILLER) & ~thread.is_poor], default=0)
    timely = worth + _LATENESS * np.minimum(message / max(1, last), 1)
    outcome = _best_first(timely, (message >= min(1, last)) | (thread.firmness >= _SETTLES))[0]
    core = _proposal_and_answer(thread, outcome) or [outcome]
    yield from core
    first, is_plain = core[0], ~(thread.is_open | thread.is_poor)
    if first + 1 < len(message) and thread.sentences[first].text.endswith(":"):
        yield first + 1
    elif thread.needs_previous[first] and message[first - 1] == message[first]:
        yield first - 1
    is_since = message >= message[first]
    follow_ups = _best_first(worth, is_since & is_plain & (worth >= _FOLLOW_UP))
    yield from [number for number in follow_ups if number not in core][:1]
    # Before the outcome, another day or amount is a proposal that was dropped.
    settled = set().union(*(thread.specifics[number] for number in core))
    is_current = is_since | [not settled or named <= settled for named in thread.specifics]
    opening = thread.relevance + 0.7 / (1 + np.arange(len(message))) + 0.3 * thread.is_open
    is_subject = (message == 0) & is_current & (opening >= 0.7) & ~thread.is_poor
    yield from _best_first(opening - thread.needs_previous, is_subject)[:1]
    is_settled = thread.firmness[outcome] >= _SETTLES or len(core) > 1
    may_fill = (is_since if is_settled else is_current) & is_plain & ~thread.needs_previous
    yield from _best_first(timely, may_fill & (worth >= _FILLER))


def _proposal_and_answer(thread: ThreadTraits, outcome: int) -> list[int]:
    """A last "Yes, go ahead" says nothing without the proposal that it answers."""
    message = thread.message
    is_specific = np.array([bool(named) for named in thread.specifics])
    if (
        is_specific[outcome]
        and thread.firmness[outcome] >= _SETTLES
        and not thread.is_open[outcome]
    ):
        return []
    for answer in reversed(np.flatnonzero(thread.is_answer & (message >= message[outcome]))):
        before = (message == message[answer] - 1) & ~thread.is_poor
        if (before & thread.is_open).any():
            proposal = _best_first(thread.relevance + 1.5 * is_specific + thread.is_open, before)[0]
            return [proposal, int(answer)]
    return []


def _best_first(scores: Floats, allowed: Flags) -> list[int]:
    return [int(number) for number in np.argsort(-scores, kind="stable") if allowed[number]]
