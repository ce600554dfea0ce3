"""A message as `.eml`, and a mailbox as `.mbox`. Attachments are left out."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from email import message_from_bytes
from email.headerregistry import HeaderRegistry
from email.message import Message as Part

from chardet.registry import lookup_encoding

from pragsum.documents.cleaning import clean_text, restore_minus_signs
from pragsum.documents.decoding import decode_text
from pragsum.documents.mail.html_body import as_plain_mail
from pragsum.documents.mail.threads import (
    Message,
    group_threads,
    parse_date,
    sender_name,
    thread_content,
)
from pragsum.documents.model import Content
from pragsum.errors import UnreadableError

# A line of a message may start with "From " too. This one has a lone sender, or a time and a year,
# and a header below it.
_SEPARATOR = re.compile(
    rb"^From (?:[!-~]{1,300} *|(?=.{0,300}\d:\d\d)(?=.{0,340}\d{4}).{1,340})\n(?=[!-9;-~]+:)",
    re.MULTILINE,
)
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.MULTILINE)
_AS_TEXT = HeaderRegistry(use_default_map=False)
_ID = re.compile(r"<([^<>\s]+)>")


def read(data: bytes) -> Content:
    message = _parse(_as_bytes_of_mail(data))
    if message is None:
        raise UnreadableError(
            "this is not an email, as it has no headers such as From; "
            "save the message as .eml from a mail program, or the text as .txt"
        )
    return thread_content([message])


def read_threads(data: bytes) -> dict[str, list[Message]]:
    pieces = _SEPARATOR.split(_as_bytes_of_mail(data))
    messages = [
        message for piece in pieces if (message := _parse(_ESCAPED_FROM.sub(rb"\1", piece)))
    ]
    if not messages:
        raise UnreadableError(
            "this is not a mailbox, as it holds no email; export it again as mbox"
        )
    return group_threads(messages)


def _as_bytes_of_mail(data: bytes) -> bytes:
    """Undoes what a text editor does to the file."""
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        data = decode_text(data).encode()
    return data.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n").lstrip()


def _parse(data: bytes) -> Message | None:
    try:
        part = message_from_bytes(data)
        body = _body(part)
    except RecursionError:
        return None
    headers = {name.lower(): value for name, value in part.raw_items()}
    if not headers.keys() & {"from", "subject", "date", "message-id"}:
        return None

    def header(name: str) -> str:
        raw = headers.get(name, "")
        # The parser has decoded only ASCII, and holds other bytes as surrogates.
        text = clean_text(
            raw if raw.isascii() else _decode(raw.encode(errors="surrogateescape"), None)
        )
        return clean_text(_AS_TEXT(name, text)) if "=?" in text else text

    answers = dict.fromkeys(_ID.findall(f"{header('references')} {header('in-reply-to')}"))
    sender, date = sender_name(header("from")), parse_date(header("date"))
    own_id = header("message-id").strip("<>")
    return Message(sender, date, header("subject"), body, own_id, tuple(answers))


def _body(part: Part) -> str:
    if part.is_multipart():
        bodies = (_body(inner) for inner in part.get_payload() if isinstance(inner, Part))
        if part.get_content_type() == "message/rfc822":
            return "\n".join(["-- Forwarded message --", *bodies])
        if part.get_content_subtype() == "alternative":
            return next(filter(str.strip, bodies), "")
        return "\n\n".join(bodies)
    kind, payload = part.get_content_type(), part.get_payload(decode=True)
    is_text = kind in ("text/plain", "text/html") and part.get_content_disposition() != "attachment"
    if not is_text or not isinstance(payload, bytes):
        return ""
    text = _decode(payload, part.get_content_charset())
    if kind == "text/html":
        return as_plain_mail(text)
    if str(part.get_param("format")).lower() == "flowed":
        text = _join_flowed(text, delete_space=str(part.get_param("delsp")).lower() == "yes")
    return restore_minus_signs(text)


def _join_flowed(text: str, *, delete_space: bool) -> str:
    """By RFC 3676, a line that ends with a space goes on, at the same depth of quotation."""
    joined: list[str] = []
    open_marks = None
    for line in re.split(r"\r?\n", text):
        marks = line[: len(line) - len(line.lstrip(">"))]
        words = line[len(marks) :].removeprefix(" ")
        is_delimiter = words == "-- "
        if marks != open_marks or is_delimiter:
            joined.append(f"\n{marks} ")
        goes_on = words.endswith(" ") and not is_delimiter
        joined.append(words[:-1] if goes_on and delete_space else words)
        open_marks = marks if goes_on else None
    return "".join(joined)


def _decode(data: bytes, charset: str | None) -> str:
    """Mail programs declare Latin-1 or ASCII for UTF-8 and for Windows' code page too."""
    declared = lookup_encoding(charset or "ascii") or "ascii"
    try:
        return decode_text(data, ["cp1252" if declared in ("ascii", "iso8859-1") else declared])
    except UnreadableError:
        return ""
