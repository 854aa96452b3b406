//! The classic solver on grids in memory.

use std::hint::black_box;
use std::path::PathBuf;

use minhp::{Grid, Solver};

use crate::Outcome;
use crate::baselines::{self, Cpp};
use crate::timing::{Sampler, print_header, print_row, race, sampler};

/// Rooms that drift down, so that the answer depends on the whole grid.
pub fn harsh(count: usize) -> Vec<i32> {
    let mut rng = fastrand::Rng::with_seed(174);
    (0..count).map(|_| rng.i32(-1000..=200)).collect()
}

pub fn run() -> Outcome {
    let dir = tempfile::tempdir()?;
    let program = baselines::compile(dir.path())?;
    print_header();
    square(&program, 200)?;
    square(&program, 2000)?;
    square(&program, 2048)?;
    square(&program, 10_000)?;
    threads()?;
    stored_wide_and_with_route(&program)?;
    for (rows, cols) in [(3, 3), (1, 1_000_000), (1_000_000, 1), (1_000_000, 3)] {
        let case = Case::new(rows, cols);
        let (cpp, grid) = (case.cpp(&program)?, case.grid()?);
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

fn square(program: &[PathBuf; 2], side: usize) -> Outcome {
    let case = Case::new(side, side);
    let (cpp, grid) = (case.cpp(program)?, case.grid()?);
    let nested: Vec<Vec<i32>> = case.rooms.chunks(side).map(<[i32]>::to_vec).collect();
    let sum = baselines::read_only(&case.rooms);
    let [rolling_rust, rolling_cpp] = case.rolling(&cpp);
    let [ours, peers @ ..] = race([
        case.ours(&grid, 1),
        rolling_rust,
        rolling_cpp,
        (
            case.answer,
            sampler(|| baselines::textbook(black_box(&nested))),
        ),
        (case.answer, cpp.sampler("textbook")),
        (
            sum,
            sampler(|| baselines::read_only(black_box(&case.rooms))),
        ),
        (sum, cpp.sampler("read")),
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
    let read_halves = sampler(|| {
        std::thread::scope(|scope| {
            let other = scope.spawn(|| baselines::read_only(black_box(top)));
            i64::from((baselines::read_only(black_box(bottom)) + other.join().unwrap_or(0)) as i32)
        })
    });
    let [one, two, many, reading] = race([
        one,
        two,
        many,
        (baselines::read_only(&case.rooms), read_halves),
    ]);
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

fn stored_wide_and_with_route(program: &[PathBuf; 2]) -> Outcome {
    let case = Case::new(2000, 2000);
    let (cpp, grid) = (case.cpp(program)?, case.grid()?);
    let wide = case.wide_grid()?;
    let with_route = Solver::new().threads(1).route(true);
    let level = grid.clone().into();
    let route = sampler(|| {
        with_route
            .solve(&level)
            .ok()
            .and_then(|found| Some(found.route()?.start_health()))
            .unwrap_or(0)
    });
    let [rust, cpp] = case.rolling(&cpp);
    let [alone, route, wide, rust, cpp] = race([
        case.ours(&grid, 1),
        (case.answer, route),
        case.ours(&wide, 1),
        rust,
        cpp,
    ]);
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
        let rooms = harsh(rows * cols);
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

    fn cpp(&self, program: &[PathBuf; 2]) -> Outcome<Cpp> {
        Cpp::start(program, &self.rooms, self.cols)
    }

    fn ours<'a>(&self, grid: &'a Grid<'_>, threads: usize) -> (i64, Sampler<'a>) {
        let solver = Solver::new().threads(threads);
        (
            self.answer,
            sampler(move || solver.min_health(black_box(grid)).unwrap_or(0)),
        )
    }

    fn rolling<'a>(&'a self, cpp: &'a Cpp) -> [(i64, Sampler<'a>); 2] {
        let rust = sampler(|| baselines::rolling(black_box(&self.rooms), black_box(self.cols)));
        [(self.answer, rust), (self.answer, cpp.sampler("rolling"))]
    }
}
