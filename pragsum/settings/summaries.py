"""Settings of which summaries a home makes."""

from pydantic import Field, field_validator

from pragsum.presets import FEWEST_WORDS, MOST_WORDS
from pragsum.settings.table import Table
from pragsum.summarizers import DEFAULT_METHOD, DEFAULT_PRESET, DEFAULT_WORDS, METHODS


class Summaries(Table):
    method: str = Field(
        default=DEFAULT_METHOD, description="The method whose summaries of reports become files."
    )
    words: int = Field(
        default=DEFAULT_WORDS,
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

    @field_validator("method")
    @classmethod
    def _is_no_baseline(cls, name: str) -> str:
        allowed = [method.name for method in METHODS.values() if not method.is_baseline]
        if name.partition(":")[0] not in allowed:
            raise ValueError(f"should be one of: {', '.join(allowed)}")
        return name
