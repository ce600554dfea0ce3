"""A Hugging Face model in this process. Importing this module imports torch."""

from dataclasses import asdict
from functools import lru_cache
from typing import Any

import torch
from jinja2 import TemplateError

from pragsum.errors import UnavailableError
from pragsum.llm.chat_completions import without_thoughts
from pragsum.llm.messages import (
    Answer,
    Message,
    PromptTooLongError,
    Reply,
    Request,
    Token,
    without_system_role,
)
from pragsum.llm.thinking import ThinkingAllowance
from pragsum.models.pretrained import load_pretrained

# Prompt tokens in one batch of samples, which bounds its memory.
_BATCH_TOKENS = 8192
_LEAST_ROOM = 16


class LocalModel:
    def __init__(self, name: str) -> None:
        self.name = name
        self.tokenizer, self.model = load_pretrained("AutoModelForCausalLM", name)
        config = self.model.config.get_text_config()
        self.context = getattr(config, "max_position_embeddings", self.tokenizer.model_max_length)
        ends = self.model.generation_config.eos_token_id
        self.ends = {self.tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}
        self.ends.discard(None)
        self.thinking = ThinkingAllowance()

    def complete(self, request: Request) -> Reply:
        prompt = self._encode(request.messages)
        room = min(request.max_tokens, self.context - len(prompt))
        if room < min(request.max_tokens, _LEAST_ROOM):
            raise PromptTooLongError(
                f"the prompt has {len(prompt):,} tokens, and {self.name} reads {self.context:,}; "
                "name a model with a larger context, or ask for fewer words or shots"
            )
        batch = min(request.samples, max(1, _BATCH_TOKENS // (len(prompt) + room)))
        made = self._generate(prompt, request, room, batch if request.temperature else 1)
        answers, count = [], 0
        for row, sequence in enumerate(made.sequences[:, len(prompt) :].tolist()):
            end = next((at for at, token in enumerate(sequence) if token in self.ends), None)
            written = sequence[:end]
            tokens = tuple(
                self._token(token, logits[row], request.top_logprobs)
                for token, logits in zip(written, made.logits or (), strict=False)
            )
            text = self.tokenizer.decode(written, skip_special_tokens=True)
            answer = Answer(text, "cut off" if end is None else "complete", tokens)
            answers.append(without_thoughts(answer))
            count += len(written)
        return Reply(tuple(answers), len(prompt), count)

    def _generate(self, prompt: list[int], request: Request, room: int, batch: int) -> Any:
        sampling = {"temperature": request.temperature, "top_k": 0, "top_p": 1.0}
        ids = torch.tensor([prompt], device=self.model.device)
        try:
            with torch.inference_mode(), torch.random.fork_rng():
                torch.manual_seed(request.seed)
                return self.model.generate(
                    input_ids=ids,
                    attention_mask=torch.ones_like(ids),
                    max_new_tokens=room,
                    do_sample=bool(request.temperature),
                    num_return_sequences=batch,
                    eos_token_id=sorted(self.ends) or None,
                    pad_token_id=min(self.ends, default=0),
                    return_dict_in_generate=True,
                    output_logits=bool(request.top_logprobs),
                    **(sampling if request.temperature else {}),
                )
        except torch.OutOfMemoryError:
            raise UnavailableError(
                f"{self.name} ran out of memory; free some, or name a smaller model"
            ) from None

    def _encode(self, messages: tuple[Message, ...]) -> list[int]:
        if not self.tokenizer.chat_template:
            text = "".join(f"{message.content}\n\n" for message in messages)
            return list(self.tokenizer(text).input_ids)
        try:
            text = self._chat(messages)
        except TemplateError:
            text = self._chat(without_system_role(messages))
        return list(self.tokenizer(text, add_special_tokens=False).input_ids)

    def _chat(self, messages: tuple[Message, ...]) -> str:
        turns = list(map(asdict, messages))
        return str(
            self.tokenizer.apply_chat_template(
                turns, add_generation_prompt=True, tokenize=False, enable_thinking=False
            )
        )

    def _token(self, token: int, logits: torch.Tensor, top: int) -> Token:
        best = logits.float().log_softmax(-1).topk(min(top, len(logits)))
        texts = [self.tokenizer.decode([index]) for index in best.indices.tolist()]
        return Token(
            self.tokenizer.decode([token]), tuple(zip(texts, best.values.tolist(), strict=True))
        )


load_model = lru_cache(maxsize=1)(LocalModel)
