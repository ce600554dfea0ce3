"""Settings of the folders that a home reads, and of how they are watched."""

from datetime import datetime
from typing import Annotated
from zoneinfo import available_timezones

from pydantic import AfterValidator, Field, field_validator

from pragsum.settings.table import Table

_CRON_NAMES = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
}


def _is_cron(given: str) -> str:
    from cronsim import CronSim, CronSimError

    fields = _CRON_NAMES.get(given.strip(), given).split()
    try:
        if len(fields) == 5:
            next(CronSim(" ".join(fields), datetime.now()))
        elif fields:
            raise CronSimError
    except (CronSimError, StopIteration):
        raise ValueError(
            'should give the minute, hour, day, month and weekday, as in "0 2 * * *"'
        ) from None
    return " ".join(fields)


Cron = Annotated[str, AfterValidator(_is_cron)]


class Folders(Table):
    reports: str = Field(
        default="inbox",
        min_length=1,
        description="Where reports land: a folder, or a URL such as s3://BUCKET/FOLDER.",
    )
    references: str = Field(
        default="references", min_length=1, description="The folder of reference summaries."
    )
    systems: str = Field(
        default="systems",
        min_length=1,
        description="The folder of other systems' summaries, with a subfolder for each.",
    )
    ratings: str = Field(
        default="ratings", min_length=1, description="The folder of people's ratings."
    )
    knowledge: str = Field(
        default="knowledge", min_length=1, description="The folder of your own glossaries."
    )
    sentiment: str = Field(
        default="sentiment",
        min_length=1,
        description="The folder of sentences labeled with their sentiment.",
    )


class Watch(Table):
    seconds: int = Field(default=5, ge=1, description="How often `serve` looks at the folders.")
    quiet_seconds: float = Field(
        default=3.0,
        ge=0,
        description="How long a file must stay unchanged to be read, unless it is a whole PDF.",
    )
    cron: Cron = Field(
        default="",
        description='A schedule on which `serve` runs instead of watching, such as "0 2 * * *".',
    )
    timezone: str = Field(
        default="UTC", description='The time zone of `cron`, such as "Europe/Berlin".'
    )

    @field_validator("timezone")
    @classmethod
    def _is_timezone(cls, name: str) -> str:
        if name not in available_timezones():
            raise ValueError('should be a name such as "UTC" or "Europe/Berlin"')
        return name
