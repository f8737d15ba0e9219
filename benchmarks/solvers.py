"""Times our exact solvers and the peers' on the same models, and checks that the values agree.

    python -m benchmarks.solvers [ROW...]

Each timing is processor time on one thread, in a process of its own, and is the best of a few. Ours runs from
the loaded domain to the first recommendation. A peer's is its solve alone, with its input built and its code
compiled beforehand.
"""

import argparse
import gc
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from importlib.util import find_spec
from multiprocessing import get_context
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from benchmarks import peers, problems

AGREEMENT = 1e-6
# Repeats stop once they have taken this many seconds.
_PATIENCE = 3.0
_MOST_EXPLAINED = 500_000  # states
_REPEATS = 9


@dataclass(frozen=True)
class Row:
    title: str
    kind: str
    shape: tuple[Any, ...]
    peers: tuple[str, ...] = ("QuantEcon",)


@dataclass(frozen=True)
class Result:
    seconds: float
    values: NDArray[np.float64]
    megabytes: float | None = None
    why_seconds: float | None = None


ROWS = {
    "ring12": Row("SysAdmin ring, 12 machines", "ring", (12,)),
    "ring16": Row("SysAdmin ring, 16 machines", "ring", (16,), ()),
    "ring18": Row("SysAdmin ring, 18 machines", "ring", (18,), ()),
    "grid300": Row("Slippery grid, 300×300", "grid", (300, 300)),
    "shuffled": Row("The same, its states shuffled", "grid", (300, 300, True)),
    "walls": Row("The same, a fifth of it walls", "grid", (300, 300, False, 0.2)),
    "strip": Row("Slippery grid, 100×900", "grid", (100, 900)),
    "grid100": Row("Slippery grid, 100×100", "grid", (100, 100)),
    "grid1000": Row("Slippery grid, 1000×1000", "grid", (1000, 1000), ("QuantEcon", "Storm")),
    "garnet": Row("Random, 50,000 states, 5 actions, 4 successors", "garnet", (50_000, 5, 4)),
    "garnet6": Row("Random, 30,000 states, 6 actions, 6 successors", "garnet", (30_000, 6, 6)),
    "dense": Row("Dense, 1,500 states, 8 actions", "dense", (1_500, 8)),
    "forest": Row("Forest, 100,000 ages", "forest", (100_000,)),
}


def _best_time(prepare: Callable[[], Callable[[], Any]]) -> float:
    times: list[float] = []
    while len(times) < _REPEATS and sum(times) < _PATIENCE:
        work = prepare()
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return min(times)


def _peak_megabytes() -> float | None:
    if sys.platform == "win32":
        return None
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def _ours(row: Row) -> Result:
    from tutor import Conversation, from_arrays
    from tutor.model.reader import parse_domain
    from tutor.planning.automatic import planner_for

    if row.kind == "ring":
        loaded, states = parse_domain(problems.ring_text(*row.shape)), problems.ring_states(*row.shape)
    else:
        matrices, rewards, first, last = problems.ARRAYS[row.kind](*row.shape)
        loaded = from_arrays(matrices, rewards, problems.ARRAYS_DISCOUNT, terminal=last, start=first)
        states = np.arange(len(rewards))[:, None]
        del matrices, rewards
    domain = loaded

    def fresh() -> Callable[[], Any]:
        nonlocal domain
        # A domain keeps its planner, so a copy starts with nothing solved.
        domain = replace(loaded)
        gc.collect()
        return lambda: Conversation(domain).ask("what should I do?").text

    seconds = _best_time(fresh)
    values, why = (
        planner_for(domain).values(states),
        _first_why(domain) if len(states) < _MOST_EXPLAINED else None,
    )
    return Result(seconds, values, _peak_megabytes(), why)


def _first_why(domain: Any) -> float:
    """What the text of the first "why?" adds to the solve."""
    from tutor import Conversation

    chat = Conversation(domain)
    began = time.process_time()
    assert chat.ask("why?").text
    return time.process_time() - began


def _peer(name: str, row: Row, largest: float) -> Result:
    build = {"QuantEcon": peers.quantecon, "Storm": peers.storm}[name]
    solve = build(row.kind, row.shape, AGREEMENT * largest)
    found = []
    with threadpool_limits(1):
        seconds = _best_time(lambda: lambda: found.append(solve()))
    return Result(seconds, found[-1], _peak_megabytes())


def _alone(function: Callable[..., Result], *arguments: Any) -> Result:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def _cost(result: Result) -> str:
    return f"{result.seconds:.3g} s" + (f", {result.megabytes:,.0f} MB" if result.megabytes else "")


def _measure(row: Row) -> bool:
    """Prints a line for each peer, and says whether they all agree with us."""
    ours, agrees = _alone(_ours, row), True
    largest = float(np.abs(ours.values).max())
    why = "" if ours.why_seconds is None else f"{ours.why_seconds:.2g} s"
    present = [name for name in row.peers if find_spec(peers.PACKAGES[name])]
    for name in present:
        theirs = _alone(_peer, name, row, largest)
        gap = float(np.abs(theirs.values - ours.values).max()) / largest
        agrees &= gap <= AGREEMENT
        cells = [f"{name}: {_cost(theirs)}", f"{theirs.seconds / ours.seconds:.1f}×", f"{gap:.1e}"]
        print("|", " | ".join([row.title, _cost(ours), why, *cells]), "|", flush=True)
    if not present:
        reason = "not installed" if row.peers else "would not fit in memory"
        print("|", " | ".join([row.title, _cost(ours), why, reason, "", ""]), "|", flush=True)
    return agrees


def main() -> int:
    parser = argparse.ArgumentParser(description="Time the exact solvers against their peers.")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; all by default")
    names = parser.parse_args().rows or list(ROWS)
    if unknown := [name for name in names if name not in ROWS]:
        parser.error(f"there is no row '{unknown[0]}': choose from {', '.join(ROWS)}")
    print('| Model | Ours | First "why?" | Peer | Speed-up | Largest difference in value |')
    print("| --- | --- | --- | --- | --- | --- |")
    agreed = [_measure(ROWS[name]) for name in names]
    if not all(agreed):
        print(f"Values differ by more than {AGREEMENT:g} of the largest.", file=sys.stderr)
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    sys.exit(main())
