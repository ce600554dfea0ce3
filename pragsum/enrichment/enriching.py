"""Sentences to enriched sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, Literal

from pragsum.enrichment.notes import note_of, with_notes
from pragsum.enrichment.retrieval import Knowledge, Retrieved, retrieve
from pragsum.errors import PragsumError
from pragsum.llm.endpoint import is_named
from pragsum.profile import Profile
from pragsum.runtime.workers import map_here
from pragsum.summary import Term

if TYPE_CHECKING:
    from pragsum.enrichment.rewriting import Method


@dataclass(frozen=True, slots=True)
class Enriched:
    sentence: str
    enriched: str
    method: Literal["note", "rewrite"] | None = None
    terms: tuple[Term, ...] = ()

    @property
    def source(self) -> str | None:
        """Such as "terms.csv: churn; pragsum glossary: EBITDA"."""
        named = (f"{each.source}: {each.term or each.definition}" for each in self.terms)
        return "; ".join(named) or None

    def to_dict(self) -> dict[str, Any]:
        """The object that `pragsum enrich --json` prints."""
        return {
            "sentence": self.sentence,
            "enriched": self.enriched,
            "source": self.source,
            "method": self.method,
            "terms": [asdict(term) for term in self.terms],
        }


def enrich(
    sentences: Sequence[str], knowledge: Sequence[Knowledge], profile: Profile
) -> Iterator[Enriched]:
    """By the LLM where one is named. A sentence whose rewrites are all refused gets notes."""
    found = retrieve(sentences, knowledge, profile)
    is_rewritten = profile.settings.enrichment.rewrite and is_named(profile)
    written = rewrites(found, profile, "refin") if is_rewritten else [None] * len(found)
    for each, text in zip(found, written, strict=True):
        terms = tuple(Term(entry.term, note_of(entry), entry.source) for _, entry in each.found)
        method: Literal["note", "rewrite"] | None = "rewrite" if text else "note" if terms else None
        yield Enriched(each.sentence, text or with_notes(each.sentence, each.found), method, terms)


def rewrites(
    found: Sequence[Retrieved], profile: Profile, method: "Method"
) -> Iterator[str | None]:
    from pragsum.enrichment.rewriting import rewrite

    def write(each: Retrieved) -> str | None:
        return rewrite(each, profile, method) if each.found else None

    for _, outcome in map_here(write, found, threads=profile.settings.llm.concurrency):
        if isinstance(outcome, PragsumError):
            raise outcome
        yield outcome
