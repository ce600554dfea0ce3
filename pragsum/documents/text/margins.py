"""Clearing what stands around a running phrase: page numbers, navigation and section titles."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import pairwise

from pragsum.documents.text.header_phrases import (
    COLUMN_HEADS,
    NUMBERING,
    numbers_near,
    shared_words,
)
from pragsum.text.sentence_rules import SentenceRules

PAGE_TURN = "\f"

_REACH = 12
# A section's title that has been away for this many lines starts a section again.
_ABSENCE = 400
_WORD = re.compile(r"[^\W\d_]{4}")


def clear_margins(
    lines: list[str], texts: Counter[str], rules: SentenceRules, dropped: Counter[str]
) -> tuple[list[str], list[int]]:
    """The lines without furniture, and the index that each had.

    `texts` counts the lines without their numbering. What goes is added to `dropped`.
    """
    margins = _Margins(lines, texts, rules, dropped)
    parted: dict[int, list[str]] = {}
    for step in (-1, 1):
        edges = {turn: margins.walk(turn, turn + step, step) for turn in margins.turns}
        glued = margins.glued_phrases([edge for edge in edges.values() if edge is not None], step)
        for turn, edge in edges.items():
            edge = margins.cut_glued(turn, edge, step, glued)
            if edge is not None and (parts := margins.part_title(edge, step)):
                parted[edge] = parts
    places = sorted([*range(len(lines)), *parted])
    for place in sorted(parted, reverse=True):
        lines[place : place + 1] = parted[place]
    return lines, places


def _places_of(line: str, lines: list[str]) -> list[int]:
    places = [-1]
    with suppress(ValueError):
        while True:
            places.append(lines.index(line, places[-1] + 1))
    return places[1:]


class _Margins:
    """Drops lines from each page turn outward, up to the page's text. `step` is -1 or 1."""

    def __init__(
        self, lines: list[str], texts: Counter[str], rules: SentenceRules, dropped: Counter[str]
    ) -> None:
        self._lines, self._dropped = lines, dropped
        self._plain_words = rules.starters | rules.connectives
        self._texts = texts
        self._turn_at_navigation()
        self.turns = _places_of(PAGE_TURN, lines)
        self._pages = self._page_numbers()
        self._running, self._first_titles = self._running_lines()

    def walk(self, turn: int, place: int, step: int) -> int | None:
        """Drop whole lines. Gives the first one that is not furniture."""
        lines = self._lines
        while 0 <= place < len(lines) and abs(place - turn) <= 2 * _REACH:
            line = lines[place]
            if line == PAGE_TURN:
                break
            text = line.strip(NUMBERING)
            unnumbered = self._without_page(line, turn, step)
            if text in self._running and COLUMN_HEADS.search(line):
                return place
            if text in self._running and place in self._first_titles:
                lines[place] = self._without_page(unnumbered, turn, -step)
            elif text in self._running:
                self._dropped[text] += 1
                lines[place] = ""
            elif not unnumbered or (line.isdecimal() and len(line) < 4 and place == turn + step):
                lines[place] = ""
            else:
                lines[place] = unnumbered
                return place
            place += step
        return None

    def glued_phrases(self, edges: list[int], step: int) -> list[list[str]]:
        """Furniture that shares its line with a page's text, as words counted from the turn."""
        fewest = max(5, len(edges) / 6)
        sides = [self._lines[edge].split(" ")[::step] for edge in edges]
        phrases = []
        while words := shared_words(sides, fewest):
            sides = [side for side in sides if side[0] != words[0]]
            text = " ".join(words[::step])
            if self._plain_words.isdisjoint((words[0], words[-1])) and not COLUMN_HEADS.search(
                text
            ):
                phrases.append(text)
        phrases += [text for text, count in self._dropped.most_common(12) if count >= fewest]
        return [
            text.split(" ")[::step]
            for text in sorted(phrases, key=len, reverse=True)
            if (" " in text or "." in text) and text[-1] != "." and _WORD.search(text)
        ]

    def cut_glued(
        self, turn: int, edge: int | None, step: int, phrases: list[list[str]]
    ) -> int | None:
        while edge is not None:
            words = self._lines[edge].split(" ")[::step]
            phrase = next((found for found in phrases if words[: len(found)] == found), None)
            if phrase is None or self._runs_into_sentence(edge, len(phrase), step):
                break
            self._dropped[" ".join(phrase[::step])] += 1
            self._lines[edge] = " ".join(words[len(phrase) :][::step])
            phrases = [other for other in phrases if other is not phrase]
            edge = self.walk(turn, edge, step)
        return edge

    def part_title(self, edge: int, step: int) -> list[str]:
        """Splits off a title that is glued to the line, if it stands alone on a line elsewhere."""
        words = self._lines[edge].split(" ")[::step]
        for length in range(min(7, len(words) - 1), 1, -1):
            title = " ".join(words[:length][::step])
            if title not in self._texts or not title[0].isupper() or not title[-1].isalpha():
                continue
            rest = " ".join(words[length:][::step])
            plain = not self._plain_words.isdisjoint((words[0], words[length - 1]))
            if not (plain or self._runs_into_sentence(edge, length, step)) and _WORD.search(rest):
                return [title, rest][::step]
        return []

    def _runs_into_sentence(self, edge: int, length: int, step: int) -> bool:
        """Whether a line's first words from the turn may belong with the word beside them."""
        words = self._lines[edge].split(" ")[::step]
        text = " ".join(words[:length][::step])
        if len(words) == length or "www." in text:
            return False
        if step < 0:
            return words[length] in self._plain_words and text not in self._running
        if not words[length].islower():
            return False
        # After a title, a small letter is right only where the last page left a sentence open.
        earlier = [
            line for line in self._lines[max(0, edge - _REACH) : edge] if line.count(" ") > 3
        ]
        left_open = bool(earlier) and (earlier[-1][-1].islower() or earlier[-1][-1] == ",")
        return not (left_open and text in self._running)

    def _turn_at_navigation(self) -> None:
        """A line that stands on many pages all through the text is furniture wherever it is."""
        lines = self._lines
        fewest = max(10, 0.3 * lines.count(PAGE_TURN))
        for text, count in self._texts.most_common(40):
            if count >= fewest and " " in text and text[0].isupper() and text[-1].isalpha():
                places = _places_of(text, lines)
                tenths = {10 * place // len(lines) for place in places}
                if len(tenths) >= 7 and len(places) >= fewest:
                    self._dropped[text] += len(places)
                    for place in places:
                        lines[place] = PAGE_TURN

    def _page_numbers(self) -> dict[int, set[int]]:
        """For each turn, the numbers near it that are in sequence with those at nearby turns."""
        near = [numbers_near(self._lines, turn, 6) for turn in self.turns]
        pages = {}
        for index, turn in enumerate(self.turns):
            before = {
                n + step
                for some in near[max(0, index - 3) : index]
                for n in some
                for step in (1, 2)
            }
            after = {
                n - step for some in near[index + 1 : index + 4] for n in some for step in (1, 2)
            }
            pages[turn] = near[index] & (before | after)
        return pages

    def _running_lines(self) -> tuple[set[str], set[int]]:
        """The lines that recur near page turns, and the first place of each section's title."""
        lines = self._lines
        places = defaultdict(list)
        done = 0
        for turn in self.turns:
            for place in range(max(done, turn - _REACH), done := min(len(lines), turn + _REACH)):
                if 3 < len(text := lines[place].strip(NUMBERING)) < 160 and text[-1] not in ".,;":
                    places[text].append(place)
        running: set[str] = set()
        first_titles: set[int] = set()
        for text, found in places.items():
            if len(found) < 3 or self._texts[text] > 1.6 * len(found) or not _WORD.search(text):
                continue
            running.add(text)
            # Tabs and navigation bars run through the whole report; a section's title doesn't.
            if len(found) < 8 or found[-1] - found[0] < len(lines) / 3:
                returns = [place for last, place in pairwise(found) if place - last > _ABSENCE]
                first_titles.update(found[:1], returns)
        return running, first_titles

    def _without_page(self, line: str, turn: int, step: int) -> str:
        """The line without a page number at the end that faces the turn."""
        if not line[0 if step > 0 else -1 :][:1].isdecimal():
            return line
        words = line.split(" ")[::step]
        if len(words[0]) < 4 and words[0].isdecimal() and int(words[0]) in self._pages[turn]:
            return " ".join(words[2 if words[1:2] in (["|"], ["/"]) else 1 :][::step])
        return line
