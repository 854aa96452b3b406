"""How many one-line slips `check` names, on every mutant of five right solutions."""

import json
import os
import subprocess
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from mutation import Mutant, mutants
from processes import MINHP

SOLUTIONS = Path(__file__).with_name("right")
COLUMNS = ["slip named", "effect named", "no name", "false name"]
# These say what the answers show, and leave the cause open.
EFFECTS = {"need-always-one", "only-last-room", "returns-infinity"}
# The names that are true of each kind of change to the arithmetic. These labels are a model's.
NAMES_OF_KIND = {
    "absolute value": "absolute-room skips-last-room",
    "call dropped": "no-floor exit-not-floored wrong-neighbour skips-last-room",
    "comparison": "zero-is-alive",
    "constant": "zero-is-alive wrong-floor wrong-need-past-exit",
    "extremum": "min-for-floor larger-neighbour",
    "infinity": "bad-border negative-border",
    "operands swapped": "subtraction-reversed",
    "sign": "room-added exit-sign",
    "term dropped": "room-left-out skips-last-room",
}


def true_names(mutant: Mutant) -> list[str]:
    """Judged by what was changed and where, never by the answers."""
    if mutant.kind == "variable":
        return ["rows-and-columns-mixed", *names_of_place(mutant)]
    return names_of_place(mutant) or NAMES_OF_KIND.get(mutant.kind, "").split()


def names_of_place(mutant: Mutant) -> list[str]:
    """For a change to which cell is meant; else none."""
    is_of_a_place = mutant.within or mutant.line.startswith(("if ", "elif "))
    match mutant.role:
        case "loop" if mutant.kind == "order":
            return ["rows-in-wrong-order", "wrong-neighbour"]
        case "loop":
            return ["loop-bounds", "skips-first-row", "skips-first-column"]
        case "answer":
            return ["wrong-cell", "skips-first-row", "skips-first-column"]
        case "exit" | "border" if is_of_a_place:
            return ["misplaced-exit", "bad-border"]
        case "step" if is_of_a_place:
            return ["wrong-neighbour", "wrong-room"]
    return []


def outcome(mutant: Mutant) -> str:
    """One of the columns, or else the verdict."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mutant.py")
        path.write_text(mutant.source)
        report = json.loads(subprocess.run([MINHP, "check", "--json", path], capture_output=True).stdout)
    names = set(report["mistakes"])
    if report["verdict"] != "wrong-answer":
        return str(report["verdict"])
    if names <= EFFECTS:
        return "effect named" if names else "no name"
    return "slip named" if names.issubset(true_names(mutant)) else "false name"


def print_row(title: str, counts: Counter[str]) -> None:
    wrong = sum(counts[column] for column in COLUMNS)
    shares = [f"{counts[column]} ({counts[column] / wrong:.0%})" for column in COLUMNS]
    print("|", " | ".join([title, str(counts.total()), str(wrong), *shares]), "|", flush=True)


def main() -> None:
    print("| solution | mutants | wrong answers |", " | ".join(COLUMNS), "|")
    print("|---" * (len(COLUMNS) + 3) + "|")
    total: Counter[str] = Counter()
    misnamed = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for path in sorted(SOLUTIONS.glob("*.py")):
            changed = list(mutants(path.read_text()))
            outcomes = list(pool.map(outcome, changed))
            print_row(path.name, Counter(outcomes))
            total.update(outcomes)
            for mutant, result in zip(changed, outcomes, strict=True):
                if result == "false name":
                    misnamed.append(f"False name in {path.name}: `{mutant.line}`")
    print_row("all", total)
    print("", *misnamed, sep="\n")


if __name__ == "__main__":
    main()
