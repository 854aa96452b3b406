import castle from "../../../examples/levels/castle/castle.txt";
import castleRules from "../../../examples/levels/castle/rules.toml";
import crypt from "../../../examples/levels/crypt.txt";
import spireRules from "../../../examples/levels/spire/rules.toml";
import spire from "../../../examples/levels/spire/spire.txt";
import cryptRules from "../../../examples/rules.toml";

/** Each has a name in the catalogue. */
export const EXAMPLES = [
  { name: "exampleDungeon", level: { path: "crypt.txt", text: crypt, rules: cryptRules } },
  { name: "exampleCastle", level: { path: "castle.txt", text: castle, rules: castleRules } },
  { name: "exampleTower", level: { path: "spire.txt", text: spire, rules: spireRules } },
];

const FIRST_RULES = `[legend]
M = -10
P = 10
"~" = "-2:repeat"
k = "+key"
D = "-key"
`;

/** An empty hall, with a few things to paint it with. */
export function newLevel(): { text: string; rules: string } {
  const [wall, floor] = ["#".repeat(15), `#${".".repeat(13)}#`];
  const rows = [wall, floor.replace("#.", "#S"), ...Array(7).fill(floor), floor.replace(".#", "E#"), wall];
  return { text: `${rows.join("\n")}\n`, rules: FIRST_RULES };
}
