"""The page's own reader gives the grid that the strict command reads, or refuses.

The Python package stands in for the command, as both call the library's reader.
"""

import json
import random
import re
import shutil
import subprocess

import minhp
import pytest

MAX_SIDE = 30
PARSE_ALL = f"""
import {{ readFileSync }} from "node:fs";
import {{ parseGrid }} from "./parse.js";
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map((text) => parseGrid(text, {MAX_SIDE}))));
"""

PROBLEM_PAGE = """174. Dungeon Game
The dungeon consists of m x n rooms laid out in a 2D grid. Some rooms are empty (represented as 0).

Example 1:

Input: dungeon = §
Output: 7
Explanation: The knight's health must be at least 7 if he follows the path: RIGHT-> RIGHT -> DOWN.

Constraints:

m == dungeon.length
n == dungeon[i].length
1 <= m, n <= 200
-1000 <= dungeon[i][j] <= 1000
"""
CHINESE_PAGE = """174. 地下城游戏
地下城是由 m x n 个房间组成的二维网格。有的房间是空的（房间里的值为 0），有的会扣血。

示例 1：

输入：dungeon = §
输出：7
解释：如果骑士沿着 右 -> 右 -> 下 -> 下 走，则初始血量至少为 7 。

提示：

1 <= m, n <= 200
-1000 <= dungeon[i][j] <= 1000
"""

# A form is the text around the rows (§), a row around its cells (§), and what parts rows and cells.
# In the text, ↕ and ↔ are the numbers of rows and of columns.
BRACKETED = [
    ("[§]", "[§]", ",", ","),
    ("[\n§\n]\n", "  [\n    §\n  ]", ",\n", ",\n    "),
    (PROBLEM_PAGE.replace("§", "[§]"), "[§]", ",", ","),
    (CHINESE_PAGE.replace("§", "[§]"), "[§]", ",", ","),
    ("Input: dungeon = [§] Output: 7", "[§]", ",", ","),
    ("dungeon =\n[§]", "[§]", ",", ","),
    ("【§】", "【§】", "，", "，"),
    ("```json\n[§]\n```", "[§]", ", ", ", "),
    ("vector<vector<int>> dungeon = {§};", "{§}", ", ", ", "),
    ("std::vector<std::vector<int>> d{\r\n§\r\n};", "  {§},  // a row, 1 of 3", "\r\n", ", "),
    ("auto d = vector<vector<int>>{§};", "vector<int>{§}", ", /* next */ ", ", "),
    ("int d[↕][↔] = { § };", "{ § }", ", ", ", "),
    ("int[][] dungeon = {§};", "{§}", ", ", ", "),
    ("int[][] d = new int[][] {\n§\n};", "    new int[]{§}", ",\n", ", "),
    ("List<List<Integer>> d = List.of(§);", "List.of(§)", ", ", ", "),
    ("int[,] d = new int[,] {§};", "{§}", ", ", ", "),
    ("dungeon: list[list[int]] = [\n§]  # the rooms", "    [§],  # a row\n", "", ", "),
    ("import numpy as np\nd = np.array([§], dtype=np.int32)", "[§]", ",\n       ", ", "),
    ("[§]", "[ §]", "\n ", "  "),
    ("const dungeon: number[][] = [§]; // → 7", "[§]", ", ", ", "),
    ("d := [][]int{\n§}", "\t{§},\n", "", ", "),
    ("var d = [↕][↔]int{§}", "[↔]int{§}", ", ", ", "),
    ("let d: Vec<Vec<i32>> = vec![§];", "vec![§]", ", ", ", "),
    ("let d: [[i32; ↔]; ↕] = [§];", "[§]", ", ", ", "),
]
LINED = [
    *(("§\n", "§", "\n", delimiter) for delimiter in [" ", ",", ", ", "\t", ";", "，"]),
    ("\ufeff§\r\n\r\n", "§,", "\r\n", ","),
    ("§", "§\t", "\n", "\t"),
    ("§", "§", "\n\n", " "),
    ("\n§", "  § ", "\n", "   "),
    ("↕ ↔\n§\n", "§", "\n", " "),
    ("↕\t↔\n§\n", "§", "\n", "\t"),
    ("↕ ↔\n§", "§", " ", " "),
    ("1\n\n↕ ↔\n§", "§", "\n", " "),
]
# These are refused for some grids, or for all.
RISKY = [("↕ ↔ §", "§", " ", " "), ("1 ↕ ↔\n§", "§", "\n", " "), ("↔ ↕\n§", "§", "\n", " "), ("§\n\n§", "§", "\n", " ")]

SPLINTERS = [
    *"[]{}(),;:=.-+*/\\#%&|<>@!~'\"`_ \t\n\r0129eLxS。−²\u00a0\u2028\x0b",
    *[
        "\n\n",
        "//",
        "/*",
        "*/",
        "...",
        "00",
        ".0",
        ".000",
        ",000",
        "1 2\n",
        "0,1,2\n",
        "\n3 4 5\n6 7 8\n",
        "2147483648",
    ],
    *[".T", "[0]", "[i]", "[]", "()", "(a)", " * 2", " // 2", " - x", "- ", "+= ", "\n.reverse()", " # c\n", "// "],
    *[
        "np.array(",
        "np.flip(",
        "List.of(",
        "vec!",
        "new int[]",
        "[[1,-2]]",
        "\n[[5]]\n",
        "\nd.append([1, 2])",
        "Total ",
    ],
]


def write(form, rooms):
    around, row, between_rows, between_cells = form
    rows = between_rows.join(row.replace("§", between_cells.join(map(str, cells))) for cells in rooms)
    return around.replace("§", rows).replace("↕", str(len(rooms))).replace("↔", str(len(rooms[0])))


def random_rooms(rng):
    """Often with small numbers that pass for a size, and with edges that count up."""
    rows, cols = rng.randint(1, 4), rng.randint(1, 4)
    low, high = rng.choice([(1, 2), (0, 3), (-9, 9), (100, 999), (-1200, 1200), (-(2**31), 2**31 - 1)])
    rooms = [[rng.randint(low, high) for _ in range(cols)] for _ in range(rows)]
    first, (down, across) = rng.choice([0, 1, 2, 1999]), rng.choice([(cols, 1), (1, rows), (1, 1)])
    counted = rng.choice([(0, 0), (0, 0), (0, 0), (1, cols), (rows, 1), (rows, cols)])
    for row in range(counted[0]):
        rooms[row][: counted[1]] = [first + row * down + col * across for col in range(counted[1])]
    return rooms


def mutate(text, rng):
    for _ in range(rng.choice([1, 1, 2, 3])):
        # What stands beside a bracket or a line end matters most.
        edges = [at for mark in re.finditer(r"^|$|[][{}()\n]", text) for at in mark.span()]
        at = rng.choice([rng.choice(edges), rng.randint(0, len(text))])
        text = text[:at] + rng.choice([rng.choice(SPLINTERS)] * 4 + [""]) + text[at + rng.choice([0, 0, 0, 1, 3]) :]
    return text


@pytest.fixture(scope="module")
def parse_all(need, root, tmp_path_factory):
    node, folder = need("node"), tmp_path_factory.mktemp("page")
    shutil.copytree(root / "crates/minhp-cli/src/explain/page", folder, dirs_exist_ok=True)
    (folder / "package.json").write_text('{"type": "module"}')

    def run(texts):
        call = [node, "--input-type=module", "--eval", PARSE_ALL]
        return json.loads(subprocess.check_output(call, input=json.dumps(texts).encode(), cwd=folder, timeout=120))

    return run


@pytest.fixture
def compare(parse_all, root, tmp_path):
    """Checks all that the page says of some texts, and gives it."""
    path, templates = tmp_path / "text", []
    for language in ["en", "zh"]:
        lines = (root / f"crates/minhp/src/words/{language}/page.txt").read_text("utf-8")
        templates.append(dict(re.findall(r"(?m)^(\w+) = (.*)", lines)))

    def read_strictly(text):
        path.write_bytes(text.encode())
        try:
            levels = minhp.read_all(path, strict=True)
            return {"rooms": [list(map(int, row)) for row in levels[0].symbols], "grids": len(levels)}
        except ValueError as error:
            return str(error)

    def run(texts):
        results, wrong = parse_all(texts), []
        for text, result in zip(texts, results, strict=True):
            if "problem" in result:
                for words in templates:
                    assert "{" not in words[result["problem"]].format_map({**result["values"], "text": ""})
            elif result != (expected := read_strictly(text)):
                wrong.append((text, result, expected))
        assert wrong == []
        return results

    return run


@pytest.mark.parametrize("rooms", [[[-2, -3, 3], [-5, -10, 1]], [[1, 2, 3], [4, 5, 6]], [[-(2**31)] * 30] * 30])
def test_the_ordinary_forms_are_read(compare, rooms):
    texts = [write(form, rooms) for form in BRACKETED + LINED]
    assert dict(zip(texts, compare(texts), strict=True)) == {text: {"rooms": rooms, "grids": 1} for text in texts}


def test_several_grids_are_counted(compare):
    texts = [
        "Input: dungeon = [[-2,1]]\nOutput: 3\n\nExample 2:\nInput: dungeon = [[0]]\nOutput: 1",
        "[[-2,1]]\n[[0]]",
        "int[][] a = {{-2, 1}}; int[][] b = {{0}};",
        "2\n1 2\n-2 1\n1 1\n0",
    ]
    assert compare(texts) == [{"rooms": [[-2, 1]], "grids": 2}] * len(texts)


REFUSALS = [
    ("2 2\n-2 -3\n-5 -10", "pasteSizeOrRooms", 1, 1),
    ("2 2 -2 -3 -5 -10", "pasteSizeOrRooms", 1, 1),
    ("\n0,1,2\n-4,-5,-6", "pasteHeaderOrRooms", 2, 1),
    ("1,-4\n2,-5\n3,-6", "pasteLabelsOrRooms", 1, 1),
    ("-1\t\t-2\n-3\t\t-4", "pasteEmptyCell", 1, 4),
    ("[[1,,2]]", "pasteEmptyCell", 1, 5),
    ("d = -np.array([[1, 2], [3, 4]])", "pasteCode", 1, 5),
    ("np.array([[1, 2], [3, 4]]) // 2", "pasteCode", 1, 28),
    ("[[1, 2], [3, 4]] // rooms\n  .reverse()", "pasteCode", 1, 18),
    ("[[0] * 3] * 3", "pasteBrackets", 1, 6),
    ("3 3\n1 2 3\n4 5 6", "pasteUnlikeSize", 1, 1),
    ("3 2\n1 2 3\n4 5 6", "pasteUnlikeSize", 1, 1),
    ("2 3\n1 2\n3 4\n5 6", "pasteSizeOrRooms", 1, 1),
    ("2\n1 3\n1 2 3", "pasteUnlikeCount", 1, 1),
    ("[[1, 2],\n [3]]", "pasteRagged", 2, 3),
    ("[[1, 2],\n [3, 4]", "pasteCutShort", 2, 8),
    ("[[1, 2³]]", "pasteBadCell", 1, 6),
    ("[[2147483648]]", "pasteBadCell", 1, 3),
    ("-1,000\n-2,000", "pasteBadCell", 1, 4),
    ("010\n110", "pasteBadCell", 1, 1),
    ("101\n110", "pasteDigitsOrRooms", 1, 1),
    ("-1 -2\n-3 -4\n\n-5 -6\n-7 -8", "pasteEmptyLine", 3, 1),
    ("[[1]]\n\n5 6\n7 8", "pasteStrayRow", 3, 1),
    (" \n", "pasteNoGrid", None, None),
    (str([[0] * (MAX_SIDE + 1)]), "tooLarge", None, None),
    ("1 " * 30_000, "pasteTooLong", None, None),
]


def test_a_refusal_names_the_cause_and_the_place(compare):
    texts = [text for text, *_ in REFUSALS]
    found = [
        (text, result.get("problem"), *map(result.get("values", {}).get, ["line", "column"]))
        for text, result in zip(texts, compare(texts), strict=True)
    ]
    assert found == REFUSALS


def test_every_sample(compare, root):
    folders = [*root.glob("crates/*/tests/data"), root / "examples", root / "docs", root / "tests"]
    files = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    texts = [path.read_bytes().decode(errors="replace") for path in files]
    assert sum("rooms" in result for result in compare(texts)) >= 25


def test_random_texts(compare):
    rng, texts = random.Random(174), []
    for _ in range(5000):
        text = write(rng.choice(rng.choice([BRACKETED, LINED + RISKY])), random_rooms(rng))
        texts += [text, *(mutate(text, rng) for _ in range(5))]
    read = sum("rooms" in result for result in compare(texts))
    assert len(texts) / 5 < read < len(texts) * 4 / 5
