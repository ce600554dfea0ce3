"""Settings of the LLM, and of the methods that use it."""

from typing import Literal, Self

from pydantic import Field, model_validator

from pragsum.settings.table import Table


class Llm(Table):
    url: str = Field(
        default="",
        repr=False,
        description="An OpenAI-compatible server; empty to run the model in process.",
    )
    model: str = Field(
        default="",
        description="The server's model, or a Hugging Face model or folder; empty for no LLM.",
    )
    api_key: str = Field(
        default="", repr=False, description="The server's key. Prefer PRAGSUM_LLM_API_KEY."
    )
    concurrency: int = Field(default=4, ge=1, le=256, description="Requests sent at once.")
    timeout: float = Field(
        default=300, gt=0, description="Seconds to wait for a server's reply, on each of 3 tries."
    )
    input_price: float = Field(default=0, ge=0, description="The price of a million tokens sent.")
    output_price: float = Field(
        default=0, ge=0, description="The price of a million tokens received."
    )
    budget: float = Field(
        default=0, ge=0, description="The most that one run may cost; 0 for no limit."
    )
    token_budget: int = Field(
        default=0, ge=0, description="The most tokens that one run may use; 0 for no limit."
    )
    prompts: str = Field(
        default="prompts", description="The folder whose files replace the built-in prompts."
    )

    @model_validator(mode="after")
    def _budget_has_prices(self) -> Self:
        if self.budget and not (self.input_price or self.output_price):
            raise ValueError("budget needs input_price and output_price; or set token_budget")
        return self


class Abstractive(Table):
    selection: Literal["ranked", "prototype"] = Field(
        default="ranked", description="What picks the passages: ranked or prototype."
    )
    style: Literal["summary", "letter", "declaration"] = Field(
        default="summary",
        description="summary, letter (the chair's) or declaration (of responsibility).",
    )
    shots: int = Field(default=0, ge=0, le=8, description="Example summaries in the prompt.")
    rewrite: bool = Field(
        default=True,
        description="Ask again for a sentence that fails the check; if false, drop it at once.",
    )
