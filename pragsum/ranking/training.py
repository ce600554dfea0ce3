"""Trains a ranker on reports with reference summaries, from scratch or on from another."""

import copy
import math
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
from safetensors.numpy import save
from tqdm import tqdm

from pragsum.documents.model import Document
from pragsum.errors import UsageError
from pragsum.models.folders import copy_parts
from pragsum.models.layout import EMBEDDER_FOLDER, PROTOTYPES_FILE, RANKER_FILE
from pragsum.ranking.model import Reader, load_weights
from pragsum.ranking.network import Network
from pragsum.ranking.samples import SampleFile, augment, make_sample
from pragsum.retrieval.training import CurvePoint, TrainingResult, learning_rate_share
from pragsum.retrieval.vectors import Vectors

_REPORTS_A_STEP = 4
_CHECKPOINTS = 10
_HELD_OUT_SHARE = 0.1
_MOST_VALIDATED = 300
_AVERAGED_SHARE = 0.1
_WEIGHT_DECAY = 0.2
_LARGEST_GRADIENT = 1.0


@dataclass(frozen=True, slots=True)
class Example:
    document: Document
    references: Sequence[str]


@dataclass(frozen=True, slots=True)
class RankerSettings:
    """With `epochs` None, their number suits the size of the corpus and the start."""

    epochs: int | None = None
    seed: int = 0


@dataclass(frozen=True, slots=True)
class _Schedule:
    learning_rate: float
    # By default, training reads about this many reports, in at most this many epochs.
    readings: int
    most_epochs: int


_FROM_SCRATCH = _Schedule(4e-3, 20_000, 30)
_TRAINING_ON = _Schedule(1e-3, 2_000, 20)


def train_ranker(
    start: Path,
    train: Iterable[Example],
    validation: Iterable[Example],
    settings: RankerSettings,
    destination: Path,
) -> TrainingResult:
    """Saves the checkpoint with the lowest validation loss, which may be the start itself."""
    reader = Reader(start)
    random = np.random.default_rng(settings.seed)
    if (start / RANKER_FILE).is_file():
        network, schedule = Network.of_weights(load_weights(start)), _TRAINING_ON
    else:
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(settings.seed)
            network, schedule = Network(), _FROM_SCRATCH
    with tempfile.TemporaryFile() as file, _one_thread():
        samples = SampleFile(file)
        training = _store(
            tqdm(train, "Reading reports", unit="report", disable=None), reader, samples
        )
        training, held_out = _hold_out(training, _store(validation, reader, samples), random)
        epochs = settings.epochs
        if epochs is None:
            epochs = min(schedule.most_epochs, math.ceil(schedule.readings / len(training)))
        batches = list(_batches(training, epochs, random))
        result, weights = _fit(network, samples, batches, held_out, schedule.learning_rate, random)
    _save(start, weights, destination)
    return result


@contextmanager
def _one_thread() -> Iterator[None]:
    """The matrices are too small to share out, and the weights then don't depend on the cores."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def _store(examples: Iterable[Example], reader: Reader, samples: SampleFile) -> list[int]:
    first = len(samples)
    for example in examples:
        if sample := make_sample(reader, example.document, example.references):
            samples.append(sample)
    return list(range(first, len(samples)))


def _hold_out(
    training: list[int], validation: list[int], random: np.random.Generator
) -> tuple[list[int], list[int]]:
    """Without validation reports, some others are held out. A single report is used for both."""
    if not training:
        raise UsageError(
            "No training report has a reference summary with any text, so there is nothing to "
            "learn from. Add reference summaries, or use the starter profile."
        )
    if validation:
        return training, validation[:_MOST_VALIDATED]
    shuffled = random.permutation(training).tolist()
    count = min(math.ceil(_HELD_OUT_SHARE * len(shuffled)), _MOST_VALIDATED)
    return shuffled[count:] or shuffled, shuffled[:count]


def _batches(training: list[int], epochs: int, random: np.random.Generator) -> Iterator[list[int]]:
    for _ in range(epochs):
        order = random.permutation(training).tolist()
        for first in range(0, len(order), _REPORTS_A_STEP):
            yield order[first : first + _REPORTS_A_STEP]


def _fit(
    network: Network,
    samples: SampleFile,
    batches: list[list[int]],
    held_out: list[int],
    learning_rate: float,
    random: np.random.Generator,
) -> tuple[TrainingResult, dict[str, Vectors]]:
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=_WEIGHT_DECAY, fused=True)
    # The running average of the weights is what is measured and kept: it depends less on the seed.
    average = copy.deepcopy(network).requires_grad_(False)
    pace = 1 / (_AVERAGED_SHARE * len(batches) + 1)
    interval = math.ceil(len(batches) / _CHECKPOINTS)
    losses: list[float] = []

    def measure(step: int) -> CurvePoint:
        validation_loss = fmean(average.loss(*samples[index]).item() for index in held_out)
        return CurvePoint(step, fmean(losses) if losses else None, validation_loss)

    curve = [best := measure(0)]
    weights = network.weights()
    for step, batch in enumerate(
        tqdm(batches, "Training the ranker", unit="step", disable=None), 1
    ):
        optimizer.zero_grad()
        for index in batch:
            loss = network.loss(*augment(samples[index], random))
            torch.autograd.backward(loss)
            losses.append(loss.item())
        torch.nn.utils.clip_grad_norm_(network.parameters(), _LARGEST_GRADIENT)
        optimizer.param_groups[0]["lr"] = learning_rate * learning_rate_share(step, len(batches))
        optimizer.step()
        for mean, latest in zip(average.parameters(), network.parameters(), strict=True):
            mean.lerp_(latest.detach(), pace)
        if step % interval == 0 or step == len(batches):
            curve.append(measure(step))
            losses.clear()
            if curve[-1].validation_loss < best.validation_loss:
                best, weights = curve[-1], average.weights()
    return TrainingResult(tuple(curve), best.step), weights


def _save(start: Path, weights: dict[str, Vectors], destination: Path) -> None:
    destination.mkdir(parents=True, exist_ok=True)
    if not destination.samefile(start):
        copy_parts(start, destination, (EMBEDDER_FOLDER, PROTOTYPES_FILE))
    (destination / RANKER_FILE).write_bytes(save(weights))
