"""Runs the settings' alert command once for each new failure."""

import json
import os
import re
import signal
import subprocess
import sys
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from pragsum.errors import PragsumError
from pragsum.rendering.printable import printable
from pragsum.settings import load_settings
from pragsum.settings.runtime import Alerts
from resources.home.layout import Home
from resources.support.hashing import hash_value

_MOST_IN_VARIABLE = 20
_LONGEST = 500
# A report's new warning is no failure, but is told in the same way, in a call of its own.
WARNING = "warning"


@dataclass(frozen=True)
class Failure:
    # "input", "asset", "folder", "run", "home", "serve" or `WARNING`.
    kind: str
    subject: str
    cause: str

    @property
    def line(self) -> str:
        label = "New warning" if self.kind == WARNING else f"Failed {self.kind}"
        return f"{label}: {_one_line(self.subject)}: {_one_line(self.cause)}"


def alert(
    home: Home,
    settings: Alerts,
    failing: Mapping[str, Mapping[str, str]],
    *,
    recovered: Mapping[str, Collection[str]] | None = None,
) -> None:
    """`failing` has, by kind, the cause of each subject that fails now.

    Other subjects of those kinds count as recovered, and alert again if they fail again. For a
    kind in `recovered`, that holds only for the subjects named there.
    """
    if not settings.command:
        return
    new = []
    for kind, causes in failing.items():
        folder = home.state / "alerts" / kind
        failures = [Failure(kind, subject, cause) for subject, cause in causes.items()]
        by_marker = {folder / _marker_name(failure): failure for failure in failures}
        cleared = (
            {hash_value(name) for name in recovered[kind]}
            if recovered and kind in recovered
            else None
        )
        for marker in set(folder.glob("*")) - by_marker.keys():
            if cleared is None or marker.stem in cleared:
                marker.unlink(missing_ok=True)
        new += [failure for marker, failure in by_marker.items() if _is_first(marker)]
    if new:
        _run_command(home, settings, new)


@contextmanager
def alerting(home: Home) -> Iterator[None]:
    """Alerts on an error that stops a whole command, such as a Postgres that can't be reached."""
    causes = {}
    try:
        yield
    except (PragsumError, OSError) as error:
        causes[str(home.root)] = str(error)
        raise
    finally:
        with suppress(PragsumError, OSError):
            alert(home, load_settings(home.root).alerts, {"home": causes})


def _marker_name(failure: Failure) -> str:
    # An input that fails in a new way alerts again. Other counts or times in the cause don't.
    way = re.sub(r"\d+", "", failure.cause) if failure.kind == "input" else ""
    return f"{hash_value(failure.subject)}.{hash_value(way)}"


def _is_first(marker: Path) -> bool:
    """The marker is an empty file, so that it needs no Postgres, and seldom any free space."""
    try:
        marker.parent.mkdir(parents=True, exist_ok=True)
        marker.touch(exist_ok=False)
    except OSError as error:
        return not isinstance(error, FileExistsError)
    return True


def _one_line(text: str) -> str:
    return printable(" ".join(text.split()))[:_LONGEST]


def _run_command(home: Home, settings: Alerts, failures: list[Failure]) -> None:
    """Names and causes reach the command as data only, never as part of its text."""
    noun = WARNING if failures[0].kind == WARNING else "failure"
    count = f"{len(failures):,} new {noun}{'s' * (len(failures) != 1)}"
    lines = [f"pragsum has {count} in {_one_line(str(home.root))}"]
    lines += [failure.line for failure in failures]
    as_json = {
        "text": "\n".join(lines[: _MOST_IN_VARIABLE + 1]),
        "count": len(failures),
        f"{noun}s": [
            {key: _one_line(value) for key, value in asdict(failure).items()}
            for failure in failures[:_MOST_IN_VARIABLE]
        ],
    }
    told = {
        "PRAGSUM_HOME": str(home.root),
        "PRAGSUM_ALERT": json.dumps(as_json, ensure_ascii=False),
    }
    with subprocess.Popen(
        settings.command,
        shell=True,
        cwd=home.root,
        env=os.environ | told,
        stdin=subprocess.PIPE,
        stdout=2,
        start_new_session=True,
    ) as command:
        try:
            text = "".join(f"{line}\n" for line in lines)
            command.communicate(text.encode(errors="replace"), settings.timeout_seconds)
            fault = f"ended with status {command.returncode}" if command.returncode else None
        except subprocess.TimeoutExpired:
            fault = f"was ended after {settings.timeout_seconds} s (alerts.timeout_seconds)"
        finally:
            if command.poll() is None:
                os.killpg(command.pid, signal.SIGKILL)
    if fault:
        print(f"pragsum: the settings' alerts.command {fault}.", file=sys.stderr)
