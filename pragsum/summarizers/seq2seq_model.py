"""A sequence-to-sequence model that writes a summary of a given length. Imports torch."""

from functools import lru_cache
from math import ceil

import torch

from pragsum.documents.cleaning import clean_text
from pragsum.models.pretrained import load_pretrained
from pragsum.settings.summaries import Seq2seq

# For a model that states no limit, as those with relative positions don't.
_UNSTATED_WINDOW = 4096
_T5_PREFIX = "summarize: "


class Seq2seqModel:
    def __init__(self, settings: Seq2seq) -> None:
        self._tokenizer, self._model = load_pretrained("AutoModelForSeq2SeqLM", settings.model)
        config = self._model.config
        self._beams = settings.beams or self._model.generation_config.num_beams or 1
        task = (getattr(config, "task_specific_params", None) or {}).get("summarization", {})
        own_prefix = task.get("prefix") or (_T5_PREFIX if "t5" in config.model_type else "")
        self._prefix = settings.prefix or own_prefix
        positions = [
            getattr(config, name, None)
            for name in ("max_position_embeddings", "max_encoder_position_embeddings")
        ]
        stated = min(filter(None, [*positions, self._tokenizer.model_max_length]))
        limit = settings.input_tokens or (stated if stated < 10**6 else _UNSTATED_WINDOW)
        self._limit: int = min(filter(None, [*positions, limit]))
        # The tokens that are left for the source.
        self.window: int = self._limit - len(self._tokenizer(self._prefix)["input_ids"]) - 4

    def count_tokens(self, texts: list[str]) -> list[int]:
        """As they count inside a longer text."""
        encoded = self._tokenizer([f" {text}" for text in texts], add_special_tokens=False)
        return [len(ids) for ids in encoded["input_ids"]]

    def write(self, source: str, fewest_words: float, most_words: float) -> tuple[str, bool]:
        """The text, and whether the model was stopped before it had ended."""
        inputs = self._tokenizer(self._prefix + source, return_tensors="pt").to(self._model.device)
        source_tokens = inputs["input_ids"].shape[1]
        tokens_a_word = min(source_tokens / len(source.split()), 6)
        most = min(ceil(most_words * tokens_a_word) + 8, self._limit - 2)
        with torch.inference_mode():
            [output] = self._model.generate(
                input_ids=inputs["input_ids"],
                attention_mask=inputs["attention_mask"],
                # Made to write more than half of what it read, a model invents.
                min_length=min(ceil(fewest_words * tokens_a_word), source_tokens // 2, most),
                max_length=most + 1,
                max_new_tokens=None,
                num_beams=self._beams,
                num_return_sequences=1,
                no_repeat_ngram_size=3,
                do_sample=False,
            )
        text = self._tokenizer.decode(output, skip_special_tokens=True)
        # Pegasus writes a line break so.
        return clean_text(text.replace("<n>", " ")), len(output) > most


@lru_cache(maxsize=1)
def load_model(settings: Seq2seq) -> Seq2seqModel:
    return Seq2seqModel(settings)
