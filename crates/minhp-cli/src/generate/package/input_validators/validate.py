"""Exits with 42 if standard input is exactly one grid within the limits, and else with 43."""

import re
import sys

MAX_SIDE = 200
MAX_ROOM = 1000
NUMBER = rb"(0|-?[1-9][0-9]{0,3})"


def is_valid(text: bytes) -> bool:
    *lines, rest = text.split(b"\n")
    if rest or not lines or not all(re.fullmatch(NUMBER + rb"( " + NUMBER + rb")*", line) for line in lines):
        return False
    size, *grid = ([int(word) for word in line.split()] for line in lines)
    return (
        all(1 <= side <= MAX_SIDE for side in size)
        and len(grid) > 0
        and all(size == [len(grid), len(row)] for row in grid)
        and all(abs(room) <= MAX_ROOM for row in grid for room in row)
    )


sys.exit(42 if is_valid(sys.stdin.buffer.read()) else 43)
