"""Plain text, whether it was typed, hard-wrapped or extracted from a PDF."""

from pragsum.documents.cleaning import COLOR_CODE, restore_minus_signs
from pragsum.documents.model import BlockKind, Content
from pragsum.documents.parts import read_in_parts
from pragsum.documents.text.blocks import make_blocks
from pragsum.documents.text.doubled_lines import doubled_lines
from pragsum.documents.text.furniture import remove_furniture
from pragsum.documents.text.grouping import group_lines
from pragsum.documents.text.interruptions import resume_sentences, split_trailers
from pragsum.documents.text.lines import split_lines
from pragsum.documents.text.word_repair import repair_words
from pragsum.text.language_detection import detect_language
from pragsum.text.sentence_rules import SentenceRules, sentence_rules


def read_text(text: str) -> Content:
    return read_in_parts(text, _read_part)


def _read_part(text: str) -> Content:
    text = prepare_text(text)
    rules = sentence_rules(detect_language(text))
    return read_lines(split_lines(text, rules), {}, rules)


def prepare_text(text: str) -> str:
    """Without a terminal's color codes, and with its minus signs visible."""
    return restore_minus_signs(COLOR_CODE.sub("", text))


def read_lines(
    raws: list[str], marked_up: dict[int, tuple[BlockKind, int]], rules: SentenceRules
) -> Content:
    """`marked_up` gives, by line, the kind and level that a format's own markup has settled."""
    lines, vocabulary = repair_words(raws, rules)
    if doubled := doubled_lines(lines):
        kept = [place for place in range(len(lines)) if place not in doubled]
        text = remove_furniture([lines[place] for place in kept], rules)
        origins = [kept[origin] for origin in text.origins]
    else:
        text = remove_furniture(lines, rules)
        origins = text.origins
    raws = [raws[origin] for origin in origins]
    if marked_up:
        places = enumerate(origins)
        marked_up = {place: marked_up[origin] for place, origin in places if origin in marked_up}
    groups = group_lines(text.lines, raws, marked_up, vocabulary)
    groups = split_trailers(resume_sentences(groups, rules), rules)
    return Content(make_blocks(groups, vocabulary), furniture=text.furniture)
