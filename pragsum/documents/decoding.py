"""Bytes to text, in the encodings that editors save."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE

from charset_normalizer import from_bytes

from pragsum.errors import UnreadableError
from pragsum.text.language_detection import detect_language

# Windows saves these in other code pages, which can't be told from 1252 by their bytes: allowing
# them turns "£" into "Ł". Their words are still known with the wrong accents.
_OF_OTHER_CODE_PAGES = "az bs cs et hr hu lt lv pl ro sk sl sq sr tr vi"


def decode_text(data: bytes) -> str:
    """The text without its byte order mark, and otherwise untouched."""
    match = from_bytes(data, cp_isolation=_possible_encodings(data), threshold=1).best()
    if match and match.encoding.startswith("cp") and _is_mostly_utf8(data):
        return data.decode("utf-8-sig", "replace")
    if match is None:
        raise UnreadableError(
            "this is binary data, or text in an unknown encoding; save it as UTF-8 text"
        )
    text = str(match)
    if match.encoding.startswith("cp") and detect_language(text) in _OF_OTHER_CODE_PAGES.split():
        raise UnreadableError(
            "this text is in a code page other than Windows-1252 or 1253; save it as UTF-8 text"
        )
    return text


def _possible_encodings(data: bytes) -> list[str]:
    """Any bytes pass for Chinese in UTF-16, and so look tidier than text with control codes."""
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return ["utf_16"]
    unmarked = ["utf_16_le", "utf_16_be"] if b"\0" in data else []
    return ["utf_8", *unmarked, "cp1252", "cp1253"]


def _is_mostly_utf8(data: bytes) -> bool:
    """Figures and pound signs, or one stray byte, make UTF-8 look tidier in a code page."""
    sound = data.decode("utf-8", "ignore")
    stray_bytes = len(data) - len(sound.encode())
    return len(sound) - len(sound.encode("ascii", "ignore")) > 2 * stray_bytes
