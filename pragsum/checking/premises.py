"""Chooses the source sentences that the entailment model reads for a claim, and words them."""

import re
from collections.abc import Iterable, Iterator

from pragsum.checking.evidence import Finding
from pragsum.checking.index import SentenceIndex
from pragsum.checking.matching import Match
from pragsum.checking.mentions import Mention
from pragsum.checking.rows import row_in_words
from pragsum.checking.sources import ParsedSentence

# The model's cost grows with a premise's length, and an unrelated sentence misleads it.
_MOST_WORDS = 130
_MOST_WORDS_OF_A_WHOLE = 300
_MOST_CANDIDATES = 30
_MOST_SENTENCES = 4
# The share of the claim's weight that a sentence must add to those before it.
_LEAST_GAIN = 0.12
# A line of fewer words is a title or a label, which states nothing.
_FEWEST_WORDS = 4
_HEDGES = {"over": "over ", "under": "just under ", "about": "about "}
# The model doesn't know that "(2023: £4m)" is the year before.
_COMPARATIVE = re.compile(r"\(((?:FY ?)?(?:\d\d){1,2}(?:/\d\d)?) ?: ?([^()]+)\)")


def premises(finding: Finding, index: SentenceIndex) -> Iterator[list[ParsedSentence]]:
    """Sets of source sentences that may bear the claim out, the likeliest first."""
    if not (narrow := _narrow(finding, index)):
        return
    required = finding.with_figures
    prose = [each for each in _candidates(finding) if each.source is not None and not each.header]
    around = [_filled([*required, each], _beside(each, index)) for each in prose[:1]]
    if index.is_short:
        sets = [narrow, _filled(narrow, finding.nearest, _MOST_WORDS_OF_A_WHOLE)]
    elif required:
        sets = [required if index.has_most(finding.terms, required) else [], narrow, *around]
    else:
        sets = [narrow, *around, [each for each in prose if each not in narrow][:1]]
    tried: list[set[ParsedSentence]] = []
    for sentences in sets:
        if sentences and set(sentences) not in tried:
            tried.append(set(sentences))
            yield sentences


def _narrow(finding: Finding, index: SentenceIndex) -> list[ParsedSentence]:
    """The sentences with the claim's figures, and as few others as have the rest of its words."""
    candidates = _candidates(finding)
    chosen = list(finding.with_figures or candidates[:1])
    missing = [term for term in finding.terms if term in index]
    least = _LEAST_GAIN * sum(map(index.weight, missing))
    while chosen and len(chosen) < _MOST_SENTENCES:
        covered = {term for each in chosen for term in index.shared(missing, each)}
        missing = [term for term in missing if term not in covered]
        # Of two that add as much, the nearer one is the likelier to be on the same subject.
        gains = {
            each: sum(index.shared(missing, each).values()) / (1 + rank / 10)
            for rank, each in enumerate(candidates)
            if _fits(each, chosen)
        }
        if max(gains.values(), default=0) <= least:
            break
        chosen.append(max(gains, key=gains.__getitem__))
    return chosen


def _beside(sentence: ParsedSentence, index: SentenceIndex) -> list[ParsedSentence]:
    """A cause tends to follow its figure, and a pronoun its noun."""
    place = index.places[sentence]
    near = (place + 1, place - 1, place + 2)
    beside = (index.sentences[at] for at in near if 0 <= at < len(index.sentences))
    return [each for each in beside if each.source is not None]


def _filled(
    start: list[ParsedSentence], more: Iterable[ParsedSentence], most: int = _MOST_WORDS
) -> list[ParsedSentence]:
    chosen = list(dict.fromkeys(start))
    for sentence in more:
        if not chosen or _fits(sentence, chosen, most):
            chosen.append(sentence)
    return chosen


def _length(sentence: ParsedSentence) -> int:
    return len(sentence.text.split())


def _candidates(finding: Finding) -> list[ParsedSentence]:
    stating = [each for each in finding.nearest if _length(each) >= _FEWEST_WORDS]
    by_text = {each.text: each for each in reversed(stating[:_MOST_CANDIDATES])}
    return [each for each in stating if by_text.get(each.text) is each] or finding.nearest[:1]


def _fits(sentence: ParsedSentence, chosen: list[ParsedSentence], most: int = _MOST_WORDS) -> bool:
    length = sum(map(_length, (sentence, *chosen)))
    return length <= most and all(sentence.text != each.text for each in chosen)


def claim_text(finding: Finding, premise: str) -> str:
    """The model holds "announced" for a further fact, and "reported" for none."""
    verbs = finding.claim.words.reporting
    return verbs.sub(lambda verb: verb[0] if verb[0] in premise else "reported", finding.claim.text)


def premise_text(sentences: list[ParsedSentence], finding: Finding, index: SentenceIndex) -> str:
    """In the source's order, each with its heading where that has a word of the claim."""
    parts: list[str] = []
    for sentence in sorted(sentences, key=index.places.__getitem__):
        heading = f"{sentence.heading.rstrip(':')}:"
        told = set(index.terms(heading)).difference(index.terms(sentence.text))
        if told.intersection(finding.terms) and heading not in parts:
            parts.append(heading)
        parts.append(_as_claimed(sentence, finding))
    for claimed, match in finding.matches.items():
        if match and len(match.sentences) > 1:
            parts.append(match.working.format(_hedged(claimed)))
    return " ".join(parts)


def _as_claimed(sentence: ParsedSentence, finding: Finding) -> str:
    """With figures rounded and worked out as in the claim, since the model can't do sums."""
    text, remarks = sentence.text, []
    for claimed, match in finding.matches.items():
        if not match or match.sentences != (sentence,) or claimed.quantity.is_date:
            continue
        if match.working:
            remarks.append(match.working.format(_hedged(claimed)))
        elif match.stated.written and "sign" not in match.faults:
            old = rf"(?<![\d.,]){re.escape(match.stated.written)}(?![.,]?\d)"
            text = re.sub(old, _in_its_place(claimed, match).replace("\\", ""), text, count=1)
    text = _COMPARATIVE.sub(r"(compared with \2 in \1)", row_in_words(text, sentence.header))
    text = text if text.endswith(tuple(".:;!?")) else f"{text}."
    return " ".join([text, *_years(sentence, finding), *(remarks or _trends(sentence, finding))])


def _years(sentence: ParsedSentence, finding: Finding) -> list[str]:
    """The model doesn't pair the figures and years of a sentence with "respectively"."""
    is_listing = sentence.words.listing.search(sentence.text)
    if not is_listing or len({each.year for each in sentence.mentions} - {None}) < 2:
        return []
    return [
        f"The figure for {match.stated.year} is {claimed.written}."
        for claimed, match in finding.matches.items()
        if match and match.sentences == (sentence,) and match.stated.year
    ]


def _trends(sentence: ParsedSentence, finding: Finding) -> list[str]:
    """Says which way a figure moved, where the source leaves that to its reader."""
    if sentence.source is None or not finding.claim.has_direction:
        return []
    return [
        f"It {'rose' if stated.trend == 'up' else 'fell'} from {stated.prior.written} to "
        f"{claimed.written}."
        for claimed, match in finding.matches.items()
        if match and match.sentences == (sentence,) and (stated := match.stated).prior
        if stated.prior and stated.trend and not stated.facet("direction").likely
        if "loss" not in (stated.facet("sign").likely, stated.prior.facet("sign").likely)
    ]


def _in_its_place(claimed: Mention, match: Match) -> str:
    """The claim's wording of an amount, with the sign that the source gives it."""
    stated = match.stated
    written = claimed.written if stated.hedge else _hedged(claimed)
    if claimed.quantity.mark:
        return written if stated.quantity.mark else stated.written
    is_negative = (
        stated.quantity.mark in ("-", "brackets") and stated.facet("sign").likely == "loss"
    )
    if is_negative and claimed.facet("sign").likely == "loss":
        return f"negative {written} (a loss)"
    return stated.written if stated.quantity.mark in ("+", "-") else written


def _hedged(claimed: Mention) -> str:
    return _HEDGES.get(claimed.hedge or "", "") + claimed.written
