"""Zip files, as ESEF packages and Word documents are, within limits."""

import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pragsum.errors import UnreadableError
from pragsum.runtime.workers import allow_for_size

MAX_UNPACKED_BYTES = 1000 * 1000 * 1000
MAX_ENTRIES = 100_000
# Markup shrinks to a thirtieth at best. A large entry that shrinks far more is filler.
_MOST_SHRINKAGE = 150
_LARGE_ENTRY = 50 * 1000 * 1000
_DIRECTORY_ENTRY = b"PK\x01\x02"
_ENCRYPTED = 0x1
_DAMAGE = (BadZipFile, EOFError, NotImplementedError, OverflowError, ValueError, zlib.error)


def open_archive(data: bytes) -> ZipFile:
    if data.count(_DIRECTORY_ENTRY) > MAX_ENTRIES:
        raise UnreadableError(
            f"the file holds more than {MAX_ENTRIES:,} files, which is the limit; "
            "unpack it and give the report alone"
        )
    try:
        archive = ZipFile(BytesIO(data))
    except _DAMAGE as error:
        raise UnreadableError(
            "the file is cut short, or is not what its extension says; download or save it again"
        ) from error
    size = sum(entry.file_size for entry in archive.infolist())
    if size > MAX_UNPACKED_BYTES:
        raise UnreadableError(
            f"the file unpacks to {size / 1e6:,.0f} MB, and the limit is "
            f"{MAX_UNPACKED_BYTES / 1e9:g} GB; give a smaller copy of the report"
        )
    return archive


def read_entry(archive: ZipFile, name: str) -> bytes:
    entry = archive.getinfo(name)
    if entry.flag_bits & _ENCRYPTED:
        raise UnreadableError("the file is protected by a password; save a copy without one")
    # Python can't bound what the other methods unpack in one step.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise UnreadableError("the file is packed by an unusual method; zip it again with Deflate")
    if entry.file_size > max(_LARGE_ENTRY, _MOST_SHRINKAGE * entry.compress_size):
        raise UnreadableError(
            f"the file unpacks to {entry.file_size / 1e6:,.0f} MB, far more than a report of its "
            "size can; download it again from its publisher"
        )
    allow_for_size(entry.file_size)
    try:
        with archive.open(entry) as file:
            # With a size given, a header that lies can't make it unpack more; the checksum fails.
            return file.read(entry.file_size + 1)
    except _DAMAGE as error:
        raise UnreadableError("the file is damaged; download or save it again") from error
