"""Where boards come from and go to: text, values, paths and open files."""

import io
import os
import secrets
import shutil
import stat
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, TypeAlias

from . import _values
from ._arguments import StrPath, describe

Boards: TypeAlias = str | bytes | os.PathLike[str] | IO[str] | IO[bytes] | Iterable[Any]
Output: TypeAlias = StrPath | IO[str] | IO[bytes]

_CHUNK = 1 << 16


def is_values(source: object) -> bool:
    return not isinstance(source, str | bytes | bytearray | os.PathLike) and not hasattr(source, "readline")


@contextmanager
def reading(source: Any, base: int | None) -> Iterator[Callable[[], bytes]]:
    """A function that gives the next chunk of `source`. Errors in the block are put in the terms of the source."""
    if isinstance(source, os.PathLike):
        with open(source, "rb") as file, _rewording(lambda message: f"{os.fspath(source)!r}: {message}"):
            yield lambda: file.read(_CHUNK)
    elif is_values(source):
        pieces, raised = _values.as_text(source, base or 0), set[BaseException]()
        with _rewording(_values.without_lines, unless=raised):
            yield lambda: _gather(pieces, raised)
    elif isinstance(source, str):
        chunks = (source[start : start + _CHUNK] for start in range(0, len(source), _CHUNK))
        with _rewording(lambda message: message + _hint_at_path(source)):
            yield lambda: next(chunks, "").encode()
    else:
        stream = source if hasattr(source, "readline") else io.BytesIO(source)
        yield lambda: chunk.encode() if isinstance(chunk := stream.read(_CHUNK), str) else chunk


def _gather(pieces: Iterator[str], raised: set[BaseException]) -> bytes:
    chunk, until = bytearray(), time.monotonic() + 0.01
    try:
        for piece in pieces:
            chunk += piece.encode()
            # A slow generator must not hold back the deadline and the progress for long.
            if len(chunk) >= _CHUNK or time.monotonic() > until:
                break
    except ValueError as error:
        raised.add(error)
        raise
    return bytes(chunk)


@contextmanager
def _rewording(reword: Callable[[str], str], unless: Iterable[BaseException] = ()) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        if type(error) is ValueError and error not in unless and error.args:
            error.args = (reword(str(error)),)
        raise


def _hint_at_path(text: str) -> str:
    is_file = len(text) < 4096 and os.path.isfile(text)
    return f"; a str is read as text, so for the file give pathlib.Path({text!r})" if is_file else ""


@contextmanager
def writing(file: Any) -> Iterator[Callable[[bytes], object]]:
    """A function that writes a chunk to `file`."""
    if isinstance(file, str | os.PathLike):
        with _replacing(os.fspath(file)) as stream:
            yield stream.write
    elif not hasattr(file, "write"):
        raise TypeError(f"file must be a path or an open file, not {describe(file)}")
    elif isinstance(file, io.RawIOBase):
        yield lambda chunk: _write_all(file, memoryview(chunk))
    elif isinstance(file, io.BufferedIOBase) or (
        "b" in str(getattr(file, "mode", "")) and not hasattr(file, "encoding")
    ):
        yield file.write
    else:
        yield lambda chunk: file.write(chunk.decode())


@contextmanager
def _replacing(path: str) -> Iterator[IO[bytes]]:
    """A new file, which takes the place of the one at `path` only if the block ends well."""
    # A link stays a link, and a pipe, a device or the standard output is no file to replace.
    target, is_there = os.path.realpath(path), os.path.exists(path)
    if is_there:
        with open(path, "ab") as stream:
            if not os.path.isfile(target) or _is_printed_to(stream.fileno()):
                yield stream
                return
    new = os.path.join(os.path.dirname(target), f".queens-{secrets.token_hex(6)}")
    try:
        with open(new, "xb") as stream:
            if is_there:
                shutil.copymode(target, new)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(new, target)
    except BaseException as error:
        with suppress(OSError):
            os.remove(new)
        if isinstance(error, OSError) and error.filename == new:
            error.filename = path
        raise


def _is_printed_to(descriptor: int) -> bool:
    with suppress(OSError):
        return any(os.path.sameopenfile(descriptor, standard) for standard in (1, 2))
    return False


def _write_all(file: io.RawIOBase, rest: memoryview) -> None:
    while rest:
        written = file.write(rest)
        if not written:
            raise BlockingIOError("the file takes no more without waiting")
        rest = rest[written:]


def is_same_file(source: Any, output: Any) -> bool:
    """Whether both are one file on disk, given by its path or open."""
    try:
        read = os.stat(source if isinstance(source, os.PathLike) else source.fileno())
        written = os.stat(output if isinstance(output, str | os.PathLike) else output.fileno())
    except (AttributeError, OSError):
        return False
    return stat.S_ISREG(read.st_mode) and os.path.samestat(read, written)


def warn_of(notes: Iterable[str], stacklevel: int = 3) -> None:
    for note in notes:
        warnings.warn(note, stacklevel=stacklevel)
