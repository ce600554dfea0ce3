"""Settings of where a home keeps its record and does its work."""

from pydantic import Field

from pragsum.settings.table import Table


class Database(Table):
    url: str = Field(
        default="", description="A Postgres server with pgvector; empty for a private one."
    )


class Cluster(Table):
    pass


class Alerts(Table):
    pass
