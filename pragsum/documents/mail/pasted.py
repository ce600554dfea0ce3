"""A thread as text, each message under its "From:", "Date:" and "Subject:" lines."""

import html
import re
from itertools import pairwise

from pragsum.documents.cleaning import clean_text
from pragsum.documents.mail.cues import cue
from pragsum.documents.mail.quotes import header_lines, is_history_mark
from pragsum.documents.mail.threads import (
    Message,
    in_order,
    parse_date,
    sender_name,
    thread_content,
)
from pragsum.documents.model import Content

_FIRST_HEADER = re.compile(r"\s*[\w-]{1,12} ?: ")
# A list's archive on the web escapes its text, and a quotation of it once more.
_ESCAPED = re.compile(r"&(?:amp;)*(gt|lt|quot|amp|ndash);")


def is_thread(text: str) -> bool:
    if not _FIRST_HEADER.match(text):
        return False
    return header_lines(list(map(clean_text, text.lstrip()[:5000].splitlines())), 0) > 0


def read_text(text: str) -> Content:
    text = _ESCAPED.sub(lambda match: html.unescape(f"&{match[1]};"), text.lstrip())
    lines = list(map(clean_text, text.splitlines()))
    heads: dict[int, int] = {}
    place = 0
    while place < len(lines):
        if size := header_lines(lines, place):
            heads[place] = size
        place += size or 1
    starts = [n for n in heads if not any(map(is_history_mark, lines[max(0, n - 2) : n]))]
    # One message with its history below is the whole thread, the latest first.
    is_history = len(starts) == 1
    messages = [
        _message(lines[start : start + heads[start]], lines[start + heads[start] : end])
        for start, end in pairwise([*(heads if is_history else starts), len(lines)])
    ]
    if all(message.date for message in messages):
        return thread_content(in_order(messages))
    return thread_content(messages[::-1] if is_history else messages)


def _message(headers: list[str], body: list[str]) -> Message:
    def header(key: str) -> str:
        matches = map(cue(rf"\*?<{key}> ?:\*? ?(.*)").match, headers)
        return next((match[1] for match in matches if match), "")

    sender, date = sender_name(header("sender")), parse_date(header("date"))
    return Message(sender, date, header("subject"), "\n".join(body))
