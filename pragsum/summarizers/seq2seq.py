"""Any Hugging Face summarization model. A source that it can't read at once is read in windows."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import groupby
from math import ceil

import numpy as np

from pragsum.documents.model import Document
from pragsum.errors import UsageError
from pragsum.profile import Profile
from pragsum.runtime.paths import locate_model
from pragsum.summarizers.cues import body_sentences
from pragsum.summarizers.lexrank import lexrank
from pragsum.summarizers.quoting import Sentence
from pragsum.summarizers.shortening import ELLIPSIS
from pragsum.summarizers.terms import content_words
from pragsum.summary import Passage
from pragsum.text.sentences import is_finished, split_prose

# Such models learned from short summaries, and ramble when made to write more at a time.
_WORDS_A_WINDOW = 100


def variant(profile: Profile) -> str:
    settings = profile.settings.seq2seq
    if not settings.model:
        raise UsageError(
            "The method seq2seq needs a model, which is downloaded on first use. Name one, as in "
            "--method seq2seq:model=facebook/bart-large-cnn, or set `seq2seq.model` in a home."
        )
    others = settings.model_dump_json(exclude={"model"}, exclude_defaults=True)
    return settings.model + (
        "" if others == "{}" else f"-{sha256(others.encode()).hexdigest()[:6]}"
    )


def summarize(document: Document, profile: Profile, words: int) -> tuple[Passage, ...]:
    variant(profile)  # refuses a call without a model, before torch is imported
    from pragsum.summarizers.seq2seq_model import load_model

    settings, length = profile.settings.seq2seq, profile.preset.length
    located = locate_model(settings.model, profile.home)
    model = load_model(settings.model_copy(update={"model": located}))
    pieces = [
        piece for sentence in body_sentences(document) for piece in _pieces(sentence, model.window)
    ]
    if not pieces:
        return ()
    sizes = model.count_tokens([piece.text for piece in pieces])
    count = ceil(words / _WORDS_A_WINDOW)
    windows = list(make_windows(pieces, sizes, model.window, count, document.language))
    aim = words / len(windows)
    fewest, most = (
        max(length.min_words / len(windows), aim * 0.7),
        min(length.max_words / len(windows), aim * 1.6),
    )
    passages, said = [], set()
    for window in windows:
        source = " ".join(piece.text for piece in window)
        sentences = _whole_sentences(*model.write(source, fewest, most), document.language)
        if new := [sentence for sentence in dict.fromkeys(sentences) if sentence not in said]:
            said.update(new)
            passages.append(_passage(" ".join(new), window, document))
    return tuple(passages)


def make_windows(
    pieces: Sequence[Sentence], sizes: Sequence[int], room: int, count: int, language: str | None
) -> Iterator[list[Sentence]]:
    """Up to `count` even parts of the source. A part that has more than `room` tokens keeps its
    first sentences and its most central ones, so that all of it has a say."""
    starts = np.cumsum(sizes) - sizes
    parts = starts * count // max(1, sum(sizes))
    for _, group in groupby(range(len(pieces)), key=lambda number: parts[number]):
        numbers = list(group)
        if sum(sizes[number] for number in numbers) > room:
            scores = lexrank([content_words(pieces[number].text, language) for number in numbers])
            scores[:2] = np.inf
            kept, left = [], room
            for number in (numbers[place] for place in np.argsort(-scores, kind="stable")):
                if sizes[number] <= left:
                    kept.append(number)
                    left -= sizes[number]
            numbers = sorted(kept)
        if numbers:
            yield [pieces[number] for number in numbers]


def _whole_sentences(written: str, is_cut_off: bool, language: str | None) -> list[str]:
    sentences = [written[start:end] for start, end in split_prose(written, language)]
    if is_cut_off and sentences and not is_finished(sentences[-1]):
        return sentences[:-1] or [sentences[0].rstrip(" ,;:") + ELLIPSIS]
    return sentences


def _pieces(sentence: Sentence, room: int) -> list[Sentence]:
    """A sentence that might fill a window by itself is offered in parts."""
    if len(sentence.text) <= room:
        return [sentence]
    return [replace(sentence, text=text) for text in textwrap.wrap(sentence.text, room)]


def _passage(text: str, window: Sequence[Sentence], document: Document) -> Passage:
    """It cites a page or a section only where all that the model read lies there."""
    first, last = window[0], window[-1]
    pages = document.blocks[first.block].page, document.blocks[last.block].page
    is_one_section = first.heading == last.heading >= 0
    section = document.blocks[first.heading].text if is_one_section else None
    return Passage(text, pages[0] if pages[0] == pages[1] else None, section, ("paragraph",))
