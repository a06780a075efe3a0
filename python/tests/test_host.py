"""Threads, processes, signals and memory. The long work here would outlast the tests if it were not stopped."""

import io
import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import fastqueens as fq
import pytest
from tqdm import tqdm

LONG_CALLS = [
    "count(28, threads=2, {})",
    "count(Problem(26, queens=['a1']), {})",
    "count(28, journal='q28', threads=2, {})",
    "estimate(28, threads=2, {})",
    "next(solutions(200, limit=1, {}))",
    "sum(map(len, solutions(22, {})))",
    "solutions_array(200, limit=1, {})",
    "write_solutions(22, os.devnull, {})",
    "solve(200, first=True, {})",
    "check(itertools.repeat([1, 3, 0, 2]), {})",
    "show(itertools.repeat([1, 3, 0, 2]), file=os.devnull, {})",
    "trace(30).summary({})",
    "trace(30).write(os.devnull, {})",
]


def run(call, **keywords):
    return eval(call.format("**keywords"), {**vars(fq), "os": os, "itertools": itertools, "keywords": keywords})


@pytest.mark.parametrize("call", LONG_CALLS)
def test_a_timeout_or_an_exception_in_the_callback_stops_the_work(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(TimeoutError):
        run(call, timeout=0.05)
    mine, callers = ZeroDivisionError(), []

    def progress(share):
        callers.append(threading.current_thread())
        raise mine

    with pytest.raises(ZeroDivisionError) as raised:
        run(call, progress=progress)
    assert raised.value is mine
    assert callers == [threading.current_thread()]


@pytest.mark.parametrize(
    "call", [*LONG_CALLS, "sum(map(len, trace(30)))", "sum(solve(10**9))", "solve(10**9).index(-1)"]
)
def test_ctrl_c_stops_the_work_and_leaves_the_interpreter_well(call, python):
    child = python(f"""
        import itertools, os, signal
        from fastqueens import *
        signal.signal(signal.SIGINT, signal.default_int_handler)
        print("started")
        try:
            {call.format("")}
        except KeyboardInterrupt:
            print(count(8))
    """)
    assert child.stdout.readline() == "started\n"
    time.sleep(0.2)
    child.send_signal(signal.SIGINT)
    assert child.communicate(timeout=60)[0] == "92\n"


def test_ctrl_c_saves_a_journal_and_the_same_call_resumes(tmp_path):
    def interrupt(share):
        if share > 0.1:
            signal.raise_signal(signal.SIGINT)

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            fq.count(20, journal=tmp_path, threads=1, progress=interrupt)
    finally:
        signal.signal(signal.SIGINT, handler)
    assert 0.05 < fq.merge(tmp_path).share_done < 1
    assert fq.count(20, journal=tmp_path) == 39_029_188_884
    assert fq.merge(tmp_path).share_confirmed == 0, "saved work was done again"


def test_progress_rises_to_one_and_fills_a_bar():
    shares = []
    assert fq.count(19, threads=1, progress=shares.append) == 4_968_057_848
    assert shares == sorted(shares)
    assert 0 < shares[-2] < shares[-1] == 1
    for total in None, 7:
        with tqdm(total=total, file=io.StringIO()) as bar:
            fq.count(17, progress=bar)
            assert bar.n == bar.total == (total or 100)
    with pytest.raises(TypeError, match="tqdm"):
        fq.count(8, progress=tqdm)


def test_a_callback_may_call_the_package():
    counts = []

    def progress(share):
        counts.append(fq.count(12))
        if len(counts) == 3:
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        fq.count(24, threads=2, progress=progress)
    assert counts == [14200] * 3


# Writing to a file releases the GIL whatever the package does.
@pytest.mark.parametrize("call", [call for call in LONG_CALLS if "devnull" not in call])
def test_other_threads_run_during_the_work(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # Python would otherwise hand the GIL over within the callback.
    interval, asked, answered = sys.getswitchinterval(), threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: asked.wait() and answered.set())
    other.start()

    def progress(share):
        asked.set()
        if answered.is_set():
            raise ZeroDivisionError

    sys.setswitchinterval(1000)
    try:
        with pytest.raises(ZeroDivisionError):
            run(call, progress=progress, timeout=60)
    finally:
        sys.setswitchinterval(interval)
        other.join()


def answers(size):
    problem = fq.Problem(size, queens=["b1"])
    listed = list(fq.solutions(problem))
    return problem, fq.count(size), listed, fq.solve(problem, first=True), fq.check(listed), list(fq.trace(4))


def test_calls_from_several_threads():
    sizes = [8, 9, 10, 11, 12] * 4
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(answers, sizes)) == list(map(answers, sizes))


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_calls_from_several_processes(method):
    expected = list(map(answers, [8, 10, 12]))
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(answers, [8, 10, 12]).get(120) == expected
        assert pool.map_async(fq.count, [problem for problem, *_ in expected]).get(120)[0] == len(expected[0][2])


def test_a_half_used_iterator_goes_on_in_a_forked_process_and_in_its_parent(python):
    child = python("""
        import os, warnings, fastqueens as fq
        warnings.simplefilter("ignore")
        rests = [(iter(make()), list(make())[1:]) for make in (lambda: fq.solutions(12), lambda: fq.trace(7))]
        for iterator, _ in rests:
            next(iterator)
        if os.fork():
            os.wait()
        print([list(iterator) == rest for iterator, rest in rests])
    """)
    assert child.communicate(timeout=60)[0] == "[True, True]\n" * 2


def test_dropped_iterators_leave_no_thread_behind(python):
    child = python("""
        import os, time, fastqueens as fq
        for _ in range(50):
            next(fq.solutions(20)), next(iter(fq.trace(20)))
        while len(os.listdir("/proc/self/task")) > 1:
            time.sleep(0.01)
        kept = fq.solutions(20), iter(fq.trace(20))
        print([len(next(iterator)) > 0 for iterator in kept])
    """)
    assert (child.communicate(timeout=60)[0], child.returncode) == ("[True, True]\n", 0)


@pytest.mark.parametrize("wait", [0, 0.01, 0.3])
def test_the_interpreter_can_end_while_a_daemon_thread_counts(python, wait):
    child = python(f"""
        import itertools, os, sys, threading, time, fastqueens as fq
        threading.Thread(target=fq.count, args=[22], daemon=True).start()
        threading.Thread(target=lambda: fq.count(28, progress=float, threads=2), daemon=True).start()
        threading.Thread(target=lambda: sum(map(len, fq.solutions(22))), daemon=True).start()
        threading.Thread(target=fq.write_solutions, args=[22, os.devnull], daemon=True).start()
        threading.Thread(target=fq.check, args=[itertools.repeat([0])], daemon=True).start()

        class SlowToGo:
            def __del__(self, sleep=time.sleep):
                sleep(0.3)

        sys.slow = SlowToGo()
        time.sleep({wait})
    """)
    assert (child.communicate(timeout=60)[0], child.returncode) == ("", 0)


@pytest.mark.parametrize(
    "call",
    [
        "count(32, threads=2)",
        "solve(10**8, seed=1)",
        "solve(10**8)",
        "list(solutions(20))",
        "solve_n_queens(15)",
        "show(solve(10**9))",
        "Problem(10**6, blocked=((i, j) for i in range(10**6) for j in range(10**6)))",
        "Solution(itertools.count())",
        "check(solve(10**9))",
        "Problem.parse(solve(10**9))",
    ],
)
def test_a_lack_of_memory_is_an_exception(call, python):
    child = python(f"""
        import itertools, os, resource
        from fastqueens import *
        used = int(open("/proc/self/statm").read().split()[0]) * os.sysconf("SC_PAGE_SIZE")
        resource.setrlimit(resource.RLIMIT_AS, (used + 60_000_000,) * 2)
        try:
            {call}
        except MemoryError:
            print("refused")
        print(count(8))
    """)
    assert child.communicate(timeout=300)[0].endswith("refused\n92\n")


@pytest.mark.parametrize(
    "call",
    [
        "list(local_search(1000, 'genetic', population=1000, steps=2))",
        "trace(9).html()",
        "show(solutions(12), 'svg')",
        "write_solutions(12, os.devnull, format='svg')",
    ],
)
def test_work_of_some_megabytes_fits_or_is_an_exception(call, python):
    child = python(f"""
        import os, resource
        from fastqueens import *
        used = int(open("/proc/self/statm").read().split()[0]) * os.sysconf("SC_PAGE_SIZE")
        for megabytes in [3, 6, 10, 15, 20, 30, 45, 60, 400]:
            resource.setrlimit(resource.RLIMIT_AS, (used + megabytes * 10**6, resource.RLIM_INFINITY))
            try:
                {call}
                print("fits")
            except MemoryError:
                print("refused")
    """)
    output = child.communicate(timeout=300)[0].split()
    assert (output[0], output[-1], len(output)) == ("refused", "fits", 9)


def test_a_path_is_replaced_only_by_a_whole_result(tmp_path):
    path, link = tmp_path / "old", tmp_path / "link"
    path.write_text("before")
    path.chmod(0o640)
    link.symlink_to(path)
    for write, error in [
        (lambda: fq.write_solutions(200, link, limit=1, format="leetcode", timeout=0.01), TimeoutError),
        (lambda: fq.write_solutions(20, link, format="leetcode", timeout=0.05), TimeoutError),
        (lambda: fq.trace(20).write(link, timeout=0.05), TimeoutError),
        (lambda: fq.show("1 3 0 2\n" * 20_000 + "1 3 0\n", file=link), ValueError),
        (lambda: fq.write_solutions(20, tmp_path / "new", timeout=0.05), TimeoutError),
    ]:
        with pytest.raises(error):
            write()
        assert (path.read_text(), len(list(tmp_path.iterdir()))) == ("before", 2)
    fq.write_solutions(4, link, format="columns")
    assert (path.read_text(), link.is_symlink(), path.stat().st_mode & 0o777) == ("1 3 0 2\n2 0 3 1\n", True, 0o640)
    with pytest.raises(FileNotFoundError, match=r"boards\.txt"):
        fq.write_solutions(4, tmp_path / "missing" / "boards.txt")


def test_redirected_output_is_not_replaced(tmp_path):
    source = "import fastqueens as fq; fq.write_solutions(1, '/dev/stdout'); print('after')"
    with open(tmp_path / "log", "a") as log:
        subprocess.run([sys.executable, "-c", source], stdout=log, check=True)
    assert (tmp_path / "log").read_text() == "Q\nafter\n"


def test_numpy_is_optional(python):
    child = python("""
        import sys
        sys.modules["numpy"] = None
        import fastqueens as fq
        print(bool(fq.check(fq.solutions(6), all=True)))
        fq.solutions_array(6)
    """)
    output = child.communicate(timeout=60)[0]
    assert output.startswith("True\n")
    assert "pip install numpy" in output


def test_the_command_gives_its_results_and_exit_codes(command):
    for launcher in [command], [sys.executable, "-m", "fastqueens"]:
        for words, code, output in [("count 8", 0, "92\n"), ("solve 3", 1, ""), ("count x", 2, "")]:
            ended = subprocess.run([*launcher, *words.split()], capture_output=True, text=True)
            assert (ended.returncode, ended.stdout) == (code, output)
    assert subprocess.check_output([command, "--version"], text=True) == f"queens {fq.__version__}\n"


def test_a_batch_script_starts_the_command_as_it_was_started(command, tmp_path):
    words = ["slurm", "12", "--journal", tmp_path, "--shards", "2", "--dry-run"]
    for launcher in [command], [sys.executable, "-m", "fastqueens"]:
        # The machine's own Slurm, if it has one, stays out of it.
        script = subprocess.check_output([*launcher, *words], text=True, env={**os.environ, "PATH": str(tmp_path)})
        assert f"{' '.join(launcher)} count 12" in script


@pytest.mark.parametrize(("journal", "code"), [([], -signal.SIGINT), (["--journal", "q"], 130)])
def test_ctrl_c_stops_the_command(command, tmp_path, journal, code):
    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    words = [command, "count", "26", "--threads", "1", *journal]
    with subprocess.Popen(words, cwd=tmp_path, stderr=subprocess.PIPE, preexec_fn=as_in_a_terminal) as child:
        # A long count starts with a note, or by making its journal.
        while not (any(tmp_path.glob("q/*")) if journal else child.stderr.readline()) and child.poll() is None:
            time.sleep(0.01)
        child.send_signal(signal.SIGINT)
        assert child.wait(60) == code
