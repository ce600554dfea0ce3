"""Fine-tunes any sentence-transformers model, with the settings of the PRAGSum paper."""

from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from sentence_transformers.util import batch_to_device

from pragsum.retrieval.training_examples import Batch
from pragsum.retrieval.transformer import Windows, open_model, passage_prompt
from pragsum.retrieval.vectors import Vectors

_WEIGHT_DECAY = 0.01
_GRADIENT_NORM_LIMIT = 1.0


class TransformerLearner:
    default_epochs = 1
    default_learning_rate = 2e-5
    reports_a_batch = 2
    validation_batches = 32

    def __init__(self, base: Path, seed: int, *, trust_remote_code: bool) -> None:
        torch.manual_seed(seed)
        # Half precision would round such small steps away.
        self._model = open_model(str(base), trust_remote_code=trust_remote_code).float()
        parameters = list(self._model.parameters())
        self._optimizer = torch.optim.AdamW(
            [
                {"params": [p for p in parameters if p.ndim > 1], "weight_decay": _WEIGHT_DECAY},
                # Biases and layer norms.
                {"params": [p for p in parameters if p.ndim <= 1], "weight_decay": 0.0},
            ]
        )
        self.keep()

    def encode(self, texts: Sequence[str]) -> list[bytes]:
        return [text.encode(errors="replace") for text in texts]

    def embed(self, chunks: list[bytes]) -> Vectors:
        self._model.eval()
        with torch.no_grad():
            return self._forward(chunks).cpu().numpy()

    def begin(self, sample: Callable[[], Batch]) -> None:
        """A transformer needs no preparation."""

    def learn(
        self, chunks: list[bytes], gradient_of: Callable[[Vectors], Vectors], rate: float
    ) -> None:
        self._model.train()
        vectors = self._forward(chunks)
        gradient = gradient_of(vectors.detach().cpu().numpy())
        torch.autograd.backward(vectors, torch.from_numpy(gradient).to(vectors))
        torch.nn.utils.clip_grad_norm_(self._model.parameters(), _GRADIENT_NORM_LIMIT)
        for group in self._optimizer.param_groups:
            group["lr"] = rate
        self._optimizer.step()
        self._optimizer.zero_grad()

    def keep(self) -> None:
        self._kept = {name: t.to("cpu", copy=True) for name, t in self._model.state_dict().items()}

    def save_kept(self, destination: Path) -> None:
        self._model.load_state_dict(self._kept)
        self._model.save(str(destination), create_model_card=False)

    def _forward(self, chunks: list[bytes]) -> torch.Tensor:
        """As `TransformerEmbedder.embed` does, but with gradients."""
        model, prompt = self._model, passage_prompt(self._model)
        windows = Windows.of([chunk.decode() for chunk in chunks], model, prompt)
        features = model.preprocess(windows.texts, prompt=prompt, task="document")
        encoded = model(batch_to_device(features, model.device), task="document")
        vectors = torch.nn.functional.normalize(encoded["sentence_embedding"])
        weighted = vectors * vectors.new_tensor(windows.shares)[:, None]
        rows = torch.tensor(windows.rows, device=vectors.device)
        return vectors.new_zeros(len(chunks), vectors.shape[1]).index_add(0, rows, weighted)
