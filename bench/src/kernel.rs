//! The classic solver on grids in memory.

use std::hint::black_box;

use minhp::{Grid, Solver};

use crate::cpp::{Builds, Cpp};
use crate::timing::{Rival, print_header, print_row, race};
use crate::{Outcome, baselines, generate};

pub fn run() -> Outcome {
    let dir = tempfile::tempdir()?;
    let builds = Builds::compile(dir.path())?;
    print_header();
    for side in [200, 2000, 2048, 10_000] {
        square(&builds, side)?;
    }
    threads()?;
    stored_wide_and_with_route(&builds)?;
    for (rows, cols) in [(3, 3), (1, 1_000_000), (1_000_000, 1), (1_000_000, 3)] {
        let case = Case::new(rows, cols);
        let cpp = case.cpp(&builds)?;
        let grid = case.grid()?;
        let [rust, cpp] = case.rolling(&cpp);
        let [ours, rust, cpp] = race([case.ours(&grid, 1), rust, cpp]);
        print_row(&case.name(), ours, "rolling row", rust.min(cpp));
    }
    Ok(())
}

/// The seconds that one call takes on 32-bit and on 64-bit rooms, for the Python package's benchmark.
pub fn probe() -> Outcome {
    let case = Case::new(2000, 2000);
    let [narrow, wide] = race([
        case.ours(&case.grid()?, 1),
        case.ours(&case.wide_grid()?, 1),
    ]);
    println!("{narrow} {wide}");
    Ok(())
}

fn square(builds: &Builds, side: usize) -> Outcome {
    let case = Case::new(side, side);
    let cpp = case.cpp(builds)?;
    let grid = case.grid()?;
    let nested: Vec<Vec<i32>> = case.rooms.chunks(side).map(<[i32]>::to_vec).collect();
    let sum = baselines::read_only(&case.rooms);
    let [rolling_rust, rolling_cpp] = case.rolling(&cpp);
    let [ours, peers @ ..] = race([
        case.ours(&grid, 1),
        rolling_rust,
        rolling_cpp,
        Rival::new(case.answer, || baselines::textbook(black_box(&nested))),
        cpp.rival(case.answer, "textbook"),
        Rival::new(sum, || baselines::read_only(black_box(&case.rooms))),
        cpp.rival(sum, "read"),
    ]);
    let names = ["rolling row", "textbook table", "only reading"];
    for (name, both) in names.into_iter().zip(peers.chunks(2)) {
        print_row(&case.name(), ours, name, both[0].min(both[1]));
    }
    Ok(())
}

fn threads() -> Outcome {
    let case = Case::new(10_000, 10_000);
    let grid = case.grid()?;
    let [one, two, many] = [1, 2, 16].map(|threads| case.ours(&grid, threads));
    let (top, bottom) = case.rooms.split_at(case.rooms.len() / 2);
    let read_halves = Rival::new(baselines::read_only(&case.rooms), || {
        std::thread::scope(|scope| {
            let other = scope.spawn(|| baselines::read_only(black_box(top)));
            let sum = baselines::read_only(black_box(bottom)) + other.join().unwrap_or(0);
            // The sum of the whole wraps at 32 bits.
            i64::from(sum as i32)
        })
    });
    let [one, two, many, reading] = race([one, two, many, read_halves]);
    print_row(
        "10000 x 10000, two threads",
        two,
        "only reading, two threads",
        reading,
    );
    print_row("10000 x 10000, two threads", two, "one thread", one);
    print_row("10000 x 10000, 16 threads", many, "one thread", one);
    Ok(())
}

fn stored_wide_and_with_route(builds: &Builds) -> Outcome {
    let case = Case::new(2000, 2000);
    let cpp = case.cpp(builds)?;
    let grid = case.grid()?;
    let wide = case.wide_grid()?;
    let with_route = Solver::new().threads(1).route(true);
    let level = grid.clone().into();
    let route = Rival::new(case.answer, || {
        with_route
            .solve(&level)
            .ok()
            .and_then(|found| Some(found.route()?.start_health()))
            .unwrap_or(0)
    });
    let [rust, cpp] = case.rolling(&cpp);
    let [alone, route, wide, rust, cpp] =
        race([case.ours(&grid, 1), route, case.ours(&wide, 1), rust, cpp]);
    print_row(
        "2000 x 2000, 64-bit",
        wide,
        "rolling row, 32-bit",
        rust.min(cpp),
    );
    print_row(
        "2000 x 2000, with the route",
        route,
        "the answer alone",
        alone,
    );
    Ok(())
}

struct Case {
    rows: usize,
    cols: usize,
    rooms: Vec<i32>,
    answer: i64,
}

impl Case {
    fn new(rows: usize, cols: usize) -> Self {
        let rooms = generate::harsh(rows * cols);
        Self {
            rows,
            cols,
            answer: baselines::rolling(&rooms, cols),
            rooms,
        }
    }

    fn name(&self) -> String {
        format!("{} x {}", self.rows, self.cols)
    }

    fn grid(&self) -> Outcome<Grid<'_>> {
        Ok(Grid::view(self.rows, self.cols, &self.rooms)?)
    }

    fn wide_grid(&self) -> Outcome<Grid<'static>> {
        Ok(Grid::new(
            self.rows,
            self.cols,
            self.rooms.iter().map(|&room| i64::from(room)).collect(),
        )?)
    }

    fn cpp(&self, builds: &Builds) -> Outcome<Cpp> {
        builds.start(&self.rooms, self.cols)
    }

    fn ours<'a>(&self, grid: &'a Grid<'_>, threads: usize) -> Rival<'a> {
        let solver = Solver::new().threads(threads);
        Rival::new(self.answer, move || {
            solver.min_health(black_box(grid)).unwrap_or(0)
        })
    }

    /// In Rust, and in C++.
    fn rolling<'a>(&'a self, cpp: &'a Cpp) -> [Rival<'a>; 2] {
        let rust = Rival::new(self.answer, || {
            baselines::rolling(black_box(&self.rooms), black_box(self.cols))
        });
        [rust, cpp.rival(self.answer, "rolling")]
    }
}
