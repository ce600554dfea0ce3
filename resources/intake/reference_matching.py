"""Which report each reference summary counts for."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from pragsum.corpus.rules import reports_of_references
from resources.store.references import ReferenceFile


def match_references(
    files: Sequence[ReferenceFile],
    ids_by_name: Mapping[str, str],
    missing_reports: Collection[str],
    is_withdrawn: Callable[[str], bool],
) -> Iterator[ReferenceFile]:
    """The same files, each with the report that it counts for now.

    A missing reference still counts if its report is missing too. Otherwise `is_withdrawn` decides,
    as its folder may only be out of reach.
    """
    # For each report and text, the first of the report's names that has that text.
    first_names: dict[tuple[str | None, str], str | None] = {}
    named = reports_of_references([file.path for file in files], ids_by_name)
    for file in files:
        held = file.report_id
        name = held if file.is_inline else named.get(file.path)
        if file.missing:
            counts = held and (held in missing_reports or not is_withdrawn(file.path))
            report_id = held if counts else None
        else:
            report_id = ids_by_name.get(name) if name else None
        first_name = first_names.setdefault((report_id, file.text_hash), name)
        yield replace(file, report_id=report_id, is_repeat=bool(report_id) and first_name != name)
