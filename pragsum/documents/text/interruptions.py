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
        if unfinished and _goes_on(group, closed, rules):
            unfinished.lines += group.lines
            unfinished, between = None if closed else unfinished, 0
            continue
        kept.append(group)
        if not closed and _breaks_off(group, is_interrupting=unfinished is not None):
            unfinished, between = group, 0
        elif unfinished:
            between += _word_count(group)
            if between > _LONGEST_INTERRUPTION or _is_new_matter(group, closed):
                unfinished = None
    return kept


def _breaks_off(group: LineGroup, *, is_interrupting: bool) -> bool:
    """Whether a group that ends no sentence is prose, and not a title or a label."""
    if len(group.lines) > 1:
        return _word_count(group) > 8 and _is_prose(group)
    is_long = is_interrupting or len(group.lines[0]) >= 80
    return is_long and _word_count(group) > 20 and _is_prose(group)


def _is_new_matter(group: LineGroup, closed: bool) -> bool:
    return group.kind == "list_item" or (closed and _word_count(group) > 3)


def _word_count(group: LineGroup) -> int:
    return " ".join(group.lines).count(" ") + 1


def _goes_on(group: LineGroup, closed: bool, rules: SentenceRules) -> bool:
    """Whether the group continues a sentence. Column heads in lower case don't."""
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
        is_wrapped = len(group.lines) > 1 and group.kind != "table_row" and not group.marked_up
        if is_wrapped and (trailer := _find_trailer(group.lines[-1], rules)):
            group.lines[-1] = group.lines[-1][: trailer.start(1 if trailer[1] else 2)].rstrip()
            if trailer[2].strip():
                parted.append(LineGroup([trailer[2]]))
    return parted


def _find_trailer(line: str, rules: SentenceRules) -> re.Match[str] | None:
    if not line[-1].isalnum() or ". " not in line:
        return None
    if not (match := _TRAILER.search(line, max(0, len(line) - 90))):
        return None
    # A page number alone is treated as a word.
    words = match[2].split() or ["0"]
    is_title = (
        len(words) <= 8 and words[0] not in rules.starters and words[-1] not in rules.connectives
    )
    follows_sentence = is_title and ends_sentence(
        line[: match.start()], match[1] or words[0], rules
    )
    return match if follows_sentence else None
