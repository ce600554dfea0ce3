"""As much of CSS as tells how text looks and where it stands."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

Declarations = dict[str, str]

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->|<!\[CDATA\[|]]>", re.S)
_BRACE = re.compile(r"([{}])")
_COMPOUND = re.compile(r"([a-zA-Z][a-zA-Z0-9]*)?((?:[.#][\w-]+)*)")
_NAME = re.compile(r"[.#][\w-]+")
_ATTRIBUTES = {".": "class", "#": "id"}
_LENGTH = re.compile(r"(-?(?:\d{1,9}(?:\.\d*)?|\.\d+))([a-z%]*)")
_POINTS = {"pt": 1, "px": 0.75, "": 0.75, "in": 72, "cm": 28.35, "mm": 2.835, "pc": 12, "rem": 12}
_HIDING = ("display", "visibility", "position")
# A media query that holds on a wide screen.
SCREEN = re.compile(r"(?:^|,)\s*(?:only\s+)?(?:all|screen|\()(?![^,]*max-)", re.I)
_ALTERS_FIGURES = re.compile("line-through|super|vertical-align")
_TAGS_OF_MARKS = ("a", "span", "small", "font")
# Bounds the work that one element can cost.
_MOST_RULES_A_NAME = 50
_DEEPEST_SELECTOR = 6


class _Rule(NamedTuple):
    # Specificity, then the order in the sheet.
    rank: tuple[int, int, int, int]
    names: frozenset[str]
    declarations: Declarations


class StyleSheet:
    """Rules that select by tag, class or id. Of a screen's `@media`, those that alter figures."""

    def __init__(self, text: str) -> None:
        self._rules: dict[str, list[_Rule]] = defaultdict(list)
        # Rules such as ".old b" that strike out or raise text, as XPath and inline style.
        self.nested_rules: list[tuple[str, str]] = []
        for order, (selectors, body) in enumerate(_rule_sets(text)):
            declarations = parse_declarations(body)
            for selector in selectors.split(","):
                compounds = selector.replace(">", " ").split()
                if len(compounds) > 1 and _alters_figures(compounds[-1], body):
                    self._add_nested(compounds, body)
                else:
                    self._add(compounds, declarations, order)

    def selects(self, name: str) -> bool:
        return name in self._rules

    def declarations(self, names: list[str]) -> Declarations:
        """What applies to an element with these names, such as `p`, `.note` and `#n1`."""
        rules = [rule for name in names for rule in self._rules.get(name, ())]
        found: Declarations = {}
        for rule in sorted(rules, key=lambda rule: rule.rank):
            if len(rule.names) == 1 or rule.names.issubset(names):
                found |= rule.declarations
        return found

    def _add_nested(self, compounds: list[str], body: str) -> None:
        """These change a figure, so their ancestors are checked, and not guessed at."""
        path = ""
        for compound in compounds[-_DEEPEST_SELECTOR:]:
            if (match := _COMPOUND.fullmatch(compound)) is None:
                return
            tests = [
                f"[contains(concat(' ', @{_ATTRIBUTES[name[0]]}, ' '), ' {name[1:]} ')]"
                for name in _NAME.findall(match[2])
            ]
            path = (match[1] or "*").lower() + "".join(tests) + (path and f"[ancestor::{path}]")
        if len(self.nested_rules) < _MOST_RULES_A_NAME:
            self.nested_rules.append((f"//{path}", body))

    def _add(self, compounds: list[str], declarations: Declarations, order: int) -> None:
        match = _COMPOUND.fullmatch(compounds[-1]) if compounds else None
        if match is None or (len(compounds) > 1 and not match[2]):
            return
        if len(compounds) > 1:
            # Ancestors are not checked, and a guess must never hide text.
            declarations = {
                name: value
                for name, value in declarations.items()
                if name not in _HIDING or value not in ("none", "hidden")
            }
        names = ([match[1].lower()] if match[1] else []) + _NAME.findall(match[2])
        rank = (match[2].count("#"), match[2].count("."), len(names), order)
        if len(rules := self._rules[names[-1]]) < _MOST_RULES_A_NAME:
            rules.append(_Rule(rank, frozenset(names), declarations))


def parse_declarations(text: str) -> Declarations:
    pairs = (each.partition(":") for each in text.lower().replace("!important", "").split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs if value}


def points(value: str | None, em: float = 12.0) -> float | None:
    """A length in points. A percentage is taken of `em`."""
    match = _LENGTH.fullmatch(value) if value else None
    if match is None:
        return None
    unit = {"em": em, "%": em / 100}.get(match[2]) or _POINTS.get(match[2])
    return None if unit is None else float(match[1]) * unit


def _alters_figures(selector: str, body: str) -> bool:
    """Cells and blocks are aligned to the top too, and that raises no mark."""
    is_lifted_mark = selector.lower() in _TAGS_OF_MARKS and "vertical-align" in body
    return is_lifted_mark or "line-through" in body or "super" in body


def _rule_sets(text: str) -> Iterator[tuple[str, str]]:
    parts = _BRACE.split(_COMMENT.sub("", text))
    opened: list[str] = []
    for before, brace in zip(parts[::2], parts[1::2], strict=False):
        if brace == "{":
            opened.append(before.rpartition(";")[2].strip())
        elif opened and not (selectors := opened.pop()).startswith("@"):
            if not opened:
                yield selectors, before
            elif len(opened) == 1 and _is_for_screen(opened[0]) and _ALTERS_FIGURES.search(before):
                yield selectors, ";".join(filter(_ALTERS_FIGURES.search, before.split(";")))


def _is_for_screen(rule: str) -> bool:
    return rule.startswith("@media") and bool(SCREEN.search(rule.removeprefix("@media")))
