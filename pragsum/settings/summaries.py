"""Settings of which summaries a home makes, and of the sequence-to-sequence method."""

from pydantic import Field, field_validator

from pragsum.presets import DEFAULT_PRESET, FEWEST_WORDS, MOST_WORDS, load_preset
from pragsum.settings.table import Table

_REPORT = load_preset(DEFAULT_PRESET)


class Summaries(Table):
    method: str = Field(
        default=_REPORT.method,
        description="The method whose summaries are written to the folder `summaries`.",
    )
    words: int = Field(
        default=_REPORT.length.max_words,
        ge=FEWEST_WORDS,
        le=MOST_WORDS,
        description="The word limit for reports.",
    )
    methods: list[str] = Field(
        default=[],
        description='More methods to compare, as in ["lexrank", "abstractive:style=letter"].',
    )
    explain: bool = Field(
        default=False, description="Whether to list the jargon that a summary uses below it."
    )
    presets: dict[str, str] = Field(
        default={}, description='Folders with another preset, as in { press = "news" }.'
    )

    def preset_of(self, path: str) -> str:
        """The preset of the deepest named folder that holds this path. "." is all of them."""
        folders = {
            f"{key.strip('/')}/".removeprefix("./"): name for key, name in self.presets.items()
        }
        holding = [folder for folder in folders if path.startswith(folder)]
        return folders[max(holding, key=len)] if holding else DEFAULT_PRESET


class Seq2seq(Table):
    model: str = Field(
        default="",
        description="A Hugging Face summarization model, or a folder that holds one.",
    )
    prefix: str = Field(
        default="",
        description='Text to put before the input. Empty uses the model\'s own, or "summarize: " '
        "for a T5.",
    )
    beams: int = Field(
        default=0, ge=0, le=16, description="The width of the beam search. 0 uses the model's own."
    )
    input_tokens: int = Field(
        default=0,
        ge=0,
        description="How many tokens the model reads at once. 0 means as many as it can.",
    )

    @field_validator("input_tokens")
    @classmethod
    def _holds_a_sentence(cls, tokens: int) -> int:
        if 0 < tokens < 64:
            raise ValueError("should be 0, or at least 64")
        return tokens
