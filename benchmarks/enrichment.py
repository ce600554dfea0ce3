"""Enrichment with no LLM: its speed as the knowledge grows, and a sample of sentences to judge.

python -m benchmarks.enrichment speed SUMMARIES_FOLDER KNOWLEDGE_FOLDER [--home]
python -m benchmarks.enrichment sample SUMMARIES_FOLDER COUNT

`--home` measures a home's pgvector too. `sample` prints random sentences, one a line.
"""

import json
import random
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from pragsum.documents.reading import parse_content
from pragsum.enrichment.enriching import enrich
from pragsum.enrichment.folder_index import open_folder
from pragsum.enrichment.retrieval import Knowledge
from pragsum.errors import UnreadableError
from pragsum.profile import Profile
from pragsum.text.sentences import sentences_of

SENTENCES = 3000
TIMES = 10


def sample(summaries: Path, count: int, per_file: int) -> list[str]:
    chance, found = random.Random(0), list[str]()
    paths = sorted(summaries.glob("*_[123].txt"))
    for path in chance.sample(paths, len(paths)):
        try:
            blocks = parse_content(path.read_bytes(), ".txt").blocks
        except UnreadableError:
            continue
        texts = [block.text for block in blocks if block.kind in ("paragraph", "list_item")]
        sentences = [sentence for text in texts for sentence in sentences_of(text, "en")]
        whole = [sentence for sentence in sentences if 8 <= len(sentence.split()) <= 45]
        found += chance.sample(whole, min(per_file, len(whole)))
        if len(found) >= count:
            break
    return found[:count]


def write_copies(knowledge: Knowledge, folder: Path, times: int) -> None:
    """Each further copy has new terms, and definitions spliced from two, so no vector repeats."""
    entries = list(map(knowledge.terms.entry, range(len(knowledge.terms.rows))))
    chance, lines = random.Random(0), []
    for copy in range(times):
        for entry in entries:
            term, text = entry.term, entry.text
            if copy:
                other = chance.choice(entries)
                term = f"{term} {other.term}"
                text = " ".join(text.split()[: 4 + copy] + other.text.split()[4 + copy :])
            names = [*entry.names, *entry.abbreviations] * (not copy)
            lines.append(json.dumps({"term": term, "definition": text, "synonyms": names}))
    folder.mkdir(parents=True)
    (folder / "terms.jsonl").write_text("\n".join(lines))


def rate(
    sentences: Sequence[str],
    knowledge: Sequence[Knowledge],
    profile: Profile,
    clock: Callable[[], float] = process_time,
) -> float:
    rates = []
    for _ in range(3):
        began = clock()
        list(enrich(sentences, knowledge, profile))
        rates.append(len(sentences) / (clock() - began))
    return median(rates)


def rate_in_home(sentences: Sequence[str], root: Path) -> float:
    from orchestration.launch import launch
    from resources.home.layout import Home
    from resources.learning.knowledge_base import home_knowledge
    from resources.planning.pipeline import open_pipeline

    with open_pipeline(Home(root)) as pipeline:
        launch(pipeline, {"knowledge", "propositions"})
        profile = pipeline.profile()
        return rate(sentences, home_knowledge(pipeline.database, profile), profile, perf_counter)


def compare_speed(summaries: Path, folder: Path, *, in_home: bool) -> None:
    sentences = sample(summaries, SENTENCES, per_file=60)
    with TemporaryDirectory() as scratch:
        profile = Profile(home=Path(scratch))
        print(f"{'the shipped glossary':24}{rate(sentences, [], profile):7,.0f} sentences a second")
        [given], _ = open_folder(folder, profile)
        for times in (1, TIMES):
            root = Path(scratch) / str(times)
            write_copies(given, root / "knowledge", times)
            open_folder(root / "knowledge", profile)
            began = process_time()
            knowledge, _ = open_folder(root / "knowledge", profile)
            loading, name = process_time() - began, f"{len(knowledge[0].terms.rows):,} entries"
            print(f"{name:24}{rate(sentences, knowledge, profile):7,.0f}, after {loading:.2f} s")
            if in_home:
                print(f"{'  in a home':24}{rate_in_home(sentences, root):7,.0f} by the wall clock")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["speed", summaries, folder, *home] if home in ([], ["--home"]):
            compare_speed(Path(summaries), Path(folder), in_home=bool(home))
        case ["sample", summaries, count]:
            print("\n".join(sample(Path(summaries), int(count), per_file=4)))
        case _:
            sys.exit(__doc__)
