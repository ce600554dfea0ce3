"""Every feature, through each interface, beside its peer in the same run: `make bench`."""

import sys
import tarfile
import tempfile
from argparse import ArgumentParser
from pathlib import Path

from benchmarks import features, file_commands, pipeline, summarize
from benchmarks.timings import to_table

_PARTS = ("text", "pdf", "briefs", "growth", "features", "pipeline")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with fns/, reports/ and the rest")
    parser.add_argument("--only", nargs="+", choices=(*_PARTS, "text-once"), default=_PARTS)
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the homes")
    arguments = parser.parse_args()
    if not (archives := sorted(arguments.data.glob("fns/*.tar.xz"))):
        parser.error(f"{arguments.data} has no fns/*.tar.xz: docs/benchmarks.md describes the data")
    with tempfile.TemporaryDirectory() as scratch:
        work = (arguments.keep or Path(scratch)).resolve()
        for path in [] if (fns := work / "fns").exists() else archives:
            with tarfile.open(path) as archive:
                archive.extractall(fns, filter="data")
        parts = {
            "text": summarize.text_reports(fns / "validation" / "annual_reports", work),
            "pdf": summarize.pdf_reports(arguments.data / "reports"),
            "text-once": summarize.text_reports_once(fns / "validation" / "annual_reports"),
            "briefs": file_commands.briefs(arguments.data / "reports"),
            "growth": file_commands.growth(arguments.data / "filings", work),
            "features": features.features(arguments.data, fns / "validation", work),
            "pipeline": pipeline.pipeline(fns, work),
        }
        timings = []
        for timing in (timing for name in arguments.only for timing in parts[name]):
            print(*timing.row(), sep=" | ", file=sys.stderr)
            timings.append(timing)
    print(to_table(timings))


if __name__ == "__main__":
    main()
