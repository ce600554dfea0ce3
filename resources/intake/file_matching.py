"""Which report each file of the reports folder belongs to: its own, a moved one, or as a copy.

A file that stays at its path keeps its id, whatever it now holds. Any other goes by its content.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from pragsum.corpus.rules import is_in_test_folder, new_report_id
from resources.store.files import ReportFile


def place_files(files: Sequence[ReportFile], taken_ids: Collection[str]) -> list[ReportFile]:
    """The same files with their ids and roles, whatever the order in which they are given."""
    placed = {file.path: _with_content_held(file) for file in files}
    _release_mended_twins(files, placed)
    # The paths of the own files with each content.
    holders: dict[str, list[str]] = defaultdict(list)
    for path in sorted(path for path, file in placed.items() if file.role == "own"):
        holders[placed[path].held_hash or placed[path].file_hash].append(path)
    # Each new copy's original, which may have no id yet.
    originals: dict[str, str] = {}
    loose = [file for file in placed.values() if file.role != "own" and not file.missing]
    for file in sorted(loose, key=_precedence):
        same = [placed[path] for path in holders[file.file_hash]] if file.file_hash else []
        vanished = [other for other in same if other.missing]
        twins = [other for other in same if other.held_hash and other.preset == file.preset]
        placed[file.path] = replace(file, file_id=None, role=None, held_hash=None)
        if file.is_removed:
            continue
        if vanished and (file.is_fresh or file.role == "copy"):
            old = vanished[0]
            moved = replace(file, file_id=old.file_id, role="own", held_hash=old.held_hash)
            placed[file.path] = _with_content_held(moved)
            # Where a copy only stands in for it, the original may have been unmounted.
            placed[old.path] = replace(
                old, role="copy" if file.role == "copy" else "former", held_hash=None
            )
            holders[file.file_hash].remove(old.path)
            holders[file.file_hash].append(file.path)
        elif twins and not vanished and not file.failed:
            originals[file.path] = twins[0].path
        elif file.is_fresh:
            placed[file.path] = _with_content_held(replace(placed[file.path], role="own"))
            holders[file.file_hash].append(file.path)
    _give_ids(placed, taken_ids)
    for path, original in originals.items():
        placed[path] = replace(placed[path], file_id=placed[original].file_id, role="copy")
    held = {file.file_id: file.held_hash for file in placed.values() if file.role == "own"}
    return [
        replace(file, role="former")
        if file.role == "copy" and file.file_hash != held.get(file.file_id)
        else file
        for _, file in sorted(placed.items())
    ]


def _with_content_held(file: ReportFile) -> ReportFile:
    is_new_content = file.role == "own" and file.is_fresh and not file.failed
    return replace(file, held_hash=file.file_hash) if is_new_content else file


def _release_mended_twins(files: Sequence[ReportFile], placed: dict[str, ReportFile]) -> None:
    """A file that could never be read before, as when it was half copied, goes by its content."""
    unread = {file.path for file in files if file.held_hash is None}
    holding = [file for file in placed.values() if file.role == "own" and file.held_hash]
    earlier: dict[str | None, list[ReportFile]] = defaultdict(list)
    for file in sorted(holding, key=lambda file: (file.path in unread, _precedence(file))):
        same = earlier[file.held_hash]
        if file.path in unread and any(each.missing or each.preset == file.preset for each in same):
            placed[file.path] = replace(file, file_id=None, role=None, held_hash=None)
        else:
            same.append(file)


def _precedence(file: ReportFile) -> tuple[bool, bool, int, str]:
    """Of equal files, "acme.pdf" is the original and "acme (copy).pdf" the copy."""
    return file.failed, not is_in_test_folder(file.path), len(file.path), file.path


def _give_ids(placed: dict[str, ReportFile], taken_ids: Collection[str]) -> None:
    taken = {*taken_ids, *(file.file_id for file in placed.values() if file.file_id)}
    for path, file in sorted(placed.items()):
        if file.role == "own" and file.file_id is None:
            taken.add(file_id := new_report_id(path, taken))
            placed[path] = replace(file, file_id=file_id)
