"""How many of the labels' must-know facts a brief conveys, by a network that never saw them."""

from collections import Counter

from pragsum.topics.features import describe
from pragsum.topics.model import TOPICS
from pragsum.topics.network import Weights, predict_by
from pragsum.topics.preferences import prefer
from pragsum.topics.selection import choose
from pragsum.topics.training.examples import Example
from pragsum.topics.vocabulary import Vocabulary

_WORDS = 500


class Tally:
    def __init__(self) -> None:
        self.facts: Counter[str] = Counter()
        self.conveyed: Counter[str] = Counter()

    def add(self, example: Example, network: Weights, vocabulary: Vocabulary) -> None:
        reading, report = example.reading, example.report
        if not (musts := report.must_know_facts()):
            return
        scores = predict_by(network, describe(reading, vocabulary))
        choice = choose(reading, prefer(reading, scores.worth), scores.leaning, _WORDS)
        quoted = report.labels_of([reading.texts[index] for index in choice.topics])
        found = {label.fact for label in quoted if label}
        topics = {label.fact: label.topic for label in report.labels.values()}
        for fact in musts:
            for group in ("all", "10-Ks" if example.is_filing else "FNS", TOPICS[topics[fact]]):
                self.facts[group] += 1
                self.conveyed[group] += fact in found

    def __str__(self) -> str:
        return "\n".join(
            f"{group}: {self.conveyed[group] / count:.2f} of {count} facts"
            for group, count in sorted(self.facts.items())
        )
