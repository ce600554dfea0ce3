"""The paper's experiments on one data set."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import get_args

from pragsum.enrichment.enriching import rewrites
from pragsum.enrichment.notes import with_notes
from pragsum.enrichment.retrieval import Knowledge, Retrieved, retrieve
from pragsum.enrichment.rewriting import Method
from pragsum.errors import UnreadableError
from pragsum.llm.endpoint import find_endpoint, is_named
from pragsum.profile import Profile
from pragsum.runtime.paths import locate_model
from pragsum.sentiment.examples import Example, Split, fingerprint, split_of
from pragsum.sentiment.prompting import ask_labels
from pragsum.sentiment.results import Perplexity, Prediction, Trial

# By an example's place in the data set, its enriched text.
_Texts = dict[int, str]


@dataclass(frozen=True)
class Experiments:
    examples: Sequence[Example]
    knowledge: Sequence[Knowledge]
    profile: Profile

    def fine_tune(self, models: Path) -> tuple[Trial, dict[str, str]]:
        """One model learns from plain sentences and one from enriched. Gives their folders too."""
        train, test = self._rows("train"), self._rows("test")
        from pragsum.sentiment.classifier import Recipe, classify, fine_tune_classifier

        settings = self.profile.settings.sentiment
        recipe = Recipe(
            locate_model(settings.model, self.profile.home),
            settings.epochs,
            settings.frozen_layers,
            settings.learning_rate,
            self.profile.settings.training.seed,
        )
        rows = [*train, *test]
        is_rewritten = settings.enrichment == "refin"
        enriched = self._rewritten(rows, "refin") if is_rewritten else self._noted(rows)
        plain = {row: self.examples[row].sentence for row in rows}
        folders, answers = {}, []
        for name, texts in (("plain", plain), ("enriched", enriched)):
            examples = [Example(texts[row], self.examples[row].label) for row in train]
            folder = fine_tune_classifier(examples, recipe, models)
            folders[name] = folder.name
            answers.append([label for label, _ in classify(folder, [texts[row] for row in test])])
        predictions = self._predictions({row: enriched[row] for row in test}, *answers)
        return Trial("fine_tuned", settings.model, settings.enrichment, predictions), folders

    def prompt(self) -> list[Trial]:
        """The few shots are a training sentence of each label."""
        model = find_endpoint(self.profile).label
        shots = {self.examples[row].label: self.examples[row] for row in self._rows("train")}
        labels = sorted(shots)
        trials = []
        for classifier, shown in (("zero_shot", []), ("few_shot", list(shots.values()))):
            for enrichment, texts in self._samples.items():
                plain = [self.examples[row].sentence for row in texts]
                before = ask_labels(plain, labels, shown, self.profile)
                after = ask_labels(list(texts.values()), labels, shown, self.profile)
                predictions = self._predictions(texts, before, after)
                trials.append(Trial(classifier, model, enrichment, predictions))
        return trials

    def perplexity(self) -> list[Perplexity]:
        pairs = {
            enrichment: [(self.examples[row].sentence, text) for row, text in texts.items()]
            for enrichment, texts in self._samples.items()
        }
        from pragsum.sentiment.perplexity import perplexities

        model = self.profile.settings.sentiment.perplexity_model
        texts = (text for each in pairs.values() for pair in each for text in pair)
        found = perplexities(texts, locate_model(model, self.profile.home))
        return [
            Perplexity(
                model,
                enrichment,
                sum(before != after for before, after in each),
                [found[before] for before, _ in each],
                [found[after] for _, after in each],
            )
            for enrichment, each in pairs.items()
        ]

    @cached_property
    def _retrieved(self) -> list[Retrieved]:
        return retrieve([each.sentence for each in self.examples], self.knowledge, self.profile)

    @cached_property
    def _samples(self) -> dict[str, _Texts]:
        """The test sample by kind of enrichment. Only sentences with jargon are rewritten."""
        settings = self.profile.settings.sentiment
        sample = self._rows("test")[: settings.sample]
        samples = {"notes": self._noted(sample)}
        explained = [row for row in sample if self._retrieved[row].found][: settings.rewrite_sample]
        if explained and is_named(self.profile):
            samples |= {method: self._rewritten(explained, method) for method in get_args(Method)}
        return samples

    def _rows(self, split: Split) -> list[int]:
        """The split's row numbers, in a fixed pseudorandom order."""
        rows = [row for row, each in enumerate(self.examples) if split_of(each.sentence) == split]
        if len({self.examples[row].label for row in rows}) < (2 if split == "train" else 1):
            raise UnreadableError(
                f"its {len(self.examples):,} sentences are too few, or too alike, to train on two "
                "labels and test on the rest; add more of each label"
            )
        return sorted(rows, key=lambda row: fingerprint(self.examples[row].sentence))

    def _noted(self, rows: Sequence[int]) -> _Texts:
        found = self._retrieved
        return {row: with_notes(found[row].sentence, found[row].found) for row in rows}

    def _rewritten(self, rows: Sequence[int], method: Method) -> _Texts:
        """A refused rewrite leaves the sentence plain, so that notes don't blur the comparison."""
        found = [self._retrieved[row] for row in rows]
        written = zip(rows, found, rewrites(found, self.profile, method), strict=True)
        return {row: text or each.sentence for row, each, text in written}

    def _predictions(
        self, texts: _Texts, before: Sequence[str | None], after: Sequence[str | None]
    ) -> list[Prediction]:
        return [
            Prediction(self.examples[row].sentence, text, self.examples[row].label, old, new)
            for (row, text), old, new in zip(texts.items(), before, after, strict=True)
        ]
