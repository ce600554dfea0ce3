"""How surprising a language model finds each text. Importing this module imports torch."""

from collections.abc import Iterable

import torch

from pragsum.models.pretrained import load_pretrained

_MOST_TOKENS = 512


def perplexities(texts: Iterable[str], model_name: str) -> dict[str, float]:
    """Over all of a text's tokens: the first is predicted from the model's start token."""
    tokenizer, model = load_pretrained("AutoModelForCausalLM", model_name)
    start = [
        token for token in (tokenizer.bos_token_id, tokenizer.eos_token_id) if token is not None
    ]
    found = {}
    with torch.inference_mode():
        for text in dict.fromkeys(texts):
            tokens = start[:1] + tokenizer(text, add_special_tokens=False)["input_ids"]
            ids = torch.tensor([tokens[:_MOST_TOKENS]], device=model.device)
            found[text] = float(model(input_ids=ids, labels=ids).loss.exp())
    return found
