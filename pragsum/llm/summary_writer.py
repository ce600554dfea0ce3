"""Has the model write one document's summary. All five methods do so alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from pragsum.checking.word_lists import word_lists_of
from pragsum.documents.model import Document
from pragsum.figures.definitions import FIGURES
from pragsum.llm.client import Llm, open_llm
from pragsum.llm.examples import examples_for
from pragsum.llm.messages import Message
from pragsum.llm.metadata import fill_in_metadata
from pragsum.llm.method_names import prompt_named
from pragsum.llm.reply_text import finished_text, language_name, why_unusable
from pragsum.profile import Profile
from pragsum.rendering.amounts import written_amount
from pragsum.summary import Claim, Draft, Figure, Passage

# Room past the word limit, so that a reply's last sentence within it is not cut off.
_SPARE_WORDS = 60
_RESULT_TITLES = {"net_profit": "Result after tax", "eps": "Result per share"}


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
        found = {name: figure for name, figure in (figures or {}).items() if figure}
        return self.render(
            "summary",
            passages=passages,
            key_figures=[_state_figure(name, figure) for name, figure in found.items()],
            made_a_loss="net_profit" in found and found["net_profit"].value < 0,
            examples=self.examples,
        )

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


def _state_figure(name: str, figure: Figure) -> str:
    """In words that a model can copy: "a loss of 39.1p", and not "-0.391 GBP".

    A small model overlooks a minus sign, and takes "Profit/(loss)" for a profit.
    """

    def write(value: float) -> str:
        if name not in _RESULT_TITLES:
            return written_amount(value, figure.currency, FIGURES[name].is_per_share)
        amount = written_amount(abs(value), figure.currency, FIGURES[name].is_per_share)
        return f"a {'loss' if value < 0 else 'profit'} of {amount}"

    prior = "" if figure.prior is None else f" (the year before: {write(figure.prior)})"
    return f"{_RESULT_TITLES.get(name, FIGURES[name].title)}: {write(figure.value)}{prior}"


def first_words(text: str, count: int) -> str:
    *words, rest = text.split(maxsplit=count) or [""]
    return text[: -len(rest)].rstrip() if len(words) == count else text
