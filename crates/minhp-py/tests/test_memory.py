"""Running out of memory raises MemoryError, and the interpreter lives on."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a limit on address space")

UNDER_A_LIMIT = """
import pickle, resource
import minhp, numpy as np

{setup}
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 50_000_000, resource.RLIM_INFINITY))
try:
    {work}
except MemoryError:
    print(minhp.min_health([[-5]]))
"""
SPARSE_FILE = "np.lib.format.open_memmap('a.npy', 'w+', 'i4', (5000, 5000))"


@pytest.mark.parametrize(
    ("setup", "work"),
    [
        ("grid = np.zeros((5000, 5000), 'i1')", "minhp.solve(grid, table=True)"),
        ("grid = np.zeros((5000, 5000), 'i1')", "minhp.solve(grid, moves=4)"),
        # Here the solver's own result fits, and its lists do not.
        ("grid = np.full((1500, 1500), -9, 'i1')", "minhp.solve(grid, table=True)"),
        ("grid = np.full((1, 600_000), -9, 'i1')", "minhp.solve(grid, route=True)"),
        ("grid = np.zeros((6000, 6000), 'i1'); walls = grid != 0", "minhp.solve(grid, walls=walls, moves=4)"),
        ("grids = np.zeros((4_000_000, 1, 1), 'i1')", "minhp.min_health_many(grids)"),
        ("grid = [range(10**8)]", "minhp.min_health(grid)"),
        (SPARSE_FILE, "minhp.read('a.npy')"),
        (f"{SPARSE_FILE}; saved = pickle.dumps(minhp.read('a.npy'))", "pickle.loads(saved)"),
        ("np.save('a.npy', np.zeros((300_000, 1, 1), 'i1'))", "minhp.read_all('a.npy')"),
    ],
)
def test_a_lack_of_memory_is_an_exception(tmp_path, setup, work):
    script = UNDER_A_LIMIT.format(setup=setup, work=work)
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "6\n", "")
