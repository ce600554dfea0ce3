"""Settings of where a home keeps its record and does its work."""

from pydantic import Field

from pragsum.settings.table import Table


class Database(Table):
    url: str = Field(
        default="", description="A Postgres server with pgvector; empty for a private one."
    )


class Cluster(Table):
    redis_url: str = Field(
        default="",
        description="A Redis, as redis://HOST:6379/0, through which `pragsum worker`s get a "
        "run's steps; empty to work on this machine alone.",
    )
    wait_seconds: int = Field(
        default=120, ge=1, description="How long a run waits with no worker before it fails."
    )


class Alerts(Table):
    command: str = Field(
        default="",
        description="A shell command that is run once for each new set of failures, and reads "
        "them on its standard input.",
    )
    new_warnings: bool = Field(
        default=False,
        description="Whether that command is also told of each warning that a company's previous "
        "report did not have.",
    )
    timeout_seconds: int = Field(default=30, ge=1, description="How long that command may run.")
