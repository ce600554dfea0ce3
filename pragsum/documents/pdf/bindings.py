"""Calls PDFium for many characters or objects at once.

pypdfium2's bindings check every argument and release the GIL, which costs several times what the
calls themselves do. Here `map` drives the same functions, bound anew without those checks.
"""

import ctypes
from collections import deque
from collections.abc import Callable, Sequence
from ctypes import byref, c_double, c_int, c_void_p
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]


class Handle(c_void_p):
    """A pointer that ctypes does not turn into an int, so that it can be passed on as it is."""


# PDFium writes its answers here, a row a call. Like PDFium itself, this is for one thread.
_ROWS, _ROW_BYTES = 1024, 32
_answers = (c_double * 4 * _ROWS)()
_rows = np.ctypeslib.as_array(_answers)


def bind(function: Any, result: Any = c_int, *arguments: Any) -> Callable[..., Any]:
    """Where no arguments are declared, ctypes passes ints and references as they are."""
    address = ctypes.cast(function, c_void_p).value or 0
    return ctypes.PYFUNCTYPE(result, *arguments)(address)


def call_each(
    function: Callable[..., Any],
    items: Sequence[Any],
    dtype: type[np.generic],
    count: int,
    *,
    owner: Any = None,
    as_struct: bool = False,
) -> Floats:
    """Calls a function that writes `count` numbers for an item, and gives a row of them an item.

    The function takes the `owner` first, if there is one, then the item, and then a pointer for
    each number, or one pointer to a struct of them.
    """
    answers = _rows.view(dtype)[:, :count]
    leading = () if owner is None else (repeat(owner),)
    pointers = [_pointers(column * answers.itemsize) for column in range(1 if as_struct else count)]
    values = np.empty((len(items), count))
    for start in range(0, len(items), _ROWS):
        batch = items[start : start + _ROWS]
        answers[: len(batch)] = 0
        deque(map(function, *leading, batch, *pointers), 0)
        values[start : start + _ROWS] = answers[: len(batch)]
    return finite(values)


@cache
def _pointers(offset: int) -> list[Any]:
    return [byref(_answers, _ROW_BYTES * row + offset) for row in range(_ROWS)]


def finite(values: Floats) -> Floats:
    values[~np.isfinite(values)] = 0
    return values
