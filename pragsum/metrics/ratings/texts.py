"""The rated summaries that come with their text, and so can be scored by our own metrics."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import astuple, dataclass

from pragsum.metrics.groups import Group
from pragsum.metrics.ratings.datasets import Dataset, Item
from pragsum.metrics.ratings.reading import Source
from pragsum.metrics.scorer import Score


@dataclass(frozen=True)
class RatedText:
    dataset: Dataset
    item: Item

    @property
    def source(self) -> Source:
        return self.dataset.sources.get(self.item.document, Source())

    def inputs(self, group: Group) -> list[object]:
        """All that its scores in the group depend on."""
        texts = {"source": self.source.text, "references": self.source.references}
        needed = [text for name, text in texts.items() if group.needs(name)]
        return [astuple(group), needed, self.item.summary]

    def take(self, scores: Mapping[str, Score]) -> None:
        for metric, score in scores.items():
            if score.value is None:
                self.dataset.reasons.setdefault(metric, str(score.reason))
            else:
                self.item.scores[metric] = score.value


def rated_texts(datasets: Iterable[Dataset]) -> Iterator[RatedText]:
    return (RatedText(each, item) for each in datasets for item in each.items if item.summary)
