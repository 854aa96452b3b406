use super::{assert_all_read, assert_all_refused, read};

#[test]
fn a_grid_is_found_in_any_language() {
    let texts = [
        "```json\n[[-2, 3],\n [4, -5]]\n```",
        "\"[[-2,3],[4,-5]]\"",
        r"dungeon = \[\[-2,3\],\[4,-5\]\]",
        "**Input:** `dungeon = [[-2,3],[4,-5]]`\n**Output:** 3\nConstraints: -1000 <= dungeon[i][j] <= 1000, (m, n) in [1, 200]",
        "assert Solution().calculateMinimumHP([[-2,3],[4,-5]]) == 3",
        ">>> g = [[-2, 3],\n...      [4, -5]]",
        "// [[-2, 3],\n//  [4, -5]]",
        "/*\n * [\n *   [-2, 3],\n *   [4, -5]\n * ]\n */",
        "g = [\n  [-2, 3],  # top [0]\n  # [9, 9],\n  [4, -5],\n]",
        "int g[][2] = {{-2, /* 7 */ 3}, {4, -5}};",
        "var g = new int[][] { new int[] {-2, 3}, new[] {4, -5} };",
        "var g = new int[2,2] {{-2, 3}, {4, -5}};",
        "g := [2][2]int{[2]int{-2, 3}, {4, -5}}",
        "let g: [[i32; 2]; 2] = [[-2i32, 3], [4, -5]];",
        "let g: &[&[i64]] = &[&[-2, 3], &[4, -5]];",
        "vec![[-2, 3].to_vec(), [4, -5].to_vec()]",
        "val g = arrayOf(intArrayOf(-2, 3), intArrayOf(4, -5))",
        "List.of(List.of(-2L, 3L), List.of(4L, -5L))",
        "Arrays.asList(new ArrayList<>(Arrays.asList(-2, 3)), new ArrayList<>(Arrays.asList(4, -5)))",
        "$g = array(array(-2, 3), array(4, -5));",
        "g <- rbind(c(-2, 3), c(4, -5))",
        "std::array<std::array<int, 2>, 2> g{{{-2, 3}, {4, -5}}};",
        "vector<vector<int>> g = {vector<int>{-2, 3}, vector<int>({4, -5})};",
        "[[np.int64(-2), np.int64(3)], [np.int64(4), (-5)]]",
        "[array([-2,  3], dtype=int32), array([ 4, -5], dtype=int32)]",
        "array([[-2.,  3.],\n       [ 4., -5.]], shape=(2, 2))",
        "tensor([[-2,  3], [ 4, -5]])",
        "A = [-2, 3;\n      4, -5];",
        "var g = new List<List<int>> { new() {-2, 3}, new List<int>() {4, -5} };",
        "grid:\n  - [-2, 3]\n  - [4, -5]\n",
        "<!-- problem -->\nInput: dungeon = [[-2,3],[4,-5]]",
        "[-2, 3]\n\n[4, -5]\n",
        "[-2, 3]\n[4, -5]\n",
        "The grid:\n{-2, 3},\n{4, -5}\nOutput: 3",
        "［［－２，３］，［４，–５］］",
    ];
    assert_all_read(&texts, &[&[-2, 3], &[4, -5]]);
    assert_all_read(
        &["[[1_000]]", "{{1'000}}", "[[1e3]]", "((1000,),)", "[1000]"],
        &[&[1000]],
    );
    assert_all_read(&["[1; 2]", "[[1],[2]]", "[1]\n[2]"], &[&[1], &[2]]);
}

#[test]
fn several_grids_come_in_order() {
    for text in [
        "[[1]]\n[[2]]",
        "[[[1]], [[2]]]",
        "Input: [[1]]\nOutput: 1\n\nInput: [[2]]\nOutput: 1",
        "[[[1]]\n\n [[2]]]",
    ] {
        assert_eq!(read(text), Ok(vec![vec![vec![1]], vec![vec![2]]]), "{text}");
    }
}

#[test]
fn a_damaged_grid_is_never_read_in_part_or_passed_over() {
    assert_all_refused(&[
        ("[[1]]\n[[1,2],[3,x]]\n[[2]]", "line 2, column 11"),
        ("[[1]]\n[[x]]\n[[2]]", "line 2"),
        ("[[1]]\n[[]]", "no rooms"),
        ("[]", "no rooms"),
        ("[[1,2],[]]", "0 values"),
        ("[[1,2],3]", "not a row"),
        ("[3,[1,2]]", "not a row"),
        ("[[1,2],[[3],[4]]]", "not a row"),
        ("[[1,2],[3,[4]]]", "not a row"),
        ("[[1,2]],[3,4]]", "closes nothing"),
        ("[[1,2],3,4]]", "closes nothing"),
        ("[[1,2,[3,4]]", "ends inside"),
        ("[1,2],[3,4]]", "closes nothing"),
        ("[1,2],\n[3,4]]", "closes nothing"),
        ("[[1,2],\n[3,4]", "ends inside"),
        ("[1,2]\n[3,4", "ends inside"),
        ("[[[1]],[[2]]", "ends inside"),
        ("[[1]]\n[[2", "ends inside"),
        ("[[1]]\n[[", "ends inside"),
        ("[[1,2),[3,4]]", "is due"),
        ("[[1,,2]]", "missing"),
        ("[[1,2 3]]", "use commas"),
        ("[[1, - 2]]", "runs no code"),
        ("[[1-2]]", "1-2"),
        ("[[1,null]]", "null"),
        ("[[1,2],[3:4]]", "line 1"),
        ("[[1.5]]", "not a whole number"),
        ("[[2147483648]]", "outside the limit"),
        ("[[0x10]]", "0x10"),
        ("[[1,2]] * 3", "runs no code"),
        ("[[-1] * 3] * 2", "line 1"),
        ("vec![vec![-1, 2]; 3]", "semicolon"),
        ("[1 2; 3]", "1 value"),
        ("[1 2; 3 x]", "line 1"),
        ("[[[[1]]]]", "four deep"),
        ("dungeon = [1,2,3]", "one list"),
        (
            r#"{"input": "[[-2,3],[4,-5]]", "size": [2, 2]}"#,
            "keep only the grid",
        ),
        ("[[-1; 3], [-2; 3]]", "semicolon"),
        ("d = {vector<int>(3, -5), vector<int>(3, -2)};", "line 1"),
        (&("[".repeat(100_000) + "1"), "limit of 256"),
    ]);
}

#[test]
fn an_excerpt_is_short_and_harmless() {
    let message = read(format!(
        "[[{}\u{1b}[2J,{}1]]",
        "1,".repeat(50_000),
        "2,".repeat(50_000)
    ))
    .unwrap_err();
    assert!(
        message.len() < 600 && !message.contains('\u{1b}'),
        "{message}"
    );
}

#[test]
fn code_that_works_out_rooms_is_refused() {
    let texts = [
        "np.array([-2, 3, 4, -5]).reshape(2, 2)",
        "d = -np.array([[2, 3], [5, 10]])",
        "np.array([[2, 3], [5, 10]]) * -10",
        "[-np.array([2, 3]), -np.array([5, 10])]",
        "(2) [Array(2), Array(2)]\n0: (2) [-2, 3]\n1: (2) [4, -5]",
    ];
    assert_all_refused(&texts.map(|text| (text, "runs no code")));
    assert_all_refused(&[("[1,2]\n[3,4]\n\n[5,6]\n[7,8]", "several grids")]);
}
