"""Whether a home's runs go to a cluster, and whether it has what that takes."""

import os
from urllib.parse import urlsplit

from pragsum.errors import UsageError
from pragsum.runtime.extras import import_extra
from pragsum.settings import Settings
from resources.postgres.database import named_server
from resources.postgres.errors import URL_VARIABLE

REDIS_VARIABLE = "PRAGSUM_REDIS_URL"
REDIS_SETTING = f"cluster.redis_url in the settings (or {REDIS_VARIABLE})"


def is_cluster(settings: Settings) -> bool:
    if not _named_redis(settings):
        return False
    redis_url(settings)
    return True


def redis_url(settings: Settings) -> str:
    if not (url := _named_redis(settings)):
        raise UsageError(f"This home has no cluster. Name its Redis with {REDIS_SETTING}.")
    if not _is_redis_address(url):
        raise UsageError(
            f"{REDIS_SETTING} should look like redis://:PASSWORD@HOST:6379/0, or rediss:// for "
            "TLS, with any @, / or # in the password written %40, %2F or %23."
        )
    if not named_server(settings):
        raise UsageError(
            "A cluster needs a Postgres that all its machines can reach, and the home's own is "
            f"private. Name one with database.url in the settings (or {URL_VARIABLE}), or remove "
            f"{REDIS_SETTING}."
        )
    import_extra("dagster_celery", "cluster")
    import_extra("redis", "cluster")
    return url


def _named_redis(settings: Settings) -> str:
    return (os.environ.get(REDIS_VARIABLE) or settings.cluster.redis_url).strip()


def _is_redis_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_place = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    has_number = parts.path.strip("/").isdecimal() or not parts.path.strip("/")
    return parts.scheme in ("redis", "rediss") and has_place and has_number and not parts.fragment
