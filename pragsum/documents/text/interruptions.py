"""Taking out of paragraphs what a page's layout put into them."""

import re

from pragsum.documents.text.line_groups import LineGroup, is_closed
from pragsum.text.sentence_rules import SentenceRules
from pragsum.text.sentences import ends_sentence

_LONGEST_INTERRUPTION = 30
# After a page's last sentence: the next page's number or title, or both.
_TRAILER = re.compile(
    r"(?<=[a-zß-ÿά-ώ\d)%][.!?])[”’]? (?:(\d{1,3})(?: |$))?((?:[^\W\d_a-z][^.]{2,70})?)$"
)


def resume_sentences(groups: list[LineGroup], rules: SentenceRules) -> list[LineGroup]:
    """Where a title or a few figures stand inside a sentence, put them after its paragraph."""
    ends = rules.ends + ":;"
    kept: list[LineGroup] = []
    unfinished: LineGroup | None = None
    between = 0
    for group in groups:
        if group.kind == "table_row" and not unfinished:
            kept.append(group)
            continue
        closed = is_closed(group.lines[-1], ends)
        flowing = closed or len(group.lines) > 1
        if unfinished and _goes_on(group, closed, rules):
            unfinished.lines += group.lines
            unfinished, between = None if closed else unfinished, 0
            continue
        kept.append(group)
        if not unfinished and (closed or (not flowing and len(group.lines[0]) < 80)):
            continue
        words = sum([line.count(" ") + 1 for line in group.lines])
        if not closed and words > (8 if flowing else 20) and _is_prose(group):
            unfinished, between = group, 0
        elif unfinished:
            between += words
            if (
                between > _LONGEST_INTERRUPTION
                or group.kind == "list_item"
                or (closed and words > 3)
            ):
                unfinished = None
    return kept


def _goes_on(group: LineGroup, closed: bool, rules: SentenceRules) -> bool:
    """A table's column heads may start with a small letter too, but they make no sentence."""
    if group.kind or not group.lines[0][0].islower():
        return False
    return closed or (
        len(group.lines) > 1
        and len(rules.connectives.intersection(" ".join(group.lines).split())) > 1
    )


def _is_prose(group: LineGroup) -> bool:
    words = " ".join(group.lines[-3:]).split(" ")
    mostly_small = sum(map(str.islower, words)) >= len(words) / 2
    return group.kind in (None, "list_item") and mostly_small and not words[-1].endswith(")")


def split_trailers(groups: list[LineGroup], rules: SentenceRules) -> list[LineGroup]:
    """Part a paragraph from a page number or a title that was glued to its last line."""
    parted = []
    for group in groups:
        parted.append(group)
        last = group.lines[-1]
        if (
            group.kind == "table_row"
            or group.marked_up
            or not last[-1].isalnum()
            or ". " not in last
        ):
            continue
        match = _TRAILER.search(last, max(0, len(last) - 90))
        if not match or len(group.lines) == 1:
            continue
        words = match[2].split()
        first = words[0] if words else "0"
        is_title = (
            len(words) <= 8
            and first not in rules.starters
            and not (words and words[-1] in rules.connectives)
        )
        if is_title and ends_sentence(last[: match.start()], match[1] or first, rules):
            group.lines[-1] = last[: match.start(1 if match[1] else 2)].rstrip()
            if words:
                parted.append(LineGroup([match[2]]))
    return parted
