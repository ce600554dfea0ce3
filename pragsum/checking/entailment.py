"""The entailment model: how likely a passage is to bear a sentence out, or to contradict it."""

import sys
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import numpy as np
from safetensors import SafetensorError
from tokenizers import Tokenizer

from pragsum.checking.deberta import Deberta
from pragsum.errors import UnavailableError, UsageError
from pragsum.runtime.paths import locate_model
from pragsum.runtime.workers import extended_timeout
from pragsum.summary import MODEL_NOT_DOWNLOADED

ENGLISH_ONLY = "the entailment model reads English alone"
_FILES = ("config.json", "tokenizer.json", "model.safetensors")
# Summaries are written in several threads, which should share one copy of the model.
_loading = Lock()


class Chances(NamedTuple):
    entailment: float
    contradiction: float


class EntailmentModel:
    def __init__(self, folder: Path) -> None:
        self._network = Deberta(folder)
        if not set(Chances._fields) <= set(self._network.labels):
            raise ValueError("it has no labels for entailment and contradiction")
        self._tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text("utf-8"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(self._network.max_tokens)
        # A "[SEP]" in the text stays text.
        self._tokenizer.encode_special_tokens = True

    def chances(self, premise: str, claim: str) -> Chances:
        logits = self._network.logits(self._tokenizer.encode(premise, claim).ids)
        odds = dict(zip(self._network.labels, np.exp(logits - logits.max()).tolist(), strict=True))
        return Chances(*(odds[label] / sum(odds.values()) for label in Chances._fields))


def find_model(
    name: str, home: Path | None, language: str | None
) -> tuple[EntailmentModel | str, list[str]]:
    """The model for a source in this language or why there is none, and notes for the user."""
    if language not in ("en", None):
        return ENGLISH_ONLY, []
    if not name:
        return "`check.model` names no entailment model", []
    try:
        with _loading:
            return load_entailment_model(locate_model(name, home)), []
    except UnavailableError as error:
        return MODEL_NOT_DOWNLOADED, [str(error)]


@lru_cache(maxsize=1)
def load_entailment_model(name: str) -> EntailmentModel:
    """From a folder, or by its name on the Hugging Face hub, which is asked only the first time."""
    folder = Path(name) if Path(name).is_dir() else _fetch(name)
    try:
        return EntailmentModel(folder)
    except (OSError, ValueError, KeyError, SafetensorError) as error:
        raise UsageError(
            f"{name} is no usable entailment model ({error}). `check.model` should name a "
            f"DeBERTa-v3 model for natural language inference, with {', '.join(_FILES)}."
        ) from error


def _fetch(name: str) -> Path:
    from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache

    try:
        cached = [try_to_load_from_cache(name, file) for file in _FILES]
        if all(isinstance(path, str) for path in cached):
            return Path(str(cached[0])).parent
        print(
            f"Fetching the entailment model {name} from Hugging Face, once, into "
            f"{constants.HF_HUB_CACHE}",
            file=sys.stderr,
        )
        with extended_timeout():
            return [Path(hf_hub_download(name, file)).parent for file in _FILES][-1]
    # The hub's client lets the errors of its HTTP library through.
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        raise UnavailableError(
            f"The entailment model {name!r} is not a folder and could not be downloaded ({cause}). "
            "Check the connection to the model hub, or set `check.model` to a folder that holds it."
        ) from error
