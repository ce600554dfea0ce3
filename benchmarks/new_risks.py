"""Fits the weights with which a risk is judged to be new, and measures them.

python -m benchmarks.new_risks FOLDER...

The folders hold the 10-Ks and the FNS training reports. Each row of `new_risk_labels.csv` grades a
risk of one report as lacking in another or not, and knows the risk by a checksum of its quotation.
The grades are model-labelled. Each pair is measured with weights that were fitted without it.
"""

import csv
import zlib
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pragsum.changes.risks.counterparts import Alignment, Evidence
from pragsum.changes.risks.reading import Risks, read_risks
from pragsum.documents.reading import read_document
from pragsum.text.folding import fold_letters

Floats = NDArray[np.float64]

_LABELS = Path(__file__).with_name("new_risk_labels.csv")
_FOLDS, _NEWTON_STEPS, _RIDGE = 5, 12, 2.0


def checksum(quotation: str) -> str:
    return f"{zlib.crc32(fold_letters(quotation).encode()):08x}"


def _examples(risks_of: Callable[[str], Risks]) -> Floats:
    """For each graded risk: its evidence, its grade, the chance that it needs, and its fold."""
    grades: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    with _LABELS.open() as lines:
        for row in csv.DictReader(lines):
            grades[row["report"], row["other"]][row["checksum"]] = int(row["is_lacking"])
    rows = [
        (
            *risk.evidence,
            graded[key],
            risk.evidence.least_chance,
            zlib.crc32(min(pair).encode()) % _FOLDS,
        )
        for pair, graded in grades.items()
        for risk in Alignment(*map(risks_of, pair)).candidates()
        if (key := checksum(risk.quote.text)) in graded
    ]
    return np.array(rows)


def _fit(evidence: Floats, grades: Floats) -> tuple[Floats, float]:
    """A logistic regression with a ridge penalty on the standardized weights, and its bias."""
    mean, spread = evidence.mean(axis=0), evidence.std(axis=0)
    inputs = np.column_stack([(evidence - mean) / spread, np.ones(len(grades))])
    weights, penalty = np.zeros(inputs.shape[1]), np.diag([_RIDGE] * len(mean) + [0])
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        curvature = (inputs.T * chances * (1 - chances)) @ inputs + penalty
        weights -= np.linalg.solve(curvature, inputs.T @ (chances - grades) + penalty @ weights)
    unscaled = weights[:-1] / spread
    return unscaled, float(weights[-1] - unscaled @ mean)


def measure(risks_of: Callable[[str], Risks]) -> None:
    table = _examples(risks_of)
    evidence, (grades, least_chances, folds) = table[:, :-3], table[:, -3:].T
    is_reported = np.zeros(len(grades), bool)
    for fold in range(_FOLDS):
        weights, bias = _fit(evidence[folds != fold], grades[folds != fold])
        chances = 1 / (1 + np.exp(-evidence[folds == fold] @ weights - bias))
        is_reported[folds == fold] = chances >= least_chances[folds == fold]
    is_factor = evidence[:, Evidence._fields.index("is_factor")] > 0
    for name, rows in (("Risk factors", is_factor), ("Other lists", ~is_factor)):
        right, lacking = grades[rows & is_reported].sum(), grades[rows].sum()
        print(
            f"{name}: {right:.0f} right of {(rows & is_reported).sum()} reported, "
            f"and of {lacking:.0f} lacking among {rows.sum()} graded."
        )
    weights, bias = _fit(evidence, grades)
    print(f"WEIGHTS = {Evidence(*weights.round(2).tolist())}\nBIAS = {bias:.2f}")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    files = {path.name: path for folder in parser.parse_args().folders for path in folder.iterdir()}
    measure(cache(lambda name: read_risks(read_document(files[name]))))
