"""A zip that holds a report: an ESEF package, or a PDF or Word file with other files beside it."""

from collections import defaultdict
from importlib import import_module
from pathlib import PurePosixPath
from zipfile import ZipFile

from pragsum.documents.archives import open_archive, read_entry
from pragsum.documents.cleaning import clean_text
from pragsum.documents.decoding import decode_text
from pragsum.documents.html import read_set
from pragsum.documents.model import Content
from pragsum.errors import UnreadableError

_PAGE_SUFFIXES = (".xhtml", ".html", ".htm")
_FILE_SUFFIXES = (".pdf", ".docx")
_NAMES_SHOWN = 4
# In characters. Beside a PDF or a Word file, a shorter page may only be the one that links to it.
_LONGEST_STUB = 20_000


def read(data: bytes) -> Content:
    with open_archive(data) as archive:
        pages, files = _list_reports(archive), list(_entries(archive, _FILE_SUFFIXES))
        # Exhibits, audit reports and printable copies lie beside the report, and are not tagged.
        has_choice = len(pages) + len(files) > 1
        if tagged := [names for names in pages if has_choice and _is_tagged(archive, names)]:
            pages, files = tagged, []
        if files:
            return _read_longest(archive, pages, files)
        if not pages:
            raise UnreadableError(
                "the zip holds no HTML, PDF or Word report; unpack it and give the report itself"
            )
        _refuse_several([names[0] for names in pages])
        return _read_pages(archive, pages[0])


def _read_longest(archive: ZipFile, pages: list[list[str]], files: list[str]) -> Content:
    """Of the pages and the one PDF or Word file, the one that has the most text."""
    contents = {names[0]: _read_pages(archive, names) for names in pages}
    full = [name for name, content in contents.items() if _length(content) > _LONGEST_STUB]
    _refuse_several(full)
    try:
        _refuse_several(files)
        reader = import_module(f"pragsum.documents.{files[0].lower().rpartition('.')[2]}")
        contents[files[0]] = reader.read(read_entry(archive, files[0]))
    except UnreadableError:
        if not full:
            raise
    return max(contents.values(), key=_length)


def _read_pages(archive: ZipFile, names: list[str]) -> Content:
    return read_set(decode_text(read_entry(archive, name)) for name in names)


def _length(content: Content) -> int:
    return sum(len(block.text) for block in content.blocks)


def _refuse_several(names: list[str]) -> None:
    if len(names) > 1:
        shown = ", ".join(clean_text(name)[-80:] for name in names[:_NAMES_SHOWN])
        raise UnreadableError(
            f"the zip holds {len(names)} reports ({shown}); unpack it and give those you want"
        )


def _entries(archive: ZipFile, suffixes: tuple[str, ...]) -> dict[str, PurePosixPath]:
    """By their names, in order, without a Mac's and Word's hidden files and a viewer's copy."""
    paths = {name: PurePosixPath(name.replace("\\", "/").lower()) for name in archive.namelist()}
    return {
        name: path
        for name, path in sorted(paths.items())
        if path.suffix in suffixes
        and not (path.name.startswith(("._", "~$")) or path.stem.endswith("ixbrlviewer"))
    }


def _list_reports(archive: ZipFile) -> list[list[str]]:
    """A file in the package's `reports` folder is a report, and so is a whole folder in there."""
    packaged: dict[tuple[str, ...], list[str]] = defaultdict(list)
    loose = []
    for name, path in _entries(archive, _PAGE_SUFFIXES).items():
        if "reports" in path.parts:
            packaged[path.parts[: path.parts.index("reports") + 2]].append(name)
        else:
            loose.append([name])
    return list(packaged.values()) or loose


def _is_tagged(archive: ZipFile, names: list[str]) -> bool:
    return any(b"contextRef=" in read_entry(archive, name) for name in names)
