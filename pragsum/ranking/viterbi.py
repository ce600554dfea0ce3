"""Chooses the runs of neighboring lines that are worth most within a word limit."""

import math
from collections.abc import Sequence

import msgspec

_BISECTIONS = 6


class Candidate(msgspec.Struct, frozen=True):
    """A line as the search sees it. Penalties are in words of average worth."""

    words: int
    # A word's worth, where 1 is the average of the report's best text.
    worth: float
    # What it costs to start a run here, to end one here, and to come from the line before.
    start_penalty: float
    end_penalty: float
    link_penalty: float
    is_essential: bool = False


def choose_runs(candidates: Sequence[Candidate], limit: int, lowest_price: float) -> list[int]:
    """Indexes of the chosen candidates. Text worth less than `lowest_price` a word is no filler.

    Words are priced so that slightly too many are taken, and the weakest ends are then trimmed.
    """
    low, high = lowest_price, max((candidate.worth for candidate in candidates), default=0)
    chosen = _best_at_price(candidates, low)
    if _size(candidates, chosen) > limit:
        for _ in range(_BISECTIONS):
            price = math.sqrt(low * high)
            fewer = _best_at_price(candidates, price)
            if _size(candidates, fewer) >= limit:
                low, chosen = price, fewer
            else:
                high = price
    return _trim(candidates, chosen, limit)


def _size(candidates: Sequence[Candidate], chosen: Sequence[int]) -> int:
    return sum([candidates[index].words for index in chosen])


def _best_at_price(candidates: Sequence[Candidate], price: float) -> list[int]:
    """Viterbi's algorithm over two states: inside a run, and outside."""
    inside, outside, closed = -math.inf, 0.0, -math.inf
    steps = []
    for candidate in candidates:
        has_ended = closed > outside
        outside = closed if has_ended else outside
        linked, started = inside - candidate.link_penalty, outside - candidate.start_penalty
        goes_on = linked >= started
        inside = (linked if goes_on else started) + candidate.words * (candidate.worth - price)
        closed = inside - candidate.end_penalty
        if candidate.is_essential:
            outside = -math.inf
        steps.append((goes_on, has_ended))
    chosen = []
    is_inside = closed > outside
    for index in reversed(range(len(candidates))):
        goes_on, has_ended = steps[index]
        if is_inside:
            chosen.append(index)
        is_inside = (is_inside and goes_on) or has_ended
    return chosen[::-1]


def _trim(candidates: Sequence[Candidate], chosen: list[int], limit: int) -> list[int]:
    runs: list[list[int]] = []
    for index in chosen:
        if runs and runs[-1][-1] == index - 1 and candidates[index].link_penalty < math.inf:
            runs[-1].append(index)
        else:
            runs.append([index])
    excess = _size(candidates, chosen) - limit
    while excess > 0:
        cuts = [(loss, run, cut) for run in runs for loss, cut in _cuts(candidates, run, excess)]
        _, run, cut = min(cuts, key=lambda option: option[0])
        excess -= _size(candidates, run[cut])
        rest = run[cut.stop :]
        del run[cut.start :]
        runs = [each for each in (*runs, rest) if each]
    return sorted(index for run in runs for index in run)


def _cuts(
    candidates: Sequence[Candidate], run: list[int], excess: int
) -> list[tuple[float, slice]]:
    """Ways to shorten a run, each with its loss for a word of excess that it saves.

    A run is shortened at its ends, or beside an essential line, until no more has to go.
    """
    edges = [place for place, index in enumerate(run) if candidates[index].is_essential]
    cuts = []
    for before, after in zip([-1, *edges], [*edges, len(run)], strict=True):
        for places in (range(before + 1, after), range(after - 1, before, -1)):
            words, worth = 0, 0.0
            for place in places:
                words += candidates[run[place]].words
                worth += candidates[run[place]].words * candidates[run[place]].worth
                first, last = sorted((places[0], place))
                penalties = (
                    candidates[run[first - 1]].end_penalty
                    if first
                    else -candidates[run[0]].start_penalty
                )
                is_tail = last + 1 == len(run)
                penalties += (
                    -candidates[run[last]].end_penalty
                    if is_tail
                    else candidates[run[last + 1]].start_penalty
                )
                cuts.append(((worth + penalties) / min(words, excess), slice(first, last + 1)))
                if words >= excess and penalties < math.inf:
                    break
    return cuts
