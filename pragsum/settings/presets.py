"""Settings of the sequence-to-sequence method, and of the filters on a corpus."""

from pydantic import Field, field_validator

from pragsum.settings.table import Table


class Seq2seq(Table):
    model: str = Field(
        default="",
        description="A Hugging Face summarization model, or a folder that holds one.",
    )
    prefix: str = Field(
        default="",
        description='Put before the text. Empty: the model\'s own, or "summarize: " for a T5.',
    )
    beams: int = Field(
        default=0, ge=0, le=16, description="The width of the search. 0: the model's own."
    )
    input_tokens: int = Field(
        default=0, ge=0, description="What the model reads at once. 0: as much as it can."
    )

    @field_validator("input_tokens")
    @classmethod
    def _holds_a_sentence(cls, tokens: int) -> int:
        if 0 < tokens < 64:
            raise ValueError("should be 0, or at least 64")
        return tokens


class Corpus(Table):
    pass
