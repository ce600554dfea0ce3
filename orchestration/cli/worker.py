"""`pragsum worker`."""

from argparse import Namespace

from pragsum.errors import UsageError
from pragsum.settings import load_settings
from resources.cluster import redis_url
from resources.home import Home
from resources.home_setup import prepare_home


def execute(arguments: Namespace) -> int:
    home = Home.find(arguments.home)
    if not home.root.is_dir():
        raise UsageError(
            f"There is no home at {home.root}. A worker needs the cluster's home, as a shared "
            "folder at the same path on each machine: mount it, or name it with --home."
        )
    redis_url(load_settings(home.root))
    from orchestration.cluster.worker import work

    return work(home, prepare_home(home))
