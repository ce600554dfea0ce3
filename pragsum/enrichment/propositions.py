"""Propositions: short statements that stand on their own, which are what retrieval compares."""

import json
import re
from collections.abc import Sequence
from functools import cache

from pragsum.documents.cleaning import clean_text
from pragsum.enrichment.entries import Entry
from pragsum.enrichment.patterns import patterns_of
from pragsum.enrichment.versions import PROPOSITIONS_PROMPT, resolve_model
from pragsum.errors import UnreadableError
from pragsum.profile import Profile
from pragsum.settings.enrichment import BY_LLM, BY_RULE
from pragsum.text.sentences import sentences_of

_SHORTEST_CLAUSE = 4
_MOST_TOKENS = 512
_BATCH = 8


def propositions_of(entries: Sequence[Entry], profile: Profile) -> list[list[str]]:
    """By the model that the settings name, and by `by_rule` where that model gives none."""
    named = profile.settings.enrichment.propositions
    if named == BY_RULE or not entries:
        return list(map(by_rule, entries))
    written = (
        [_by_llm(entry, profile) for entry in entries]
        if named == BY_LLM
        else _by_seq2seq(entries, resolve_model(named, profile))
    )
    return [_listed(text) or by_rule(entry) for entry, text in zip(entries, written, strict=True)]


def by_rule(entry: Entry) -> list[str]:
    """Each clause of each sentence, made to name the term that it is about."""
    pronoun = re.compile(rf"^{patterns_of(entry.language)['pronoun']}\b", re.IGNORECASE)
    found: list[str] = []
    for sentence in sentences_of(entry.text, entry.language or "en"):
        for clause in clauses_of(sentence, entry.language):
            if entry.term.casefold() not in clause.casefold():
                leaning = pronoun.match(clause)
                found.append(entry.term + (clause[leaning.end() :] if leaning else f": {clause}"))
            elif found and not entry.term and pronoun.match(clause):
                found[-1] += f" {clause}"
            else:
                found.append(clause)
    return list(dict.fromkeys(found))


def clauses_of(sentence: str, language: str | None) -> list[str]:
    parts = _clause_break(language).split(sentence)
    return parts if all(len(part.split()) >= _SHORTEST_CLAUSE for part in parts) else [sentence]


@cache
def _clause_break(language: str | None) -> re.Pattern[str]:
    return re.compile(f"{patterns_of(language)['clause']} ")


def _by_llm(entry: Entry, profile: Profile) -> str:
    from pragsum.llm.client import open_llm
    from pragsum.llm.prompting import load_prompt

    messages = load_prompt(PROPOSITIONS_PROMPT, profile, must_use=("text",)).render(
        term=entry.term, text=entry.text
    )
    try:
        return open_llm(profile).ask(messages, purpose="propositions", max_tokens=_MOST_TOKENS).text
    except UnreadableError:
        return ""


def _by_seq2seq(entries: Sequence[Entry], name: str) -> list[str]:
    """In the input format of Chen et al.'s propositionizer, which answers with a JSON list."""
    from pragsum.models.pretrained import load_pretrained

    tokenizer, model = load_pretrained("AutoModelForSeq2SeqLM", name)
    texts = [f"Title: {entry.term}. Section: . Content: {entry.text}" for entry in entries]
    written: list[str] = []
    for first in range(0, len(texts), _BATCH):
        inputs = tokenizer(
            texts[first : first + _BATCH], padding=True, truncation=True, return_tensors="pt"
        ).to(model.device)
        room = min(_MOST_TOKENS, 3 * inputs["input_ids"].shape[1])
        made = model.generate(**inputs, max_new_tokens=room)
        written += tokenizer.batch_decode(made, skip_special_tokens=True)
    return written


def _listed(text: str) -> list[str]:
    """A JSON list, or a statement a line."""
    try:
        items = json.loads(text)
    except ValueError:
        items = None
    if not isinstance(items, list):
        items = [re.sub(r"^\s*(?:[•*-]|\d+[.)])\s", "", line) for line in text.splitlines()]
    statements = (clean_text(str(item)) for item in items)
    whole = (each for each in statements if len(each.split()) >= _SHORTEST_CLAUSE)
    return list(dict.fromkeys(each for each in whole if not each.endswith(":")))
