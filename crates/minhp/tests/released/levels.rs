//! Grids, rules and levels.

use minhp::{Effect, Error, Grid, Level, Meaning, Moves, Place, Rules};

use crate::{Test, answer, is_comparable, is_data, is_key};

#[test]
fn traits() {
    is_data::<Grid<'static>>();
    is_data::<Level<'static>>();
    is_data::<Rules>();
    is_data::<Place>();
    is_data::<Moves>();
    is_data::<Effect>();
    is_data::<Meaning>();
    is_comparable::<Rules>();
    is_key::<Place>();
    is_key::<Moves>();
    is_key::<Effect>();
    is_key::<Meaning>();

    // An owned grid or level serves where a borrowed one is wanted.
    fn _shorten<'a>(grid: Grid<'static>, level: Level<'static>) -> (Grid<'a>, Level<'a>) {
        (grid, level)
    }
}

#[test]
fn a_place() {
    const PLACE: Place = Place::new(2, 5);
    let Place { row, col } = PLACE;
    assert_eq!([row, col], [2_usize, 5]);
    assert_eq!(Place::from((2, 5)), PLACE);
    assert_eq!(Place::default(), Place { row: 0, col: 0 });
    assert!(Place::new(1, 9) < PLACE && PLACE.cmp(&Place::new(2, 6)).is_lt());
    assert_eq!(PLACE.to_string(), "row 2, column 5");
}

#[test]
fn a_grid() -> Test {
    let rooms = vec![1_i16, 2, 3, 4, 5, 6];
    let owned: Result<Grid<'static>, Error> = Grid::new::<i16>(2, 3, rooms.clone());
    let copied: Result<Grid<'static>, Error> = Grid::from_rows::<i16>(&[&rooms[..3], &rooms[3..]]);
    let viewed = Grid::view::<i16>(2, 3, &rooms);
    let strided = Grid::strided::<i16>(2, 3, 4, &[1, 2, 3, 0, 4, 5, 6]);
    for grid in [owned?, copied?, viewed?, strided?] {
        assert_eq!(grid.rows(), 2_usize);
        assert_eq!(grid.cols(), 3_usize);
        assert_eq!(grid.get((1, 0)), Some(4_i32));
        assert_eq!(grid.get(Place::new(0, 3)), None);
    }
    Ok(())
}

#[test]
fn a_level() -> Test {
    let rooms = vec![0, 0, 0, -5, 0, 0];
    let level: Result<Level<'_>, Error> = Level::new(Grid::view(2, 3, &rooms)?, &Rules::new());
    let level: Level<'static> = level?.into_owned();
    drop(rooms);
    assert_eq!(level.rows(), 2_usize);
    assert_eq!(level.cols(), 3_usize);
    let grid: &Grid<'static> = level.classic_grid().unwrap();
    assert_eq!(grid.get((1, 0)), Some(-5));

    let tiring: Result<Level<'_>, Error> = level.with_rules(&Rules::new().step_cost(2));
    let tiring = tiring?;
    assert_eq!(answer(&tiring), Some(7));
    assert!(tiring.classic_grid().is_none());

    let walled: Result<Level<'static>, Error> =
        level.with_walls(&[false, true, false, false, false, false]);
    assert_eq!(answer(&walled?), Some(6));
    Ok(())
}

#[test]
fn what_each_rule_does() {
    fn under<const COLS: usize>(rows: &[[i32; COLS]], rules: Rules) -> Option<i64> {
        answer(&Level::new(Grid::from_rows(rows).unwrap(), &rules).unwrap())
    }
    let rules = Rules::new;

    let winding = [[0, -9, 0, 0, 0], [0, -9, 0, -9, 0], [0, 0, 0, -9, 0]];
    assert_eq!(under(&winding, rules().moves(Moves::RightDown)), Some(10));
    assert_eq!(under(&winding, rules().moves(Moves::Four)), Some(1));
    assert_eq!(
        under(&[[0, -9], [-9, 0]], rules().moves(Moves::Eight)),
        Some(1)
    );

    let slope = [[-1, -2, -4, -8]];
    assert_eq!(under(&slope, rules().start((0, 2))), Some(13));
    let two_exits = rules()
        .start(Place::new(0, 2))
        .exit((0, 0))
        .exit(Place::new(0, 3));
    assert_eq!(under(&slope, two_exits), Some(8));

    let corridor = [[0, 10, -10, -10, 0]];
    let free = || rules().moves(Moves::Four);
    assert_eq!(under(&corridor, rules().cap(21_i64)), Some(11));
    assert_eq!(under(&corridor, rules().cap(20)), None);
    assert_eq!(under(&corridor, rules().step_cost(1_i64)), Some(15));
    assert_eq!(under(&corridor, free().rooms(Effect::Once)), Some(11));
    assert_eq!(under(&corridor, free().rooms(Effect::Repeat)), Some(1));
    assert_eq!(
        under(&corridor, free().legend("10", Meaning::Repeat(10))),
        Some(1)
    );
    assert_eq!(under(&corridor, rules().legend("10", Meaning::Wall)), None);
    assert_eq!(
        under(&corridor, rules().legend(String::from("10"), 5)),
        Some(16)
    );
    assert_eq!(under(&corridor, rules().others(-1)), Some(6));
    assert_eq!(under(&corridor, rules().others(Meaning::Floor)), Some(1));
}

#[test]
fn rules_without_a_grid() {
    let base = Rules::default().cap(5).step_cost(1);
    assert_eq!(
        Rules::new().cap(9).or(&base),
        Rules::new().cap(9).step_cost(1)
    );
    assert!(Rules::new().is_classic() && !base.is_classic());
    assert_eq!(base.check(None), Ok::<(), Error>(()));
    assert!(base.check(Some(5_i64)).is_ok() && base.check(Some(6)).is_err());
}

#[test]
fn spellings() {
    assert_eq!("right-down".parse(), Ok::<_, Error>(Moves::RightDown));
    assert_eq!("4".parse(), Ok(Moves::Four));
    assert_eq!("8".parse(), Ok(Moves::Eight));
    assert_eq!("once".parse(), Ok::<_, Error>(Effect::Once));
    assert_eq!("repeat".parse(), Ok(Effect::Repeat));
    for (text, meaning) in [
        ("wall", Meaning::Wall),
        ("floor", Meaning::Floor),
        ("start", Meaning::Start),
        ("exit", Meaning::Exit),
        ("-2", Meaning::Value(-2_i32)),
        ("-2:once", Meaning::Once(-2_i32)),
        ("-2:repeat", Meaning::Repeat(-2_i32)),
    ] {
        assert_eq!(text.parse(), Ok::<_, Error>(meaning));
        assert_eq!(meaning.to_string(), text);
    }
    assert_eq!(Meaning::from(10), Meaning::Value(10));
}
