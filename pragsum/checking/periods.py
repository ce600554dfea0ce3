"""Which year a figure is for, and which figure it is compared with."""

from collections.abc import Iterable
from itertools import takewhile

from pragsum.checking.clauses import Clause, Topic
from pragsum.checking.mentions import Mention
from pragsum.checking.tokens import Token
from pragsum.checking.word_lists import WordLists

_WIDEST_RATIO = 100_000


def read_period(
    mention: Mention, figure: Token, clause: Clause, topic: Topic, words: WordLists
) -> None:
    place = clause.tokens.index(figure)
    before, after = (
        _own_words_before(clause.tokens[:place][::-1], words),
        clause.tokens[place + 1 :],
    )
    is_opening = clause is topic[0] and not any(token.stem for token in clause.lead)
    times = (
        _time_next(after, words),
        _time_in(before),
        _time_in(clause.lead) if is_opening else None,
    )
    told = next(filter(None, times), None)
    if told and told.quantity:
        mention.year = int(told.quantity.value)
    around = (*clause.lead, *clause.tokens, *clause.tail)
    mention.may_be_prior = any(map(_is_time, around))
    if mention.role != "change":
        time = told.tags.get("time") if told else None
        mention.is_prior = time == "before" and not any(
            "direction" in token.tags for token in before
        )
        mention.may_be_prior |= clause.compares or clause.in_brackets or mention.role == "start"
        if time == "last" and not mention.role:
            mention.role = "last"


def _own_words_before(before: list[Token], words: WordLists) -> list[Token]:
    """The tokens back to the last figure, the nearest first."""
    own = list(takewhile(lambda token: not token.is_figure, before))
    # In "£4m in 2022 to £5m", the year is the earlier figure's.
    return [] if len(own) < len(before) and _time_next(own[::-1], words) else own


def pair_periods(figures: list[tuple[Mention, Clause]]) -> None:
    levels = [(mention, clause) for mention, clause in figures if mention.role != "change"]
    for mention, clause in levels:
        current = _nearest_alike(mention, [other for other, _ in levels])
        if current and _is_comparison(mention, clause, current):
            mention.is_prior = True
            if current.prior is None:
                compare(current, mention)
    trends = {mention.trend for mention, _ in levels if mention.trend}
    for mention, _ in figures:
        if mention.role == "change" and len(trends) == 1:
            [mention.trend] = trends


def compare(current: Mention, prior: Mention) -> None:
    current.prior = prior
    now, then = (each.quantity.readings[0].value for each in (current, prior))
    is_loss, was_loss = (each.facet("sign").likely == "loss" for each in (current, prior))
    if is_loss == was_loss and now != then and "-" not in current.quantity.mark:
        current.trend = prior.trend = "up" if now > then else "down"
    elif is_loss != was_loss:
        current.trend = prior.trend = "down" if is_loss else "up"


def _is_comparison(mention: Mention, clause: Clause, other: Mention) -> bool:
    if mention.year and other.year and mention.year != other.year:
        return mention.year < other.year
    first = clause.figures[0].quantity
    if (
        mention.is_prior
        or mention.role == "last"
        or (clause.compares and first is mention.quantity)
    ):
        return True
    if mention.role == "start":
        return other.role == "level" or bool(mention.facet("direction").likely)
    return clause.in_brackets and bool(mention.year or mention.left[:1] == (":",))


def _nearest_alike(mention: Mention, levels: list[Mention]) -> Mention | None:
    others = (other for other in levels if other is not mention and not other.is_prior)
    alike = (other for other in others if _are_alike(mention, other))
    return min(alike, key=lambda other: _distance(mention, other), default=None)


def _are_alike(one: Mention, other: Mention) -> bool:
    kinds = {each.kind for each in one.quantity.readings}
    small, large = sorted(each.quantity.readings[0].value for each in (one, other))
    # An amount a share is not compared with the millions beside it.
    is_comparable = not small or large < _WIDEST_RATIO * small
    return is_comparable and any(each.kind in kinds for each in other.quantity.readings)


def _distance(mention: Mention, other: Mention) -> tuple[bool, int]:
    """A sort key for the nearest figure. An earlier one is preferred, except after "from"."""
    gap = mention.quantity.start - other.quantity.start
    return gap < 0 and not (mention.role == "start" and other.role == "level"), abs(gap)


def _time_next(after: list[Token], words: WordLists) -> Token | None:
    for token in after:
        if _is_time(token):
            return token
        is_date = "month" in token.tags or (token.quantity and token.quantity.is_date)
        if not (is_date or token.text in words.when or "sign" in token.tags):
            break
    return None


def _time_in(tokens: Iterable[Token]) -> Token | None:
    return next(filter(_is_time, tokens), None)


def _is_time(token: Token) -> bool:
    is_year = token.quantity is not None and token.quantity.kind == "year"
    return is_year or token.tags.get("time") in ("before", "last")
