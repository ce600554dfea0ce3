"""A folder of knowledge with no database: indexed once, and kept in the cache until it changes."""

import json
import os
from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import numpy as np
from filelock import FileLock

from pragsum.documents.listing import list_folder
from pragsum.documents.reading import load_bytes
from pragsum.enrichment import reading
from pragsum.enrichment.entries import Entry, Hit
from pragsum.enrichment.propositions import propositions_of
from pragsum.enrichment.retrieval import NEIGHBORS, Knowledge
from pragsum.enrichment.similarity import similarity_of
from pragsum.enrichment.terms import TermIndex
from pragsum.enrichment.versions import KNOWLEDGE_SUFFIXES, indexing_inputs
from pragsum.errors import PragsumError, UsageError
from pragsum.profile import Profile
from pragsum.retrieval.vectors import Vectors
from pragsum.runtime.extras import import_extra
from pragsum.runtime.workers import map_isolated

_SEARCH_WIDTH = 32

usearch = import_extra("usearch.index", "knowledge")


def open_folder(folder: Path, profile: Profile) -> tuple[list[Knowledge], dict[str, str]]:
    """Its knowledge, if it has any, and what is wrong with each file that was left out."""
    files, faults = _files_in(folder)
    cache = profile.cache_folder / "knowledge" / sha256(os.fsencode(folder.resolve())).hexdigest()
    cache.mkdir(mode=0o700, parents=True, exist_ok=True)
    inputs = json.dumps([indexing_inputs(profile), {n: _stamp(p) for n, p in files.items()}])
    with FileLock(cache / "lock"):
        if not (cache / "inputs").exists() or (cache / "inputs").read_text("ascii") != inputs:
            (cache / "inputs").unlink(missing_ok=True)
            unread = _index(files, cache, profile)
            faults |= unread
            # A file that failed is tried, and reported, again.
            (cache / "inputs").write_text("" if unread else inputs, "ascii")
        return _load(cache), faults


def _files_in(folder: Path) -> tuple[dict[str, Path], dict[str, str]]:
    if folder.is_file():
        return {folder.name: folder}, {}
    if not folder.is_dir():
        raise UsageError(f"The knowledge {folder} is not a folder. Check its path.")
    listing = list_folder(folder, endings=KNOWLEDGE_SUFFIXES)
    formats = ", ".join(KNOWLEDGE_SUFFIXES)
    names = list(filter(reading.is_knowledge, listing.readable))
    if not names:
        raise UsageError(f"{folder} holds no knowledge. Put files there that end in {formats}.")
    skipped = filter(reading.is_knowledge, listing.other_formats)
    faults = dict.fromkeys(skipped, f"this format is not read; save it as one of {formats}")
    return {name: folder / name for name in names}, faults | listing.closed


def _stamp(path: Path) -> list[int]:
    status = path.stat() if path.exists() else path.lstat()
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]


def _index(files: Mapping[str, Path], cache: Path, profile: Profile) -> dict[str, str]:
    def read(name: str) -> list[Entry]:
        return reading.parse_knowledge(load_bytes(files[name]), files[name].suffix)

    entries, faults = [], {}
    for name, outcome in map_isolated(read, list(files)):
        if isinstance(outcome, PragsumError):
            faults[name] = str(outcome)
        else:
            entries += [replace(entry, source=name) for entry in outcome]
    statements = [
        (row, text) for row, texts in enumerate(propositions_of(entries, profile)) for text in texts
    ]
    (cache / "lexicon.json").write_text(TermIndex.of(entries).to_json(), "ascii")
    (cache / "propositions.json").write_text(json.dumps(statements), "ascii")
    if statements:
        vectors = similarity_of(profile).embed([text for _, text in statements])
        graph = usearch.Index(ndim=vectors.shape[1], metric="ip", dtype="f16")
        # On one thread, the same files give the same graph.
        graph.add(np.arange(len(vectors)), vectors, threads=1)
        graph.save(cache / "graph.usearch")
    return faults


def _load(cache: Path) -> list[Knowledge]:
    statements = json.loads((cache / "propositions.json").read_bytes())
    graph = usearch.Index.restore(cache / "graph.usearch") if statements else None
    if graph is None:
        return []
    index = TermIndex.load(cache / "lexicon.json")
    graph.expansion_search = _SEARCH_WIDTH

    def hit(key: int, distance: float) -> Hit:
        row, text = statements[key]
        return Hit(1 - distance, text, index.entry(row))

    def nearest(queries: Vectors, limit: float) -> list[list[Hit]]:
        found = graph.search(queries, NEIGHBORS, threads=1)
        return [
            [hit(key, distance) for key, distance in each.to_list() if 1 - distance > limit]
            for each in (found if isinstance(found, usearch.BatchMatches) else [found])
        ]

    return [Knowledge(index, nearest)]
