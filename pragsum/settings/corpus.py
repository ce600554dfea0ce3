"""Settings of the filters on a corpus."""

from pydantic import Field

from pragsum.settings.table import Table


class Corpus(Table):
    drop_duplicates: bool = Field(
        default=False,
        description="Excludes a document from the leaderboard if another has the same text or "
        "references.",
    )
    min_words: int = Field(default=0, ge=0, description="Excludes documents with fewer words.")
    min_reference_words: int = Field(
        default=0, ge=0, description="Excludes documents whose references have fewer words."
    )
    min_compression: float = Field(
        default=0.0,
        ge=0,
        lt=1,
        description="How much shorter than its document a reference must be. 0.6 means 60%.",
    )
    drop_extractive: bool = Field(
        default=False, description="Excludes documents whose references only quote them."
    )
    max_bigram_overlap: float = Field(
        default=1.0,
        ge=0,
        le=1,
        description="The largest share of a reference's word pairs that its document may have.",
    )
    presets: list[str] = Field(
        default=[], description='The presets to filter, such as ["news"]. Empty means all.'
    )
    measure_reports: bool = Field(
        default=False,
        description="Whether annual reports get all statistics, and not only their lengths.",
    )

    @property
    def has_filter(self) -> bool:
        return bool(self.model_dump(exclude={"presets", "measure_reports"}, exclude_defaults=True))

    def filters(self, preset: str) -> bool:
        return not self.presets or preset in map(str.lower, self.presets)

    @property
    def reads_reports(self) -> bool:
        needs_text = self.drop_extractive or self.max_bigram_overlap < 1
        return self.measure_reports or (needs_text and self.filters("report"))
