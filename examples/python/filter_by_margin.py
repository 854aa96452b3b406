"""Keeps the generated levels that a player can survive, but only just."""

from itertools import count, islice

from generator import generate, judge


def is_tense(seed: int) -> bool:
    margin = judge(seed).margin  # None if the level is walled off, too harsh for the cap, or undecided
    return margin is not None and 0 <= margin <= 3


for seed in islice(filter(is_tense, count()), 3):
    print(f"seed {seed}, margin {judge(seed).margin}\n{generate(seed)}\n")
