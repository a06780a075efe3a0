"""Boards given as Python values, written as the nested lists that the library's reader takes.

The reader decides what the lists mean, so values and files read alike. Where the values say more than their text
would, as a dict, None or False does, they are written in a form that has one reading.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import chain, islice
from typing import Any, TypeAlias

from ._arguments import describe
from ._native import Solution

Plain: TypeAlias = int | str | list["Plain"] | None

# A list of boards, a board, a row.
_MAX_DEPTH = 3
# Only the outer list is streamed.
_MAX_HELD = 10_000_000
_NUMBERS_AT_ONCE = 4096


def as_text(boards: object, base: int) -> Iterator[str]:
    """The text in pieces, with a line for each board. A `Solution` is written to count from `base`."""
    if boards is None:
        raise TypeError("expected boards, not None: does the function that makes them return them?")
    items = _items(boards, base)
    # A generator may change one list and yield it again, so each item is copied before the next is taken.
    copies = (_plain(item, base, 2) for item in items)
    head = list(islice(copies, 1))
    if not head:
        yield "[]"
    elif isinstance(head[0], str) or _is_pair(head[0]):
        parts = _held(chain(head, copies))
        # One or two pairs in a list could also be boards of size 2.
        yield _board(parts, 1 if isinstance(boards, Mapping | Set) else 3)
    elif isinstance(head[0], list):
        yield from _boards(chain(head, copies))
    else:
        yield from _columns(chain(head, items), base)


def without_lines(message: str) -> str:
    """A message about that text, whose lines the user never saw."""
    message = re.sub(r"(board \d+), line \d+|(row \d+) on line \d+", r"\1\2", message)
    message = re.sub(r"(: mend it, or put #|: put #|, or a line such as|: if it is meant, put a line) .*", "", message)
    return re.sub(r"\bline (\d+)", r"item \1", message.replace("on line", "in line"))


def _columns(items: Iterator[Any], base: int) -> Iterator[str]:
    separator = "["
    while batch := list(islice(items, _NUMBERS_AT_ONCE)):
        if set(map(type, batch)) != {int} or max(map(abs, batch)) >= 2**64:
            batch = [_plain(item, base, 2) for item in batch]
            if any(isinstance(item, list) for item in batch):
                raise TypeError(f"expected columns or boards, not a mix of them: {describe(batch)}")
            if separator == "[" and batch[0] is False and len(batch) == 1:
                batch = ["."]
        yield separator + _json(batch)[1:-1]
        separator = ","
    yield "]"


def _boards(items: Iterator[Plain]) -> Iterator[str]:
    for index, item in enumerate(items):
        if item is None or isinstance(item, int):
            raise TypeError(f"expected a board at index {index}, not {item}")
        yield (",\n" if index else "[") + (_json(item) if isinstance(item, str) else _board(item, 1))
    yield "]"


def _board(parts: list[Any], fewest_pairs: int) -> str:
    """One board, or one row of a grid that is given alone."""
    kinds = set(map(type, parts))
    if kinds == {list} and all(map(_is_pair, parts)) and len(parts) >= fewest_pairs and not _is_two_by_two(parts):
        return _pairs(parts)
    if kinds == {str} and all(len(row) == len(parts) > 1 and not row.strip(" Qq") for row in parts):
        return _json([row.replace(" ", ".") for row in parts])
    if kinds == {str} and all(re.fullmatch(r"\d{4,10}", row) for row in parts) and max("".join(parts)) > "1":
        return _json([list(map(int, row)) for row in parts])
    if parts == [[0]] or (parts == [0] and kinds == {bool}):
        return '["."]'
    return _json([_cells(part) if isinstance(part, list) else part for part in _cells(parts)])


def _cells(row: list[Any]) -> list[Any]:
    """Beside nothing but queens, None is an empty square. Among columns it is an empty row."""
    if None in row and all(cell in (None, 1) or isinstance(cell, str) for cell in row):
        return ["." if cell is None else "Q" if cell == 1 else cell for cell in row]
    return row


def _is_pair(item: Plain) -> bool:
    return isinstance(item, list) and len(item) == 2 and type(item[0]) is int and type(item[1]) in (int, type(None))


def _is_two_by_two(pairs: list[Any]) -> bool:
    return len(pairs) == 2 and any({*pairs[0], *pairs[1]} <= {1, empty} for empty in (0, None))


def _pairs(pairs: list[Any]) -> str:
    if all(column not in (None, -1) for _, column in pairs):
        return f"{{{','.join(f'{row}:{column}' for row, column in pairs)}}}"
    pairs.sort(key=lambda pair: pair[0])
    if pairs[0][0] not in (0, 1) or any(row != pairs[0][0] + index for index, (row, _) in enumerate(pairs)):
        raise ValueError("pairs that mark a row as empty must give every row once")
    return _json([column for _, column in pairs]) if len(pairs) > 1 else '["."]'


def _json(value: object) -> str:
    if isinstance(value, list) and set(map(type, value)) != {int}:
        return f"[{','.join(map(_json, value))}]"
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    return "-1" if value is None else repr(int(value) if isinstance(value, bool) else value)


def _plain(value: Any, base: int, depth: int) -> Plain:
    """A copy of `value` that is made of lists, whole numbers, single lines of text and None."""
    if getattr(value, "ndim", None) == 0:
        value = value.item()
    if isinstance(value, bytes):
        value = value.decode()
    if isinstance(value, str):
        lines = value.strip("\r\n").splitlines()
        return list(lines) if len(lines) > 1 else "".join(lines)
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int | float):
        if not abs(value) < 2**64 or value % 1:
            raise ValueError(f"{describe(value)} is no row, column or mark of a board")
        return int(value)
    if not isinstance(value, Iterable):
        raise TypeError(f"a board holds numbers and strings, not {describe(value)}")
    if depth > _MAX_DEPTH:
        raise ValueError("the lists nest too deeply: the most is a list of boards, each a list of rows or pairs")
    items = _items(value, base)
    if isinstance(value, list | tuple | Solution) or hasattr(value, "__array__"):
        held = _held(items)
        if set(map(type, held)) == {int} and max(map(abs, held)) < 2**64:
            return held
        items = iter(held)
    return _held(_plain(item, base, depth + 1) for item in items)


def _held(items: Iterable[Any]) -> list[Any]:
    held = list(islice(items, _MAX_HELD + 1))
    if len(held) > _MAX_HELD:
        raise ValueError(f"a board is past the limit of {_MAX_HELD} entries: give it alone, as its columns")
    return held


def _items(value: Any, base: int) -> Iterator[Any]:
    if isinstance(value, list | tuple):
        return iter(value)
    if isinstance(value, Solution):
        return iter(value) if base == 0 else (column + base for column in value)
    if hasattr(value, "__array__"):
        # A data frame would iterate over its labels.
        value = value.__array__()
        if value.ndim == 0 or (value.ndim == 1 and len(value) <= _NUMBERS_AT_ONCE):
            value = value.tolist()
    if isinstance(value, Mapping) and value and all(isinstance(key, str) and key[:1].isalpha() for key in value):
        return iter([", ".join(f"{name}={column}" for name, column in value.items())])
    if isinstance(value, Mapping):
        return iter(value.items())
    if not isinstance(value, Iterable):
        raise TypeError(f"expected boards as lists, text or a path, not {describe(value)}")
    if isinstance(value, Set) and value and all(map(_needs_its_place, value)):
        raise TypeError("a set has no order, so it cannot hold the rows or columns of a board")
    return iter(value)


def _needs_its_place(item: object) -> bool:
    """Whether `item` is a column or a row of a grid, and not a square or a whole board."""
    if isinstance(item, str):
        return "\n" not in item.strip() and (not item.strip("01 ") or not any(map(str.isdigit, item)))
    if isinstance(item, tuple):
        return len(item) > 2 and all(
            cell in (None, 0, 1) or (isinstance(cell, str) and len(cell) == 1) for cell in item
        )
    return not isinstance(item, Iterable)
