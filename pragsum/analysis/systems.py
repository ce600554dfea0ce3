"""Other systems' summaries: whose a file is, and of which report."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pragsum.documents.reading import text_as_given
from pragsum.errors import UnreadableError
from pragsum.rendering.printable import printable
from pragsum.summarizers import METHODS


@dataclass(frozen=True)
class Placement:
    method: str | None
    report_id: str | None = None
    # Why the file is not scored.
    problem: str | None = None


def read_summary(data: bytes, suffix: str) -> str:
    # Postgres can't hold NUL, which parts words as a space does.
    text = text_as_given(data, suffix).replace("\0", " ")
    if not text.strip():
        raise UnreadableError("the file has no text; save the summary in it, or delete it")
    return text


def method_name(folder: str) -> str:
    """The folder's name, marked as outside where one of our own methods has that name."""
    name = printable(folder)
    return f"{name} (outside)" if name.partition(":")[0].strip().lower() in METHODS else name


def match_summary_files(
    paths: Iterable[str], ids_by_name: Mapping[str, str]
) -> dict[str, Placement]:
    """`NAME/ID.txt`. The id may lack its folders, or differ in case, if only one report fits."""
    loosely = defaultdict(set)
    for name, report_id in ids_by_name.items():
        parts = name.casefold().split("/")
        for start in range(len(parts)):
            loosely["/".join(parts[start:])].add(report_id)

    placed = {}
    taken: dict[tuple[str, str], str] = {}
    # An exact id takes its report first.
    for path in sorted(paths, key=lambda path: (_stem(path) not in ids_by_name, path)):
        folder, has_folder, _ = path.partition("/")
        method, stem = method_name(folder), _stem(path)
        fitting = [ids_by_name[stem]] if stem in ids_by_name else sorted(loosely[stem.casefold()])
        if not has_folder:
            placed[path] = Placement(None, None, "move it into a folder with its system's name")
        elif not fitting:
            placed[path] = Placement(method, None, f"no readable report has the id {stem} yet")
        elif len(fitting) > 1:
            problem = f"it could be of {fitting[0]} or of {fitting[1]}; name it by the whole id"
            placed[path] = Placement(method, None, problem)
        elif (first := taken.setdefault((method, fitting[0]), path)) != path:
            problem = f"{first} is this system's summary of that report; delete one of the two"
            placed[path] = Placement(method, None, problem)
        else:
            placed[path] = Placement(method, fitting[0])
    return placed


def _stem(path: str) -> str:
    return path.partition("/")[2].rpartition(".")[0]
