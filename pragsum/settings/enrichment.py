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
        description="Of knowledge: or any sentence-transformers model, by name or folder.",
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
        description="The least similarity of two propositions. All limits are on e5's scale.",
    )
    gamma: float = Field(
        default=0.95, ge=0, le=1, description="A source as similar as this adds nothing."
    )
    epsilon: float = Field(
        default=0.7,
        ge=0,
        le=0.83,
        description="A sentence's least similarity to a proposition; 1.2 times it, to a source.",
    )
    rewrite: bool = Field(
        default=True, description="Whether a named LLM rewrites sentences, in place of notes."
    )
    candidates: int = Field(default=50, ge=1, le=500, description="Rewrites drawn for a sentence.")
    shortlist: int = Field(default=5, ge=1, description="Of those, how many are corrected.")
    step: float = Field(
        default=0.12, ge=0, le=1, description="How far from sentence to source the ideal one lies."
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
        default=2, ge=0, description="Lower layers that don't learn; with 0, word vectors do too."
    )
    learning_rate: float = Field(default=1e-4, gt=0, lt=1, description="At its peak.")
    enrichment: Literal["notes", "refin"] = Field(
        default="notes",
        description="Of the encoder's sentences: notes, or refin to have the LLM rewrite them all.",
    )
    sample: int = Field(
        default=200, ge=0, description="Test sentences of a data set for the LLM and perplexity."
    )
    rewrite_sample: int = Field(
        default=20, ge=0, description="Of those, how many the LLM rewrites, by each ablation too."
    )
    perplexity_model: str = Field(
        default="openai-community/gpt2",
        description="The language model for perplexity; empty for none.",
    )
