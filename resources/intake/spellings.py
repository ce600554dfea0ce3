"""Keeps apart files whose names differ only in how their accents are encoded."""

import os
from collections import defaultdict
from collections.abc import Mapping
from zlib import crc32

from pragsum.corpus.rules import without_extension
from resources.intake.report_lookup import as_recorded


def names_by_path(
    fingerprints: Mapping[str, str], recorded: Mapping[str, str | None]
) -> dict[str, str]:
    """Each file's name on the disk, by its path in the record. Both are given with fingerprints.

    If several names give one path, the file on record keeps it. The others get a lasting suffix.
    """
    spellings: dict[str, list[str]] = defaultdict(list)
    for name in fingerprints:
        has_mark = not name.isascii() and _marked(name) in recorded
        spellings[_marked(name) if has_mark else as_recorded(name)].append(name)
    found = {}
    for path, names in spellings.items():
        if len(names) > 1:
            names = _by_precedence(path, names, fingerprints, recorded.get(path) or "")
        found[path] = names[0]
        found |= {_marked(name): name for name in names[1:]}
    return found


def _by_precedence(
    path: str, names: list[str], fingerprints: Mapping[str, str], recorded: str
) -> list[str]:
    """A restore changes a file's times, and leaves its size, with which a fingerprint starts."""

    def claim(name: str) -> tuple[bool, bool, bool, str]:
        size, recorded_size = fingerprints[name].partition(" ")[0], recorded.partition(" ")[0]
        return fingerprints[name] != recorded, size != recorded_size, name != path, name

    return sorted(names, key=claim)


def _marked(name: str) -> str:
    stem = without_extension(path := as_recorded(name))
    return f"{stem}~{crc32(os.fsencode(name)) & 0xFFFF:04x}{path.removeprefix(stem)}"
