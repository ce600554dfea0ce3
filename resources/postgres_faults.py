"""What users are told when Postgres fails."""

from pragsum.errors import UnavailableError
from resources.atomic import note_on_space
from resources.home import Home

URL_VARIABLE = "PRAGSUM_DATABASE_URL"


def postgres_fault(home: Home, error: BaseException) -> UnavailableError:
    return UnavailableError(
        f"Postgres stopped the work ({cause_of(error)}).{note_on_space(home.root)} "
        "What was done is kept: run again."
    )


def cause_of(error: BaseException) -> str:
    return str(getattr(error, "orig", error)).strip().splitlines()[0]
