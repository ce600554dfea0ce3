"""A cross-encoder, which reads a question and a passage together. Using one imports torch."""

from collections.abc import Callable, Sequence
from functools import lru_cache

# Scores each of the passages as an answer to the question.
Reranker = Callable[[str, Sequence[str]], Sequence[float]]

# A chunk with its title and the question has fewer, as a rule.
_MOST_TOKENS = 384


@lru_cache(maxsize=1)
def load_reranker(name: str) -> Reranker:
    import torch

    from pragsum.models.pretrained import load_pretrained

    tokenizer, model = load_pretrained("AutoModelForSequenceClassification", name)

    def score(question: str, passages: Sequence[str]) -> list[float]:
        pairs = tokenizer(
            [question] * len(passages),
            list(passages),
            padding=True,
            truncation=True,
            max_length=_MOST_TOKENS,
            return_tensors="pt",
        )
        with torch.inference_mode():
            scores: list[float] = model(**pairs.to(model.device)).logits[:, -1].tolist()
        return scores

    return score
