"""Checks that a model's prose is usable, and strips its markup and preamble."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pragsum.checking.numerals import has_figure
from pragsum.checking.word_lists import word_lists_of
from pragsum.documents.cleaning import clean_text
from pragsum.llm.messages import Answer
from pragsum.text.folding import fold_keeping_offsets, fold_words
from pragsum.text.language_detection import detect_language
from pragsum.text.line_wrapping import join_wrapped_lines
from pragsum.text.sentences import sentences_of, split_sentences

_LONGEST_REFUSAL = 80
_LONGEST_SIGNATURE = 7
# The largest share of new word pairs in a sentence that only repeats others.
_MOST_NEW_PAIRS = 0.1
# Terminal codes, and a chat template's own tokens.
_DEBRIS = re.compile(r"\x1b\[[\d;]*[A-Za-z]|<\|[\w-]{1,30}\|>|</s>|<(?:end_of_turn|eos)>")
_JSON = re.compile(r'(?:```\w*\s*)?(?:\[\s*)?\{\s*"|\[\s*"')
_CLOSED = re.compile(r"[.!?:;…。][\W_]*$|[)\]|*`>]$")
_SET_APART = re.compile(r"[-*•>#|]|\d{1,2}[.)] ")
# A line this long that ends in mid-sentence was wrapped there.
_WRAPPED_LENGTH = 60
_LINK = re.compile(r"!\[[^\]]*\]\([^)]*\)|\[([^\]]*)\]\([^)]*\)")
_PREAMBLE_END = re.compile(r"[^\n:.!]{0,120}[:.!]\s*")
# A heading, a table's row or a horizontal rule.
_HEADING = re.compile(r"#{1,6} .*|\|.*\||\*\*[^*]*[^.*]\*\*:?|[-*_=`]{3,}\w*")
# A heading without marks: a few words or a year, and no stop.
_BARE_HEADING = re.compile(r"(?:(?:[^\s\d.,;:!?]+|(?:19|20)\d\d)(?: |$)){1,4}")
_MARKUP = re.compile(r"^(?:[-*•>]|\d{1,2}[.)]) +|\*\*|__|`|</?[a-z_]+>| ?\[\d{1,2}\]")


def language_name(code: str | None) -> str:
    """The language's English name, which models follow better than "the report's language"."""
    import pycld2

    names = {each: name for name, each in reversed(pycld2.LANGUAGES)}
    return str(names[code]).title() if code in names else "the language of the text"


def why_unusable(answer: Answer, language: str | None, words: int) -> str | None:
    """Why the reply is unusable, if it is. Being cut off after the word limit is no fault."""
    text = finished_text(answer, language)
    count = len(text.split())
    if _JSON.match(answer.text):
        return "JSON, and no prose"
    if answer.ending == "cut off" and count < words:
        return "cut off"
    if not re.search(r"[^\W\d_]", text):
        return "empty"
    if count <= _LONGEST_REFUSAL and is_refusal(text, language):
        return "refused"
    if language and detect_language(text) not in (None, language):
        return "in the wrong language"
    return None


def is_refusal(text: str, language: str | None) -> bool:
    """A reply without figures may refuse in any sentence, as it often starts with a courtesy."""
    starts = [text] if re.search(r"\d", text) else [text, *sentences_of(text, language)]
    lists = (word_lists_of(language), word_lists_of("en"))
    return any(
        words.refusal.match(fold_keeping_offsets(start)) for words in lists for start in starts
    )


def finished_text(answer: Answer, language: str | None) -> str:
    """A paragraph a line, without control characters or a sentence that was cut off."""
    lines = [line.strip() for line in _DEBRIS.sub("", answer.text).strip().splitlines()]
    text = "\n".join(map(clean_text, join_wrapped_lines(lines, _continues)))
    if answer.ending == "cut off":
        whole = split_sentences(text, language)[:-1]
        return text[: whole[-1][1]] if whole else ""
    return text


def plain_paragraphs(text: str, language: str | None) -> list[str]:
    """Without Markdown, headings, or an opening such as "Here is the summary:"."""
    text = _LINK.sub(lambda link: link[1] or "", _without_preamble(text, language))
    lines = [line for line in text.splitlines() if line and not _HEADING.fullmatch(line)]
    lines = [plain for line in lines if (plain := _MARKUP.sub("", line).strip())]
    lines = [line for line in lines if not _BARE_HEADING.fullmatch(line)] or lines
    return lines[1:] if lines[1:] and lines[0].endswith(":") else lines


def unfinished_sentence(paragraphs: list[str], language: str | None) -> str | None:
    """The last sentence, if it lacks a stop and follows others. Not every server reports a cut."""
    last = paragraphs[-1] if paragraphs else ""
    if len(last.split()) <= _LONGEST_SIGNATURE or _CLOSED.search(last):
        return None
    *earlier, sentence = sentences_of(last, language)
    return sentence if earlier else None


def is_repeat(sentence: str, earlier: Sequence[str]) -> bool:
    """A small model loops with slight changes. A repeat has no new word, and few in a new order."""
    words, said = fold_words(sentence).split(), fold_words(" ".join(earlier)).split()
    if not words or not set(words) <= set(said):
        return False
    pairs = set(pairwise(words))
    return len(pairs - set(pairwise(said))) <= _MOST_NEW_PAIRS * len(pairs)


def _continues(paragraph: list[str], line: str, _: str) -> bool:
    above, line = paragraph[-1], clean_text(line)
    is_long = len(above) >= _WRAPPED_LENGTH and not above.startswith("#")
    goes_on = line[:1].islower() or (is_long and not _SET_APART.match(line))
    return bool(line) and goes_on and not _CLOSED.search(above)


def _without_preamble(text: str, language: str | None) -> str:
    lists = (word_lists_of(language), word_lists_of("en"))
    while any(words.preamble.match(fold_keeping_offsets(text)) for words in lists):
        found = _PREAMBLE_END.match(text)
        if not found or has_figure(found[0]):
            break
        text = text[found.end() :]
    return text
