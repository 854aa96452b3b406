import { expect, test } from "vitest";
import type { Matrix } from "./types";

enum Health {
  Least = 1,
}

class Memo<T> {
  constructor(private readonly known = new Map<number, T>()) {}

  get(key: number, make: () => T): T {
    if (!this.known.has(key)) this.known.set(key, make());
    return this.known.get(key)!;
  }
}

export const calculateMinimumHP = (dungeon: Matrix): number => {
  const [m, n] = [dungeon.length, dungeon[0].length];
  const memo = new Memo<number>();
  const need = (i: number, j: number): number => {
    if (i === m || j === n) return i + j === m + n - 1 ? Health.Least : Infinity;
    return memo.get(i * n + j, () => Math.max(Health.Least, Math.min(need(i + 1, j), need(i, j + 1)) - dungeon[i][j]));
  };
  return need(0, 0);
};

test("one room", () => expect(calculateMinimumHP([[0]])).toBe(1));
