"""Settings of the folders that a home reads, and of how they are watched."""

from pydantic import Field

from pragsum.settings.table import Table


class Folders(Table):
    reports: str = Field(default="inbox", min_length=1, description="Where reports land.")
    references: str = Field(
        default="references", min_length=1, description="Their reference summaries."
    )
    systems: str = Field(
        default="systems", min_length=1, description="Other systems' summaries, a folder each."
    )
    ratings: str = Field(default="ratings", min_length=1, description="People's ratings.")
    knowledge: str = Field(default="knowledge", min_length=1, description="Glossaries.")
    sentiment: str = Field(
        default="sentiment", min_length=1, description="Sentences labelled with their sentiment."
    )


class Watch(Table):
    pass
