"""Splits a sentence into topics: one thing each, with its figures, change and comparison."""

from dataclasses import dataclass, field
from itertools import takewhile

from pragsum.checking.tokens import Token

_BREAKS = {",", ";", "(", ")"}
_DASHES = {"-", "–", "—"}


@dataclass(eq=False)
class Clause:
    tokens: list[Token] = field(default_factory=list)
    in_brackets: bool = False
    # It starts with "compared with" or the like.
    compares: bool = False
    # It starts with "of which" or the like.
    is_part: bool = False
    # The words of the clauses without a figure that stand before it, and after.
    lead: list[Token] = field(default_factory=list)
    tail: list[Token] = field(default_factory=list)

    @property
    def figures(self) -> list[Token]:
        return [token for token in self.tokens if token.is_figure]


# The clauses about one item. The first clause names it.
Topic = list[Clause]


def find_topics(tokens: list[Token]) -> list[Topic]:
    topics: list[Topic] = []
    # Clauses that come before the sentence names anything, as "At £5m," does.
    waiting: list[Clause] = []
    for clause in _with_figures(_split(tokens)):
        if topics and _starts_topic(clause):
            topics.append([clause])
        elif topics:
            topics[-1].append(clause)
        elif any(map(_names_a_thing, clause.lead + clause.tokens)) and not clause.compares:
            topics.append([clause, *waiting])
        else:
            waiting.append(clause)
    return topics or ([waiting] if waiting else [])


def _starts_topic(clause: Clause) -> bool:
    if clause.is_part or clause.in_brackets or clause.compares:
        return clause.is_part
    has_subject = any("item" in token.tags for token in clause.lead) or (
        not any("direction" in token.tags or "time" in token.tags for token in clause.tokens)
        and any(map(_names_a_thing, clause.lead))
    )
    return has_subject or any(map(_names_a_thing, clause.tokens))


def _names_a_thing(token: Token) -> bool:
    return bool(token.stem) and ("item" in token.tags or "basis" not in token.tags)


def _split(tokens: list[Token]) -> list[Clause]:
    clauses, depth, link = [Clause()], 0, None
    for place, token in enumerate(tokens):
        link, earlier = token.tags.get("link"), link
        is_break = token.text in _BREAKS or (token.text in _DASHES and not depth)
        if (
            (is_break and "item" not in token.tags)
            or (link and link != earlier)
            or _turns_to_another_item(clauses[-1], tokens, place)
        ):
            depth = max(0, depth + (token.text == "(") - (token.text == ")"))
            clauses.append(Clause(in_brackets=depth > 0, compares=link == "versus"))
            clauses[-1].is_part = link == "part"
        clauses[-1].tokens.append(token)
    return clauses


def _turns_to_another_item(clause: Clause, tokens: list[Token], place: int) -> bool:
    """Whether a new item starts here, as at "sales" in "profit was £2m on sales of £5m"."""
    if "item" not in tokens[place].tags or not clause.figures or tokens[place - 1].is_figure:
        return False
    subject = clause.tokens[: clause.tokens.index(clause.figures[0])]
    named = {token.tags["item"].partition(".")[0] for token in subject if "item" in token.tags}
    following = takewhile(lambda token: token.text not in _BREAKS, tokens[place : place + 6])
    is_another = named and tokens[place].tags["item"].partition(".")[0] not in named
    return bool(is_another) and any(token.is_figure for token in following)


def _with_figures(clauses: list[Clause]) -> list[Clause]:
    kept: list[Clause] = []
    loose: list[Token] = []
    for clause in clauses:
        if clause.figures:
            clause.lead, loose = loose, []
            kept.append(clause)
        else:
            loose += clause.tokens
            if kept:
                kept[-1].tail = loose
    return kept
