"""Refits the word scorers of `gist`, `paper` and `sections`, from the first half of each file.

python -m benchmarks.fit_salience SCENARIOS_FOLDER
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file

from benchmarks.scenarios import read_half
from pragsum.documents.model import Document, Entry
from pragsum.summarizers.cues import body_sentences
from pragsum.summarizers.salience.features import Floats, describe_words
from pragsum.summarizers.salience.scorer import CUES, WEIGHTS_FOLDER, WIDEST, Genre, Scorer
from pragsum.text.folding import WORD

FILES: dict[Genre, tuple[str, ...]] = {
    "news": ("news_*", "web_*"),
    "paper": ("papers_*",),
    "lesson": ("encyclopedia_*",),
}
_HIDDEN_UNITS = 12
_STEPS = 600
_BATCH = 4096
_DECAY = 1e-4

# For each word of a source: its features, its count in the reference, and the reference's length.
Example = tuple[Floats, Floats, Floats]


def example(entry: Entry, genre: Genre) -> Example:
    document = entry.document
    assert isinstance(document, Document)
    words = describe_words(body_sentences(document), document.language, CUES[genre])
    reference = Counter(WORD.findall(entry.references[0].lower()))
    counts = np.array([reference[term] for term in words.terms], float)
    return words.features, counts, np.full(len(counts), reference.total())


def fit(examples: Sequence[Example]) -> Scorer:
    """Poisson regression, with the reference's length as the exposure."""
    features, counts, lengths = (np.concatenate(part) for part in zip(*examples, strict=True))
    center, scale = features.mean(axis=0), features.std(axis=0)
    # A feature that never varies here must count for nothing elsewhere.
    scale[scale < 1e-6] = np.inf
    inputs, wanted, exposure = (
        torch.tensor(values, dtype=torch.float32)
        for values in (np.clip((features - center) / scale, -WIDEST, WIDEST), counts, lengths)
    )
    torch.manual_seed(0)
    hidden = torch.nn.Linear(inputs.shape[1], _HIDDEN_UNITS)
    output = torch.nn.Linear(inputs.shape[1] + _HIDDEN_UNITS, 1)
    torch.nn.init.zeros_(output.weight)
    torch.nn.init.constant_(output.bias, np.log(counts.sum() / lengths.sum()))
    optimizer = torch.optim.Adam([*hidden.parameters(), *output.parameters()], lr=0.02)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, _STEPS)
    for _ in range(_STEPS):
        batch = torch.randint(len(inputs), (_BATCH,))
        given = inputs[batch]
        rates = output(torch.hstack([given, hidden(given).tanh()]))[:, 0]
        loss = torch.nn.functional.poisson_nll_loss(rates + exposure[batch].log(), wanted[batch])
        penalty = hidden.weight.square().sum() * 10 + output.weight.square().sum()
        optimizer.zero_grad()
        (loss + _DECAY * penalty).backward()
        optimizer.step()
        schedule.step()
    layers = hidden.weight.T, hidden.bias, output.weight[0], output.bias
    return Scorer(center, scale, *(layer.detach().numpy().copy() for layer in layers))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", type=Path)
    folder = parser.parse_args().scenarios
    for genre, patterns in FILES.items():
        paths = sorted(path for pattern in patterns for path in folder.glob(f"{pattern}.jsonl"))
        examples = [example(entry, genre) for path in paths for entry in read_half(path, "first")]
        save_file(asdict(fit(examples)), WEIGHTS_FOLDER / f"{genre}.safetensors")
        print(f"{genre}: {len(examples)} documents of {', '.join(path.stem for path in paths)}")


if __name__ == "__main__":
    main()
