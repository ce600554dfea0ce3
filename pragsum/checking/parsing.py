"""Reads each figure of a sentence in its clause."""

from collections.abc import Iterator
from itertools import takewhile
from operator import attrgetter

from pragsum.checking.clauses import Clause, Topic, find_topics
from pragsum.checking.facets import read_facets
from pragsum.checking.mentions import Facet, Mention
from pragsum.checking.periods import pair_periods, read_period
from pragsum.checking.tokens import Token
from pragsum.checking.word_lists import WordLists

_NEIGHBORS = 6
_EDGE = "|"
# In "£5m up by 3%", the direction goes with the next figure.
_MOVE_ROLES = ("change", "level")


def read_mentions(text: str, tokens: list[Token], words: WordLists) -> list[Mention]:
    places = {token: place for place, token in enumerate(tokens)}
    mentions = {token: _mention(text, tokens, places[token]) for token in tokens if token.quantity}
    topics = find_topics(tokens)
    for topic in topics:
        figures = [(token, clause) for clause in topic for token in clause.figures]
        for token, clause in figures:
            mention = mentions[token]
            _read_role(mention, tokens, places[token], words)
            mention.label = _label(token, clause, topic, tokens, places)
            mention.facets = read_facets(token, mention, clause, topic, topics, words)
            read_period(mention, token, clause, topic, words)
        pair_periods([(mentions[token], clause) for token, clause in figures])
        _link([mentions[token] for token, _ in figures], list(mentions.values()))
    if any(token.tags.get("time") == "respectively" for token in tokens):
        _pair_respectively(tokens, [mentions[token] for token in tokens if token.is_figure])
    _date_lone_figure(tokens, mentions)
    return list(mentions.values())


def _date_lone_figure(tokens: list[Token], mentions: dict[Token, Mention]) -> None:
    """A sentence's only year is that of its only figure, as in "it ended 2022 with £5m"."""
    years = [each for each in mentions.values() if each.quantity.kind == "year"]
    figures = [each for token, each in mentions.items() if token.is_figure]
    if len(years) == len(figures) == 1 and not any("direction" in each.tags for each in tokens):
        [year], [figure] = years, figures
        if year.quantity.start < figure.quantity.start:
            figure.year = figure.year or int(year.quantity.value)


def _link(of_topic: list[Mention], of_sentence: list[Mention]) -> None:
    for mention in of_topic:
        mention.same_topic = [each for each in of_topic if each is not mention]
        mention.neighbors = [each for each in of_sentence if each is not mention]


def _neighbors(tokens: list[Token], place: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
    left = [token.text for token in reversed(tokens[max(0, place - _NEIGHBORS) : place])]
    right = [token.text for token in tokens[place + 1 : place + 1 + _NEIGHBORS]]
    return (*left, _EDGE)[:_NEIGHBORS], (*right, _EDGE)[:_NEIGHBORS]


def _mention(text: str, tokens: list[Token], place: int) -> Mention:
    quantity = tokens[place].quantity
    assert quantity is not None
    mention = Mention(quantity, text[quantity.start : quantity.end], *_neighbors(tokens, place))
    if quantity.kind == "day":
        near = (*tokens[place + 1 : place + 3], *tokens[max(0, place - 1) : place])
        month = next((token.tags["month"] for token in near if "month" in token.tags), None)
        mention.facets["month"] = Facet.of(month)
    return mention


def _read_role(mention: Mention, tokens: list[Token], place: int, words: WordLists) -> None:
    before = list(reversed(tokens[max(0, place - 9) : place]))
    while before and "hedge" in before[0].tags:
        mention.hedge = before.pop(0).tags["hedge"]
    first, second = [*before, Token(0, ""), Token(0, "")][:2]
    following = tokens[place + 1 : place + 4]
    is_moved = _is_direction_next(following)
    if "direction" in first.tags or (first.text in words.of and "direction" in second.tags):
        mention.role = "start" if first.tags.get("link") == "versus" else "change"
    elif is_moved and (first.tags.get("role") != "level" or mention.quantity.kind == "percent"):
        mention.role = "change"
    else:
        mention.role = first.tags.get("role") or _role_past_a_sign(before, following, words)
    if mention.quantity.mark == "+" or mention.quantity.numeral.form == "share":
        mention.role = "change" if mention.quantity.mark else None


def _is_direction_next(following: list[Token]) -> bool:
    """Whether a direction follows the figure, as in "5% higher"."""
    if not following or "direction" not in following[0].tags or "link" in following[0].tags:
        return False
    return not any(
        each.is_figure or each.tags.get("role") in _MOVE_ROLES for each in following[1:2]
    )


def _role_past_a_sign(before: list[Token], following: list[Token], words: WordLists) -> str | None:
    """The role given before a word for the sign, as in "from a loss of £1m to a £2m profit"."""
    for count, token in enumerate(before):
        if token.tags.get("role") in ("start", "level"):
            has_sign = any("sign" in each.tags for each in (*before[:count], *following))
            return token.tags["role"] if has_sign else None
        if token.text not in words.common and not token.tags.keys() & {"sign", "item", "basis"}:
            break
    return None


def _label(
    figure: Token, clause: Clause, topic: Topic, tokens: list[Token], places: dict[Token, int]
) -> dict[str, float]:
    """Each stem and item of the sentence, weighted by how closely it is bound to the figure."""
    head = topic[0]
    scopes = [(tokens, 0.15), (clause.tail, 0.3), (head.lead, 0.5), (clause.lead, 0.5)]
    scopes += [] if head is clause else [(head.tokens, 0.8)]
    weighted = [(token, weight) for scope, weight in scopes for token in scope]
    weighted += _weights_in_clause(figure, clause, places)
    if figure.quantity and figure.quantity.kind == "count":
        # What is counted follows its number.
        following = tokens[places[figure] + 1 : places[figure] + 3]
        weighted += [(token, 1.5) for token in takewhile(attrgetter("stem"), following)]
    label: dict[str, float] = {}
    for token, weight in weighted:
        item = token.tags.get("item")
        for name in {f"={item}", f"={item.partition('.')[0]}"} if item else {token.stem} - {""}:
            label[name] = max(label.get(name, 0), weight)
    return label


def _weights_in_clause(
    figure: Token, clause: Clause, places: dict[Token, int]
) -> Iterator[tuple[Token, float]]:
    """Weights fall with distance from the figure, and faster past a figure of the same kind."""
    kind, place = figure.quantity and figure.quantity.kind, places[figure]
    for step in (-1, 1):
        weight = 1.0
        for token in (each for each in clause.tokens[::step] if (places[each] - place) * step > 0):
            if token.quantity and token.is_figure and token.quantity.kind == kind:
                weight *= 0.6
            yield token, weight
            weight *= 0.93 if token.stem else 1


def _pair_respectively(tokens: list[Token], figures: list[Mention]) -> None:
    """Pairs items and years with figures in order, as the word "respectively" asks."""
    items = list(dict.fromkeys(token.tags["item"] for token in tokens if "item" in token.tags))
    end = max(token.start for token in tokens if token.tags.get("time") == "respectively")
    dates = [
        token.quantity
        for token in tokens
        if token.quantity and token.quantity.kind == "year" and token.start < end
    ]
    years = list(dict.fromkeys(int(date.value) for date in dates))
    label = {stem: 0.7 for mention in figures for stem in mention.label}
    for index, mention in enumerate(figures):
        mention.label = label
        alike = [each for each in figures if each.quantity.kind == mention.quantity.kind]
        is_dated = years and len(alike) % len(years) == 0 and mention.quantity.start < end
        mention.year = years[alike.index(mention) % len(years)] if is_dated else None
        for name in ("basis", "sign", "direction", "payment", "dilution", "part"):
            told = {token.tags[name] for token in tokens if name in token.tags}
            if len(told) > 1 or name == "basis":
                mention.facets[name] = Facet.of(None, told)
        is_paired = len(items) == len(figures)
        mention.facets["item"] = Facet.of(items[index]) if is_paired else Facet.of(None, items)
        if is_paired:
            mention.label = label | {f"={items[index]}": 1.0}
