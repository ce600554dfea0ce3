"""How long a run with one more report takes: against `import torch`, and in ever larger homes."""

import os
import random
import shutil
import tempfile
from argparse import ArgumentParser
from pathlib import Path

from benchmarks.commands import measure
from benchmarks.multiplying import multiply_home
from benchmarks.peers import import_seconds
from pragsum.rendering.terminal import table
from resources.home.layout import Home

_REPORT = """\
{name} plc

Annual Report 2024

Chair's statement

Revenue rose by {0}% to £{1} million, as demand for our {goods} held up through the year. Profit
before tax was £{2} million, and the Board proposes a dividend of {3}p a share to shareholders.

Outlook

We expect sales of {goods} to grow by about {4}% next year, although costs remain uncertain.

Principal risks

A loss of our largest customer, or a shortage of parts, could reduce the group's revenue.
"""
_GOODS = ("pumps", "seeds", "bicycles", "sensors", "biscuits", "paints", "cables", "boots")
_ROUNDS = 3
# A larger home is made of copies of a few reports, as reading 26,000 takes half an hour.
_MOST_READ, _ORIGINALS = 100, 26


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("pdf", type=Path, help="the report that is added")
    parser.add_argument("--homes", type=int, nargs="+", default=[55, 260, 26_000], metavar="SIZE")
    parser.add_argument(
        "--keep", type=Path, help="a folder in which to leave the homes, or find them"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        seconds = {
            size: _one_more(
                Home.find((arguments.keep or Path(scratch)) / str(size)), size, arguments.pdf
            )
            for size in arguments.homes
        }
    torch = import_seconds("torch")
    rows = [(size, round(each, 2), round(each / torch, 2)) for size, each in seconds.items()]
    print(table(("reports", "seconds for one more", "times import torch"), rows))


def write_reports(inbox: Path, count: int) -> None:
    """Short ones, each of another company."""
    inbox.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        chance = random.Random(number)
        name = "".join(chance.choice("bdfklmnrstv") + chance.choice("aeiou") for _ in range(5))
        figures = [chance.randint(2, 99) for _ in range(5)]
        text = _REPORT.format(*figures, name=name.title(), goods=chance.choice(_GOODS))
        (inbox / f"report{number:05}.txt").write_text(text, "utf-8")


def _one_more(home: Home, size: int, pdf: Path) -> float:
    if not home.root.exists():
        is_multiplied = size > _MOST_READ
        write_reports(home.root / "inbox", _ORIGINALS if is_multiplied else size)
        measure("run", "--home", home.root)
        if is_multiplied:
            multiply_home(home, size // _ORIGINALS)
    measure("run", "--home", home.root)
    times = []
    for _ in range(_ROUNDS):
        # A comment after its end makes it another file.
        copy = shutil.copyfile(pdf, home.root / "inbox" / f"{(mark := os.urandom(4).hex())}.pdf")
        with copy.open("a") as file:
            file.write(f"\n%{mark}\n")
        times.append(measure("run", "--home", home.root).seconds)
    return min(times)


if __name__ == "__main__":
    main()
