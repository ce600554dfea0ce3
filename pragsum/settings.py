"""A home's `pragsum.toml`: its keys, their defaults and what each allows."""

import tomllib
from functools import reduce
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from pragsum.errors import UsageError
from pragsum.summarizers import DEFAULT_METHOD, DEFAULT_WORDS, FEWEST_WORDS, METHODS, MOST_WORDS

SETTINGS_FILE = "pragsum.toml"
STARTER = "starter"


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, allow_inf_nan=False)


class Folders(_Table):
    reports: str = Field(default="inbox", min_length=1, description="Where reports land.")
    references: str = Field(
        default="references", min_length=1, description="Their reference summaries."
    )


class Database(_Table):
    url: str = Field(
        default="", description="A Postgres server with pgvector; empty for a private one."
    )


class Summaries(_Table):
    method: str = Field(
        default=DEFAULT_METHOD, description="The method whose summaries become files."
    )
    words: int = Field(
        default=DEFAULT_WORDS, ge=FEWEST_WORDS, le=MOST_WORDS, description="The word limit."
    )

    @field_validator("method")
    @classmethod
    def _is_no_baseline(cls, name: str) -> str:
        allowed = [method.name for method in METHODS.values() if not method.is_baseline]
        if name not in allowed:
            raise ValueError(f"should be one of: {', '.join(allowed)}")
        return name


class Chunks(_Table):
    size: int = Field(
        default=1024, ge=128, le=16384, description="About this many characters a chunk."
    )
    minimum: int = Field(default=100, ge=1, description="The fewest characters in a chunk.")

    @model_validator(mode="after")
    def _minimum_fits(self) -> Self:
        if self.minimum >= self.size:
            raise ValueError(f"minimum should be less than size, which is {self.size}")
        return self


class Labels(_Table):
    training_threshold: float = Field(
        default=0.5,
        ge=0.1,
        le=1,
        description="The share of a chunk that a reference holds, to train on it.",
    )
    judging_threshold: float = Field(
        default=0.35,
        ge=0.1,
        le=1,
        description="The same share, to count a retrieved chunk as right.",
    )


class Training(_Table):
    enabled: bool = Field(default=True, description="Whether references train the models at all.")
    seed: int = Field(default=0, ge=0, lt=2**32, description="The seed of all training.")


class Embedder(_Table):
    model: str = Field(
        default=STARTER,
        min_length=1,
        description="Or any sentence-transformers model, by name or folder.",
    )
    trust_remote_code: bool = Field(
        default=False, description="Whether that model may run its own code."
    )
    margin: float = Field(default=0.25, gt=0, le=2, description="The triplet loss's margin.")
    epochs: int = Field(default=0, ge=0, description="0 for the default of the kind of model.")
    max_steps: int = Field(default=0, ge=0, description="0 for the default of the kind of model.")
    learning_rate: float = Field(default=0.0, ge=0, le=1, description="0 for that default too.")


class Ranker(_Table):
    model: str = Field(
        default=STARTER, min_length=1, description="Or a ranker's folder to train on from."
    )
    epochs: int = Field(default=0, ge=0, description="0 for the default.")


class Retrieval(_Table):
    top_k: int = Field(
        default=10, ge=1, le=1000, description="How many chunks of a report to retrieve."
    )


class Index(_Table):
    m: int = Field(default=18, ge=2, le=100, description="HNSW links a vector.")
    ef_construction: int = Field(
        default=240, ge=4, le=1000, description="HNSW candidates in a build."
    )
    max_memory_mb: int = Field(
        default=2048, ge=64, le=2**20, description="The most that a build may use."
    )

    @model_validator(mode="after")
    def _candidates_suffice(self) -> Self:
        if self.ef_construction < 2 * self.m:
            raise ValueError(f"ef_construction should be at least twice m, which is {self.m}")
        return self


class Settings(_Table):
    folders: Folders = Folders()
    database: Database = Database()
    summaries: Summaries = Summaries()
    chunks: Chunks = Chunks()
    labels: Labels = Labels()
    training: Training = Training()
    embedder: Embedder = Embedder()
    ranker: Ranker = Ranker()
    retrieval: Retrieval = Retrieval()
    index: Index = Index()

    def value_of(self, dotted_key: str) -> object:
        return reduce(getattr, dotted_key.split("."), self)


def read_settings_text(home: Path) -> str:
    from pragsum.documents.decoding import decode_text

    path = home / SETTINGS_FILE
    return decode_text(path.read_bytes()) if path.exists() else ""


def load_settings(home: Path) -> Settings:
    path = home / SETTINGS_FILE
    try:
        return Settings.model_validate(tomllib.loads(read_settings_text(home)))
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{path} is not valid TOML: {error}.") from None
    except ValidationError as error:
        faults = [_describe(dict(fault)) for fault in error.errors()]
        raise UsageError("\n".join(f"{path}: {fault}." for fault in faults)) from None


def settings_template() -> str:
    """Every key with its default, commented out so that a later default can take over."""
    import json

    lines = ["# pragsum's settings. Remove the # before a key to change it."]
    for name, table in Settings():
        lines += ["", f"[{name}]"]
        lines += [
            f"# {key} = {json.dumps(field.default)}  # {field.description}"
            for key, field in type(table).model_fields.items()
        ]
    return "\n".join(lines) + "\n"


def _describe(fault: dict[str, Any]) -> str:
    *tables, last = fault["loc"]
    key = ".".join(fault["loc"])
    if fault["type"] == "extra_forbidden":
        table = type(reduce(getattr, tables, Settings()))
        return f"unknown key {key}. Allowed there: {', '.join(table.model_fields)}"
    if fault["type"] == "model_type":
        return f"{key} should be a table, as in [{last}]"
    rule = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
    if isinstance(fault["input"], dict) and not tables:
        return f"{key}.{rule}"
    # A database's address may hold a password.
    given = "" if key == "database.url" else f", not {fault['input']!r}"
    return f"{key} {rule}{given}"
