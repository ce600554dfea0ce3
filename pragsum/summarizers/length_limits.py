"""The one step that holds every method's summary to its preset's rule of length."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pragsum.documents.model import Document
from pragsum.presets.length import Length
from pragsum.summarizers.quoting import GAP, Sentence, all_sentences, is_prose, quote
from pragsum.summarizers.shortening import cut_at_clause, shorten
from pragsum.summary import Claim, Draft, Passage, join_passages
from pragsum.text.sentences import split_prose
from pragsum.text.words import count_words

Passages = tuple[Passage, ...]
_MOST_FILLS = 10


def whole_source(document: Document) -> Draft:
    return Draft(quote(document, all_sentences(document)))


def enforce_length(draft: Draft, document: Document, length: Length) -> Draft:
    """Cuts a draft that is too long, and fills one that is too short from the source."""
    passages = _cut(draft.passages, length, document.language)
    # Once is enough, unless sentences that have no space between them share a word.
    for _ in range(_MOST_FILLS):
        if count_words(join_passages(passages)) >= length.min_words:
            break
        passages = _cut(_fill(passages, document, length), length, document.language)
    if passages == draft.passages:
        return draft
    claims = tuple(_claims_left(draft.claims, passages, document.language))
    return replace(draft, passages=passages, claims=claims)


def _cut(passages: Passages, length: Length, language: str | None) -> Passages:
    if length.admits_text(join_passages(passages), language):
        return passages
    places = [
        (number, start, end)
        for number, passage in enumerate(passages)
        for start, end in split_prose(passage.text, language)
    ]

    def is_too_long(place: tuple[int, int, int]) -> bool:
        text = join_passages(_up_to(passages, place[0], place[2]))
        return not length.admits_text(text, language)

    over = min(bisect_left(places, True, key=is_too_long), len(places) - 1)
    # A heading with nothing under it says nothing.
    whole = [place for place in places[:over] if not _is_heading(passages[place[0]], place[1])]
    number, start, end = places[over]
    sentence = passages[number].text[start:end]
    before = join_passages(_up_to(passages, number, start))
    ending = ""
    if not whole:
        ending = shorten(sentence, before, length, language)
    elif length.end_on_clause and length.fullness(count_words(before), len(before)) < 0.75:
        ending = cut_at_clause(sentence, before, length, language)
    ended = _up_to(passages, number, start, ending)
    if ending and length.admits_text(join_passages(ended), language):
        return ended
    last = whole[-1] if whole else places[max(0, over - 1)]
    return _up_to(passages, last[0], last[2] if over else length.max_characters)


def _up_to(passages: Passages, number: int, offset: int, ending: str = "") -> Passages:
    last = passages[number]
    text = last.text[:offset] + ending
    return (*passages[:number], replace(last, text=text, kinds=last.kinds[: text.count("\n") + 1]))


def _is_heading(passage: Passage, offset: int) -> bool:
    line = passage.text.count("\n", 0, offset)
    return passage.kinds[line : line + 1] == ("heading",)


def _fill(passages: Passages, document: Document, length: Length) -> Passages:
    """Adds the source's first sentences that fit: prose that is new, and only then the rest."""
    text = join_passages(passages)
    own = [" ".join(text[start:end].split()) for start, end in split_prose(text, document.language)]
    quoted, spare = _quoted_and_spare(own, all_sentences(document))
    words, characters = count_words(text), len(text)
    # A little past the minimum, as others count a source's words a little differently.
    goal = length.min_words + (length.aim_words - length.min_words) // 4
    added: list[Sentence] = []
    too_long: list[Sentence] = []
    for sentence, is_poor in spare:
        if words >= (length.min_words if is_poor else goal):
            break
        more = words + sentence.words, characters + GAP + len(sentence.text)
        if length.admits(*more, len(own) + len(added) + 1):
            added.append(sentence)
            words, characters = more
        else:
            too_long.append(sentence)
    if len(quoted) == len(own):
        filled = quote(document, quoted + added)
    else:
        filled = passages + quote(document, added)
    if words < length.min_words and too_long and len(own) + len(added) < length.max_sentences:
        last = quote(document, too_long[:1])[0]
        before = join_passages(filled) + "\n" * GAP
        if start := shorten(last.text, before, length, document.language):
            return (*filled, replace(last, text=start))
    return filled


def _quoted_and_spare(
    own: Sequence[str], source: Sequence[Sentence]
) -> tuple[list[Sentence], list[tuple[Sentence, bool]]]:
    """The source's sentences that the summary has; and the others, poor fillers last."""
    unmatched, seen = Counter(own), set(own)
    quoted, spare = [], []
    for sentence in source:
        text = " ".join(sentence.text.split())
        if unmatched[text] > 0:
            unmatched[text] -= 1
            quoted.append(sentence)
        else:
            spare.append((sentence, text in seen or not is_prose(sentence)))
            seen.add(text)
    return quoted, sorted(spare, key=lambda pair: pair[1])


def _claims_left(
    claims: Sequence[Claim], passages: Passages, language: str | None
) -> Iterator[Claim]:
    """The claims that the cut text still makes, and those that the check had dropped."""
    text = " ".join(join_passages(passages).split())
    last = passages[-1].text
    shortened = " ".join(last[split_prose(last, language)[-1][0] :].split())
    for claim in claims:
        spaced = " ".join(claim.text.split())
        if claim.outcome == "dropped" or spaced in text:
            yield claim
        elif spaced.startswith(shortened[:-1]):
            yield replace(claim, text=shortened)
