"""What Dagster loads. The home is `PRAGSUM_HOME`, else `./pragsum-home`."""

from orchestration.assembly import build_definitions
from pragsum.errors import UsageError
from pragsum.settings import load_settings
from resources.home.layout import Home
from resources.instance.cluster import is_cluster


def _is_cluster(home: Home) -> bool:
    try:
        return is_cluster(load_settings(home.root))
    except UsageError:
        # The UI stays up, and a run names the fault.
        return False


defs = build_definitions(Home.find(), on_cluster=_is_cluster(Home.find()))
