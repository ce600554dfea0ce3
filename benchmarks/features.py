"""The timings of scoring, the other presets and methods, and enrichment."""

import json
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks import peers
from benchmarks.commands import measure
from benchmarks.lexrank import sumy_scores
from benchmarks.timings import Timing
from pragsum.text.sentences import sentences_of

_CLI = "command line"


def features(data: Path, split: Path, work: Path) -> Iterator[Timing]:
    duckdb = peers.import_seconds("duckdb")
    yield Timing("--help", _CLI, measure("--help", best_of=5), "import duckdb", duckdb, 3)
    reports = sorted(path for path in split.glob("annual_reports/*.txt") if path.stat().st_size)
    yield from _scoring(reports[::6], split / "gold_summaries", work)
    yield from _presets(data / "scenarios")
    yield from _enrichment(split / "gold_summaries", data / "glossary", work)


def _scoring(reports: list[Path], references: Path, work: Path) -> Iterator[Timing]:
    (folder := work / "summaries").mkdir(exist_ok=True)
    for line in measure("summarize", "--json", *reports).output.splitlines():
        row = json.loads(line)
        (folder / Path(row["file"]).name).write_text(row["text"], "utf-8")
    summaries = sorted(folder.iterdir())
    peer = peers.rouge_score_seconds(summaries, references)
    sources = reports[0].parent
    ours = measure("score", folder, "--reference", references, "--source", sources, "--json")
    yield Timing(
        f"score {len(summaries)} summaries, every default metric", _CLI, ours, "rouge-score", peer
    )
    given = [f"--reference={path}" for path in references.glob(f"{summaries[0].stem}_*")]
    one = measure("score", summaries[0], *given, "--source", sources / summaries[0].name, best_of=3)
    yield Timing("score one, cold", _CLI, one, "import torch", peers.import_seconds("torch"))


def _presets(scenarios: Path) -> Iterator[Timing]:
    for preset, name in (
        ("news", "news_en"),
        ("abstract", "papers_pubmed"),
        ("snippet", "web_pages"),
        ("study", "encyclopedia_de"),
        ("email", "email_en"),
    ):
        rows = list(
            map(json.loads, (path := scenarios / f"{name}.jsonl").read_bytes().splitlines())
        )
        sample, started = rows[::10], time.perf_counter()
        for row in sample:
            sumy_scores(sentences_of(row["text"], row["language"]), row["language"])
        peer = (time.perf_counter() - started) * len(rows) / len(sample)
        ours = measure("summarize", "--preset", preset, "--json", path)
        yield Timing(
            f"summarize {len(rows)} documents, {preset}", _CLI, ours, "sumy's LexRank", peer
        )


def _enrichment(references: Path, glossaries: Path, work: Path) -> Iterator[Timing]:
    texts = [path.read_bytes() for path in sorted(references.glob("*_3.txt"))]
    (prose := work / "letters.txt").write_bytes(b"\n\n".join(texts))
    peer = peers.minilm_seconds([prose], sample=300)
    for name, more in (
        ("the shipped glossary", ()),
        ("4,162 more terms", ("--knowledge", glossaries)),
    ):
        ours = measure("enrich", prose, *more, "--json", best_of=2)
        yield Timing(
            f"enrich {len(ours.output.splitlines()):,} sentences, {name}",
            _CLI,
            ours,
            "MiniLM",
            peer,
        )
