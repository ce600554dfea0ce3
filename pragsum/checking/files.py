"""Checks a draft against a report's file."""

from collections.abc import Sequence
from pathlib import Path

from pragsum.checking.checker import Checker, passages_of
from pragsum.checking.drafts import blocks_of_text, draft_sentences
from pragsum.checking.entailment import find_model
from pragsum.checking.model import CheckedClaim, CheckedDraft
from pragsum.checking.word_lists import word_lists_of
from pragsum.documents.decoding import decode_text
from pragsum.documents.model import Block, Document
from pragsum.documents.reading import load_bytes, parse_content, read_document
from pragsum.errors import PragsumError, UnreadableError
from pragsum.runtime.workers import map_isolated
from pragsum.text.language_detection import detect_language

# Some minutes' work. More is likely to be the report, given as the draft by mistake.
MOST_DRAFT_WORDS = 10_000
_TEXT_SUFFIXES = ("", ".txt", ".text", ".md", ".markdown")


def read_draft(path: Path) -> Sequence[Block]:
    [(_, outcome)] = map_isolated(_draft_blocks, [path])
    if isinstance(outcome, PragsumError):
        raise type(outcome)(f"{path}: {outcome}")
    return outcome


def _draft_blocks(path: Path) -> Sequence[Block]:
    data = load_bytes(path)
    if path.suffix.lower() in _TEXT_SUFFIXES:
        return parse_draft(decode_text(data))
    return parse_content(data, path.suffix).blocks


def parse_draft(text: str) -> Sequence[Block]:
    _check_length(text)
    return blocks_of_text(text)


def check_draft(
    draft: Sequence[Block], source: Path, model_name: str, home: Path | None
) -> CheckedDraft:
    text = Document(tuple(draft)).text
    _check_length(text)
    language = detect_language(text)
    sentences = list(draft_sentences(draft, word_lists_of(language)))
    if not sentences:
        raise UnreadableError("The draft has no sentences to check.")
    [(_, document)] = map_isolated(lambda path: read_document(path, home=home), [source])
    if isinstance(document, PragsumError):
        raise type(document)(f"{source}: {document}")
    model, notes = find_model(model_name, home, document.language)
    if document.skipped_pages:
        count = len(document.skipped_pages)
        notes.append(f"{count} of the report's pages need OCR and were not read: `pragsum setup`.")
    passages = list(passages_of(document))
    checker = Checker.of(document, [passage.text for passage in passages], model)
    # The workers are forked, so they share the model and the index.
    verdicts = dict(map_isolated(lambda each: checker.check(each, language), set(sentences)))
    claims = []
    for sentence in sentences:
        if isinstance(verdict := verdicts[sentence], PragsumError):
            claims.append(CheckedClaim(sentence, f"the check failed: {verdict}", None, "unchecked"))
        else:
            claims.append(CheckedClaim.of(sentence, verdict, verdict.page_in(passages)))
    return CheckedDraft(claims, notes)


def _check_length(text: str) -> None:
    if (
        len(text.split(maxsplit=MOST_DRAFT_WORDS)) > MOST_DRAFT_WORDS
        or len(text) > 30 * MOST_DRAFT_WORDS
    ):
        raise UnreadableError(
            f"The draft is longer than the limit of {MOST_DRAFT_WORDS:,} words. Check it in parts, "
            "and see that the draft and the report have not changed places."
        )
