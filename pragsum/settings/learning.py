"""Settings of chunks, of the models and their training, and of the index."""

from typing import Literal, Self

from pydantic import Field, model_validator

from pragsum.retrieval.chunking import CHUNK_MINIMUM, CHUNK_SIZE
from pragsum.settings.intake import Cron
from pragsum.settings.table import Table

STARTER = "starter"


class Chunks(Table):
    size: int = Field(
        default=CHUNK_SIZE,
        ge=128,
        le=16384,
        description="A chunk's approximate length in characters.",
    )
    minimum: int = Field(
        default=CHUNK_MINIMUM, ge=1, description="The fewest characters in a chunk."
    )

    @model_validator(mode="after")
    def _minimum_fits(self) -> Self:
        if self.minimum >= self.size:
            raise ValueError(f"minimum should be less than size, which is {self.size}")
        return self


class Labels(Table):
    training_threshold: float = Field(
        default=0.5,
        ge=0.1,
        le=1,
        description="The share of a chunk that a reference must quote for training to count it as "
        "relevant.",
    )
    judging_threshold: float = Field(
        default=0.35,
        ge=0.1,
        le=1,
        description="The share that it must quote for a retrieved chunk to count as correct.",
    )


class Training(Table):
    enabled: bool = Field(default=True, description="Whether references train the models at all.")
    seed: int = Field(default=0, ge=0, lt=2**32, description="The seed of all training.")
    schedule: Cron = Field(
        default="0 3 * * 0",
        description="When `serve` retrains on changed references, as a cron expression in UTC. "
        "Empty means never.",
    )


class Embedder(Table):
    model: str = Field(
        default=STARTER,
        min_length=1,
        description="The built-in embedder, or the name or folder of any sentence-transformers "
        "model.",
    )
    trust_remote_code: bool = Field(
        default=False, description="Whether that model may run its own code."
    )
    margin: float = Field(default=0.25, gt=0, le=2, description="The triplet loss's margin.")
    epochs: int = Field(
        default=0,
        ge=0,
        description="Passes over the training data. 0 uses the default for this kind of model.",
    )
    max_steps: int = Field(
        default=0, ge=0, description="The most training steps. 0 uses the default."
    )
    learning_rate: float = Field(
        default=0.0, ge=0, le=1, description="The learning rate. 0 uses the default."
    )


class Ranker(Table):
    model: str = Field(
        default=STARTER,
        min_length=1,
        description="The built-in ranker, or the folder of another one to start from.",
    )
    epochs: int = Field(
        default=0, ge=0, description="Passes over the training data. 0 uses the default."
    )


class Retrieval(Table):
    top_k: int = Field(
        default=10, ge=1, le=1000, description="How many chunks of a report to retrieve."
    )


class Index(Table):
    m: int = Field(
        default=18,
        ge=2,
        le=100,
        description="The number of links for each vector in an HNSW graph.",
    )
    ef_construction: int = Field(
        default=240,
        ge=4,
        le=1000,
        description="The number of candidates that HNSW considers while it builds.",
    )
    max_memory_mb: int = Field(
        default=2048,
        ge=64,
        le=2**20,
        description="The memory that all graph builds may use together.",
    )

    @model_validator(mode="after")
    def _candidates_suffice(self) -> Self:
        if self.ef_construction < 2 * self.m:
            raise ValueError(f"ef_construction should be at least twice m, which is {self.m}")
        return self


class Search(Table):
    reranker: str = Field(
        default="", description="A cross-encoder's name or folder, to reorder the best hits with."
    )


class Study(Table):
    training_reports: int = Field(
        default=300, ge=1, description="The most reports that `pragsum study` learns from."
    )
    reports: int = Field(default=100, ge=1, description="The most reports that it is judged on.")
    split: Literal["test", "validation"] = Field(
        default="test",
        description='The split that it is judged on. Use "validation" to choose settings.',
    )
