"""Kills runs and their Postgres at random moments, and checks what one plain run makes of it.

python -m benchmarks.crashes [--kills 50] [--seed 0]
"""

import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import duckdb
import psutil

import pragsum
from benchmarks.commands import PRAGSUM

SAMPLE = Path(pragsum.__file__).with_name("sample")
VICTIMS = ("the run", "the run and its children", "Postgres", "a Postgres backend", "everything")


def fill(home: Path) -> None:
    """Enough reports to train on, a PDF, another system's summary, and a file that is broken."""
    reports = sorted(SAMPLE.glob("reports/*.txt"))[:8] + sorted(SAMPLE.glob("reports/test/*"))[:2]
    for report in reports:
        _add(home, report)
    shutil.copy(SAMPLE / "pdf" / "tarnwell_cycles_2023.pdf", home / "inbox")
    (rival := home / "systems" / "rival").mkdir(parents=True)
    (rival / reports[1].name).write_text("Revenue rose, and the Board proposes a dividend.\n")
    (home / "inbox" / "cut.pdf").write_bytes(b"%PDF-1.7\n1 0 obj")
    (home / "pragsum.toml").write_text("summaries.words = 400\nwatch.quiet_seconds = 0\n")
    _age(home)


def change(home: Path) -> None:
    """Three reports arrive, one is replaced and one vanishes."""
    *_, other, new = sorted(SAMPLE.glob("reports/*.txt"))
    _add(home, new)
    _add(home, max(SAMPLE.glob("reports/test/*")))
    shutil.copy(SAMPLE / "pdf" / "ballyfarrow_seeds_2024.pdf", home / "inbox")
    replaced, vanished, *_ = sorted(home.glob("inbox/*.txt"))
    replaced.write_bytes(other.read_bytes())
    vanished.unlink()
    _age(home)


def add_a_year(home: Path) -> None:
    """One PDF arrives alone, as the next year of a company that the home has."""
    shutil.copy(SAMPLE / "pdf" / "tarnwell_cycles_2024.pdf", home / "inbox")
    _age(home)


def _add(home: Path, report: Path) -> None:
    name = report.relative_to(SAMPLE / "reports")
    for source in (report, *(SAMPLE / "references").glob(f"{name.with_suffix('')}_*")):
        target = home / ("inbox" if source == report else "references") / name.parent / source.name
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)


def _age(home: Path) -> None:
    """So that no file looks as if it were still being copied."""
    for file in (*home.glob("inbox/**/*.*"), *home.glob("references/**/*.*")):
        os.utime(file, (1e9, 1e9))


def results(home: Path) -> dict[str, object]:
    """Every table, but for times and run ids, and every brief and summary file.

    `rebuilds` and `rebuild_costs` are left out: they log the work, of which a kill makes more.
    """
    found: dict[str, object] = {
        str(file.relative_to(home)): file.read_bytes()
        for folder in ("briefs", "summaries")
        for file in (home / folder).rglob("*")
        if file.is_file()
    }
    with duckdb.connect(home / "metrics.duckdb", read_only=True) as tables:
        listed = """
            select table_name, list(column_name order by ordinal_position)
            from information_schema.columns
            where table_schema = current_schema() and table_name not like 'rebuild%'
                and data_type not like 'TIMESTAMP%'
                and column_name not similar to '.*(run_id|seconds)'
            group by table_name
        """
        for table, columns in tables.sql(listed).fetchall():
            query = f"""select "{'", "'.join(columns)}" from {table}"""
            found[table] = Counter(map(_rounded, tables.sql(query).fetchall()))
    return found


def _rounded(row: tuple[object, ...]) -> str:
    # A mean's last bits depend on the order of its rows.
    return repr([round(cell, 9) if isinstance(cell, float) else cell for cell in row])


def differences(expected: dict[str, object], found: dict[str, object]) -> list[str]:
    return sorted(name for name in expected | found if expected.get(name) != found.get(name))


def run(home: Path) -> float:
    """A plain run. Gives its seconds."""
    started = time.monotonic()
    result = subprocess.run([PRAGSUM, "run", "--home", home], capture_output=True, text=True)
    if not result.stdout.startswith(("Up to date", "Nothing to do")):
        raise RuntimeError(f"The run in {home} did not finish:\n{result.stderr}")
    return time.monotonic() - started


def kill(home: Path, victim: str, is_time: Callable[[], bool]) -> bool:
    """Starts a run and sends SIGKILL to the victim. False if the run ended before that."""
    with (home / "killed-run.log").open("w") as log:
        command = [PRAGSUM, "run", "--home", home]
        process = subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True)
    while process.poll() is None:
        if is_time() and (doomed := _find(victim, psutil.Process(process.pid), home)):
            for each in doomed:
                with suppress(psutil.NoSuchProcess):
                    each.send_signal(signal.SIGKILL)
            process.wait()
            return True
        time.sleep(0.01)
    return False


def _find(victim: str, command: psutil.Process, home: Path) -> list[psutil.Process]:
    """None of Postgres while there is no such process yet."""
    server: list[psutil.Process] = []
    with suppress(OSError, IndexError, psutil.Error):
        pid = int((home / ".state/postgres/postmaster.pid").read_text().split()[0])
        server = [psutil.Process(pid), *psutil.Process(pid).children()]
    with suppress(psutil.Error):
        family = [command, *command.children(recursive=True)]
        backends = [each for each in server if "[local]" in " ".join(each.cmdline())]
        choices = ([command], family, server[:1], backends[:1], family + server)
        return choices[VICTIMS.index(victim)]
    return []


def _after(seconds: float) -> Callable[[], bool]:
    moment = time.monotonic() + seconds
    return lambda: time.monotonic() >= moment


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    chance, folder = random.Random(arguments.seed), Path(tempfile.mkdtemp(prefix="crashes-"))
    home, starts, seconds, expected = folder / "home", {}, {}, {}
    for kind, prepare in (("first", fill), ("later", change), ("lone", add_a_year)):
        prepare(home)
        starts[kind] = shutil.copytree(home, folder / kind, symlinks=True)
        seconds[kind], expected[kind] = run(home), results(home)
        print(f"A clean {kind} run took {seconds[kind]:.1f} s.", flush=True)

    done = failed = 0
    while done < arguments.kills:
        [kind] = chance.choices(list(starts), weights=(1, 2, 2))
        victim, moment = VICTIMS[done % len(VICTIMS)], chance.uniform(0, seconds[kind])
        shutil.rmtree(home)
        shutil.copytree(starts[kind], home, symlinks=True)
        started = time.monotonic()
        if not kill(home, victim, _after(moment)):
            # The machine is quicker now than it was for the clean run.
            seconds[kind] = time.monotonic() - started
            continue
        try:
            run(home)
            wrong = differences(expected[kind], results(home))
        except RuntimeError as error:
            wrong = [str(error)]
        done, failed = done + 1, failed + bool(wrong)
        verdict = f"DIFFERENT: {', '.join(wrong)}" if wrong else "equal"
        print(f"{done:>3}  {kind:<5} run  {moment:5.1f} s  {victim:<25}{verdict}", flush=True)
        if wrong:
            shutil.copytree(home, folder / f"failed-{done}", symlinks=True)
    print(f"{done - failed} of {done} equal a clean run's tables and files.")
    if failed:
        print(f"The others' homes are in {folder}.")
    else:
        shutil.rmtree(folder)
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
