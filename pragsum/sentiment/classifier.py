"""Fine-tunes an encoder to label sentences. Importing this module imports torch."""

import json
import random
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm
from transformers import get_linear_schedule_with_warmup

from pragsum.models.pretrained import load_pretrained
from pragsum.runtime.atomic import replacing
from pragsum.sentiment.examples import Example

_MODEL_CLASS = "AutoModelForSequenceClassification"
_MAX_TOKENS = 128
_BATCH = 16
# Batches are cut from this many shuffled sentences sorted by length: little padding, yet mixed.
_POOL = _BATCH * 16
_LAYER_NUMBER = re.compile(r"\.(\d+)\.")


@dataclass(frozen=True)
class Recipe:
    model: str
    epochs: int
    frozen_layers: int
    learning_rate: float
    seed: int


def fine_tune_classifier(examples: Sequence[Example], recipe: Recipe, models: Path) -> Path:
    """Returns the model's folder, named by a hash of its inputs. An existing one is reused."""
    pairs = sorted((example.sentence, example.label) for example in examples)
    folder = models / sha256(json.dumps([pairs, asdict(recipe)]).encode()).hexdigest()[:16]
    if not folder.is_dir():
        tokenizer, model = _train(pairs, recipe)
        with replacing(folder) as made:
            model.save_pretrained(made)
            tokenizer.save_pretrained(made)
            card = {**asdict(recipe), "sentences": len(pairs)}
            (made / "card.json").write_text(json.dumps(card, indent=2) + "\n")
    return folder


def classify(folder: Path, sentences: Sequence[str]) -> list[tuple[str, float]]:
    """Each sentence's label, and its probability."""
    tokenizer, model = load_pretrained(_MODEL_CLASS, str(folder))
    distinct = sorted(set(sentences), key=lambda sentence: (len(sentence), sentence))
    found: dict[str, tuple[str, float]] = {}
    with torch.inference_mode():
        for first in range(0, len(distinct), _BATCH):
            batch = distinct[first : first + _BATCH]
            best = model(**_encode(tokenizer, model, batch)).logits.softmax(-1).max(-1)
            labels = [model.config.id2label[index] for index in best.indices.tolist()]
            found.update(zip(batch, zip(labels, best.values.tolist(), strict=True), strict=True))
    return [found[sentence] for sentence in sentences]


def _train(pairs: list[tuple[str, str]], recipe: Recipe) -> tuple[Any, Any]:
    torch.manual_seed(recipe.seed)
    labels = sorted({label for _, label in pairs})
    tokenizer, model = load_pretrained(
        _MODEL_CLASS,
        recipe.model,
        dtype=torch.float32,
        id2label=dict(enumerate(labels)),
        label2id={label: number for number, label in enumerate(labels)},
        ignore_mismatched_sizes=True,
    )
    learning = _unfrozen(model, recipe.frozen_layers)
    lengths = [len(ids) for ids in tokenizer([sentence for sentence, _ in pairs])["input_ids"]]
    chance = random.Random(recipe.seed)
    batches = [batch for _ in range(recipe.epochs) for batch in _batches(lengths, chance)]
    optimizer = torch.optim.AdamW(learning, lr=recipe.learning_rate, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, len(batches) // 10, len(batches))
    model.train()
    for batch in tqdm(batches, desc="fine-tuning", disable=None, leave=False):
        inputs = _encode(tokenizer, model, [pairs[row][0] for row in batch])
        targets = torch.tensor([labels.index(pairs[row][1]) for row in batch], device=model.device)
        model(**inputs, labels=targets).loss.backward()
        torch.nn.utils.clip_grad_norm_(learning, 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    return tokenizer, model.eval()


def _unfrozen(model: Any, frozen_layers: int) -> list[torch.nn.Parameter]:
    """Freezes the lower layers and word vectors, and returns the parameters that still learn."""
    frozen = min(frozen_layers, model.config.num_hidden_layers - 1)
    for name, parameter in model.base_model.named_parameters():
        layer = _LAYER_NUMBER.search(name)
        if frozen and (int(layer[1]) < frozen if layer else "embed" in name):
            parameter.requires_grad_(False)
    return [parameter for parameter in model.parameters() if parameter.requires_grad]


def _batches(lengths: list[int], chance: random.Random) -> list[list[int]]:
    rows = chance.sample(range(len(lengths)), len(lengths))
    pools = (
        sorted(rows[first : first + _POOL], key=lengths.__getitem__)
        for first in range(0, len(rows), _POOL)
    )
    batches = [pool[at : at + _BATCH] for pool in pools for at in range(0, len(pool), _BATCH)]
    chance.shuffle(batches)
    return batches


def _encode(tokenizer: Any, model: Any, sentences: list[str]) -> Any:
    encoded = tokenizer(
        sentences, truncation=True, max_length=_MAX_TOKENS, padding=True, return_tensors="pt"
    )
    return encoded.to(model.device)
