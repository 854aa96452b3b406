"""From a file to the answer, as whole processes."""

import sys
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from processes import MINHP, Rooms, answer, harsh, output, peak_mb, solve, workshop
from report import duration, print_header, print_row, race

THEN_SOLVE = """
import ctypes
print(ctypes.CDLL("./peers.so").rolling(ctypes.c_void_p(rooms.ctypes.data), *map(ctypes.c_long, rooms.shape)))
"""
LOADTXT = "import numpy\nrooms = numpy.loadtxt('grid.csv', delimiter=',', dtype='int32')" + THEN_SOLVE
POLARS = (
    "import polars\nschema = {str(col): polars.Int32 for col in range(5000)}\n"
    "rooms = polars.read_csv('grid.csv', has_header=False, schema=schema).to_numpy(order='c')" + THEN_SOLVE
)


def rows(rooms: Rooms, gap: str, between: str = "\n") -> str:
    return between.join(gap.join(map(str, row.tolist())) for row in rooms)


def sized(rooms: Rooms) -> str:
    return f"{len(rooms)} {rooms.shape[1]}\n{rows(rooms, ' ')}\n"


def large_files() -> None:
    rooms, huge = harsh(5000, 5000), harsh(10_000, 10_000)
    Path("grid.csv").write_text(rows(rooms, ",") + "\n")
    Path("sized.txt").write_text(sized(rooms))
    Path("literal.json").write_text(f"[[{rows(rooms, ', ', '], [')}]]\n")
    np.save("grid.npy", huge)

    print_header()
    peers = [partial(output, sys.executable, "-c", code) for code in (LOADTXT, POLARS)]
    ours = [solve("grid.csv"), solve("grid.csv", "--threads", "1"), solve("sized.txt"), solve("literal.json")]
    csv, alone, as_sized, as_literal, loadtxt, polars = race(answer(rooms), *ours, *peers)
    print_row("5000 x 5000 CSV", csv, "numpy.loadtxt, then a compiled loop", loadtxt)
    print_row("the same, one thread", alone, "numpy.loadtxt, then a compiled loop", loadtxt)
    print_row("5000 x 5000 CSV", csv, "polars, then a compiled loop", polars)
    print_row("5000 x 5000 sized", as_sized, "minhp on the CSV", csv)
    print_row("5000 x 5000 literal, one line", as_literal, "minhp on the CSV", csv)
    mapped = partial(output, "./peers", "npy", "grid.npy", "10000", "10000")
    npy, peer = race(answer(huge), solve("grid.npy"), mapped)
    print_row("10000 x 10000 .npy", npy, "a compiled loop on the mapped file", peer)

    tall = harsh(2_000_000, 8) // 100
    Path("tall.csv").write_text(rows(tall, ",") + "\n")
    wide = harsh(1, 4_000_000)
    Path("wide.csv").write_text(rows(wide, ",") + "\n")
    loaded = peak_mb(answer(rooms), sys.executable, "-c", LOADTXT)
    print("\n| file | peak memory | share of numpy.loadtxt's on the CSV |\n|---|---|---|")
    files = [
        ("5000 x 5000 CSV", "grid.csv", rooms),
        ("5000 x 5000 sized", "sized.txt", rooms),
        ("2,000,000 x 8 CSV", "tall.csv", tall),
        ("1 x 4,000,000 CSV", "wide.csv", wide),
        ("10000 x 10000 .npy", "grid.npy", huge),
    ]
    for case, name, grid in files:
        peak = peak_mb(answer(grid), MINHP, "solve", name)
        print(f"| {case} | {peak:.0f} MB | {peak / loaded:.2f} |")


def reading_rates() -> None:
    """Against the least that any reader must do, and the shapes with short rows against the CSV file."""
    rooms, narrow, stack = harsh(5000, 5000), harsh(1_000_000, 3), harsh(200_000, 10, 10)
    Path("grid.csv").write_text(rows(rooms, ",") + "\n")
    Path("narrow.csv").write_text(rows(narrow, ",") + "\n")
    Path("literals.txt").write_text("".join(f"{grid.tolist()}\n" for grid in stack))
    files = [
        ("5000 x 5000 CSV", "grid.csv", answer(rooms)),
        ("1,000,000 x 3 CSV", "narrow.csv", answer(narrow)),
        ("200,000 literals of 10 x 10, one a line", "literals.txt", "".join(map(answer, stack))),
    ]
    print("\n| file | threads | time | against `wc -l` | MB a second | share of the first file's rate |")
    print("|---|---|---|---|---|---|")
    for threads in 1, 2:
        rates = []
        for case, name, expected in files:
            lines = Path(name).read_bytes().count(b"\n")
            [counting] = race(f"{lines} {name}\n", partial(count_lines, name), rounds=9)
            [ours] = race(expected, solve(name, "--threads", str(threads)), rounds=9)
            rates.append(Path(name).stat().st_size / ours / 1e6)
            figures = f"{ours / counting:.1f}x | {rates[-1]:,.0f} | {rates[-1] / rates[0]:.2f}"
            print(f"| {case} | {threads} | {duration(ours)} | {figures} |")


def count_lines(name: str) -> str:
    return output("wc", "-l", name).lstrip()


def tiny_grids() -> None:
    stack = harsh(1_000_000, 3, 3)
    Path("tiny.txt").write_text("".join(f"{grid}\n".replace(" ", "") for grid in stack.tolist()))
    Path("tiny.in").write_text(f"{len(stack)}\n" + "".join(map(sized, stack)))
    np.save("tiny.npy", stack)
    expected = "".join(map(answer, stack))
    print("\n| a million 3 x 3 grids | peak memory | against the file's size |\n|---|---|---|")
    for form, name in ("literals, one a line", "tiny.txt"), ("cases", "tiny.in"), (".npy", "tiny.npy"):
        peak = peak_mb(expected, MINHP, "solve", name)
        print(f"| {form} | {peak:.0f} MB | {peak * 1e6 / Path(name).stat().st_size:.1f}x |")


def write_workbook(path: str, rooms: Rooms) -> None:
    cells = "".join(f"<row><c><v>{'</v></c><c><v>'.join(map(str, row))}</v></c></row>" for row in rooms.tolist())
    relation = '<Relationships><Relationship Id="a" Type="{}" Target="{}"/></Relationships>'
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("_rels/.rels", relation.format(f"{kinds}/officeDocument", "xl/workbook.xml"))
        sheets = '<sheets><sheet name="Grid" sheetId="1" r:id="a"/></sheets>'
        book.writestr("xl/workbook.xml", f'<workbook xmlns:r="{kinds}">{sheets}</workbook>')
        book.writestr("xl/_rels/workbook.xml.rels", relation.format(f"{kinds}/worksheet", "worksheets/1.xml"))
        book.writestr("xl/worksheets/1.xml", f"<worksheet><sheetData>{cells}</sheetData></worksheet>")


def growth() -> None:
    """The forms that the fast path does not take, at one size and at ten times that size."""
    path = Path("form.npy")

    def stack(rooms: Rooms) -> list[Rooms]:
        return list(rooms.reshape(-1, 10, 10))

    forms: dict[str, Callable[[Rooms], object]] = {
        "10 x 10 cases": lambda rooms: path.write_text(f"{rooms.size // 100}\n" + "".join(map(sized, stack(rooms)))),
        "C source": lambda rooms: path.write_text("int d[][1000] = {{" + rows(rooms, ", ", "}, // row\n{") + "}};"),
        "Markdown": lambda rooms: path.write_text("| " + rows(rooms, " | ", " |\n| ") + " |"),
        ".npy in Fortran order": lambda rooms: np.save(path, np.asfortranarray(rooms)),
        "workbook": lambda rooms: write_workbook(str(path), rooms),
    }
    print("\n| form | 10 million rooms | time, against 1 million | memory, against 1 million |\n|---|---|---|---|")
    for name, write in forms.items():
        measured = []
        for rooms in harsh(1000, 1000), harsh(10_000, 1000):
            write(rooms)
            grids = stack(rooms) if name.startswith("10 x 10") else [rooms]
            expected = "".join(map(answer, grids))
            seconds = race(expected, solve(str(path)), rounds=3)[0]
            measured.append((seconds, peak_mb(expected, MINHP, "solve", str(path))))
        (small, small_mb), (large, large_mb) = measured
        rate = f", {len(grids) / large:,.0f} grids a second" if len(grids) > 1 else ""
        print(f"| {name} | {duration(large)}{rate} | {large / small:.1f}x | {large_mb / small_mb:.1f}x |")


with workshop():
    large_files()
    reading_rates()
    tiny_grids()
    growth()
