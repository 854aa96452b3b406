use crate::{Folder, pipe, run};

fn grids(flags: &str) -> Vec<Vec<Vec<i64>>> {
    run(&format!("gen {flags}"))
        .json()
        .into_iter()
        .map(|grid| serde_json::from_value(grid).unwrap())
        .collect()
}

/// Users keep seeds and files, so what is in `data/stored` must never be renewed.
#[test]
fn a_seed_gives_the_same_grids_in_every_release() {
    let stored = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/stored");
    for (name, flags, answers) in [
        ("harsh.txt", "--size 3x4 --count 2", "1392\n1455\n"),
        (
            "uniform.csv",
            "--size 4x3 --kind uniform --range -2147483648..2147483647 --seed 7",
            "2330387451\n",
        ),
        (
            "extreme.sized",
            "--size 3x5 --kind extreme --seed 18446744073709551615 --format sized",
            "2001\n",
        ),
        (
            "harsh.cases",
            "--size 2x3 --range -9..9 --count 3 --seed 1 --format cases",
            "5\n10\n12\n",
        ),
        ("harsh.npy", "--size 2x3 --count 2 --seed 2", "1261\n1310\n"),
    ] {
        let folder = Folder::with(&[]);
        folder.run(&format!("gen {flags} -o {name}"));
        assert_eq!(
            folder.read(name),
            std::fs::read(stored.join(name)).unwrap(),
            "{name}"
        );
        assert_eq!(folder.run(&format!("solve {name}")).out, answers, "{name}");
    }
}

#[test]
fn every_format_holds_the_same_grid() {
    let folder = Folder::with(&[]);
    for size in ["1x1", "1x7", "7x1", "2x2", "9x2", "30x40"] {
        let tables = ["literal", "table", "sized", "cases", "npy"].map(|format| {
            folder.run(&format!("gen --size {size} --format {format} -o grid"));
            folder
                .run(&format!("solve grid --table --format {format}"))
                .out
        });
        assert!(
            tables
                .iter()
                .all(|table| table.contains("need") && *table == tables[0]),
            "{size}: {tables:?}"
        );
    }
}

#[test]
fn kinds_keep_to_their_range() {
    let values = |kind: &str| {
        let rooms = grids(&format!("--size 20x20 --range -10..8 --kind {kind}"))
            .concat()
            .concat();
        Vec::from_iter(std::collections::BTreeSet::from_iter(rooms))
    };
    assert_eq!(values("uniform"), Vec::from_iter(-10..=8));
    assert_eq!(values("harsh"), Vec::from_iter(-10..=2));
    assert_eq!(values("extreme"), [-10, 8]);
    assert!(values("tricky").iter().all(|room| (-10..=8).contains(room)));
}

/// The need and the sum of every route.
fn routes(
    grid: &[Vec<i64>],
    (row, col): (usize, usize),
    (need, sum): (i64, i64),
) -> Vec<(i64, i64)> {
    let Some(room) = grid.get(row).and_then(|rooms| rooms.get(col)) else {
        return Vec::new();
    };
    let way = (need.max(1 - sum - room), sum + room);
    let ahead = [
        routes(grid, (row + 1, col), way),
        routes(grid, (row, col + 1), way),
    ]
    .concat();
    if ahead.is_empty() { vec![way] } else { ahead }
}

#[test]
fn no_route_of_the_largest_sum_is_best_on_a_tricky_grid() {
    for size in ["3x4", "2x9", "5x5"] {
        for grid in grids(&format!("--size {size} --kind tricky --count 10")) {
            let routes = routes(&grid, (0, 0), (1, 0));
            let richest = routes
                .iter()
                .max_by_key(|(need, sum)| (sum, -need))
                .unwrap();
            assert!(richest.0 > routes.iter().min().unwrap().0, "{grid:?}");
        }
    }
    assert_eq!(run("gen --size 300x200 --kind tricky").err, "");
    assert!(
        run("gen --size 2x2 --kind tricky")
            .err
            .contains("no grid was found")
    );
}

#[test]
fn a_suite_is_answered_and_reaches_both_extremes() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run("gen --suite tests").code, 0);
    let count = folder.0.path().join("tests").read_dir().unwrap().count() / 2;
    let answer = |number: usize| {
        let [input, output] = ["in", "out"].map(|end| {
            String::from_utf8(folder.read(&format!("tests/{number:02}.{end}"))).unwrap()
        });
        assert_eq!(pipe(&input, "solve").out, output);
        output.trim().parse().unwrap()
    };
    let answers: Vec<i64> = (1..=count).map(answer).collect();
    assert!((24..60).contains(&count) && answers.contains(&1) && answers.contains(&399_001));
}

#[test]
fn bad_usage() {
    run("gen --size 0x3").is_refused("ROWSxCOLS");
    run("gen --size 3x3 --range 5..1").is_refused("LOW..HIGH");
    run("gen --size 3x3 --count 2 --format table").is_refused("--format cases");
}
