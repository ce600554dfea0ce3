"""Precision@10, MRR and NDCG of both retrievers, with the starter profile and with no home.

python -m benchmarks.retrieval FNS/validation
"""

import sys
from dataclasses import astuple
from pathlib import Path

from pragsum.documents.model import Document
from pragsum.documents.reading import parse_content, read_document
from pragsum.errors import PragsumError
from pragsum.metrics.statistics import bootstrap_intervals
from pragsum.profile import Profile
from pragsum.ranking.chunk_order import rank_chunks
from pragsum.retrieval.chunking import split_text
from pragsum.retrieval.labelling import overlap_ratios
from pragsum.retrieval.quality import retrieval_quality


def read_references(folder, report):
    for file in (folder / "gold_summaries").glob(f"{report.stem}_*.txt"):
        try:
            yield Document(parse_content(file.read_bytes(), file.suffix).blocks).text
        except PragsumError as error:
            print(f"{file.name}: {error}")


def judge(document, references, profile):
    text, settings = document.text, profile.settings
    spans = split_text(text)
    chunks = [text[start:end] for start, end in spans]
    ratios = overlap_ratios(chunks, references, settings.labels.judging_threshold)
    relevant = {position for position, ratio in enumerate(ratios) if ratio}
    orders = {
        "prototype": [spans.index(span) for span in profile.retrieve(document)],
        "ranker": rank_chunks(profile.ranker, document, spans),
    }
    return {
        name: astuple(retrieval_quality(order, relevant, settings.retrieval.top_k))
        for name, order in orders.items()
    }


def main(folder):
    profile, rows = Profile(), []
    for path in sorted((folder / "annual_reports").iterdir()):
        try:
            rows.append(judge(read_document(path), list(read_references(folder, path)), profile))
        except PragsumError as error:
            print(f"{path.name}: {error}")
    print("retriever", "reports", "precision@10", "MRR", "NDCG", sep="\t")
    for name in rows[0]:
        intervals = bootstrap_intervals([row[name] for row in rows])
        cells = (f"{each.mean:.3f} ({each.low:.3f} to {each.high:.3f})" for each in intervals)
        print(name, len(rows), *cells, sep="\t")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
