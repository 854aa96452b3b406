//! A literal is taken only if nothing computes with it. In each text, `§` stands for the grid.

use minhp::read::{Format, Input, Reader};

use super::{assert_all_read, assert_all_refused, read, read_with};

const NESTED: &str = "[[-2, 3], [4, -5]]";
const MATLAB: &str = "[-2 3; 4 -5]";
const ROOMS: &[&[i32]] = &[&[-2, 3], &[4, -5]];

const COMPUTED: &[&str] = &[
    "-§",
    "g = -§;",
    "g = - §",
    "g <- -§",
    "g<--§",
    "f(-§)",
    "return -§",
    "g = -(§)",
    "g = 2*§",
    "2 * §",
    "k* §",
    "g = 2 .* §",
    "g = 2.*§",
    "g = 2*-§",
    "10 - §",
    "1-§",
    "g = base - §",
    "f(10 - §)",
    "g = 1 + §",
    "g = 60 ./ §",
    "g = a \\ §",
    "g -= §",
    "g *= §",
    "g = 2 * ...\n  §",
    "g = 2 *\n  §",
    "§ * 3",
    "§*n",
    "§ * -1",
    "§*-1",
    "§ - 1",
    "g = §-1;",
    "g = § - offset",
    "§ .+ 1",
    "g = § - α",
    "§.map(r => r.map(x => 2 * x))",
    "§ .% 3",
    "§ / 2",
    "§.^2",
    "§^T",
    "§ × 2",
    "§ + §",
    "g = § +\n  other",
    "g = § ...\n  * 2",
    "§'",
    "g = §.';",
    "disp('a'); h = k'; g = §';",
    "g = (§)'",
    "§ᵀ",
    "§[0]",
    "§[::-1]",
    "§(:, 1)",
    "§.reverse()",
    "§\n  .slice(1)",
    "§ // the rooms\n  .reverse()",
    "§ /* the rooms */ .reverse()",
    "§.map(r => r.map(x => -x))",
    "§.map(r => r.reverse())",
    "§ |> transpose",
    "transpose(§)",
    "permutedims(§)",
    "repmat(§, 2, 1)",
    "int32(§)'",
    "Matrix(§) * 2",
    "**Input:** 2*§",
    "- 2*§",
    "* -§",
];

const COMPUTED_IN_PYTHON: &[&str] = &[
    "2*np.array(§)",
    "3 - np.array(§)",
    "~np.array(§)",
    "base - np.array(§)",
    "a @ np.array(§)",
    "a@np.array(§)",
    "np.array(§) @ a",
    "np.array(§) * k",
    "np.array(§) ** 2",
    "np.array(§) // 2",
    "np.array(§) % 7",
    "np.array(§, dtype=int).T",
    "np.array(§).astype(int).T",
    "np.array(§).astype(int) * 2",
    "np.array(§)[::-1]",
    "np.array(§)[[1, 0]]",
    "np.array(§ * 2)",
    "np.array(-§)",
    "(np.array(§)).T",
    "-np.array([§, §])",
    "[§, §][0]",
    "g = (\n    np.array(§)\n    * 2\n)",
    "g = (\n    np.array(§)  # the rooms\n    * 2\n)",
    "g = (\n    np.array(§)  # the rooms\n    .T\n)",
    "g = (\n    2 *  # twice\n    np.array(§)\n)",
    "g = (\n    2\n    * np.array(§)\n)",
    "g = np.array(§) \\\n    * 2",
    "np.matrix(§).T",
    "pd.DataFrame(§).T",
    "torch.tensor(§).t()",
    "torch.tensor(§).mul_(2)",
    "-tf.constant(§)",
    "np.transpose(§)",
    "np.transpose(np.array(§))",
    "np.flip(§, axis=0)",
    "np.add(§, 1)",
    "np.vstack([§, §])",
    "np.vstack((§, §))",
    "list(zip(*§))",
    "list(reversed(§))",
    "[[-x for x in row] for row in §]",
    "[row[::-1] for row in §]",
    "solve(2 * np.array(§))",
    "**Input:** `np.array(§)*2`",
];

/// These may leave the grid as it is, but nothing in the description says so.
const UNKNOWN: &[&str] = &[
    "assert f(§) == 7",
    "assert f(§) - 1 == 6",
    "assert 2 * f(§) == 14",
    "assert abs(f(§) - 7) < 1",
    "solve(§)[0]",
    "() => §",
    "cases << §",
    "cases.add(§)",
    "f(&§)",
    "+§",
    "In (0, 200]:\nExample\n- §",
    "-- §",
    "-=-=- §",
    "---\n§\n---",
    "§ *(answer 7)*",
    "n = 2, grid:-§",
    "§ - the first example",
    "g = § - Output: 7",
    "§ — 答案是7",
    "§ (2 x 2)",
    "§[^1]",
    "[code]§[/code]",
    "§'s answer",
    "f('g = §')",
    "f(r'g = §')",
    "\"g = §\\n\"",
    "g = § -- 7",
    "g = §\n-3",
    "t(§, 7)",
    "torch.tensor(§).to('cpu').long()",
    "~~np.array(§)~~",
    "np.array(§) - the first example",
    "np.vstack(§)",
    "np.save('g.npy', np.array(§))",
    "[list(row) for row in §]",
    "return @§",
    "g = §\nq.append([0, 0])\ndp = [[0] * n] * m",
    "g = §\nv = a * [1; 2]",
    "| § | 7 |",
    "§.map(|row| row.to_vec()).to_vec()",
    "§.map(|row| row.iter().map(|x| *x as i32))",
];

const BARE: &[&str] = &[
    "assert calculateMinimumHP(§) == 7",
    "g = §\nprint(solve(g))",
    "g == §",
    "g <- §",
    "g<-§",
    "g := §",
    "x -> §",
    "§ -> 7",
    "§ --> 7",
    "§ => 7",
    "- §",
    "  - §\n  - the answer is 7",
    "Example 1\n- §",
    "> - §",
    "* §",
    "+ §",
    "1. §",
    "*§*",
    "**§**",
    "**§** is the grid",
    "The grid is **§**.",
    "**g = §** gives 7",
    "**Input** §",
    "**Input:**§",
    "**Input:** § **Output:** 7",
    "`§`",
    "Input:- §",
    "Input: - §",
    "§. The answer is 7.",
    "'§'",
    "'''\ng = §'''",
    "// §",
    "x = 1; // §",
    "/* § */",
    "/* grid */ §",
    "/**\n * §\n * gives 7\n */",
    "g = § // 7",
    "g = § % 7",
    "g = § # 2 * 2",
    "g = § /* 7 */",
];

const BARE_IN_CODE: &[&str] = &[
    "np.array(§).astype(int)",
    "np.array(§, dtype=np.int32).tolist()",
    "- np.array(§)",
    "Vec::from(§) // 7",
    "_§_",
];

fn filled(texts: &[&str], grid: &str) -> Vec<String> {
    texts.iter().map(|text| text.replace('§', grid)).collect()
}

#[test]
fn an_operand_is_refused() {
    let texts = [
        filled(COMPUTED, NESTED),
        filled(COMPUTED, MATLAB),
        filled(COMPUTED_IN_PYTHON, NESTED),
        [
            "t(rbind(c(1, 2), c(3, 4)))",
            "rbind(c(1, 2), c(3, 4)) %>% t()",
            "Transpose[{{1, 2}, {3, 4}}]",
            "-array![[1, 2], [3, 4]]",
            "-[1; 2]",
            "[0] * 2\n[1, 2]\n[3, 4]",
        ]
        .map(String::from)
        .to_vec(),
    ]
    .concat();
    let cases: Vec<_> = texts.iter().map(|text| (&**text, "line ")).collect();
    assert_all_refused(&cases);
}

#[test]
fn computing_within_a_literal_is_refused() {
    let texts = [
        "[[0] * 3] * 3",
        "[-[1, 2], [3, 4]]",
        "[[1, 2], -[3, 4]]",
        "[[1, 2] + [3], [4, 5, 6]]",
        "[[1, 2][::-1], [3, 4]]",
        "[[1, 2]', [3, 4]']",
        "[np.array([1, 2]), 2 * np.array([3, 4])]",
        "[1 2*3; 4 5]",
        "[1 - 2\n 4 5 6]",
    ];
    assert_all_refused(&texts.map(|text| (text, "line ")));
}

#[test]
fn what_does_not_compute_is_read() {
    let texts = [
        filled(BARE, NESTED),
        filled(BARE, MATLAB),
        filled(BARE_IN_CODE, NESTED),
    ]
    .concat();
    // MATLAB's form is not looked for in a list.
    let texts: Vec<&str> = texts
        .iter()
        .map(String::as_str)
        .filter(|text| !text.contains("[[-2 3"))
        .collect();
    assert_all_read(&texts, ROOMS);
}

#[test]
fn other_code_is_refused_until_the_format_is_given() {
    for text in filled(UNKNOWN, NESTED) {
        assert!(read(&*text).is_err(), "{text}");
        let forced = read_with(&Reader::new().format(Format::Literal), &*text);
        assert_eq!(
            forced.as_ref().map(|it| &it[0][..] == ROOMS),
            Ok(true),
            "{text}"
        );
    }
}

#[test]
fn a_large_literal_is_judged_as_a_small_one_is() {
    // Padding makes it large enough for the fast reader, with few rows to read.
    let large = format!("[{}]", ["[-2, 3]"; 500].join(&format!(",{:150}", "")));
    let mut streamed = 0;
    for template in [COMPUTED, COMPUTED_IN_PYTHON, BARE, BARE_IN_CODE].concat() {
        let input = Input::from_bytes("in", template.replace('§', &large));
        if Reader::new().stream(&input, |_| {}).unwrap().is_some() {
            assert!(read(template.replace('§', NESTED)).is_ok(), "{template}");
            streamed += 1;
        }
    }
    assert!(streamed > 20, "{streamed}");
}

#[test]
fn rows_added_one_by_one_are_never_several_grids() {
    let calls = [
        "g.add(new LinkedList<>(List.of(§)));",
        "g.add(new ArrayList(Arrays.asList(§)));",
        "g.add(List.of(§));",
        "g.Add(new List<int>(new[] {§}));",
        "g.push_back({§});",
        "g.push(Vec::from([§]));",
        "g.append([§])",
        "g.append(list((§)))",
        "g.append(np.array([§]))",
        "g.extend([[§]])",
        "g += [[§]]",
        "g = np.vstack([g, [[§]]])",
        "g[i] = np.array([§])",
        "g = append(g, []int{§})",
    ];
    for last in ["4, -5, 6", "4, -5"] {
        let texts =
            calls.map(|call| [call.replace('§', "-2, 3, 1"), call.replace('§', last)].join("\n"));
        assert_all_refused(&texts.each_ref().map(|text| (&**text, "line ")));
    }
    assert_all_refused(&[("g = [[1, 2], [3, 4]]\ng.append([5, 6])", "runs no code")]);
}

#[test]
fn a_line_end_ends_a_row_in_matlab_and_julia() {
    let texts = [
        "g = [-2 3\n      4 -5]",
        "[-2 3\n 4 -5]",
        "g = [\n  -2 3\n  4 -5\n];",
        "g = [-2, 3\n     4, -5];",
        "g = [-2 3 % top\n\n 4 -5 % bottom\n];",
        "g = Int32[-2 3\r\n 4 -5]",
        "calculateMinimumHP([-2 3\n       4 -5])",
    ];
    assert_all_read(&texts, ROOMS);
    assert_all_read(&["g = [1\n2]"], &[&[1], &[2]]);
    assert_all_read(&["[1, 2,\n 3, 4]", "[1, 2\n, 3, 4]"], &[&[1, 2, 3, 4]]);
    assert_all_refused(&[
        ("[1 2 3\n 4 5]", "this row has 2 values"),
        ("g = -[1 2\n 3 4]", "runs no code"),
        ("[[1, 2\n 3, 4]]", "use commas"),
    ]);
}

#[test]
fn a_long_row_that_numpy_wraps_stays_one_row() {
    let cells = vec!["-10"; 36];
    let lines: Vec<String> = cells.chunks(18).map(|line| line.join(" ")).collect();
    assert_all_read(&[&format!("[[{}]]", lines.join("\n  "))], &[&[-10; 36]]);
}

#[test]
fn a_grid_s_own_methods_and_declared_size_may_change_it() {
    assert_all_refused(&[
        (
            "const d = [[5],[-9]];\nconsole.log(d.reverse());",
            "runs no code",
        ),
        ("d = [[-1],[-9]]\nprint(d.pop())", "runs no code"),
        ("int d[2][2] = {{-2},{-5}};", "the compiler would pad"),
        ("int d[2][2] = {{-1,-9}};", "the compiler would pad"),
    ]);
    let main = "d = [[-2, 3], [4, -5]]\nif __name__ == '__main__':\n    print(s.calculateMinimumHP(d.copy()))";
    assert_all_read(&[main, "int d[2][2] = {{-2, 3,}, {4, /* x */ -5}};"], ROOMS);
}
