"""Finds the definitions in a document. Its other sentences become passages."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from pragsum.documents.cleaning import clean_text
from pragsum.documents.model import Block
from pragsum.enrichment.patterns import patterns_of
from pragsum.enrichment.term_names import Definition
from pragsum.text.language_detection import detect_language
from pragsum.text.line_wrapping import join_wrapped_lines
from pragsum.text.sentences import sentences_of

_LONGEST_TERM = 6
_SHORTEST_PASSAGE = 5
_LIST_MARK = re.compile(r"^(?:[•*–-]|\d{1,3}[.)]) ")
_LETTER = r"(?:[\w&/’'-]|(?<=\d)\.(?=\d))"
_WORDS = rf"[^\W_]{_LETTER}*(?: {_LETTER}+){{0,{_LONGEST_TERM - 1}}}?"
_TERM = rf"""["“„«‘]?(?P<term>{_WORDS}(?: \([^()]{{1,60}}\))?)["”“»’]?"""
_LISTED = re.compile(rf"{_TERM}(?: ?[:=] |:(?=[^\W\d])| [–—-] |—|\t)(?P<text>\S.*)")


def definitions_in_text(text: str) -> list[Definition]:
    """A glossary has an entry a line, which the readers of reports would run together."""
    cells = (filter(None, map(clean_text, line.split("\t"))) for line in text.splitlines())
    paragraphs = join_wrapped_lines(list(map("\t".join, cells)), _continues_entry)
    return definitions_in_blocks([Block("paragraph", each) for each in paragraphs if each])


def _continues_entry(paragraph: list[str], line: str, _: str) -> bool:
    above = paragraph[-1]
    is_open = not above.endswith((".", ":", "!", "?")) and (_is_entry(above) or _is_long(above))
    return (
        is_open
        and not _is_entry(line)
        and (line[0].islower() or _is_long(" ".join(paragraph[-9:])))
    )


def _is_entry(line: str) -> bool:
    return _LISTED.match(_LIST_MARK.sub("", line)) is not None


def entries_as_list_items(markdown: str) -> str:
    """Makes entries list items, as Markdown would join a glossary's lines into one paragraph."""
    lines = markdown.splitlines()
    return "\n".join("- " * bool(_LISTED.match(re.sub("[*_`]", "", ln))) + ln for ln in lines)


def definitions_in_blocks(blocks: Sequence[Block]) -> list[Definition]:
    language = detect_language("\n".join(block.text for block in blocks))
    texts = [_LIST_MARK.sub("", block.text) for block in blocks]
    # A document that is mostly titles with one paragraph each is a glossary too.
    titles = _titles(texts)
    is_titled = 3 * sum(titles) > len(texts)
    found: list[Definition] = []
    title = ""
    for text, is_title in zip(texts, titles, strict=True):
        if is_title:
            title = text.rstrip(":")
            continue
        inside = list(definitions_in_paragraph(text, language))
        if title and is_titled and not any(each.term for each in inside[:1]):
            inside = [Definition(title, text, is_listed=False)]
        found += inside
        title = ""
    return found


def definitions_in_paragraph(text: str, language: str | None) -> Iterator[Definition]:
    """A sentence joins the one before if it starts with a pronoun, or that was a listed term."""
    stated, no_term, pronoun = _patterns(language)
    held: Definition | None = None
    for sentence in sentences_of(text, language or "en"):
        if definition := _definition_in(sentence, stated, no_term):
            new = definition
        elif held and (held.is_listed or pronoun.match(sentence)):
            held = Definition(held.term, f"{held.text} {sentence}", is_listed=held.is_listed)
            continue
        elif len(sentence.split()) >= _SHORTEST_PASSAGE:
            new = Definition("", clean_text(sentence), is_listed=False)
        else:
            continue
        if held:
            yield held
        held = new
    if held:
        yield held


def _definition_in(
    sentence: str, stated: re.Pattern[str], no_term: re.Pattern[str]
) -> Definition | None:
    listed, said = _LISTED.match(sentence), stated.match(sentence)
    match = said if said and (not listed or said.end() < listed.start("text")) else listed
    if not match or no_term.match(match["term"]):
        return None
    if match is listed:
        return Definition(match["term"], clean_text(match["text"]))
    return Definition(match["term"], sentence, is_listed=False)


def _is_long(text: str) -> bool:
    return len(text.split(maxsplit=_LONGEST_TERM)) > _LONGEST_TERM


def _titles(texts: Sequence[str]) -> list[bool]:
    """A short line between two titles, with more words than the first, is its definition."""
    titles = [*map(_is_title, texts), True]
    for at in range(1, len(texts)):
        is_longer = len(texts[at].split()) > max(2, len(texts[at - 1].split()))
        if titles[at - 1] and titles[at + 1] and is_longer:
            titles[at] = False
    return titles[:-1]


def _is_title(text: str) -> bool:
    return not _is_long(text) and not text.endswith((".", "!", "?")) and not _LISTED.match(text)


@cache
def _patterns(language: str | None) -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    words = patterns_of(language)
    stated = rf"(?:{words['article']} )?{_TERM},? {words['defines']} "
    # "IT" is no pronoun.
    starts = (rf"(?!(?-i:[A-Z]{{2}})){words[key]}(?: |$)" for key in ("no_term", "pronoun"))
    stated_pattern, no_term, pronoun = (re.compile(p, re.IGNORECASE) for p in (stated, *starts))
    return stated_pattern, no_term, pronoun
