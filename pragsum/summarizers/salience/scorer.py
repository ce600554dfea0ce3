"""A small network that gives each word its rate: its expected share of a summary's words."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
from safetensors.numpy import load_file

from pragsum.summarizers.salience.features import Floats

Genre = Literal["news", "paper", "lesson"]
WEIGHTS_FOLDER = Path(__file__).parent
# The cues that each genre's scorer is told of.
CUES: dict[Genre, tuple[str, ...]] = {
    "news": ("asides",),
    "paper": ("motive", "method", "finding", "conclusion", "pointers"),
    "lesson": ("defining",),
}
# A feature counts for no more than this many standard deviations of the training data.
WIDEST = 4


@dataclass(frozen=True)
class Scorer:
    center: Floats
    scale: Floats
    hidden: Floats
    hidden_bias: Floats
    # For the features, and then the hidden units.
    output: Floats
    output_bias: Floats

    def rates(self, features: Floats) -> Floats:
        inputs = np.clip((features - self.center) / self.scale, -WIDEST, WIDEST)
        units = np.tanh(inputs @ self.hidden + self.hidden_bias)
        rates: Floats = np.exp(np.hstack([inputs, units]) @ self.output + self.output_bias)
        return np.minimum(rates, 1)


@cache
def load_scorer(genre: Genre) -> Scorer:
    return Scorer(**load_file(WEIGHTS_FOLDER / f"{genre}.safetensors"))
