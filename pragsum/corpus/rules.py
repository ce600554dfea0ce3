"""The rules of a corpus: reports' ids, their references, their splits, and when to learn."""

import re
from collections.abc import Collection, Sequence
from itertools import chain, count
from typing import Literal

Split = Literal["train", "validation", "test"]

_NUMBERED = re.compile(r"(.+)_(\d+)", re.DOTALL)
# A PDF may have any name, and the ".2023" of "acme.2023" is no extension.
_EXTENSION = re.compile(r"\.[A-Za-z][A-Za-z0-9]{0,7}\Z")
_FEWEST_RELEVANT_CHUNKS = 10
_LEAST_MATCHED_SHARE = 0.2


def without_extension(path: str) -> str:
    return _EXTENSION.sub("", path)


def new_report_id(path: str, taken: Collection[str]) -> str:
    """The path without its extension, or with it where another file has that id."""
    candidates = chain([without_extension(path), path], (f"{path}~{n}" for n in count(2)))
    return next(candidate for candidate in candidates if candidate not in taken)


def entry_id(file_id: str, key: str | None, taken: Collection[str]) -> str:
    """`ID#KEY`, with a number added if that id is taken."""
    name = file_id if key is None else f"{file_id}#{key}"
    candidates = chain([name], (f"{name}~{n}" for n in count(2)))
    return next(candidate for candidate in candidates if candidate not in taken)


def reports_of_references(paths: Collection[str], report_ids: Collection[str]) -> dict[str, str]:
    """By path, for those that are named `ID.txt` or `ID_k.txt`. An exact id wins.

    So that a year is not taken for `k`, one above 9 counts only if it follows on from the others.
    """
    stems = set(map(without_extension, paths))

    def report_of(stem: str) -> str | None:
        if stem in report_ids:
            return stem
        if not (numbered := _NUMBERED.fullmatch(stem)) or numbered[1] not in report_ids:
            return None
        name, digits = numbered.groups()
        follows_on = all(
            not stems.isdisjoint((f"{name}_{k}", f"{name}_{k:0{len(digits)}}"))
            for k in range(9, int(digits))
        )
        return name if follows_on else None

    return {path: found for path in paths if (found := report_of(without_extension(path)))}


def bucket_of(text_hash: str) -> int:
    return int(text_hash, 16) % 100


def is_in_test_folder(path: str) -> bool:
    return path.lower().startswith("test/")


def split_of(
    path: str, bucket: int | None, *, has_references: bool, has_test_folder: bool
) -> Split | None:
    """80/10/10 by the bucket; or 90/10 where a top folder `test` is the test split."""
    if is_in_test_folder(path):
        return "test"
    if bucket is None or not has_references:
        return None
    if 80 <= bucket < 90:
        return "validation"
    return "test" if bucket >= 90 and not has_test_folder else "train"


def why_not_learn(relevant_chunks: Sequence[int]) -> str | None:
    """Why training is pointless, if it is, given each report's number of relevant chunks."""
    if not relevant_chunks:
        return "No report of the training split has references"
    matched = sum(map(bool, relevant_chunks))
    if matched < _LEAST_MATCHED_SHARE * len(relevant_chunks):
        return (
            f"The references quote only {matched} of the {len(relevant_chunks)} training reports. "
            "They seem to be paraphrases, which give no labels to learn from"
        )
    if sum(relevant_chunks) < _FEWEST_RELEVANT_CHUNKS:
        return (
            f"The references match only {sum(relevant_chunks)} chunks of the training reports, "
            f"and training needs {_FEWEST_RELEVANT_CHUNKS}"
        )
    return None
