"""The network in torch, and its training."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from pragsum.topics.model import TOPIC_OF, Role
from pragsum.topics.network import GRADES, OUTPUTS, Weights
from pragsum.topics.training.examples import UNREAD
from pragsum.topics.training.labels import UNKNOWN

_TERM_GROUPS = {"terms": "term_vectors", "title_terms": "title_vectors"}
_ENGLISH_ONLY = ("terms", "title_terms", "rarity", "own_words")
_WHOLE_REPORT_ONLY = ("meaning", "report", "own_words")
_BATCH = 512


@dataclass(frozen=True, slots=True)
class Recipe:
    # Each network leaves out one of so many folds of the companies.
    networks: int = 4
    # A network is so many perceptrons side by side, which share their terms' vectors.
    towers: int = 2
    width: int = 64
    term_width: int = 8
    epochs: int = 12
    learning_rate: float = 4e-3
    term_learning_rate: float = 1.2e-2
    weight_decay: float = 0.5
    dropout: float = 0.2
    input_dropout: float = 0.05
    # With less, the network learns its reports' wording by heart.
    term_dropout: float = 0.68
    # The shares of rows that are seen as if in another language, and as if read alone.
    foreign: float = 0.3
    alone: float = 0.1
    # The share that is seen without its place in the report.
    unplaced: float = 0.25
    # An epoch has all sentences that the labeller read, and this share of the others.
    unread: float = 0.25
    seed: int = 0


class _Network(nn.Module):
    def __init__(self, widths: Mapping[str, int], terms: int, recipe: Recipe) -> None:
        super().__init__()
        towers, width = recipe.towers, recipe.width
        self.recipe, self.widths = recipe, widths
        self.entry = nn.Parameter(torch.randn(sum(widths.values()), towers * width) * 0.05)
        self.hidden = nn.Parameter(torch.randn(towers, width, width) * width**-0.5)
        self.hidden_bias = nn.Parameter(torch.zeros(towers, 1, width))
        self.output = nn.Parameter(torch.randn(towers, width, OUTPUTS) * 0.05)
        self.output_bias = nn.Parameter(torch.zeros(towers, 1, OUTPUTS))
        self.term_vectors = nn.Parameter(torch.zeros(terms, widths["terms"]))
        self.title_vectors = nn.Parameter(torch.zeros(terms, widths["title_terms"]))

    def forward(self, batch: Mapping[str, Tensor]) -> Tensor:
        recipe, size = self.recipe, len(batch["labels"])
        is_english = torch.rand(size, 1) > recipe.foreign
        is_whole = torch.rand(size, 1) > recipe.alone
        groups = []
        for name in self.widths:
            rows = self._sum_terms(name, batch[name]) if name in _TERM_GROUPS else batch[name]
            rows = rows.float()
            if name == "meaning":
                # The embedder places another language's words less surely.
                rows = rows + 0.25 * torch.randn_like(rows) * ~is_english
            if name == "place":
                rows = rows * (torch.rand(size, 1) > recipe.unplaced)
            if name in _ENGLISH_ONLY:
                rows = rows * is_english
            groups.append(rows * is_whole if name in _WHOLE_REPORT_ONLY else rows)
        state = _dropped(torch.cat(groups, 1), recipe.input_dropout) @ self.entry
        state = _dropped(state.relu(), recipe.dropout).view(size, recipe.towers, -1)
        state = (state.transpose(0, 1) @ self.hidden + self.hidden_bias).relu()
        return state @ self.output + self.output_bias

    def _sum_terms(self, name: str, padded: Tensor) -> Tensor:
        is_kept = (padded >= 0) & (torch.rand(padded.shape) > self.recipe.term_dropout)
        owners, places = is_kept.nonzero(as_tuple=True)
        vectors = getattr(self, _TERM_GROUPS[name]).index_select(0, padded[owners, places])
        sums = torch.zeros(len(padded), vectors.shape[1]).index_add(0, owners, vectors)
        sizes = (padded >= 0).sum(1, keepdim=True).clamp(min=1)
        return sums / (sizes.sqrt() * (1 - self.recipe.term_dropout))

    def weights(self) -> Weights:
        weights = {name: values.detach().numpy() for name, values in self.named_parameters()}
        parts = np.split(weights.pop("entry"), np.cumsum(list(self.widths.values()))[:-1])
        return weights | {f"entry.{n}": part for n, part in zip(self.widths, parts, strict=True)}


def _dropped(values: Tensor, share: float) -> Tensor:
    """Quicker on a CPU than torch's own dropout."""
    return values * ((torch.rand(values.shape) > share) / (1 - share))


def _loss(outputs: Tensor, labels: Tensor) -> Tensor:
    grades, topics, leans, roles, musts = labels.T[..., None]
    is_on_topic = grades > 0
    targets = torch.cat([grades > torch.arange(GRADES), musts > 0, leans], 1).float()
    # A sentence that the labeller was not shown may be a good one all the same.
    trust = torch.where(grades == UNREAD, 0.8, 1.0)
    weights = torch.cat([trust.expand(-1, GRADES), trust * (musts != UNKNOWN), is_on_topic], 1)
    loss = functional.binary_cross_entropy_with_logits(
        outputs[..., len(Role) :], targets.expand(len(outputs), -1, -1), weights, reduction="sum"
    )
    # Where only the topic was labelled, any of its roles is right.
    in_topic = topics == torch.tensor(TOPIC_OF)
    is_right = torch.where(roles == UNKNOWN, in_topic, roles == torch.arange(len(Role)))
    chances = outputs[..., : len(Role)].log_softmax(-1).masked_fill(~is_right, -torch.inf)
    loss -= (chances.logsumexp(-1, keepdim=True) * is_on_topic).sum()
    return loss / (len(outputs) * len(labels))


def _epoch(labels: Tensor, recipe: Recipe) -> list[Tensor]:
    is_taken = (labels[:, 0] != UNREAD) | (torch.rand(len(labels)) < recipe.unread)
    taken = is_taken.nonzero()[:, 0]
    return list(taken[torch.randperm(len(taken))].chunk(max(1, len(taken) // _BATCH)))


def fit(
    reports: Sequence[Mapping[str, NDArray[np.generic]]], terms: int, recipe: Recipe
) -> Weights:
    """One network, from each report's `training_rows` and the size of the vocabulary."""
    torch.set_num_threads(1)
    torch.manual_seed(recipe.seed)
    rows = {n: torch.from_numpy(np.concatenate([one[n] for one in reports])) for n in reports[0]}
    widths = {name: values.shape[1] for name, values in rows.items() if name != "labels"}
    widths |= {"terms": recipe.term_width, "title_terms": recipe.term_width // 4}
    network = _Network(widths, terms, recipe)
    batches = [part for _ in range(recipe.epochs) for part in _epoch(rows["labels"], recipe)]
    tables = [network.term_vectors, network.title_vectors]
    layers = [values for name, values in network.named_parameters() if "vectors" not in name]
    optimizer = torch.optim.AdamW(
        [{"params": layers}, {"params": tables}], weight_decay=recipe.weight_decay, fused=True
    )
    rates = [recipe.learning_rate, recipe.term_learning_rate]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, rates, len(batches), pct_start=0.1)
    for taken in batches:
        batch = {name: values[taken] for name, values in rows.items()}
        optimizer.zero_grad()
        torch.autograd.backward(_loss(network(batch), batch["labels"]))
        optimizer.step()
        schedule.step()
    return network.weights()
