"""Asks the model for the company and the year, where the reader found none."""

import re
from dataclasses import replace

from pragsum.documents.model import Document
from pragsum.errors import UnreadableError
from pragsum.llm.client import Llm
from pragsum.llm.method_names import prompt_named
from pragsum.text.folding import fold_keeping_offsets

_OPENING_CHARACTERS = 2000
_NAME = re.compile(r"company\W*:[\s*\"']*([^\n*\"]{2,100})", re.IGNORECASE)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


def fill_in_metadata(document: Document, llm: Llm) -> Document:
    """An answer counts only if it stands in the opening that the model was shown."""
    if document.company and document.fiscal_year:
        return document
    opening = document.text[:_OPENING_CHARACTERS]
    messages = prompt_named("metadata", llm.profile).render(opening=opening)
    try:
        reply = llm.ask(messages, purpose="metadata", max_tokens=40, allow_cut_off=True).text
    except UnreadableError:
        return document
    named = _NAME.search(reply)
    name = named[1].strip(" ,") if named else ""
    is_there = fold_keeping_offsets(name.rstrip(".")) in " ".join(
        fold_keeping_offsets(opening).split()
    )
    years = [year for year in _YEAR.findall(reply.replace(name, "")) if year in opening]
    return replace(
        document,
        company=document.company or (name if name and is_there else None),
        fiscal_year=document.fiscal_year or (int(years[-1]) if years else None),
    )
