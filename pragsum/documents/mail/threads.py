"""From messages to threads, and from a thread to blocks."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parseaddr, parsedate_to_datetime
from hashlib import sha256

from pragsum.documents.cleaning import clean_text
from pragsum.documents.mail.cues import bare_subject, is_forward, is_reply
from pragsum.documents.mail.quotes import own_parts, unquoted
from pragsum.documents.mail.signatures import without_greeting_and_signature
from pragsum.documents.model import Block, Content
from pragsum.errors import UnreadableError
from pragsum.text.folding import WORD
from pragsum.text.line_wrapping import unwrap_mail
from pragsum.text.lists import split_list_mark


@dataclass(frozen=True, slots=True)
class Message:
    sender: str
    date: datetime | None
    subject: str
    body: str
    id: str = ""
    # The ids of the messages that it answers, the oldest first.
    answers: tuple[str, ...] = ()


def sender_name(header: str) -> str:
    name = header.partition("<")[0].partition("[mailto:")[0].strip("\"' ")
    if not name or "@" in name:
        name, address = parseaddr(header)
        return name or address.partition("@")[0]
    return name


def parse_date(header: str) -> datetime | None:
    for parse in (parsedate_to_datetime, datetime.fromisoformat):
        with suppress(ValueError, OverflowError):
            date = parse(header)
            return date if date.tzinfo else date.replace(tzinfo=UTC)
    return None


def in_order(messages: Sequence[Message]) -> list[Message]:
    """By date, but never a reply before what it answers. One without a date keeps its place."""
    times, time = [], 0.0
    for message in messages:
        time = message.date.timestamp() if message.date else time
        times.append(time)
    sent = {message.id: time for message, time in zip(messages, times, strict=True)}
    keys = [
        (max([time, *(sent.get(other, time) for other in message.answers)]), len(message.answers))
        for message, time in zip(messages, times, strict=True)
    ]
    return [messages[number] for number in sorted(range(len(messages)), key=keys.__getitem__)]


def group_threads(messages: Sequence[Message]) -> dict[str, list[Message]]:
    """The threads, each keyed by its first message, so that later mail changes no key."""
    threads: dict[str, list[Message]] = {}
    by_id: dict[str, str] = {}
    by_subject: dict[str, str] = {}
    seen: set[object] = set()
    for message in in_order(messages):
        if (message.id or message) in seen:
            continue
        seen.add(message.id or message)
        subject = bare_subject(message.subject).lower()
        key = next((by_id[other] for other in message.answers if other in by_id), None)
        if key is None and is_reply(message.subject):
            key = by_subject.get(subject)
        key = key or _key(message, subject)
        threads.setdefault(key, []).append(message)
        by_id |= dict.fromkeys(filter(None, (*message.answers, message.id)), key)
        by_subject[subject] = key
    return threads


def _key(first: Message, subject: str) -> str:
    root = first.answers[0] if first.answers else first.id or f"{first.sender} {first.date}"
    label = re.sub(r"[\W_]+", "-", subject)[:40].strip("-") or "thread"
    return f"{label}-{sha256(root.encode()).hexdigest()[:8]}"


def thread_content(messages: Sequence[Message]) -> Content:
    subject = bare_subject(messages[0].subject) if messages else ""
    blocks = [Block("heading", subject, level=1)] if subject else []
    for message in messages:
        if said := list(_own_blocks(message)):
            day = f"{message.date:%Y-%m-%d}" if message.date else ""
            title = ", ".join(filter(None, (message.sender, day))) or "Unknown sender"
            blocks += [Block("heading", title, level=2), *said]
    if all(block.kind == "heading" for block in blocks):
        raise UnreadableError(
            "the mail has no text of its own, only quotations, attachments or encrypted parts; "
            "save the whole thread as .mbox, or an attachment as a file"
        )
    return Content(tuple(blocks))


def _own_blocks(message: Message) -> Iterator[Block]:
    lines = list(map(clean_text, message.body.splitlines()))
    forwards = is_forward(message.subject)
    for part in own_parts(unquoted(lines) if forwards else lines, is_forward=forwards):
        for paragraph in unwrap_mail(without_greeting_and_signature(part, message.sender)):
            if WORD.search(paragraph):
                yield Block("list_item" if split_list_mark(paragraph) else "paragraph", paragraph)
