"""Word's styles and list numbering."""

import re
from collections import defaultdict

from pragsum.documents.flow.pieces import Look
from pragsum.documents.html.parsing import Element

# Settings by their local names, each with its `val`, which is empty for a bare flag.
Properties = dict[str, str]

# Word translates the ids of its built-in styles, but not their names.
_HEADING_NAME = re.compile(r"heading ([1-9])|title")
_LONGEST_CHAIN = 20
_OFF = ("0", "false", "off", "none")
_GROUPS = ("pPr", "rPr", "numPr", "rPrDefault")
_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_PLACE = re.compile(r"%([1-9])")


def local_name(element: Element) -> str:
    """Without the namespace, which differs in Strict Open XML."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element, name: str) -> str:
    return element.get(str(element.tag).rpartition("}")[0] + "}" + name, "")


def properties(element: Element | None, groups: tuple[str, ...] = _GROUPS) -> Properties:
    found: Properties = {}
    for child in () if element is None else element:
        if (name := local_name(child)) in groups:
            found |= properties(child, groups)
        elif isinstance(child.tag, str):
            found[name] = attribute(child, "val")
    return found


def look_of(found: Properties) -> Look:
    def is_on(name: str) -> bool:
        return found.get(name, "0") not in _OFF

    struck = is_on("strike") or is_on("dstrike")
    outline = _integer(found.get("outlineLvl"), 9)
    return Look(
        size=_integer(found.get("sz"), 20) / 2,
        bold=is_on("b"),
        italic=is_on("i"),
        underlined=is_on("u"),
        raised=found.get("vertAlign") == "superscript",
        visible=not (struck or is_on("vanish")),
        level=outline + 1 if outline < 9 else 0,
        lifted=found.get("position", "0").lstrip("+0.")[:1].isdecimal(),
        struck=struck,
    )


class Styles:
    def __init__(self, root: Element) -> None:
        self.defaults = properties(root.find("{*}docDefaults"))
        self._own: dict[str, Properties] = {}
        self._resolved: dict[str, Properties] = {}
        self.usual = ""
        for style in root.iterfind("{*}style"):
            found = self._own[attribute(style, "styleId")] = properties(style)
            if heading := _HEADING_NAME.fullmatch(found.get("name", "").lower()):
                found["outlineLvl"] = str(int(heading[1] or 1) - 1)
            if attribute(style, "type") == "paragraph" and attribute(style, "default") == "1":
                self.usual = attribute(style, "styleId")

    def of(self, name: str) -> Properties:
        """A style's settings, with those of the styles that it is based on."""
        if name not in self._resolved:
            found: Properties = {}
            base: str | None = name
            for _ in range(_LONGEST_CHAIN):
                if base not in self._own:
                    break
                found, base = self._own[base] | found, self._own[base].get("basedOn")
            self._resolved[name] = found
        return self._resolved[name]


class Numbering:
    """Counts the items of each list as they are met."""

    def __init__(self, root: Element) -> None:
        schemes = {
            attribute(scheme, "abstractNumId"): {
                _integer(attribute(level, "ilvl"), 0): properties(level)
                for level in scheme.iterfind("{*}lvl")
            }
            for scheme in root.iterfind("{*}abstractNum")
        }
        self._lists = {
            attribute(each, "numId"): schemes.get(properties(each).get("abstractNumId", ""), {})
            for each in root.iterfind("{*}num")
        }
        self._counts: dict[str, list[int]] = defaultdict(lambda: [0] * 9)

    def next_mark(self, found: Properties) -> str:
        """The mark of a paragraph with these settings; empty where it is in no list."""
        name = found.get("numId", "0")
        if name == "0":
            return ""
        levels, depth = self._lists.get(name, {}), min(_integer(found.get("ilvl"), 0), 8)
        level = levels.get(depth, {})
        if level.get("numFmt", "bullet") in ("bullet", "none"):
            return "" if level.get("numFmt") == "none" else "•"
        counts = self._counts[name]
        counts[depth:] = [counts[depth] + 1] + [0] * (8 - depth)

        def counter(place: re.Match[str]) -> str:
            index = int(place[1]) - 1
            each = levels.get(index, {})
            number = max(counts[index], 1) + _integer(each.get("start"), 1) - 1
            return _written(number, each.get("numFmt", ""))

        return _PLACE.sub(counter, level.get("lvlText", f"%{depth + 1}.")[:40])


def _written(number: int, form: str) -> str:
    if form.endswith("Letter") and 0 < number <= 26:
        text = chr(ord("a") + number - 1)
    elif form.endswith("Roman") and 0 < number < 40:
        text = "x" * (number // 10) + _ROMAN[number % 10]
    else:
        text = str(number)
    return text.upper() if form.startswith("upper") else text


def _integer(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 6 else default
