"""Programs needed beside Python, fetched once from conda-forge into the user's cache."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from pragsum.errors import UnavailableError
from pragsum.runtime.workers import extended_timeout


def cache_folder() -> Path:
    return user_cache_path("pragsum")


@dataclass(frozen=True)
class Program:
    title: str
    folder_name: str
    specs: tuple[str, ...]

    @property
    def prefix(self) -> Path:
        return cache_folder() / "programs" / self.folder_name

    @property
    def is_fetched(self) -> bool:
        return (self.prefix / ".complete").exists()

    def ensure(self) -> Path:
        """The folder in which the program is installed, after fetching it if need be."""
        if not self.is_fetched:
            self.prefix.parent.mkdir(parents=True, exist_ok=True)
            with extended_timeout(), FileLock(f"{self.prefix}.lock"):
                if not self.is_fetched:
                    self._fetch()
        return self.prefix

    def _fetch(self) -> None:
        print(f"Fetching {self.title} from conda-forge, once, into {self.prefix}", file=sys.stderr)
        shutil.rmtree(self.prefix, ignore_errors=True)
        # In a process of its own: the installer's threads would not survive our workers' forks.
        command = [sys.executable, "-P", "-m", __name__, str(self.prefix), *self.specs]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode:
            faults = [line for line in result.stderr.splitlines() if "Error" in line]
            cause = faults[-1].rpartition("Error: ")[2] if faults else "the installer failed"
            raise UnavailableError(
                f"{self.title} is needed and could not be fetched ({cause}). "
                "Run `pragsum setup` while this machine is online."
            )
        (self.prefix / ".complete").touch()


POSTGRES = Program("Postgres with pgvector", "postgres-18", ("postgresql 18.*", "pgvector >=0.8.1"))
TESSERACT = Program("Tesseract", "tesseract-5", ("tesseract 5.*",))


async def _install(prefix: Path, specs: list[str]) -> None:
    import rattler

    downloads = cache_folder() / "downloads"
    records = await rattler.solve(
        ["conda-forge"],
        specs,
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)


if __name__ == "__main__":
    import asyncio

    asyncio.run(_install(Path(sys.argv[1]), sys.argv[2:]))
    # The installer's threads now and then abort an orderly exit, after all is installed.
    os._exit(0)
