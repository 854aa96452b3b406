"""Judges 10,000 generated levels on every core. Usage: scale_out.py threads|processes|dask"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import minhp
from generator import judge

SEEDS = range(10_000)


def with_threads() -> list[minhp.Solution]:
    with ThreadPoolExecutor() as pool:
        return list(pool.map(judge, SEEDS))


def with_processes() -> list[minhp.Solution]:
    with ProcessPoolExecutor() as pool:
        return list(pool.map(judge, SEEDS, chunksize=500))


def with_dask() -> list[minhp.Solution]:
    import dask.bag
    from distributed import Client

    # Give Client a scheduler's address to use a real cluster.
    with Client(host="127.0.0.1", dashboard_address=None):
        return list(dask.bag.from_sequence(SEEDS, partition_size=500).map(judge).compute())


if __name__ == "__main__":
    ways = {"threads": with_threads, "processes": with_processes, "dask": with_dask}
    solutions = ways[sys.argv[1] if len(sys.argv) > 1 else "processes"]()
    for status, levels in sorted(Counter(solution.status for solution in solutions).items()):
        print(f"{status}: {levels}")
    print(f"can be survived: {sum(solution.survives is True for solution in solutions)} of {len(solutions)}")
