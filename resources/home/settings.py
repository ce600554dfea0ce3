"""A home's settings, checked against the methods and metrics that exist."""

from pragsum.errors import UsageError
from pragsum.metrics.groups import chosen_metrics
from pragsum.settings import SETTINGS_FILE, Settings, load_settings
from pragsum.summarizers.variants import chosen_method
from resources.home.layout import Home


def checked_settings(home: Home) -> Settings:
    """A misspelled name then stops a command at its start, and not in the middle of a run."""
    settings = load_settings(home.root)
    try:
        chosen_method(settings)
        chosen_metrics(settings)
    except UsageError as error:
        raise UsageError(f"{home.root / SETTINGS_FILE}: {error}") from None
    return settings
