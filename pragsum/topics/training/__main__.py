"""Rebuilds the topics' weights from the labels and the public reports: `make topics`."""

import sys
import tarfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress
from pathlib import Path, PurePosixPath

import numpy as np
from safetensors.numpy import save
from tqdm import tqdm

from pragsum.documents.reading import parse_document
from pragsum.topics.features import describe
from pragsum.topics.network import WEIGHTS_FILE
from pragsum.topics.reading import Reading
from pragsum.topics.training.examples import Example, build_vocabulary, training_rows
from pragsum.topics.training.fitting import Recipe, fit
from pragsum.topics.training.labels import LabelledReport, read_labels
from pragsum.topics.training.validation import Tally


def read_examples(data: Path) -> list[Example]:
    reports = {report.name: report for report in read_labels()}
    found = tqdm(_examples(data, reports), "Reading", len(reports), unit="report", disable=None)
    examples = list(found)
    if len(examples) < len(reports):
        sys.exit(f"{data} has only {len(examples)} of the {len(reports)} labelled reports.")
    return examples


def _examples(data: Path, reports: dict[str, LabelledReport]) -> Iterator[Example]:
    for archive in sorted([*data.glob("fns/*.tar.xz"), *data.glob("filings/*.tar.xz")]):
        with tarfile.open(archive) as members:
            for member in members:
                name = PurePosixPath(member.name)
                if str(name) in reports and (file := members.extractfile(member)):
                    document = parse_document(file.read(), name.suffix)
                    yield Example.of(reports[str(name)], Reading.whole(document))


def train(examples: list[Example], destination: Path, recipe: Recipe) -> Tally:
    """Saves the weights, and gives each network's results on the companies that it left out."""
    vocabulary, random = build_vocabulary(examples), np.random.default_rng(recipe.seed)
    rows = [training_rows(one, describe(one.reading, vocabulary), random) for one in examples]
    weights = {"rarities": vocabulary.rarities, "prototypes": vocabulary.prototypes}
    tally = Tally()
    for fold in tqdm(range(recipe.networks), "Training", unit="network", disable=None):
        is_left_out = [one.report.company % recipe.networks == fold for one in examples]
        taken = [
            each
            for one, each, is_out in zip(examples, rows, is_left_out, strict=True)
            for _ in range(0 if is_out else one.repeats)
        ]
        network = fit(taken, len(vocabulary.hashes), replace(recipe, seed=recipe.seed + fold))
        weights |= {f"{fold}/{name}": values for name, values in network.items()}
        for one in compress(examples, is_left_out):
            tally.add(one, network, vocabulary)
    halved = {name: values.astype(np.float16) for name, values in weights.items()}
    destination.write_bytes(save({**halved, "hashes": vocabulary.hashes}))
    return tally


if __name__ == "__main__":
    print(train(read_examples(Path(sys.argv[1])), WEIGHTS_FILE, Recipe()))
