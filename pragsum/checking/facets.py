"""Which of a sentence's words for items, signs, directions and adjustments go with a figure."""

from collections.abc import Iterable

from pragsum.checking.clauses import Clause, Topic
from pragsum.checking.mentions import Facet, Mention
from pragsum.checking.tokens import Token
from pragsum.checking.word_lists import WordLists

_SIMPLE_FACETS = ("item", "payment", "dilution", "part")
_MEANINGS = {
    None: {"better": "up", "worse": "down"},
    "burden": {"better": "down", "worse": "up"},
    "either": {},
}


def read_facets(
    figure: Token,
    mention: Mention,
    clause: Clause,
    topic: Topic,
    topics: list[Topic],
    words: WordLists,
) -> dict[str, Facet]:
    head, number = topic[0], topics.index(topic)
    earlier, later = topics[:number], topics[number + 1 : number + 2]
    # The figure's own clause, the nearest words first; then the clause that names the thing.
    own = _by_nearness(figure, clause)
    inherited = [] if head is clause else _by_nearness(head.figures[0], head)
    lead = [*reversed(clause.lead), *reversed(head.lead)]
    around = [*own, *clause.tokens, *inherited, *lead, *clause.tail, *head.tail]
    opening = _opening(earlier)
    has_subject = any(token.stem for token in (*own, *inherited))
    if later and not (has_subject or _first("item", lead)):
        around += later[0][0].tokens
    facets = {
        name: Facet.of(
            _first(name, (*own, *inherited, *(() if has_subject else lead))),
            _all(name, (*around, *opening)),
        )
        for name in _SIMPLE_FACETS
    }
    whole = [token for each in topic for token in each.tokens]
    facets["direction"] = _direction(mention, own, whole, [*around, *topic[-1].tail], earlier)
    if _follows_its_verb(figure, mention, clause) and facets["direction"].likely:
        facets["direction"] = Facet.of(facets["direction"].likely)
    facets["sign"] = _sign(figure, mention, clause, (own, inherited, lead), words)
    # "Profit, before exceptional items, was": the words just before the verb still qualify it.
    close = lead[:8] if not _all("item", (*own, *inherited)) else []
    facets["basis"] = Facet.of(
        _first("basis", (*own, *inherited, *close)), _all("basis", (*around, *opening, *whole))
    )
    return facets


def _opening(earlier: list[Topic]) -> list[Token]:
    """Words such as "On an adjusted basis," which hold for the whole sentence."""
    return earlier[0][0].lead if earlier and not _first("item", earlier[0][0].lead) else []


def _by_nearness(figure: Token, clause: Clause) -> list[Token]:
    """The clause's words, the likeliest to describe the figure first, as in "a £2m loss"."""
    place = clause.tokens.index(figure)
    before, after = clause.tokens[:place][::-1], clause.tokens[place + 1 :]
    # If the figure has an item of its own, ignore the words before the previous figure.
    fence = next((at for at, token in enumerate(before) if token.is_figure), len(before))
    if _first("item", before[:fence]):
        before = before[:fence]
    count = 0
    while count < min(3, len(after)) and (after[count].stem or "direction" in after[count].tags):
        count += 1
    return [*after[:count], *before, *after[count:]]


def _first(name: str, tokens: Iterable[Token]) -> str | None:
    return next((token.tags[name] for token in tokens if name in token.tags), None)


def _all(name: str, tokens: Iterable[Token]) -> set[str]:
    return {token.tags[name] for token in tokens if name in token.tags}


def _direction(
    mention: Mention,
    own: list[Token],
    whole: list[Token],
    around: list[Token],
    earlier: list[Topic],
) -> Facet:
    quantity = mention.quantity
    likely = _first("direction", own) or _first("direction", whole)
    possible = _all("direction", (*whole, *around))
    if not likely and earlier:
        # "It grew sales by 5% and profit by 7%."
        verb = _first("direction", reversed(earlier[-1][0].tokens))
        likely = verb if mention.role == "change" else None
        possible |= {verb} if verb else set()
    if quantity.mark in ("+", "-") and quantity.kind in ("percent", "points") and not likely:
        likely = "up" if quantity.mark == "+" else "down"
    meaning = _meanings_of_directions(around)
    meant = [meaning.get(value) for value in possible]
    return Facet.of(meaning.get(likely or ""), ("up", "down") if None in meant else map(str, meant))


def _meanings_of_directions(around: list[Token]) -> dict[str, str]:
    """Whether "better" is up or down depends on the item: a profit, or a cost."""
    subject = next((each for each in around if each.tags.keys() & {"sense", "item"}), Token(0, ""))
    # In "loss per share", any word of the item's name may give its sense.
    item = subject.tags.get("item")
    name = [each for each in around if item and each.tags.get("item") == item]
    return {"up": "up", "down": "down"} | _MEANINGS[_first("sense", (subject, *name[:3]))]


def _follows_its_verb(figure: Token, mention: Mention, clause: Clause) -> bool:
    """Whether a verb leads straight to the figure, as in "rose by 5% to £2m"."""
    if mention.role == "level" and mention.quantity.kind == "percent":
        # "Growth fell to 3%" is still growth.
        return len(_all("direction", clause.tokens[: clause.tokens.index(figure)])) == 1
    for token in _by_nearness(figure, clause):
        if token.stem or "direction" in token.tags:
            return token.tags.get("direction") in ("up", "down") and bool(mention.role)
    return False


def _sign(
    figure: Token, mention: Mention, clause: Clause, scopes: Iterable[list[Token]], words: WordLists
) -> Facet:
    quantity = mention.quantity
    is_bracketed = quantity.mark == "brackets"
    # "A result of (£2m)" is a loss, and "£3m (£2m)" a comparison.
    outside = mention.left[1] if len(mention.left) > 1 else ""
    if quantity.mark == "-" or (is_bracketed and outside in words.common | {":", "\t"}):
        return Facet.of("loss")
    maybe = {"loss"} if is_bracketed else set()
    if quantity.kind not in ("money", "count") or mention.role == "change":
        is_negative = mention.left[:1] and _first("sign", clause.tokens) == "loss"
        return Facet.of(None, maybe | ({"loss"} if is_negative else set()))
    likely, possible = _sign_in_words(figure, clause, scopes)
    return Facet.of(likely, possible | maybe)


def _sign_in_words(
    figure: Token, clause: Clause, scopes: Iterable[list[Token]]
) -> tuple[str | None, set[str]]:
    """The likely and possible signs. `scopes` are its clause, its topic's head, and the lead."""
    for number, scope in enumerate(scopes):
        if stated := [token for token in scope if token.tags.get("sign") in ("loss", "profit")]:
            is_tight = number == 0 and not _has_word_between(stated[0], figure, clause)
            has_own_subject = number == 2 and any(token.stem for token in clause.tokens)
            possible = set() if is_tight else _all("sign", stated)
            return None if has_own_subject else stated[0].tags["sign"], possible
        if _first("sign", scope) and number < 2:
            return "profit", set()
    return None, set()


def _has_word_between(one: Token, other: Token, clause: Clause) -> bool:
    start, end = sorted((one.start, other.start))
    return any(
        start < token.start < end and token.stem and not token.tags for token in clause.tokens
    )
