"""Fine-tunes an embedder so that relevant chunks lie together, and away from the others."""

import math
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Protocol

import numpy as np
from tqdm import tqdm

from pragsum.errors import UsageError
from pragsum.retrieval.embedders import is_static_model
from pragsum.retrieval.training_examples import (
    RELEVANT_A_REPORT,
    Batch,
    ExampleStore,
    LabelledChunks,
    StoredReport,
)
from pragsum.retrieval.triplets import batch_all_triplet_loss
from pragsum.retrieval.vectors import Vectors

_WARM_UP_SHARE = 0.1
_HELD_OUT_SHARE = 0.1
_CHECKPOINTS = 12
# A validation batch costs about a third of a step, so validation never takes most of the time.
_STEPS_A_CHECKPOINT = 4


@dataclass(frozen=True, slots=True)
class TrainingSettings:
    """None stands for the default of the kind of model."""

    margin: float = 0.25
    epochs: int | None = None
    max_steps: int | None = None
    learning_rate: float | None = None
    seed: int = 0


@dataclass(frozen=True, slots=True)
class CurvePoint:
    step: int
    # The mean since the point before; None at step 0.
    train_loss: float | None
    validation_loss: float


@dataclass(frozen=True, slots=True)
class TrainingResult:
    curve: tuple[CurvePoint, ...]
    best_step: int


class Learner(Protocol):
    """A model in training. It reads chunks as its `encode` gave them."""

    default_epochs: int
    default_learning_rate: float
    reports_a_batch: int
    validation_batches: int

    def encode(self, texts: Sequence[str]) -> list[bytes]: ...
    def embed(self, chunks: list[bytes]) -> Vectors: ...
    def begin(self, sample: Callable[[], Batch]) -> None: ...
    def learn(
        self, chunks: list[bytes], gradient_of: Callable[[Vectors], Vectors], rate: float
    ) -> None: ...
    def keep(self) -> None: ...
    def save_kept(self, destination: Path) -> None: ...


def fine_tune(
    base: Path,
    train: Iterable[LabelledChunks],
    validation: Iterable[LabelledChunks],
    settings: TrainingSettings,
    destination: Path,
    *,
    trust_remote_code: bool = False,
) -> TrainingResult:
    """Saves the checkpoint with the lowest validation loss, which may be the base itself."""
    learner = _open_learner(base, settings.seed, trust_remote_code)
    random = np.random.default_rng(settings.seed)
    with tempfile.TemporaryFile() as file:
        store = ExampleStore(file, learner.encode)
        training = store.add(tqdm(train, "Reading labels", unit="report", disable=None), random)
        training, held_out = _hold_out(training, store.add(validation, random), random)
        result = _train(learner, store, training, held_out, settings, random)
    learner.save_kept(destination)
    return result


def learning_rate_share(step: int, steps: int) -> float:
    """For steps counted from 1: a linear warm-up, then half a cosine."""
    warm_up = math.ceil(_WARM_UP_SHARE * steps)
    if step <= warm_up:
        return step / warm_up
    return (1 + math.cos(math.pi * (step - warm_up) / (steps + 1 - warm_up))) / 2


def _open_learner(base: Path, seed: int, trust_remote_code: bool) -> Learner:
    if is_static_model(base):
        from pragsum.retrieval.static_learner import StaticLearner

        return StaticLearner(base)
    from pragsum.retrieval.transformer_learner import TransformerLearner

    return TransformerLearner(base, seed, trust_remote_code=trust_remote_code)


def _hold_out(
    training: list[StoredReport], validation: list[StoredReport], random: np.random.Generator
) -> tuple[list[StoredReport], list[StoredReport]]:
    """The training and the validation reports. With too few for both, none is trained on."""
    if not training:
        raise UsageError(
            "No chunk of the training reports matches a reference summary, so there is nothing to "
            "learn from. Add references that quote their reports, or use the starter profile."
        )
    if _has_triplets(validation):
        return training, validation
    shuffled = [training[number] for number in random.permutation(len(training))]
    for count in range(math.ceil(_HELD_OUT_SHARE * len(shuffled)), len(shuffled)):
        if _has_triplets(shuffled[:count]):
            return shuffled[count:], shuffled[:count]
    return [], shuffled


def _has_triplets(reports: Sequence[StoredReport]) -> bool:
    relevant, others = sum(r.relevant for r in reports), sum(r.others for r in reports)
    return relevant > 0 and others > 0 and relevant + others > 2


def _train(
    learner: Learner,
    store: ExampleStore,
    training: list[StoredReport],
    held_out: list[StoredReport],
    settings: TrainingSettings,
    random: np.random.Generator,
) -> TrainingResult:
    epochs = learner.default_epochs if settings.epochs is None else settings.epochs
    steps = epochs * _steps_an_epoch(training, learner)
    steps = steps if settings.max_steps is None else min(steps, settings.max_steps)
    rate = (
        learner.default_learning_rate if settings.learning_rate is None else settings.learning_rate
    )
    checks = _batches(store, held_out, learner.reports_a_batch, random)
    count = min(learner.validation_batches, _steps_an_epoch(held_out, learner))
    validation = [next(checks) for _ in range(count)]
    interval = max(math.ceil(steps / _CHECKPOINTS), min(count, _STEPS_A_CHECKPOINT))
    losses: list[float] = []

    def measure(step: int) -> CurvePoint:
        validation_loss = fmean(
            batch_all_triplet_loss(learner.embed(b.chunks), b.relevant, settings.margin).overall
            for b in validation
        )
        return CurvePoint(step, fmean(losses) if losses else None, validation_loss)

    def gradient_of(vectors: Vectors) -> Vectors:
        loss = batch_all_triplet_loss(vectors, batch.relevant, settings.margin)
        losses.append(loss.overall)
        return loss.gradient

    curve = [best := measure(0)]
    if steps:
        learner.begin(lambda: store.sample(training, random))
    batches = _batches(store, training, learner.reports_a_batch, random)
    for step in tqdm(range(1, steps + 1), "Training the embedder", unit="step", disable=None):
        batch = next(batches)
        learner.learn(batch.chunks, gradient_of, rate * learning_rate_share(step, steps))
        if step % interval == 0 or step == steps:
            curve.append(measure(step))
            losses.clear()
            if curve[-1].validation_loss < best.validation_loss:
                best = curve[-1]
                learner.keep()
    return TrainingResult(tuple(curve), best.step)


def _steps_an_epoch(reports: Sequence[StoredReport], learner: Learner) -> int:
    """An epoch draws as many relevant chunks as there are."""
    relevant = sum(report.relevant for report in reports)
    return math.ceil(relevant / (RELEVANT_A_REPORT * learner.reports_a_batch))


def _batches(
    store: ExampleStore, reports: Sequence[StoredReport], size: int, random: np.random.Generator
) -> Iterator[Batch]:
    while True:
        order = random.permutation(len(reports))
        for numbers in np.array_split(order, max(1, len(order) // size)):
            yield store.draw((reports[number] for number in numbers), random)
