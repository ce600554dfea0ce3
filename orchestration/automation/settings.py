"""The settings that shape Dagster's definitions."""

from pragsum.errors import PragsumError
from pragsum.settings import Settings, load_settings
from resources.home.layout import Home


def settings_or_defaults() -> Settings:
    """With a fault in them the UI stays up, and each tick and each run names the fault."""
    try:
        return load_settings(Home.find().root)
    except PragsumError:
        return Settings()
