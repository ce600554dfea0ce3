"""Files that stand at the root of a checkout, and inside this package in a wheel."""

from pathlib import Path


def bundled_path(name: str) -> Path:
    package = Path(__file__).parents[1]
    in_wheel = package / "bundle" / name
    return in_wheel if in_wheel.exists() else package.parent / name
