"""BLANC-help (Vasilyev et al., 2020), with its authors' default settings.

A model fills gaps in each sentence of the source twice: after the summary, and after as many dots.
The score is the share of gaps that the summary gains it.
"""

import unicodedata
from collections.abc import Iterator

import torch

from pragsum.errors import UsageError
from pragsum.metrics.model import Context, Measure, Score, Text
from pragsum.metrics.networks import Network, Window, Windows, open_network

_GAP = 2
_SHORTEST_WORD = 4
_SHORTEST_FIRST_PIECE = 2
_MOST_SENTENCES = 200


def prepare(context: Context) -> Measure:
    is_exhaustive, sentences = context.profile.settings.scores.exhaustive, context.source.sentences
    count = len(sentences) if is_exhaustive else min(len(sentences), _MOST_SENTENCES)
    sample = [sentences[n * (len(sentences) - 1) // max(1, count - 1)] for n in range(count)]
    remark = count < len(sentences) and f"{count} of the source's {len(sentences):,} sentences"

    network = open_network(context, "blanc", "AutoModelForMaskedLM")
    kinds = " ".join(network.model.config.architectures or ())
    if "MaskedLM" not in kinds and "PreTraining" not in kinds:
        raise UsageError(
            f"The model {network.name!r} was not trained to fill gaps. Name a masked language "
            "model for BLANC, such as google-bert/bert-base-uncased."
        )
    size = network.capacity() * 2 // 5
    parts = [part for each in sample for part in network.windows(_decomposed(each), size)]

    def measure(summary: Text) -> list[Score]:
        capacity = network.capacity() - max(len(part.ids) for part in parts)
        helps = Windows(network.windows(_decomposed(summary.text), capacity), is_exhaustive=False)
        gained, gaps = _gaps_gained(network, helps, parts)
        if not gaps:
            return [Score(None, "the source has no word long enough to leave out")]
        in_windows = len(helps.all) > 1 and f"the summary in {len(helps.all)} windows"
        return [network.score(gained / gaps, remark, in_windows)]

    return measure


def _gaps_gained(network: Network, helps: Windows, parts: list[Window]) -> tuple[int, int]:
    """How many more gaps are filled after the summary than after dots, and how many there are."""
    dot, gained, gaps = network.tokenizer.convert_tokens_to_ids("."), 0, 0
    for part in parts:
        hint = helps.all[helps.nearest(part.text, 1)[0]].ids
        for places in _gaps(part):
            gained += _filled(network, hint, part.ids, places)
            gained -= _filled(network, [dot] * len(hint), part.ids, places)
            gaps += len(places)
    return gained, gaps


def _decomposed(text: str) -> str:
    return unicodedata.normalize("NFKD", text)


def _gaps(sentence: Window) -> Iterator[list[int]]:
    """For each pass, the places of the tokens to leave out: words, or their first pieces."""
    words = [None, *sentence.word_numbers, None]
    eligible = [
        place
        for place, size in enumerate(sentence.sizes)
        for before, word, after in [words[place : place + 3]]
        if word != before and size >= (_SHORTEST_FIRST_PIECE if word == after else _SHORTEST_WORD)
    ]
    for first in range(_GAP):
        if places := [place for place in eligible if place % _GAP == first]:
            yield places


@torch.inference_mode()
def _filled(network: Network, hint: list[int], ids: list[int], places: list[int]) -> int:
    masked = [
        network.tokenizer.mask_token_id if at in places else id_ for at, id_ in enumerate(ids)
    ]
    inputs, span = network.frame([*hint, *masked])
    guesses = network.model(**inputs).logits[0, span][len(hint) :][places].argmax(-1).tolist()
    return sum(guess == ids[place] for guess, place in zip(guesses, places, strict=True))
