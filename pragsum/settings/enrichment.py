"""Settings of enrichment, and of the sentiment experiments."""

from typing import Literal, Self

from pydantic import Field, model_validator

from pragsum.settings.learning import STARTER
from pragsum.settings.table import Table

BY_RULE, BY_LLM = "rule", "llm"


class Enrichment(Table):
    embedder: str = Field(
        default=STARTER,
        min_length=1,
        description="The built-in embedder, or the name or folder of any sentence-transformers "
        "model.",
    )
    propositions: str = Field(
        default=BY_RULE,
        min_length=1,
        description="What splits knowledge into statements: rule, llm, or a seq2seq model's name.",
    )
    max_terms: int = Field(default=4, ge=1, description="The most terms explained in a sentence.")
    beta: float = Field(
        default=0.8,
        ge=0,
        le=1,
        description="The least similarity between a clause and a proposition, on the e5 models' "
        "scale.",
    )
    gamma: float = Field(
        default=0.95,
        ge=0,
        le=1,
        description="A source that is more similar than this adds nothing, and is skipped.",
    )
    epsilon: float = Field(
        default=0.7,
        ge=0,
        le=0.83,
        description="The least similarity between a sentence and a proposition. A source needs "
        "1.2 times this.",
    )
    rewrite: bool = Field(
        default=True, description="Whether a named LLM rewrites sentences, in place of notes."
    )
    candidates: int = Field(
        default=50, ge=1, le=500, description="How many rewrites the LLM drafts."
    )
    shortlist: int = Field(default=5, ge=1, description="How many of those it corrects.")
    step: float = Field(
        default=0.12,
        ge=0,
        le=1,
        description="How far from the sentence toward its source the ideal rewrite lies.",
    )
    omega: float = Field(
        default=0.83, ge=0, le=1, description="A rewrite's least similarity to its sentence."
    )

    @model_validator(mode="after")
    def _limits_leave_room(self) -> Self:
        if self.gamma <= self.beta:
            raise ValueError(f"gamma should be more than beta, which is {self.beta}")
        return self


class Sentiment(Table):
    model: str = Field(
        default="distilbert-base-uncased",
        min_length=1,
        description="The encoder to fine-tune, by name or folder.",
    )
    epochs: int = Field(default=2, ge=1, le=100, description="Passes over the training sentences.")
    frozen_layers: int = Field(
        default=2,
        ge=0,
        description="How many lower layers are not trained. With 0, the word vectors are trained "
        "too.",
    )
    learning_rate: float = Field(default=1e-4, gt=0, lt=1, description="The peak learning rate.")
    enrichment: Literal["notes", "refin"] = Field(
        default="notes",
        description="How the encoder's sentences are enriched: notes, or refin for the LLM's "
        "rewrites.",
    )
    sample: int = Field(
        default=200,
        ge=0,
        description="How many test sentences of each data set go to the LLM and to the perplexity "
        "model.",
    )
    rewrite_sample: int = Field(
        default=20, ge=0, description="How many of those the LLM rewrites, in each ablation."
    )
    perplexity_model: str = Field(
        default="openai-community/gpt2",
        description="The language model for perplexity; empty for none.",
    )
