"""The retrieval study of the PRAGSum paper's appendix B: one choice is varied at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from statistics import fmean

from pragsum.documents.model import Document
from pragsum.retrieval.chunking import CHUNK_SIZE, Span, split_text
from pragsum.retrieval.chunking_strategies import chunk, clean
from pragsum.retrieval.embedders import Embedder
from pragsum.retrieval.labelling import overlap_ratios
from pragsum.retrieval.prototype import Prototypes
from pragsum.retrieval.quality import RetrievalQuality, retrieval_quality
from pragsum.retrieval.search import rank
from pragsum.retrieval.vectors import Vectors

BASE, TUNED = "base", "tuned"
# Characters retrieved, whatever the chunks' size.
_VOLUME = 5 * 4096

# Gives the positions of a document's chunks, the best first.
ChunkRanker = Callable[[Document, Sequence[Span]], list[int]]


@dataclass(frozen=True)
class Setup:
    split_references: bool = True
    cleaning: bool = False
    chunking: str = "recursive"
    chunk_size: int = CHUNK_SIZE
    k: int = 10
    embedder: str = BASE


# The ranker has an embedder of its own, and needs no prototype.
BY_RANKER = Setup(embedder="ranker")


@dataclass(frozen=True)
class Trial:
    factor: str
    value: str
    setup: Setup


def plan_trials() -> list[Trial]:
    """As in the paper, the first two factors are tried on five chunks of 4,096 characters."""
    large, switch = Setup(chunk_size=4096, k=5), {"off": False, "on": True}
    strategies = ("semantic", "fixed", "sentence", "recursive")
    return [
        *(
            Trial("split references", name, replace(large, split_references=is_on))
            for name, is_on in switch.items()
        ),
        *(
            Trial("cleaning", name, replace(large, cleaning=is_on))
            for name, is_on in switch.items()
        ),
        *(Trial("chunking", name, Setup(chunking=name)) for name in strategies),
        *(
            Trial("chunk size", str(size), Setup(chunk_size=size, k=_VOLUME // size))
            for size in (512, 1024, 2048, 4096)
        ),
        *(Trial("embedder", name, Setup(embedder=name)) for name in (BASE, TUNED)),
        Trial("retriever", "prototype", Setup(embedder=TUNED)),
        Trial("retriever", "ranker", BY_RANKER),
    ]


@dataclass(frozen=True)
class Study:
    embedders: Mapping[str, Embedder]
    prototypes: Mapping[Setup, Prototypes]
    threshold: float
    rank_chunks: ChunkRanker

    @classmethod
    def prepare(
        cls,
        setups: Iterable[Setup],
        embedders: Mapping[str, Embedder],
        references: Sequence[tuple[str | None, str]],
        threshold: float,
        rank_chunks: ChunkRanker,
    ) -> "Study":
        """Each setup's prototype is made its own way from the (language, text) of `references`."""
        prototypes = {
            setup: Prototypes.average(_embedded(setup, embedders[setup.embedder], references))
            for setup in dict.fromkeys(setups)
            if setup != BY_RANKER
        }
        return cls(embedders, prototypes, threshold, rank_chunks)

    def try_report(
        self, document: Document, references: Sequence[str]
    ) -> dict[Setup, RetrievalQuality]:
        """Chunks are labelled before any cleaning, so that it changes only what is retrieved."""
        text, language = document.text, document.language
        labelled: dict[tuple[str, int], tuple[list[str], set[int]]] = {}
        qualities = {}
        for setup, prototypes in self.prototypes.items():
            model = self.embedders[setup.embedder]
            if (way := (setup.chunking, setup.chunk_size)) not in labelled:
                texts = chunk(text, *way, language, model)
                ratios = overlap_ratios(texts, references, self.threshold)
                labelled[way] = texts, {at for at, ratio in enumerate(ratios) if ratio}
            texts, relevant = labelled[way]
            order = rank(_embed(setup, model, texts), prototypes.for_language(language))
            qualities[setup] = retrieval_quality(order, relevant, setup.k)
        _, relevant = labelled[BY_RANKER.chunking, BY_RANKER.chunk_size]
        order = self.rank_chunks(document, split_text(text, BY_RANKER.chunk_size))
        return qualities | {BY_RANKER: retrieval_quality(order, relevant, BY_RANKER.k)}


def mean_quality(qualities: Iterable[RetrievalQuality]) -> RetrievalQuality:
    return RetrievalQuality(*map(fmean, zip(*map(astuple, qualities), strict=True)))


def _embedded(
    setup: Setup, model: Embedder, references: Iterable[tuple[str | None, str]]
) -> Iterator[tuple[str | None, Vectors]]:
    for language, text in references:
        texts = [text]
        if setup.split_references:
            texts = chunk(text, setup.chunking, setup.chunk_size, language, model)
        yield language, _embed(setup, model, texts)


def _embed(setup: Setup, model: Embedder, texts: list[str]) -> Vectors:
    return model.embed(list(map(clean, texts)) if setup.cleaning else texts)
