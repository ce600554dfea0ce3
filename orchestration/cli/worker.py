"""`pragsum worker`."""

from argparse import Namespace

from pragsum.errors import UsageError
from pragsum.settings import load_settings
from resources.home.layout import Home
from resources.home.setup import prepare_home
from resources.instance.cluster import redis_url


def execute(arguments: Namespace) -> int:
    home = Home.find(arguments.home)
    if not home.root.is_dir():
        raise UsageError(
            f"There is no home at {home.root}. A worker needs the cluster's home, as a shared "
            "folder at the same path on each machine: mount it, or name it with --home."
        )
    redis_url(load_settings(home.root))
    from orchestration.worker import work

    return work(home, prepare_home(home))
