"""Reads a model's prose: whether it will do, and what its sentences are."""

import re

from pragsum.checking.lexicon import flatten, lexicon_of
from pragsum.documents.cleaning import clean_text
from pragsum.documents.language import detect_language
from pragsum.documents.sentences import split_sentences
from pragsum.llm.exchange import Choice

_LONGEST_REFUSAL = 80
_HEADING = re.compile(r"#{1,6} .*|\*\*[^*]*[^.*]\*\*:?|[-*_=`]{3,}\w*")
# A heading without marks: a few words or a year, and no stop.
_BARE_HEADING = re.compile(r"(?:(?:[^\s\d.,;:!?]+|(?:19|20)\d\d)(?: |$)){1,4}")
_MARKUP = re.compile(r"^(?:[-*•>]|\d{1,2}[.)]) +|\*\*|__|`|</?[a-z_]+>| ?\[\d{1,2}\]")


def language_name(code: str | None) -> str:
    """Models follow "in Greek" far better than "in the report's language"."""
    import pycld2

    names = {each: name for name, each in reversed(pycld2.LANGUAGES)}
    return str(names[code]).title() if code in names else "the language of the text"


def fault_of_prose(choice: Choice, language: str | None, words: int) -> str | None:
    """A reply may run on past the limit, and be cut there as any other is."""
    text = finished_text(choice, language)
    count = len(text.split())
    if choice.ending == "cut off" and count < words:
        return "cut off"
    if not re.search(r"[^\W\d_]", text):
        return "empty"
    if count <= _LONGEST_REFUSAL and is_refusal(text, language):
        return "refused"
    if language and detect_language(text) not in (None, language):
        return "in the wrong language"
    return None


def is_refusal(text: str, language: str | None) -> bool:
    return any(lexicon_of(code).refusal.match(flatten(text)) for code in (language, "en"))


def finished_text(choice: Choice, language: str | None) -> str:
    """Without control characters, or a sentence that was cut off."""
    text = "\n".join(" ".join(clean_text(line).split()) for line in choice.text.splitlines())
    if choice.ending == "cut off":
        whole = split_sentences(text, language)[:-1]
        return text[: whole[-1][1]] if whole else ""
    return text


def plain_paragraphs(text: str) -> list[str]:
    """Without Markdown, headings, or an opening such as "Here is the summary:"."""
    lines = [line for line in text.splitlines() if line and not _HEADING.fullmatch(line)]
    lines = [plain for line in lines if (plain := _MARKUP.sub("", line).strip())]
    lines = [line for line in lines if not _BARE_HEADING.fullmatch(line)] or lines
    return lines[1:] if lines[1:] and lines[0].endswith(":") else lines


def sentences_of(paragraph: str, language: str | None) -> list[str]:
    return [paragraph[start:end] for start, end in split_sentences(paragraph, language)]
