//! The solver, and what it gives back.

use minhp::{
    Error, Feed, Grid, Level, MAX_HEALTH, Moves, Place, Room, Route, Rules, Solution, Solver,
    Status, Table, min_health,
};

use crate::{CLASSIC, Test, classic, is_comparable, is_data, is_key, is_shareable};

#[test]
fn traits() {
    is_shareable::<Solver>();
    is_data::<Feed>();
    is_data::<Solution>();
    is_data::<Route>();
    is_data::<Table>();
    is_data::<Status>();
    is_comparable::<Solution>();
    is_comparable::<Route>();
    is_comparable::<Table>();
    is_key::<Status>();
}

#[test]
fn the_answer_alone() -> Test {
    let _: fn(&Solver, &Grid<'_>) -> Result<i64, Error> = Solver::min_health;
    assert_eq!(min_health(&CLASSIC), Ok(7_i64));
    assert_eq!(min_health::<i32>(&vec![vec![-1000; 200]; 200])?, 399_001);
    assert_eq!(min_health(&[&[i32::MIN, i32::MIN][..]])?, (1 << 32) + 1);
    let solver = Solver::default().threads(2_usize).clone();
    assert_eq!(solver.min_health(&Grid::from_rows(&CLASSIC)?)?, 7);
    Ok(())
}

#[test]
fn rooms_of_every_type() {
    fn answer<T: Room>(room: T) -> i64 {
        fn is_integer<T: Copy + Send + Sync + Into<i128> + 'static>() {}
        is_integer::<T>();
        min_health(&[[room]]).unwrap()
    }
    let signed = [
        answer(-5_i8),
        answer(-5_i16),
        answer(-5_i32),
        answer(-5_i64),
    ];
    let unsigned = [answer(5_u8), answer(5_u16), answer(5_u32), answer(5_u64)];
    assert_eq!(signed, [6; 4]);
    assert_eq!(unsigned, [1; 4]);
}

#[test]
fn a_solution() -> Test {
    let _: fn(&Solver, &Level<'_>) -> Result<Solution, Error> = Solver::solve;
    let bare = Solver::new().health(None).solve(&classic())?;
    assert_eq!(bare.status(), Status::Solved);
    assert_eq!(bare.min_health(), Some(7_i64));
    assert_eq!(bare.bounds(), None::<(i64, Option<i64>)>);
    assert_eq!(bare.survives(), None);
    assert_eq!(bare.margin(), None);
    assert_eq!(bare.route(), None::<&Route>);
    assert_eq!(bare.table(), None::<&Table>);

    const MOST: i64 = MAX_HEALTH;
    assert_eq!(MOST, 1 << 62);
    for health in [6, 7, MOST] {
        let solution = Solver::new().health(health).solve(&classic())?;
        assert_eq!(solution.survives(), Some(health >= 7));
        assert_eq!(solution.margin(), Some(health - 7));
    }
    Ok(())
}

#[test]
fn a_route() -> Test {
    let solver = Solver::new().route(true).health(Some(9));
    let solution = solver.solve(&classic())?;
    let route = solution.route().unwrap();
    let places: &[Place] = route.places();
    let health_after: &[i64] = route.health_after();
    assert_eq!(route.start_health(), 9_i64);
    assert_eq!(
        places,
        [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)].map(Place::from)
    );
    assert_eq!(health_after, [7, 4, 7, 8, 3]);
    assert_eq!(route.tightest(), Place::new(2, 2));
    Ok(())
}

#[test]
fn a_table() -> Test {
    let solution = Solver::new().table(true).solve(&classic())?;
    let table = solution.table().unwrap();
    assert_eq!(table.get((1, 1)), Some(11_i64));
    assert_eq!(table.get(Place::new(3, 0)), None);
    assert_eq!(table.rows().len(), 3);
    assert!(table.rows().all(|row| row.len() == 3));
    let needs: Vec<Option<i64>> = table.rows().flatten().collect();
    assert_eq!(needs, [7, 5, 2, 6, 11, 5, 1, 1, 6].map(Some));
    Ok(())
}

#[test]
fn statuses() -> Test {
    let corridor = Level::from(Grid::from_rows(&[[0, -10, 0]])?);
    let capped = corridor.with_rules(&Rules::new().cap(10))?;
    assert_eq!(Solver::new().solve(&capped)?.status(), Status::CapTooLow);
    let walled = corridor.with_walls(&[false, true, false])?;
    assert_eq!(Solver::new().solve(&walled)?.status(), Status::WalledOff);

    assert_eq!(Status::Solved.to_string(), "solved");
    assert_eq!(Status::WalledOff.to_string(), "walled-off");
    assert_eq!(Status::CapTooLow.to_string(), "cap-too-low");
    assert_eq!(Status::Undecided.to_string(), "undecided");
    Ok(())
}

#[test]
fn a_search() -> Test {
    let grid = Grid::from_rows(&[
        [0, -3, -3, -3, -4],
        [8, -6, -6, -8, -7],
        [-6, -6, -9, -6, -3],
        [5, 5, -8, -9, -30],
    ])?;
    let level = Level::new(grid, &Rules::new().moves(Moves::Four).step_cost(1))?;
    let patient = Solver::new().stop_when(|| false);
    assert_eq!(patient.solve(&level)?.min_health(), Some(43));

    let undecided = Solver::new().budget(0_u64).solve(&level)?;
    assert_eq!(undecided.status(), Status::Undecided);
    assert_eq!(undecided.min_health(), None);
    let (low, high) = undecided.bounds().unwrap();
    assert!(low <= 43 && high.is_none_or(|high| high >= 43));
    Ok(())
}

#[test]
fn a_feed() -> Test {
    let _: fn(&mut Feed, &Grid<'_>) -> Result<(), Error> = Feed::push_above;
    let _: fn(Feed) -> Result<Solution, Error> = Feed::finish;
    let mut feed: Feed = Solver::new().health(9).feed();
    feed.push_above(&Grid::from_rows(&CLASSIC[1..])?)?;
    feed.push_above(&Grid::from_rows(&CLASSIC[..1])?)?;
    let solution = feed.finish()?;
    assert_eq!(solution.min_health(), Some(7));
    assert_eq!(solution.margin(), Some(2));
    Ok(())
}
