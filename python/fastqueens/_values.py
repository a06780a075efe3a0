"""Boards given as Python values, written as the nested lists that the library's reader takes.

The reader decides what the lists mean, so values and files read alike. Each item of the outer list gets a line.
"""

import json
import numbers
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from itertools import islice
from typing import Any

from ._arguments import describe
from ._native import Solution

# A list of boards, a board, a row.
_MAX_DEPTH = 3
_NUMBERS_AT_ONCE = 4096


def as_text(boards: object, base: int) -> Iterator[str]:
    """The text in pieces. A `Solution` knows its columns, so it is written to count from `base`."""
    if boards is None:
        raise TypeError("expected boards, not None: does the function that makes them return them?")
    return _list(boards, base, 1)


def without_lines(message: str) -> str:
    """A message about that text, whose lines the user never saw."""
    message = re.sub(r"(board \d+), line \d+", r"\1", message)
    message = re.sub(r"(row \d+) on line \d+|: mend it, or put # .*", r"\1", message)
    return re.sub(r"\b(?:on (?=line))?line (\d+)", lambda line: f"at index {int(line[1]) - 1}", message)


def _list(value: Any, base: int, depth: int) -> Iterator[str]:
    if depth > _MAX_DEPTH:
        raise ValueError("the lists nest too deeply: the most is a list of boards, each a list of rows or pairs")
    items = _items(value, base)
    if depth == 2 and isinstance(value, Collection) and len(value) == 1:
        items = map(_only_square, items)
    separator, between = "[", ",\n" if depth == 1 else ","
    # A generator may change one list and yield it again, so each of its items is written before the next is taken.
    at_once = 1 if isinstance(value, Iterator) else _NUMBERS_AT_ONCE
    while batch := list(islice(items, at_once)):
        if set(map(type, batch)) == {int} and max(map(abs, batch)) < 2**64:
            yield separator + repr(batch)[1:-1]
            separator = ","
            continue
        for item in batch:
            yield separator
            if isinstance(item, str) and "\n" in item.strip():
                yield from _list(item.strip().splitlines(), base, depth + 1)
            elif isinstance(item, Iterable) and not isinstance(item, str | bytes):
                yield from _list(item, base, depth + 1)
            else:
                yield _cell(item)
            separator = between
    yield "[]" if separator == "[" else "]"


def _only_square(item: object) -> object:
    """The board of size 1 as its column, since the reader takes a lone pair for two columns."""
    return item[0] if isinstance(item, tuple | list) and tuple(item) in ((0, 0), (1, 1)) else item


def _items(value: Any, base: int) -> Iterator[Any]:
    if isinstance(value, Solution):
        return iter(value) if base == 0 else (column + base for column in value)
    if hasattr(value, "__array__"):
        # A data frame would iterate over its labels.
        value = value.__array__()
        if value.ndim == 1 and len(value) <= _NUMBERS_AT_ONCE:
            value = value.tolist()
    if isinstance(value, Mapping):
        return iter(value.items())
    if not isinstance(value, Iterable):
        raise TypeError(f"expected boards as lists, text or a path, not {describe(value)}")
    if isinstance(value, Set) and any(isinstance(item, numbers.Number) or _is_row(item) for item in value):
        raise TypeError("a set has no order, so it cannot hold the rows or columns of a board")
    return iter(value)


def _is_row(item: object) -> bool:
    return isinstance(item, str) and "\n" not in item.strip() and not any(map(str.isdigit, item))


def _cell(item: Any) -> str:
    if hasattr(item, "item"):
        item = item.item()
    if isinstance(item, bytes):
        item = item.decode()
    if isinstance(item, str):
        return json.dumps(item.strip("\r\n"), ensure_ascii=False)
    if item is None:
        return "-1"
    if not isinstance(item, int | float):
        raise TypeError(f"a board holds numbers and strings, not {describe(item)}")
    if not abs(item) < 2**64 or item % 1:
        raise ValueError(f"{describe(item)} is no row, column or mark of a board")
    return str(int(item))
