"""The retrieval study of the PRAGSum paper's appendix B: one choice is varied at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from statistics import fmean

from pragsum.retrieval.chunking import CHUNK_SIZE
from pragsum.retrieval.chunking_strategies import chunk, clean
from pragsum.retrieval.embedders import Embedder
from pragsum.retrieval.labelling import overlap_ratios
from pragsum.retrieval.prototype import Prototypes
from pragsum.retrieval.quality import RetrievalQuality, retrieval_quality
from pragsum.retrieval.search import rank
from pragsum.retrieval.vectors import Vectors

BASE = "base"
# Characters retrieved, whatever the chunks' size.
_VOLUME = 5 * 4096


@dataclass(frozen=True)
class Setup:
    split_references: bool = True
    cleaning: bool = False
    chunking: str = "recursive"
    chunk_size: int = CHUNK_SIZE
    k: int = 10
    embedder: str = BASE


@dataclass(frozen=True)
class Trial:
    factor: str
    value: str
    setup: Setup


def plan_trials(embedders: Iterable[str]) -> list[Trial]:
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
        *(Trial("embedder", name, Setup(embedder=name)) for name in embedders),
    ]


@dataclass(frozen=True)
class Study:
    embedders: Mapping[str, Embedder]
    prototypes: Mapping[Setup, Prototypes]
    threshold: float

    @classmethod
    def prepare(
        cls,
        setups: Iterable[Setup],
        embedders: Mapping[str, Embedder],
        references: Sequence[tuple[str | None, str]],
        threshold: float,
    ) -> "Study":
        """Each setup's prototype is made its own way from the (language, text) of `references`."""
        prototypes = {
            setup: Prototypes.average(_embedded(setup, embedders[setup.embedder], references))
            for setup in dict.fromkeys(setups)
        }
        return cls(embedders, prototypes, threshold)

    def try_report(
        self, text: str, language: str | None, references: Sequence[str]
    ) -> dict[Setup, RetrievalQuality]:
        """Chunks are labelled before any cleaning, so that it changes only what is retrieved."""
        labelled: dict[tuple[str, int], tuple[list[str], list[bool]]] = {}
        qualities = {}
        for setup, prototypes in self.prototypes.items():
            model = self.embedders[setup.embedder]
            if (way := (setup.chunking, setup.chunk_size)) not in labelled:
                texts = chunk(text, *way, language, model)
                ratios = overlap_ratios(texts, references, self.threshold)
                labelled[way] = texts, list(map(bool, ratios))
            texts, relevant = labelled[way]
            best = rank(_embed(setup, model, texts), prototypes.for_language(language))[: setup.k]
            qualities[setup] = retrieval_quality(
                [relevant[i] for i in best], sum(relevant), setup.k
            )
        return qualities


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
