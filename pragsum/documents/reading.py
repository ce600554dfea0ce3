"""The registry of file formats: from a file to a document."""

import os
import stat
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from types import ModuleType

from pragsum.documents import signatures
from pragsum.documents.decoding import decode_text
from pragsum.documents.kept_readings import KeptReading
from pragsum.documents.metadata import Identity, identify
from pragsum.documents.metadata.cues import cues_of
from pragsum.documents.model import Content, Document, Entry
from pragsum.documents.parts import check_text_size
from pragsum.errors import UnreadableError
from pragsum.runtime.progress import reading_file
from pragsum.runtime.workers import allow_for_size, heartbeat
from pragsum.text.language_detection import detect_language
from pragsum.text.line_wrapping import is_hard_wrapped

MAX_FILE_BYTES = 500 * 1000 * 1000

# Each module has `read(data: bytes)` or, for a text format, `read_text(text: str)`. It is
# imported when its format is first met.
_READERS = {
    ".txt": "text.plain",
    ".text": "text.plain",
    ".md": "markdown",
    ".markdown": "markdown",
    ".pdf": "pdf",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".zip": "packages",
    ".xbri": "packages",
    ".docx": "docx",
    ".eml": "mail.files",
    ".mbox": "mbox",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
}
# These formats hold several documents, and are read by `parse_entries` itself.
_COLLECTIONS = ("mbox", "jsonl")
# The readers that take their place under a preset that is not for reports.
_NON_REPORT_READERS = {"text.plain": "article", "markdown": "article_markdown", "html": "web"}
SUFFIXES = frozenset(_READERS)
SUFFIXES_OF_PLAIN_TEXT = frozenset(key for key, name in _READERS.items() if name == "text.plain")
# Formats that reports come in and pragsum doesn't read, by the advice for them.
_ADVICE = {
    "save it as .docx or PDF": ".doc .docm .dot .dotx .rtf .odt .pages .wpd",
    "export it as PDF": ".xls .xlsx .xlsm .xlsb .ods .numbers .csv .ppt .pptx .odp .key .epub .xps",
    "make a PDF of the pages, and it is read by OCR": ".png .jpg .jpeg .tif .tiff .heic .webp",
    "unpack it and give the report itself": ".7z .rar .tar .gz .tgz .xz .bz2",
    "save the page as HTML or print it to PDF": ".mht .mhtml .webarchive",
    "save the message as .eml": ".msg",
    "give the report's inline XBRL (.xhtml, .htm or .zip) or its PDF": ".xbrl .xml",
}
# The formats whose entries may carry reference summaries.
SUFFIXES_WITH_REFERENCES = frozenset(key for key, name in _READERS.items() if name == "jsonl")
# The formats whose entries grow with each reply, and keep their keys.
SUFFIXES_OF_THREADS = frozenset(key for key, name in _READERS.items() if name == "mbox")


def read_document(path: Path, *, home: Path | None = None) -> Document:
    """A file that `home` has read already is not read again."""
    data = _load_known(path)
    with reading_file(path.name):
        return _kept_by(home, data, path.suffix, True) or parse_document(data, path.suffix)


def read_entries(path: Path, *, as_report: bool, home: Path | None = None) -> list[Entry]:
    data = _load_known(path)
    if document := _kept_by(home, data, path.suffix, as_report):
        return [Entry(None, document)]
    with reading_file(path.name):
        return parse_entries(data, path.suffix, as_report=as_report)


def read_and_keep(data: bytes, suffix: str, *, as_report: bool, home: Path) -> list[Entry]:
    """As `parse_entries`, for the pipeline. The home keeps the reading of a single document."""
    entries = parse_entries(data, suffix, as_report=as_report)
    if entries[0].key is None and isinstance(document := entries[0].document, Document):
        _kept_reading(home, data, suffix, as_report).save(document)
    return entries


def _kept_by(home: Path | None, data: bytes, suffix: str, as_report: bool) -> Document | None:
    return _kept_reading(home, data, suffix, as_report).load() if home else None


def _kept_reading(home: Path, data: bytes, suffix: str, as_report: bool) -> KeptReading:
    name = _reader_for(data, suffix, len(data))
    return KeptReading.of(home, data, name if as_report else f"{name}.article")


def preload(suffix: str, language: str | None, *, as_report: bool) -> None:
    """Loads what reading such a file needs, so that workers forked later start warm."""
    if (name := _READERS.get(suffix.lower(), "pdf")) not in _COLLECTIONS:
        _reader(name, as_report)
    if name not in ("pdf", "docx"):
        decode_text(b"The first call loads chardet's models.")
    if as_report:
        cues_of(language)


def _load_known(path: Path) -> bytes:
    """Refuses a file that has no reader before loading it."""
    if os.path.isfile(path):  # noqa: PTH113 - unlike `Path.is_file`, it never raises.
        _reader_for(signatures.read_head(path), path.suffix, path.stat().st_size)
    return load_bytes(path)


def load_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableError("this is not a regular file; save the report as a file")
        if status.st_size > MAX_FILE_BYTES:
            raise UnreadableError(
                f"the file has {status.st_size / 1e6:,.0f} MB, and the limit is "
                f"{MAX_FILE_BYTES / 1e6:,.0f} MB; split it or save a smaller copy"
            )
        return path.read_bytes()
    except OSError as error:
        raise UnreadableError(
            f"the file can't be read ({error.strerror}); check its path and permissions"
        ) from error


def parse_entries(data: bytes, suffix: str, *, as_report: bool = True) -> list[Entry]:
    """A file's documents. Read as a report, a web page keeps more than its main text.

    Those of a mailbox or of JSON Lines have keys, and a bad one among them fails alone.
    """
    name = _reader_for(data, suffix, len(data))
    if name not in _COLLECTIONS:
        return [Entry(None, _document(_content(data, name, as_report), None, as_report))]
    _begin_reading(data, name)
    entries = list(
        _with_unique_keys(_records(data, as_report) if name == "jsonl" else _threads(data))
    )
    if not entries:
        raise UnreadableError("the file has no documents; export it again")
    return entries


def _with_unique_keys(entries: Iterable[Entry]) -> Iterator[Entry]:
    """A key that is taken becomes "KEY~2", then "KEY~3"."""
    times: Counter[str | None] = Counter()
    for entry in entries:
        heartbeat()
        key = entry.key
        times[key] += 1
        while times[key] > 1:
            key = f"{key}~{times[key]}"
            times[key] += 1
        yield replace(entry, key=key)


def parse_document(data: bytes, suffix: str) -> Document:
    return report_of(parse_content(data, suffix))


def report_of(content: Content) -> Document:
    return _document(content, None, as_report=True)


def parse_content(data: bytes, suffix: str) -> Content:
    name = _reader_for(data, suffix, len(data))
    if name in _COLLECTIONS:
        raise UnreadableError(
            f"a {suffix} file holds several documents, and one is needed here; save it as text"
        )
    return _content(data, name, as_report=True)


def _content(data: bytes, name: str, as_report: bool) -> Content:
    _begin_reading(data, name)
    reader = _reader(name, as_report)
    is_text = hasattr(reader, "read_text")
    return _with_text(reader.read_text(decode_text(data)) if is_text else reader.read(data))


def _with_text(content: Content) -> Content:
    if not content.blocks:
        raise UnreadableError("the file has no text; download or export it again")
    return content


def _reader(name: str, as_report: bool) -> ModuleType:
    module = name if as_report else _NON_REPORT_READERS.get(name, name)
    return import_module(f"pragsum.documents.{module}")


def _begin_reading(data: bytes, name: str) -> None:
    if not data:
        raise UnreadableError("the file is empty; download or export it again")
    # A PDF is read page by page, whatever its size.
    if name != "pdf":
        allow_for_size(len(data))


def _document(content: Content, language: str | None, as_report: bool) -> Document:
    language = language or detect_language("\n".join([block.text for block in content.blocks]))
    identity = identify(content, language) if as_report else Identity()
    return Document(
        content.blocks,
        language,
        facts=content.facts,
        ocr_pages=content.ocr_pages,
        skipped_pages=content.skipped_pages,
        **identity._asdict(),
    )


def _records(data: bytes, as_report: bool) -> Iterator[Entry]:
    from pragsum.documents.jsonl import read_records

    for record in read_records(data):
        document: Document | UnreadableError
        try:
            if isinstance(record.text, UnreadableError):
                raise record.text
            content = _with_text(_reader("text.plain", as_report).read_text(record.text))
            document = _document(content, record.language, as_report)
        except UnreadableError as error:
            document = error
        yield Entry(record.key, document, record.references)


def _threads(data: bytes) -> Iterator[Entry]:
    from pragsum.documents.mail.files import read_threads
    from pragsum.documents.mail.threads import thread_content

    for key, messages in read_threads(data).items():
        try:
            yield Entry(key, _document(thread_content(messages), None, as_report=False))
        except UnreadableError as error:
            yield Entry(key, error)


def text_as_given(data: bytes, suffix: str) -> str:
    """A reference's text for scoring: a text file's is not cleaned, so that scores compare."""
    if _reader_for(data, suffix, len(data)) == "text.plain":
        return decode_text(data)
    return Document(parse_content(data, suffix).blocks).text


def unwrap_paragraphs(text: str) -> str:
    """A paragraph a line. Only wrapped text is read as a report, as that joins a list's lines."""
    lines = [line.strip() for line in text.splitlines()]
    if not is_hard_wrapped(lines):
        return "\n".join(lines)
    return Document(_reader("text.plain", as_report=True).read_text(text).blocks).text


def why_unread(suffix: str) -> str:
    """The cause and the fix, for a file that is no PDF and whose extension has no reader."""
    for advice, suffixes in _ADVICE.items():
        if suffix.lower() in suffixes.split():
            return f"{suffix.lower()} files are not read; {advice}"
    found = f"the extension {suffix!r} is not known" if suffix else "the name has no extension"
    return f"{found}; rename or save the report as one of {', '.join(_READERS)}"


def _reader_for(head: bytes, suffix: str, size: int) -> str:
    """The reader's name. A file that none can read is refused here, by its start and size."""
    if signatures.is_pdf(head):
        return "pdf"
    if (name := _READERS.get(suffix.lower())) is None:
        raise UnreadableError(why_unread(suffix))
    if name in ("text.plain", "markdown", "html") and head.startswith(signatures.ZIP):
        raise UnreadableError(
            "this is a zip archive, not text; give it its own extension, such as .docx or .zip"
        )
    if name in ("text.plain", "html") and signatures.is_edgar_submission(head):
        return "edgar"
    if head.startswith(signatures.RTF):
        raise UnreadableError("this is RTF, whatever its name says; save it as .docx or PDF")
    if name in ("text.plain", "markdown"):
        check_text_size(size)
    return name
