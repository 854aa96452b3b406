//! Every variant of `Error`, with its fields. `LegendFixed` needs a file, and is in `read`.

use minhp::{Error, Grid, Level, MAX_HEALTH, Meaning, Moves, Place, Rules, Solver, min_health};

use crate::{is_comparable, is_data};

/// Checks the variant, and the type and value of each field.
macro_rules! assert_error {
    ($result:expr, $variant:ident { $($field:ident: $type:ty = $value:expr),* }) => {
        let error: Error = $result.unwrap_err();
        assert!(!error.to_string().is_empty());
        let Error::$variant { $($field,)* .. } = error else {
            panic!("{error:?}");
        };
        $(
            let found: $type = $field;
            assert_eq!(found, $value);
        )*
    };
}

fn solve(rules: Rules, solver: Solver) -> Result<(), Error> {
    let level = Level::new(Grid::from_rows(&[[1, 2, -9, 2, 3]])?, &rules)?;
    solver.solve(&level).map(drop)
}

#[test]
fn traits() {
    is_data::<Error>();
    is_comparable::<Error>();
    let _: &dyn std::error::Error = &Error::LegendFixed;
}

#[test]
fn of_grids() {
    assert_eq!(min_health(&[[0; 0]]), Err(Error::Empty));
    assert_eq!(Grid::view(1 << 31, 1, &[0]).unwrap_err(), Error::TooLarge);
    assert_error!(
        min_health(&[vec![1, 2, 3], vec![4, 5]]),
        Ragged {
            row: usize = 1,
            found: usize = 2,
            expected: usize = 3
        }
    );
    assert_error!(
        Grid::strided(2, 3, 4, &[0; 5]),
        Shape {
            rows: usize = 2,
            cols: usize = 3,
            stride: usize = 4,
            len: usize = 5
        }
    );
    assert_error!(
        min_health(&[[0, u64::MAX]]),
        OutOfRange {
            place: Place = Place::new(0, 1),
            value: i128 = i128::from(u64::MAX)
        }
    );
}

#[test]
fn of_rules() {
    assert_error!(
        Rules::new().cap(0).check(None),
        Setting { name: &'static str = "cap", value: i64 = 0, min: i64 = 1, max: i64 = MAX_HEALTH }
    );
    assert_error!(
        solve(Rules::new().cap(5), Solver::new().health(6)),
        AboveCap {
            health: i64 = 6,
            cap: i64 = 5
        }
    );
    let Err(Error::Word { found, choices, .. }) = "sideways".parse::<Moves>() else {
        panic!("sideways is no way to move");
    };
    let found: String = found;
    let choices: &'static str = choices;
    assert_eq!(found, "sideways");
    assert!(choices.contains("right-down"));
}

#[test]
fn of_levels() {
    let under = |rules| solve(rules, Solver::new());
    assert_error!(
        under(Rules::new().start((3, 0))),
        OffGrid {
            role: &'static str = "start",
            place: Place = Place::new(3, 0),
            rows: usize = 1,
            cols: usize = 5
        }
    );
    assert_error!(
        under(Rules::new().legend("3", Meaning::Wall)),
        OnWall { role: &'static str = "exit", place: Place = Place::new(0, 4) }
    );
    assert_error!(
        under(Rules::new().legend("2", Meaning::Start).exit((0, 4))),
        SeveralStarts {
            first: Place = Place::new(0, 1),
            second: Place = Place::new(0, 3)
        }
    );
    assert_error!(
        under(Rules::new().legend("1", Meaning::Start)),
        NoExit {
            start: Place = Place::new(0, 0)
        }
    );
    let free = Rules::new().moves(Moves::Four);
    assert_eq!(solve(free, Solver::new().table(true)), Err(Error::NoTable));
}
