"""A toy level generator, and the rules of its game."""

import random

import minhp

ROWS, COLS = 7, 11


def generate(seed: int) -> str:
    rng = random.Random(seed)
    rooms = rng.choices(".#MP", weights=[45, 25, 22, 8], k=ROWS * COLS)
    rooms[0], rooms[-1] = "S", "E"
    return "\n".join("".join(rooms[row * COLS : (row + 1) * COLS]) for row in range(ROWS))


def judge(seed: int) -> minhp.Solution:
    return minhp.solve(generate(seed), legend={"M": -10, "P": 7}, cap=30, health=20)
