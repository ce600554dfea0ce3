"""A home's `pragsum.toml`: its keys, their defaults and what each allows."""

import json
from collections.abc import Sequence
from functools import reduce
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from pragsum.errors import UnreadableError, UsageError
from pragsum.runtime.paths import SETTINGS_FILE as SETTINGS_FILE
from pragsum.settings.corpus import Corpus
from pragsum.settings.enrichment import Enrichment, Sentiment
from pragsum.settings.intake import Folders, Watch
from pragsum.settings.learning import (
    Chunks,
    Embedder,
    Index,
    Labels,
    Ranker,
    Retrieval,
    Search,
    Study,
    Training,
)
from pragsum.settings.llm import Abstractive, Llm
from pragsum.settings.repeated_tables import parse_tables
from pragsum.settings.runtime import Alerts, Cluster, Database
from pragsum.settings.scoring import Check, Judge, Scores
from pragsum.settings.summaries import Seq2seq, Summaries
from pragsum.settings.table import Table


class Settings(Table):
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
    search: Search = Search()
    watch: Watch = Watch()
    alerts: Alerts = Alerts()
    cluster: Cluster = Cluster()
    scores: Scores = Scores()
    check: Check = Check()
    judge: Judge = Judge()
    study: Study = Study()
    llm: Llm = Llm()
    abstractive: Abstractive = Abstractive()
    seq2seq: Seq2seq = Seq2seq()
    corpus: Corpus = Corpus()
    enrichment: Enrichment = Enrichment()
    sentiment: Sentiment = Sentiment()

    def value_of(self, dotted_key: str) -> object:
        return reduce(getattr, dotted_key.split("."), self)

    def with_option(
        self, method: str, table_names: Sequence[str], key: str, value: str
    ) -> "Settings":
        """A copy in which one key of the method's tables has another value, given as text."""
        tables = {
            each: name
            for name in table_names[::-1]
            for each, _ in getattr(self, name)
            if not _is_secret(each)
        }
        if key not in tables:
            allowed = f"Choose from: {', '.join(sorted(tables))}." if tables else "It takes none."
            raise UsageError(f"The method {method} has no option {key!r}. {allowed}")
        table = getattr(self, tables[key])
        try:
            changed = table.model_validate(dict(table) | {key: value}, strict=False)
        except ValidationError as error:
            fault: dict[str, Any] = dict(error.errors()[0])
            fault["loc"] = (tables[key], *fault["loc"])
            raise UsageError(f"In the method {method}, {_describe(fault)}.") from None
        return self.model_copy(update={tables[key]: changed})


def read_settings_text(home: Path) -> str:
    from pragsum.documents.decoding import decode_text

    path = home / SETTINGS_FILE
    return decode_text(path.read_bytes()) if path.exists() else ""


def load_settings(home: Path) -> Settings:
    path = home / SETTINGS_FILE
    try:
        return Settings.model_validate(parse_tables(read_settings_text(home)))
    except UnreadableError as error:
        raise UsageError(f"{path}: {error}.") from None
    except ValidationError as error:
        faults = [_describe(dict(fault)) for fault in error.errors()]
        raise UsageError("\n".join(f"{path}: {fault}." for fault in faults)) from None
    except ValueError as error:
        raise UsageError(f"{path} is not valid TOML: {error}.") from None


def settings_template() -> str:
    """Every key with its default, commented out so that a later default can take over."""
    lines = ["# pragsum's settings. Remove the # before a key to change it."]
    for name, table in Settings():
        lines += ["", f"[{name}]"]
        lines += [
            f"# {key} = {json.dumps(getattr(table, key))}  # {field.description}"
            for key, field in type(table).model_fields.items()
        ]
    return "\n".join(lines) + "\n"


def _describe(fault: dict[str, Any]) -> str:
    *tables, last = fault["loc"]
    key = ".".join(map(str, fault["loc"]))
    if fault["type"] == "extra_forbidden":
        table = type(reduce(getattr, tables, Settings()))
        return f"unknown key {key}. Allowed there: {', '.join(table.model_fields)}"
    if fault["type"] == "model_type":
        return f"{key} should be a table, as in [{last}]"
    rule = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
    if isinstance(fault["input"], dict) and not tables:
        return f"{key}.{rule}"
    given = "" if _is_secret(key) else f", not {fault['input']!r}"
    return f"{key} {rule}{given}"


def _is_secret(key: str) -> bool:
    # An address may hold a password.
    return key.endswith(("url", "key"))
