"""Whether a PDF may have a layer that is switched off, for which PDFium has no call."""

import io
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

# A list of such layers that is not empty, or a state such as "/BaseState /OFF".
_OFF = re.compile(rb"/OFF(?!\s*\[\s*\])(?![A-Za-z0-9])")
_OBJECT_STREAM = re.compile(rb"/ObjStm.{0,500}?stream\r?\n", re.DOTALL)
_LONGEST_STREAM = 20_000_000


def has_layers_off(pdf: pdfium.PdfDocument, data: bytes) -> bool:
    if pdfium_c.FPDF_GetSecurityHandlerRevision(pdf) >= 0 and b"/ObjStm" in data:
        pdf.save(decrypted := io.BytesIO(), flags=pdfium_c.FPDF_REMOVE_SECURITY)
        data = decrypted.getvalue()
    return any(_OFF.search(part) for part in _dictionaries(data))


def _dictionaries(data: bytes) -> Iterator[bytes]:
    """The file itself, and the streams into which it packs small objects."""
    yield data
    for stream in _OBJECT_STREAM.finditer(data):
        if (end := data.find(b"endstream", stream.end())) < 0:
            return
        with suppress(zlib.error):
            yield zlib.decompressobj().decompress(data[stream.end() : end], _LONGEST_STREAM)
