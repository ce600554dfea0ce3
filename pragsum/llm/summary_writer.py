"""Has the model write one document's summary. All five methods do so alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from pragsum.checking.sources import describe_figure
from pragsum.checking.word_lists import word_lists_of
from pragsum.documents.model import Document
from pragsum.llm.client import Llm, open_llm
from pragsum.llm.examples import examples_for
from pragsum.llm.messages import Message
from pragsum.llm.metadata import fill_in_metadata
from pragsum.llm.method_names import prompt_named
from pragsum.llm.reply_text import finished_text, language_name, why_unusable
from pragsum.profile import Profile
from pragsum.summary import Claim, Draft, Figure, Passage

# Room past the word limit, so that a reply's last sentence within it is not cut off.
_SPARE_WORDS = 60


@dataclass(frozen=True)
class SummaryWriter:
    llm: Llm
    document: Document
    words: int
    examples: list[str]

    @classmethod
    def open(cls, document: Document, profile: Profile, words: int) -> "SummaryWriter":
        llm = open_llm(profile)
        if profile.preset.is_report:
            document = fill_in_metadata(document, llm)
        return cls(llm, document, words, examples_for(profile, document.language))

    @property
    def language(self) -> str:
        return language_name(self.document.language)

    def tokens_for(self, words: int) -> int:
        return int(
            (words + min(_SPARE_WORDS, max(20, words // 2)))
            * word_lists_of(self.document.language).tokens_a_word
        )

    def render(self, prompt: str, **values: object) -> tuple[Message, ...]:
        profile = self.llm.profile
        preset, length = profile.preset, profile.preset.length
        rule = str(replace(length, max_words=self.words) if preset.is_report else length)
        return prompt_named(prompt, profile).render(
            company=self.document.company if preset.is_report else None,
            fiscal_year=self.document.fiscal_year if preset.is_report else None,
            language=self.language,
            is_report=preset.is_report,
            purpose=preset.purpose,
            manner=preset.style,
            style=profile.settings.abstractive.style,
            words=self.words,
            length=rule if self.words >= length.max_words else f"about {self.words} words ({rule})",
            **values,
        )

    def request(
        self, passages: Sequence[str], figures: Mapping[str, Figure | None] | None = None
    ) -> tuple[Message, ...]:
        stated = [describe_figure(each) for each in (figures or {}).values() if each]
        return self.render("summary", passages=passages, key_figures=stated, examples=self.examples)

    def write(self, messages: Sequence[Message], purpose: str, placeholder: str = "") -> str:
        """A dry run takes the start of `placeholder`, or of the document, for the reply."""
        language, source = self.document.language, placeholder or self.document.text
        reply = self.llm.ask(
            messages,
            purpose=purpose,
            max_tokens=self.tokens_for(self.words),
            allow_cut_off=True,
            check=lambda answer: why_unusable(answer, language, self.words),
            placeholder=first_words(source, self.words),
        )
        return finished_text(reply.answers[0], language)

    def draft(self, passages: Sequence[Passage], claims: Sequence[Claim]) -> Draft:
        company, year = self.document.company, self.document.fiscal_year
        return Draft(tuple(passages), tuple(claims), company, year)


def first_words(text: str, count: int) -> str:
    *words, rest = text.split(maxsplit=count) or [""]
    return text[: -len(rest)].rstrip() if len(words) == count else text
