"""A reader of Chinese meets no English of ours, and one word for each thing."""

import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

# The Latin words that are no English. A flag, an extension, or a name such as NumPy is known by its form.
TYPED = """minhp solve show explain check gen rules en zh wall floor start exit once repeat needs all to covers
    right-down legend cap step-cost moves rooms others blank exits strict minhp-repeat true false spoj
    fight within opens attack"""
CODE = """need max min next room below right main print int astype tolist write Solution freopen ifndef grades
    npm pip install zcat rustup gcc clang lodash datastructures-js uthash sortedcontainers numpy typescript"""
FORMATS = "literal table sized cases npy xlsx map tiled ldtk"
NAMES = "Go Landlock Linux Lua Markdown Mono Node Python Rust Tiled Unicode Windows English gbk Pyodide"
NOT_ENGLISH = set(f"{TYPED} {CODE} {FORMATS} {NAMES}".split())


def english_in(text):
    words = re.findall(r"[-.]*[A-Za-z][-\w]*", text, re.ASCII)
    return {word for word in words if re.fullmatch("[A-Za-z][-a-z]+", word)} - NOT_ENGLISH


def chinese_lines():
    """Each key with its words, without the names of its gaps."""
    for file in (ROOT / "crates/minhp/src/words/zh").iterdir():
        for name, line in re.findall(r"^([^#\s]+) = (.*)", file.read_text("utf-8"), re.MULTILINE):
            yield f"{file.stem}.{name}", re.sub(r"\{\w+(:\w+)?|\\[ns]", " ", line)


def test_english_is_told_from_code():
    assert english_in("请安装 Go 1.21 or later，用 --level 或 NumPy 的 .npy。Error") == {"or", "later", "Error"}


def test_no_line_holds_english():
    assert {key: english_in(line) for key, line in chinese_lines() if english_in(line)} == {}


def test_each_thing_has_the_word_of_the_glossary():
    _, table = (ROOT / "CONTRIBUTING.md").read_text("utf-8").split("### In Chinese")
    rows = re.findall(r"^\| [^|]+ \| ([一-鿿]+) \| ?(.*?) \|$", table, re.MULTILINE)
    texts = dict(chinese_lines(), readme=(ROOT / "README.zh-CN.md").read_text("utf-8"))
    assert len(rows) == table.count("\n| ") - 1
    for word, rivals in rows:
        assert any(word in text for text in texts.values()), word
        for rival in filter(None, rivals.split("、")):
            assert [key for key, text in texts.items() if rival in text] == [], f"write {word}, not {rival}"


def assert_chinese(text, *given):
    """What is quoted, what stands on a line apart, and what was `given` are not our words."""
    ours = re.sub(r'“.*?”|".*?"|\'.*?\'|^    .*|^  原始信息：.*', "", text, flags=re.MULTILINE)
    assert english_in(ours) <= english_in(" ".join(map(str, given))), text
    assert not re.search("MEANING|SYMBOL|ITEM|NUMBER|NAME|LABEL|ROW", text), text
    assert all(re.search("[一-鿿]", line) for line in ours.splitlines() if line), text


def samples():
    """The folder and the arguments of each sample that may be refused."""
    for folder in ["refuse", "read", "tiled", "workbooks"]:
        for file in sorted((ROOT / "crates/minhp/tests/data" / folder).iterdir()):
            yield pytest.param(file.parent, [file.name], id=f"{folder}/{file.name}")
    for cases in sorted(ROOT.glob("crates/minhp-cli/tests/data/*/cases.jsonl")):
        for case in map(json.loads, cases.read_text("utf-8").splitlines()):
            yield pytest.param(cases.parent, [case["file"], *case["args"]], id=f"{cases.parent.name}/{case['file']}")


@pytest.mark.parametrize(("folder", "arguments"), list(samples()))
def test_only_what_is_said_of_a_sample_changes(command, folder, arguments):
    for flags in [[], ["--json"]]:
        english, chinese = (command("solve", *arguments, *flags, "--lang", code, cwd=folder) for code in ["en", "zh"])
        assert (chinese.returncode, chinese.stdout) == (english.returncode, english.stdout)
        assert bool(chinese.stderr) == bool(english.stderr)
        assert_chinese(chinese.stderr, *arguments)


@pytest.fixture
def folder(tmp_path):
    files = {
        "map.txt": "SDME\n",
        "bad.toml": "speed = 3\n",
        "bad.tmx": '<?xml version="1.0"?><map><layer></map>',
        "empty.md": "",
        "twins.py": "".join(f"class {name}:\n    def calculateMinimumHP(self, grid): return 1\n" for name in "AB"),
        "one.c": "int main() {}\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("solve [[1,2],[3]]", "错误：命令行参数：第 1 行"),
        ("solve absent.csv", "没有这个文件"),
        ("solve .", "这是文件夹"),
        ("solve map.txt/below", "有一级不是文件夹"),
        ("solve map.txt", "--legend 'D=含义'"),
        ("solve map.txt --legend D=-key --legend M=-1", "--legend '符号=+key'"),
        ("solve map.txt --rules bad.toml", "请改正\n  原始信息："),
        ("solve bad.tmx", "重新保存\n  原始信息："),
        ("solve [[1]] --cap 0", "血量上限不能是 0"),
        ("solve [[1]] [[-9]] --health 5 --legend Q=1", "1 个可以通关、1 个无法通关"),
        ("show [[1]] -o picture.gif", "结尾"),
        ("advise [[0]] --start 5,5", "起点不在"),
        ("explain map.txt", "\n  explain 只讲"),
        ("gen --size 1x1 --kind tricky", "注意："),
        ("gen --suite map.txt", "已经有同名的文件"),
        ("check absent.py", "没有这个文件"),
        ("check empty.md", "没有找到题解"),
        ("check one.c", "请安装 gcc 或 clang"),
        ("check twins.py --json", "A、B 这几个类"),
        ("check -- ./map.txt", "没有权限"),
        ("check --json -- false", "退出码是 1"),
        ("map.txt", "minhp solve map.txt"),
        ("slove", "是不是想写 solve"),
        ("solve --helth 3", "是不是想写 --health"),
        ("solve --health x", "--health 的值不能是"),
        ("solve --health", "需要一个值"),
        ("solve --json=1", "不能带值"),
        ("solve --json --json", "只能写一次"),
        ("solve --header --no-header", "不能和 --no-header"),
        ("solve --moves 3", "right-down、4 或 8"),
        ("solve --legend M", "符号=含义"),
        ("solve --legend M=what", "+道具"),
        ("solve --start 1", "行,列"),
        ("gen", "缺少必需的参数：--size"),
        ("gen --size 0", "行数x列数"),
        ("gen --size 1x1 --format x", "literal、table"),
    ],
)
def test_every_command_speaks_chinese(command, folder, line, said):
    first, *rest = line.split()
    done = command(first, "--lang=zh", *rest, cwd=folder, env={"CC": "/0"})
    assert said in done.stderr
    assert_chinese(done.stderr, re.sub(r"\W", " ", line))


def test_the_flag_counts_even_after_a_bad_one(command):
    assert command("solve", "--helth", "3", "--lang", "zh").stderr.startswith("错误：")
    assert command("check", "--", "./absent", "--lang", "zh").stderr.startswith("error: ")


@pytest.mark.parametrize("name", ["solve", "gen", "show", "advise", "rules", "explain", "check"])
def test_all_but_solve_and_gen_follow_the_locale(command, name):
    said = command(name, "--unheard-of", env={"LC_ALL": "zh_CN.UTF-8"}).stderr
    assert said.startswith("error: " if name in ["solve", "gen"] else "错误：")


def test_the_json_of_check_is_the_same(command, folder):
    english, chinese = (
        command("check", "absent.py", "empty.md", "one.c", "--json", "--lang", code, cwd=folder, env={"CC": "/0"})
        for code in ["en", "zh"]
    )
    assert chinese.stdout == english.stdout
    assert english.stdout.count('"error":') == 3
    assert_chinese(chinese.stderr, "absent empty one")


def test_a_draft_of_rules_is_chinese_and_can_be_read_back(command, folder):
    draft = command("rules", "map.txt", "--legend=D=-1", "--legend=M=-2", "--all", "--lang=zh", cwd=folder).stdout
    assert english_in(draft) == set()
    (folder / "rules.toml").write_text(re.sub("^# ", "", draft, flags=re.MULTILINE), "utf-8")
    assert command("solve", "map.txt", "--rules", "rules.toml", cwd=folder).stdout == "4\n"
