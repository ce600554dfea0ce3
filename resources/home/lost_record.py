"""Refuses to start a new record in a home that has lost its own."""

from pragsum.errors import UnavailableError
from pragsum.profile import MODELS_FOLDER, POINTER_FILE
from resources.home.layout import Home


def refuse_if_used_before(home: Home, what_is_lost: str, how_to_restore: str) -> None:
    """A new record would bring removed reports back, and replace the last copy of the ratings."""
    traces = [MODELS_FOLDER] if (home.root / MODELS_FOLDER / POINTER_FILE).exists() else []
    traces += [home.warehouse.name] if home.warehouse_files() else []
    if traces:
        raise UnavailableError(
            f"The home {home.root} has been used before, but {what_is_lost}. Its record held the "
            "removals, the ratings and the history, so nothing was run or changed.\n"
            f"To restore it: {how_to_restore}.\n"
            "To start afresh, without those: name a new home with --home, or move "
            f"{' and '.join(traces)} out of this one."
        )
