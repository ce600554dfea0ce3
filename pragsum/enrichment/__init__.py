"""RE-FIN: explains the jargon in sentences, from a glossary and from a user's own knowledge."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pragsum.enrichment.glossary import shipped_terms
from pragsum.enrichment.notes import note_of
from pragsum.enrichment.terms import abbreviations_defined_in, find_terms, home_terms
from pragsum.summary import Term
from pragsum.text.sentences import sentences_of

if TYPE_CHECKING:
    from pragsum.profile import Profile


def terms_in(text: str, language: str | None, profile: "Profile") -> tuple[Term, ...]:
    """Each term once, in order of use. A home's knowledge counts as of its last run."""
    indexes = [home_terms(profile.home), shipped_terms(language)]
    defined = abbreviations_defined_in(text)

    def found() -> Iterator[Term]:
        for sentence in sentences_of(text, language):
            for _, entry in find_terms(sentence, language, indexes, defined):
                yield Term(entry.term, note_of(entry), entry.source)

    return tuple(dict.fromkeys(found()))
