"""A home's Celery queue. Its address comes from the settings, and never enters a run's config."""

import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery import Celery
from kombu.exceptions import OperationalError
from redis import RedisError

from pragsum.errors import UnavailableError
from pragsum.settings import Settings
from resources.dagster_internals.celery_executor import celery_app
from resources.home.layout import Home
from resources.home.setup import home_id
from resources.instance.cluster import REDIS_SETTING, redis_url

QUEUE = "dagster"


def celery_arguments(home: Home, settings: Settings) -> dict[str, Any]:
    url = redis_url(settings)
    # Celery would let another program's variables overrule the home's settings.
    for name in [name for name in os.environ if name.startswith("CELERY_")]:
        del os.environ[name]
    # Homes may share a Redis.
    own_keys = {"global_keyprefix": f"pragsum_{home_id(home)}:"}
    tls = {"ssl_cert_reqs": ssl.CERT_REQUIRED} if url.startswith("rediss:") else None
    config = {
        "accept_content": ["json"],
        # One list, in the order in which Dagster sends the steps.
        "broker_transport_options": {**own_keys, "priority_steps": [0], "max_retries": 3},
        "broker_connection_max_retries": None,
        "broker_use_ssl": tls,
        "redis_backend_use_ssl": tls,
        "redis_socket_connect_timeout": 10,
        "result_backend_transport_options": own_keys,
        "task_default_queue": QUEUE,
        # Together: a busy worker holds back no step that an idle one could take.
        "task_acks_late": True,
        "worker_prefetch_multiplier": 1,
        "worker_cancel_long_running_tasks_on_connection_loss": False,
        "worker_enable_remote_control": False,
        "worker_redirect_stdouts": False,
    }
    return {"broker": url, "backend": url, "config_source": config}


def connect(arguments: dict[str, Any]) -> Celery:
    app = celery_app(arguments)
    with redis_faults():
        app.backend.client.ping()
    return app


@contextmanager
def redis_faults() -> Iterator[None]:
    try:
        yield
    except (RedisError, OperationalError) as error:
        raise UnavailableError(
            f"Redis can't be used ({str(error).rstrip('.')}). Start it, or correct "
            f"{REDIS_SETTING}; with none named, this machine works alone."
        ) from None
