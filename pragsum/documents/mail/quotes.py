"""What a message repeats of earlier ones."""

import re
from collections.abc import Iterator, Sequence

from pragsum.documents.mail.cues import cue

_QUOTED = re.compile(r"(?:[A-Z]{2,3}|::)?>|\| ")
_OMISSION = re.compile(r"[\[<(]\W*(?:snip\w*|\.\.\.|…)\W*[\]>)]", re.IGNORECASE)
_DATE_OR_ADDRESS = re.compile(r"\d\d|@")
_NAME_AND_TIME = re.compile(r"(?=.{0,120}\d:\d\d)[^>|].{0,120}<\S{1,60}@\S{1,60}>.{0,40}[\]:]")
_HEADER = r"\*?(?:<sender>|<date>|<subject>|<recipients>) ?:"
_LONGEST_ATTRIBUTION = 250


def header_lines(lines: Sequence[str], place: int) -> int:
    """How many lines of headers, such as "From:" and "Date:", start here. 0 where none do."""
    if not cue(_HEADER).match(lines[place]):
        return 0
    nearby = lines[place : place + 14]
    places = []
    for number, line in enumerate(nearby):
        if cue(_HEADER).match(line):
            places.append(number)
        elif not line or ("@" not in line and not re.match(r"[\w-]+:", line)):
            break
    block = [nearby[number] for number in places]
    is_whole = all(
        any(map(cue(rf"\*?(?:{keys}) ?:").match, block))
        for keys in ("<sender>", "<date>|<subject>")
    )
    return places[-1] + 1 if is_whole else 0


def is_history_mark(line: str) -> bool:
    return bool(cue(r"[-_= ]*(?:<original>|<forwarded>)[-_=: ]*").fullmatch(line[:200]))


def own_parts(lines: Sequence[str], *, is_forward: bool) -> Iterator[list[str]]:
    """The writer's own lines; and then those of each message that is forwarded below them."""
    part: list[str] = []
    last_quoted = max((n for n, line in enumerate(lines) if _QUOTED.match(line)), default=-1)
    place = 0
    while place < len(lines):
        line = lines[place]
        opening = header_lines(lines, place) or is_history_mark(line) or _attribution(lines, place)
        if opening:
            is_forward = is_forward or bool(cue("<forwarded>").search(line))
            place += opening
            following = next(filter(None, lines[place : place + 4]), "")
            is_inline = place <= last_quoted and _QUOTED.match(following)
            if is_inline or not following:
                continue
            if not is_forward:
                break
            yield part
            part = []
        else:
            part.append("" if _QUOTED.match(line) or _OMISSION.fullmatch(line) else line)
            place += 1
    yield part


def unquoted(lines: Sequence[str]) -> list[str]:
    """With one level of quoting taken off."""
    return [line.removeprefix(">").strip() for line in lines]


def _attribution(lines: Sequence[str], place: int) -> int:
    """The lines of an "On Monday, Ann wrote:", which a mail program may have wrapped."""
    following = next(filter(None, lines[place + 1 : place + 4]), "")
    if _QUOTED.match(following) and _NAME_AND_TIME.fullmatch(lines[place]):
        return 1
    for count in (1, 2) if cue(r"<on>\b").match(lines[place]) else (1,):
        text = " ".join(lines[place : place + count])
        if len(text) > _LONGEST_ATTRIBUTION or (count == 2 and lines[place].endswith(".")):
            break
        if _is_attribution(text, following):
            return count
    return 0


def _is_attribution(text: str, following: str) -> bool:
    if not cue(r"\b<wrote>\b.*:$|\b<wrote>$").search(text) or _QUOTED.match(text):
        return False
    is_dated = (cue(r"<on>\b").match(text) or "@" in text) and _DATE_OR_ADDRESS.search(text)
    return bool(_QUOTED.match(following) or (is_dated and text[-1] == ":"))
