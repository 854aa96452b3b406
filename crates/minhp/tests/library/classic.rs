use fastrand::Rng;
use minhp::{Error, Grid, Place, Solver};

/// The least health over every route from a room, each walked forward.
fn try_every_route(rooms: &[Vec<i32>], row: usize, col: usize, sum: i64, lowest: i64) -> i64 {
    let sum = sum + i64::from(rooms[row][col]);
    let lowest = lowest.min(sum);
    let down = (row + 1 < rooms.len()).then(|| try_every_route(rooms, row + 1, col, sum, lowest));
    let right =
        (col + 1 < rooms[0].len()).then(|| try_every_route(rooms, row, col + 1, sum, lowest));
    down.into_iter().chain(right).min().unwrap_or(1 - lowest)
}

/// Whether any route survives, by the most health with which each room can be left.
fn some_route_survives(rooms: &[Vec<i32>], health: i64) -> bool {
    let mut best = vec![0; rooms[0].len()];
    best[0] = health;
    for row in rooms {
        let mut left = 0;
        for (best, &room) in best.iter_mut().zip(row) {
            let before = left.max(*best);
            left = if before > 0 {
                (before + i64::from(room)).max(0)
            } else {
                0
            };
            *best = left;
        }
    }
    best[best.len() - 1] > 0
}

pub fn random_rooms(rng: &mut Rng, rows: usize, cols: usize) -> Vec<Vec<i32>> {
    let range = [-1000..=200, -2..=1, i32::MIN..=i32::MAX, -9..=9][rng.usize(..4)].clone();
    (0..rows)
        .map(|_| (0..cols).map(|_| rng.i32(range.clone())).collect())
        .collect()
}

#[test]
fn all_tiny_grids_agree_with_trying_every_route() {
    let solver = Solver::new().route(true).table(true);
    for (rows, cols) in [(1, 1), (1, 6), (6, 1), (2, 2), (2, 4), (4, 2), (3, 3)] {
        let values: &[i32] = if rows * cols > 6 {
            &[-2, -1, 2]
        } else {
            &[-3, -1, 0, 1, 2]
        };
        for code in 0..values.len().pow((rows * cols) as u32) {
            let room = |at: usize| values[code / values.len().pow(at as u32) % values.len()];
            let rooms: Vec<Vec<i32>> = (0..rows)
                .map(|row| (0..cols).map(|col| room(row * cols + col)).collect())
                .collect();
            let need = |row, col| try_every_route(&rooms, row, col, 0, 0);
            assert_eq!(minhp::min_health(&rooms), Ok(need(0, 0)), "{rooms:?}");

            let solution = solver
                .solve(&Grid::from_rows(&rooms).unwrap().into())
                .unwrap();
            for at in 0..rows * cols {
                let (row, col) = (at / cols, at % cols);
                assert_eq!(
                    solution.table().unwrap().get((row, col)),
                    Some(need(row, col)),
                    "{rooms:?}"
                );
            }
            for step in solution.route().unwrap().places().windows(2) {
                let Place { row, col } = step[0];
                let right =
                    col + 1 < cols && (row + 1 == rows || need(row, col + 1) <= need(row + 1, col));
                assert_eq!(
                    step[1],
                    if right {
                        (row, col + 1)
                    } else {
                        (row + 1, col)
                    }
                    .into(),
                    "{rooms:?}"
                );
            }
        }
    }
}

#[test]
fn the_route_survives_on_the_answer_and_none_does_on_less() {
    let mut rng = Rng::with_seed(5);
    let shapes: Vec<_> = (0..400)
        .map(|_| (rng.usize(1..70), rng.usize(1..120)))
        .collect();
    for (rows, cols) in shapes
        .into_iter()
        .chain([(1300, 1700), (1, 5000), (5000, 1)])
    {
        let rooms = random_rooms(&mut rng, rows, cols);
        let level = Grid::from_rows(&rooms).unwrap().into();
        let solution = Solver::new().route(true).threads(2).solve(&level).unwrap();
        let (answer, route) = (solution.min_health().unwrap(), solution.route().unwrap());
        assert_eq!(minhp::min_health(&rooms), Ok(answer));
        assert!(some_route_survives(&rooms, answer) && !some_route_survives(&rooms, answer - 1));

        let mut health = answer;
        for (steps, (place, &after)) in route.places().iter().zip(route.health_after()).enumerate()
        {
            health += i64::from(rooms[place.row][place.col]);
            assert!(health > 0 && health == after && place.row + place.col == steps);
        }
        assert_eq!(route.places().last(), Some(&Place::new(rows - 1, cols - 1)));
    }
}

#[test]
fn blocks_fed_from_the_bottom_give_the_same_answer() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..200 {
        let (rows, cols) = (rng.usize(1..90), rng.usize(1..90));
        let rooms = random_rooms(&mut rng, rows, cols);
        let mut feed = Solver::new().feed();
        for block in rooms.rchunks(rng.usize(1..40)) {
            let column = |col| block.iter().map(|row| row[col]).collect();
            let columns: Vec<Vec<i32>> = (0..cols).map(column).collect();
            let in_either_order = [
                Grid::from_rows(block).unwrap(),
                Grid::from_rows(&columns).unwrap().transposed(),
            ];
            feed.push_above(&in_either_order[rng.usize(..2)]).unwrap();
        }
        assert_eq!(
            feed.finish().unwrap().min_health(),
            minhp::min_health(&rooms).ok()
        );
    }
}

#[test]
fn a_feed_that_failed_gives_no_answer() {
    assert_eq!(Solver::new().feed().finish(), Err(Error::Empty));
    let mut feed = Solver::new().feed();
    feed.push_above(&Grid::from_rows(&[[1, 2]]).unwrap())
        .unwrap();
    let error = feed
        .push_above(&Grid::from_rows(&[[1]]).unwrap())
        .unwrap_err();
    assert_eq!(feed.finish(), Err(error));
}

#[test]
fn the_worst_rooms_do_not_overflow() {
    assert_eq!(
        minhp::min_health(&vec![vec![i32::MIN; 100]; 100]),
        Ok(199 * (1 << 31) + 1)
    );
    let level = Grid::new(1, 3, vec![i32::MAX; 3]).unwrap().into();
    let solution = Solver::new()
        .health(minhp::MAX_HEALTH)
        .route(true)
        .solve(&level)
        .unwrap();
    assert_eq!(
        solution.route().unwrap().health_after()[2],
        minhp::MAX_HEALTH + 3 * i64::from(i32::MAX)
    );
}

#[test]
fn bad_grids_are_typed_errors() {
    assert_eq!(minhp::min_health::<i32>(&[[]; 2]), Err(Error::Empty));
    assert_eq!(
        minhp::min_health(&Vec::<Vec<i32>>::new()),
        Err(Error::Empty)
    );
    assert!(matches!(
        minhp::min_health(&[vec![], vec![1]]),
        Err(Error::Ragged {
            row: 1,
            found: 1,
            ..
        })
    ));
    let first = minhp::min_health(&[[0, 1_i64 << 31], [i64::MIN, 0]]);
    assert!(matches!(
        first,
        Err(Error::OutOfRange {
            place: Place { row: 0, col: 1 },
            ..
        })
    ));
    assert!(matches!(
        Grid::strided(2, 2, 1, &[0; 9]),
        Err(Error::Shape { .. })
    ));
    assert!(matches!(
        Grid::strided(3, 2, usize::MAX, &[0; 9]),
        Err(Error::Shape { .. })
    ));
    assert!(matches!(
        Grid::view(usize::MAX, 2, &[0]),
        Err(Error::TooLarge)
    ));
    let level = Grid::new(1, 1, vec![0]).unwrap().into();
    assert!(matches!(
        Solver::new().health(0).solve(&level),
        Err(Error::Setting { .. })
    ));
}

#[test]
fn a_stack_gives_each_grid_its_answer_on_any_threads() {
    let shape @ [count, rows, cols] = [3001, 9, 11];
    let mut rng = Rng::with_seed(9);
    let mut rooms: Vec<i64> = (0..count * rows * cols).map(|_| rng.i64(-9..=3)).collect();
    let solve_alone = |grid: &[i64]| minhp::min_health(&Vec::from_iter(grid.chunks(cols)));
    let expected: Result<Vec<i64>, _> = rooms.chunks(rows * cols).map(solve_alone).collect();
    let solve = |rooms: &[i64], threads| {
        let stack = minhp::Stack::view(shape, rooms)?;
        Solver::new().threads(threads).min_health_many(&stack)
    };
    for threads in [0, 1, 2, 5] {
        assert_eq!(solve(&rooms, threads), expected);
    }

    for grid in [2900, 40, 7] {
        rooms[grid * rows * cols + 12] = i64::MAX;
        let error = solve(&rooms, 2).unwrap_err().to_string();
        assert!(error.starts_with(&format!("grid {grid}: row 1, column 1: ")));
    }
    assert!(matches!(solve(&rooms[1..], 1), Err(Error::Shape { .. })));
    rooms.push(0);
    assert!(matches!(solve(&rooms, 1), Err(Error::Shape { .. })));
    assert!(minhp::Stack::view([0, 1, 1], &[0; 0]).is_err());
    assert!(minhp::Stack::view([usize::MAX, 2, 2], &[0; 4]).is_err());
}
