"""With an LLM: the paper's candidates, its move towards the source, and its correction pass."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pragsum.documents.cleaning import clean_text
from pragsum.enrichment.notes import note_of
from pragsum.enrichment.retrieval import Retrieved
from pragsum.enrichment.rewrite_check import fault_of
from pragsum.enrichment.similarity import similarity_of
from pragsum.enrichment.terms import words_of
from pragsum.enrichment.versions import CORRECTION_PROMPT, REWRITE_PROMPT
from pragsum.errors import UnreadableError
from pragsum.llm.client import open_llm
from pragsum.llm.prompting import load_prompt
from pragsum.llm.reply_text import language_name
from pragsum.profile import Profile
from pragsum.retrieval.vectors import Vectors

# The whole method, and the paper's three ablations.
Method = Literal["refin", "no_retrieval", "no_post_retrieval", "no_move_towards"]

_TEMPERATURE = 0.7
_FEWEST_NEW_WORDS = 2


def rewrite(retrieved: Retrieved, profile: Profile, method: Method = "refin") -> str | None:
    """None where no rewrite passes. Whatever the method, numbers and directions are checked."""
    notes = [f"{name or entry.term}: {note_of(entry)}" for name, entry in retrieved.found]
    source = "" if method == "no_retrieval" else "; ".join(n.removeprefix(": ") for n in notes)
    rewriter = _Rewriter(retrieved.sentence, source, retrieved.language, profile)
    if method in ("no_retrieval", "no_post_retrieval"):
        return next(iter(rewriter.draft(1)), None)

    settings, similarity = profile.settings.enrichment, similarity_of(profile)
    start, goal = similarity.embed([retrieved.sentence, source])
    ideal = start if method == "no_move_towards" else start + settings.step * (goal - start)

    def ranked(texts: Sequence[str]) -> list[tuple[str, Vectors]]:
        pairs = zip(texts, similarity.embed(texts), strict=True) if texts else ()
        return sorted(pairs, key=lambda pair: -float(pair[1] @ ideal))

    shortlist = ranked(rewriter.draft(settings.candidates))[: settings.shortlist]
    corrected = ranked([rewriter.correct(text) for text, _ in shortlist])
    omega = similarity.limit(settings.omega)
    return next((text for text, vector in corrected if vector @ start > omega), None)


@dataclass(frozen=True)
class _Rewriter:
    sentence: str
    source: str
    language: str | None
    profile: Profile

    def draft(self, count: int) -> list[str]:
        return self._ask(REWRITE_PROMPT, count, source=self.source)

    def correct(self, draft: str) -> str:
        """A correction that fails the checks leaves the draft, which passed them."""
        return next(iter(self._ask(CORRECTION_PROMPT, 1, draft=draft)), draft)

    def _ask(self, path: Path, count: int, **values: str) -> list[str]:
        messages = load_prompt(path, self.profile, must_use=("sentence", *values)).render(
            sentence=self.sentence, language=language_name(self.language or "en"), **values
        )
        try:
            reply = open_llm(self.profile).ask(
                messages,
                purpose=path.stem,
                # Greek takes about a token for every two of its bytes, and English for four.
                max_tokens=len(f"{self.sentence}{self.source}".encode()) // 2 + 24,
                temperature=_TEMPERATURE if count > 1 else 0.0,
                samples=count,
                allow_cut_off=True,
            )
        except UnreadableError:
            return []
        whole = (each.text for each in reply.answers if each.ending == "complete")
        return list(filter(self._is_acceptable, dict.fromkeys(map(clean_text, whole))))

    def _is_acceptable(self, text: str) -> bool:
        """Whether it keeps most of the sentence, adds the source's words, and is faithful."""
        words, given = _long_words(text), _long_words(self.sentence)
        added = words - given
        explaining = added & _long_words(self.source) if self.source else added
        return (
            len(explaining) >= _FEWEST_NEW_WORDS
            and 2 * len(words & given) >= len(given)
            and ("<" in self.sentence + self.source or "<" not in text)
            and not fault_of(text, self.sentence, self.source, self.language)
        )


def _long_words(text: str) -> set[str]:
    return {word for word in words_of(text) if len(word) > 3}
