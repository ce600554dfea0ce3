"""Which report each file of the reports folder belongs to: its own, a moved one, or as a copy.

A file that stays at its path keeps its id, whatever it now holds. Others are matched by content.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from pragsum.corpus.rules import is_in_test_folder, new_report_id
from resources.store.files import ReportFile


def assign_files(files: Sequence[ReportFile], taken_ids: Collection[str]) -> list[ReportFile]:
    """The same files with their ids and roles, whatever the order in which they are given."""
    assigned = {file.path: _with_content_held(file) for file in files}
    _detach_repaired_duplicates(files, assigned)
    # The paths of the own files with each content.
    owners: dict[str, list[str]] = defaultdict(list)
    for path in sorted(path for path, file in assigned.items() if file.role == "own"):
        owners[assigned[path].held_hash or assigned[path].file_hash].append(path)
    # Each new copy's original, which may have no id yet.
    originals: dict[str, str] = {}
    unassigned = [file for file in assigned.values() if file.role != "own" and not file.missing]
    for file in sorted(unassigned, key=_precedence):
        same = [assigned[path] for path in owners[file.file_hash]] if file.file_hash else []
        vanished = [other for other in same if other.missing]
        duplicates = [other for other in same if other.held_hash and other.preset == file.preset]
        assigned[file.path] = replace(file, file_id=None, role=None, held_hash=None)
        if file.is_removed:
            continue
        if vanished and (file.is_fresh or file.role == "copy"):
            old = vanished[0]
            moved = replace(file, file_id=old.file_id, role="own", held_hash=old.held_hash)
            assigned[file.path] = _with_content_held(moved)
            # If an old copy takes over, the original may only be unmounted, so it stays a copy.
            assigned[old.path] = replace(
                old, role="copy" if file.role == "copy" else "former", held_hash=None
            )
            owners[file.file_hash].remove(old.path)
            owners[file.file_hash].append(file.path)
        elif duplicates and not vanished and not file.failed:
            originals[file.path] = duplicates[0].path
        elif file.is_fresh:
            assigned[file.path] = _with_content_held(replace(assigned[file.path], role="own"))
            owners[file.file_hash].append(file.path)
    _give_ids(assigned, taken_ids)
    for path, original in originals.items():
        assigned[path] = replace(assigned[path], file_id=assigned[original].file_id, role="copy")
    held = {file.file_id: file.held_hash for file in assigned.values() if file.role == "own"}
    return [
        replace(file, role="former")
        if file.role == "copy" and file.file_hash != held.get(file.file_id)
        else file
        for _, file in sorted(assigned.items())
    ]


def _with_content_held(file: ReportFile) -> ReportFile:
    is_new_content = file.role == "own" and file.is_fresh and not file.failed
    return replace(file, held_hash=file.file_hash) if is_new_content else file


def _detach_repaired_duplicates(
    files: Sequence[ReportFile], assigned: dict[str, ReportFile]
) -> None:
    """Unassigns a file that is readable for the first time, if another report has its content.

    It may have been half copied before. It is then matched again, as a move or a copy.
    """
    unread = {file.path for file in files if file.held_hash is None}
    readable = [file for file in assigned.values() if file.role == "own" and file.held_hash]
    earlier: dict[str | None, list[ReportFile]] = defaultdict(list)
    for file in sorted(readable, key=lambda file: (file.path in unread, _precedence(file))):
        same = earlier[file.held_hash]
        if file.path in unread and any(each.missing or each.preset == file.preset for each in same):
            assigned[file.path] = replace(file, file_id=None, role=None, held_hash=None)
        else:
            same.append(file)


def _precedence(file: ReportFile) -> tuple[bool, bool, int, str]:
    """Of equal files, "acme.pdf" is the original and "acme (copy).pdf" the copy."""
    return file.failed, not is_in_test_folder(file.path), len(file.path), file.path


def _give_ids(assigned: dict[str, ReportFile], taken_ids: Collection[str]) -> None:
    taken = {*taken_ids, *(file.file_id for file in assigned.values() if file.file_id)}
    for path, file in sorted(assigned.items()):
        if file.role == "own" and file.file_id is None:
            taken.add(file_id := new_report_id(path, taken))
            assigned[path] = replace(file, file_id=file_id)
