import * as fs from "fs";

const [m, n, ...rooms]: number[] = fs.readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const need: number[] = Array(n + 1).fill(Infinity);
need[n - 1] = 1;
for (let at = m * n - 1; at >= 0; at--) need[at % n] = Math.max(1, Math.min(need[at % n], need[(at % n) + 1]) - rooms[at]);
console.log(need[0]);
