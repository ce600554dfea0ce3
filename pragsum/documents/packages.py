"""Report packages: a zip that holds the report as XHTML, with its taxonomy beside it."""

from collections import defaultdict
from pathlib import PurePosixPath
from zipfile import ZipFile

from pragsum.documents.archives import open_archive, read_entry
from pragsum.documents.cleaning import clean_text
from pragsum.documents.html import read_set
from pragsum.documents.model import Content
from pragsum.errors import UnreadableError

_SUFFIXES = (".xhtml", ".html", ".htm")
_NAMES_SHOWN = 4


def read(data: bytes) -> Content:
    with open_archive(data) as archive:
        return read_set(read_entry(archive, name) for name in _find_report(archive))


def _find_report(archive: ZipFile) -> list[str]:
    """The names of the report's files, in their order."""
    reports = _list_reports(archive)
    if not reports:
        raise UnreadableError(
            "the zip holds no XHTML or HTML report; unpack it and give the report itself"
        )
    if len(reports) > 1:
        # Exhibits and audit reports lie beside the report, and are not tagged.
        reports = [names for names in reports if _is_tagged(archive, names)] or reports
    if len(reports) > 1:
        shown = ", ".join(clean_text(names[0])[-80:] for names in reports[:_NAMES_SHOWN])
        raise UnreadableError(
            f"the zip holds {len(reports)} reports ({shown}); unpack it and give those you want"
        )
    return reports[0]


def _list_reports(archive: ZipFile) -> list[list[str]]:
    """A file in the package's `reports` folder is a report, and so is a whole folder in there."""
    packaged: dict[tuple[str, ...], list[str]] = defaultdict(list)
    loose = []
    for name in sorted(set(archive.namelist())):
        path = PurePosixPath(name.replace("\\", "/").lower())
        is_copy = path.name.startswith("._") or path.stem.endswith("ixbrlviewer")
        if path.suffix not in _SUFFIXES or is_copy:
            continue
        if "reports" in path.parts:
            packaged[path.parts[: path.parts.index("reports") + 2]].append(name)
        else:
            loose.append([name])
    return list(packaged.values()) or loose


def _is_tagged(archive: ZipFile, names: list[str]) -> bool:
    return any(b"contextRef=" in read_entry(archive, name) for name in names)
