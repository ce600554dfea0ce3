"""Chooses the runs of neighboring lines that are worth most within a word limit."""

import math
from collections.abc import Sequence

import msgspec

_BISECTIONS = 6


class Offer(msgspec.Struct, frozen=True):
    """A line as the search sees it. Tolls are in words of average worth."""

    words: int
    # A word's worth, where 1 is the average of the report's best text.
    worth: float
    # What it costs to start a run here, to end one here, and to come from the line before.
    start_toll: float
    end_toll: float
    link_toll: float
    is_essential: bool = False


def choose_runs(offers: Sequence[Offer], limit: int, lowest_price: float) -> list[int]:
    """Indexes of the chosen offers. Text worth less than `lowest_price` a word is no filler.

    Words are priced so that slightly too many are taken, and the weakest ends are then trimmed.
    """
    low, high = lowest_price, max((offer.worth for offer in offers), default=0)
    chosen = _best_at_price(offers, low)
    if _size(offers, chosen) > limit:
        for _ in range(_BISECTIONS):
            price = math.sqrt(low * high)
            fewer = _best_at_price(offers, price)
            if _size(offers, fewer) >= limit:
                low, chosen = price, fewer
            else:
                high = price
    return _trim(offers, chosen, limit)


def _size(offers: Sequence[Offer], chosen: Sequence[int]) -> int:
    return sum([offers[index].words for index in chosen])


def _best_at_price(offers: Sequence[Offer], price: float) -> list[int]:
    """Viterbi's algorithm over two states: inside a run, and outside."""
    inside, outside, closed = -math.inf, 0.0, -math.inf
    steps = []
    for offer in offers:
        has_ended = closed > outside
        outside = closed if has_ended else outside
        linked, started = inside - offer.link_toll, outside - offer.start_toll
        goes_on = linked >= started
        inside = (linked if goes_on else started) + offer.words * (offer.worth - price)
        closed = inside - offer.end_toll
        if offer.is_essential:
            outside = -math.inf
        steps.append((goes_on, has_ended))
    chosen = []
    is_inside = closed > outside
    for index in reversed(range(len(offers))):
        goes_on, has_ended = steps[index]
        if is_inside:
            chosen.append(index)
        is_inside = (is_inside and goes_on) or has_ended
    return chosen[::-1]


def _trim(offers: Sequence[Offer], chosen: list[int], limit: int) -> list[int]:
    runs: list[list[int]] = []
    for index in chosen:
        if runs and runs[-1][-1] == index - 1 and offers[index].link_toll < math.inf:
            runs[-1].append(index)
        else:
            runs.append([index])
    excess = _size(offers, chosen) - limit
    while excess > 0:
        cuts = [(loss, run, cut) for run in runs for loss, cut in _cuts(offers, run, excess)]
        _, run, cut = min(cuts, key=lambda option: option[0])
        excess -= _size(offers, run[cut])
        rest = run[cut.stop :]
        del run[cut.start :]
        runs = [each for each in (*runs, rest) if each]
    return sorted(index for run in runs for index in run)


def _cuts(offers: Sequence[Offer], run: list[int], excess: int) -> list[tuple[float, slice]]:
    """Ways to shorten a run, each with its loss for a word of excess that it saves.

    A run is shortened at its ends, or beside an essential line, until no more has to go.
    """
    edges = [place for place, index in enumerate(run) if offers[index].is_essential]
    cuts = []
    for before, after in zip([-1, *edges], [*edges, len(run)], strict=True):
        for places in (range(before + 1, after), range(after - 1, before, -1)):
            words, worth = 0, 0.0
            for place in places:
                words += offers[run[place]].words
                worth += offers[run[place]].words * offers[run[place]].worth
                first, last = sorted((places[0], place))
                tolls = offers[run[first - 1]].end_toll if first else -offers[run[0]].start_toll
                is_tail = last + 1 == len(run)
                tolls += (
                    -offers[run[last]].end_toll if is_tail else offers[run[last + 1]].start_toll
                )
                cuts.append(((worth + tolls) / min(words, excess), slice(first, last + 1)))
                if words >= excess and tolls < math.inf:
                    break
    return cuts
