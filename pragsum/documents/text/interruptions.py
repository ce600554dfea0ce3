"""Taking out of paragraphs what a page's layout put into them."""

import re

from pragsum.documents.text.runs import Run, is_closed
from pragsum.text.sentences import ends_sentence
from pragsum.text.wording import Wording

_LONGEST_INTERRUPTION = 30
# After a page's last sentence: the next page's number or title, or both.
_TRAILER = re.compile(
    r"(?<=[a-zß-ÿά-ώ\d)%][.!?])[”’]? (?:(\d{1,3})(?: |$))?((?:[^\W\d_a-z][^.]{2,70})?)$"
)


def resume_sentences(runs: list[Run], wording: Wording) -> list[Run]:
    """Where a title or a few figures stand inside a sentence, put them after its paragraph."""
    ends = wording.ends + ":;"
    kept: list[Run] = []
    unfinished: Run | None = None
    between = 0
    for run in runs:
        if run.kind == "table_row" and not unfinished:
            kept.append(run)
            continue
        closed = is_closed(run.lines[-1], ends)
        flowing = closed or len(run.lines) > 1
        if unfinished and _goes_on(run, closed, wording):
            unfinished.lines += run.lines
            unfinished, between = None if closed else unfinished, 0
            continue
        kept.append(run)
        if not unfinished and (closed or (not flowing and len(run.lines[0]) < 80)):
            continue
        words = sum([line.count(" ") + 1 for line in run.lines])
        if not closed and words > (8 if flowing else 20) and _is_prose(run):
            unfinished, between = run, 0
        elif unfinished:
            between += words
            if between > _LONGEST_INTERRUPTION or run.kind == "list_item" or (closed and words > 3):
                unfinished = None
    return kept


def _goes_on(run: Run, closed: bool, wording: Wording) -> bool:
    """A table's column heads may start with a small letter too, but they make no sentence."""
    if run.kind or not run.lines[0][0].islower():
        return False
    return closed or (
        len(run.lines) > 1
        and len(wording.connectives.intersection(" ".join(run.lines).split())) > 1
    )


def _is_prose(run: Run) -> bool:
    words = " ".join(run.lines[-3:]).split(" ")
    mostly_small = sum(map(str.islower, words)) >= len(words) / 2
    return run.kind in (None, "list_item") and mostly_small and not words[-1].endswith(")")


def split_trailers(runs: list[Run], wording: Wording) -> list[Run]:
    """Part a paragraph from a page number or a title that was glued to its last line."""
    parted = []
    for run in runs:
        parted.append(run)
        last = run.lines[-1]
        if run.kind == "table_row" or run.marked_up or not last[-1].isalnum() or ". " not in last:
            continue
        match = _TRAILER.search(last, max(0, len(last) - 90))
        if not match or len(run.lines) == 1:
            continue
        words = match[2].split()
        first = words[0] if words else "0"
        is_title = (
            len(words) <= 8
            and first not in wording.starters
            and not (words and words[-1] in wording.connectives)
        )
        if is_title and ends_sentence(last[: match.start()], match[1] or first, wording):
            run.lines[-1] = last[: match.start(1 if match[1] else 2)].rstrip()
            if words:
                parted.append(Run([match[2]]))
    return parted
