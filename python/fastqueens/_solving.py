"""One solution or the proof that there is none, and puzzles that have exactly one."""

from random import getrandbits

from . import _native
from ._arguments import MAX_INTEGER, Progress, flag, optional_whole, seed_or_new, text, whole, working
from ._native import Solution
from ._problem import Problem, as_problem


def solve(
    problem: int | Problem,
    *,
    first: bool = False,
    random: bool = False,
    seed: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
    threads: int | None = None,
    backend: str | None = None,
) -> Solution | None:
    """A solution, or None if there is none. None is always a proof, never a search that gave up.

    By default it is the same on every call. `first` gives the first in lexicographic order. `random` gives a varied
    one, though not all are equally likely. A `seed` implies `random`, and gives the same board as the command does on
    any machine; without one, the seed comes from Python's `random` module.

    An empty board may have up to 10**9 rows, and a partly filled or random one up to 10**8. Completing a board is
    NP-complete, so give a hard one a `timeout`.

    >>> solve(6, first=True)
    Solution([1, 3, 5, 0, 2, 4])
    >>> solve(Problem(4, queens=["a1"])) is None
    True
    >>> len(solve(1_000_000, seed=1))
    1000000
    """
    problem, first = as_problem(problem, _native.MAX_SIZE), flag("first", first)
    seed = optional_whole("seed", seed, MAX_INTEGER)
    if flag("random", random) and seed is None:
        seed = getrandbits(64)
    if first and seed is not None:
        raise ValueError("first= cannot go with random= or seed=")
    with working(timeout, progress, threads, backend) as work:
        return _native.solve(problem._native, first, seed, work)


def puzzle(
    size: int,
    *,
    clues: str = "queens",
    seed: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
    threads: int | None = None,
) -> Problem:
    """A problem with exactly one solution and no spare clue, for sizes 4 to 32.

    `clues` is "queens" or "blocks". A `seed` gives the same puzzle as the command does; without one, the seed comes
    from Python's `random` module.

    >>> from fastqueens import count
    >>> count(puzzle(9, seed=1)), count(puzzle(9, clues="blocks"))
    (1, 1)
    """
    size, problem = whole("size", size, _native.MAX_SEARCH_SIZE, least=4), Problem.__new__(Problem)
    with working(timeout, progress, threads) as work:
        problem._native = _native.puzzle(size, text("clues", clues), seed_or_new(seed), work)
    return problem
