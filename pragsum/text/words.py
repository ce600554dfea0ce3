"""Words as a limit on length counts them, also in text without spaces."""

import re
from functools import cache

# Chinese and Japanese: a character is a word, as word processors count.
_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff"
# Thai, Lao, Tibetan, Myanmar and Khmer: a word has about five characters.
_UNSPACED_LETTERS = "\u0e00-\u109f\u1780-\u17ff"
_SPACED = rf"[^\s{_IDEOGRAPHS}{_UNSPACED_LETTERS}]"
_MARKS = r"[^\w\s]{0,3}"
_LONGEST_WORD = 60
_LONGEST_LINK = 200
_UNSPACED = re.compile(f"[{_IDEOGRAPHS}{_UNSPACED_LETTERS}]")


def count_words(text: str) -> int:
    tokens = text.split()
    is_spaced = text.isascii() or not _UNSPACED.search(text)
    if is_spaced and max(map(len, tokens), default=0) <= _LONGEST_WORD:
        return len(tokens)
    return sum(1 for _ in counted_word().finditer(text))


@cache
def counted_word() -> re.Pattern[str]:
    """A very long token is text that has lost its spaces, and counts once for ten characters.

    The pattern is slow to compile, and most texts don't need it.
    """
    return re.compile(
        rf"(?<!{_SPACED})(?:{_SPACED}{{1,{_LONGEST_WORD}}}+|\W?http{_SPACED}{{1,{_LONGEST_LINK}}}+)"
        rf"…?(?!{_SPACED})|{_SPACED}{{1,10}}…?|(?:[{_UNSPACED_LETTERS}]{{1,5}}|\S){_MARKS}"
    )
