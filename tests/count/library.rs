use std::sync::{Arc, Mutex};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use queens::count::{self, Engine};
use queens::{Backend, Control, Diagonal, Error, Problem, Settings, Square};

/// Sequence A002562 of the On-Line Encyclopedia of Integer Sequences, after the empty board.
const UNIQUE: [u128; 17] = [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45_752, 285_053, 1_846_955];

const ENGINES: [Engine; 3] = [Engine::Auto, Engine::Colour, Engine::Backtrack];

fn settings(backend: Backend, threads: usize) -> Settings {
    Settings::default().with_backend(backend).unwrap().with_threads(threads).unwrap()
}

#[test]
fn every_back_end_gives_the_published_counts_on_any_threads() {
    for (size, unique) in UNIQUE.into_iter().enumerate() {
        let problem = Problem::new(size).unwrap();
        for settings in Backend::available().flat_map(|backend| [1, 2, 7].map(|threads| settings(backend, threads))) {
            assert_eq!(count::count(&problem, &settings).ok(), count::published(size), "{size}: {settings:?}");
            assert_eq!(count::unique(Engine::Auto, &problem, &settings), Ok(unique), "{size}: {settings:?}");
        }
    }
}

#[test]
fn the_backtracker_gives_the_published_counts_on_any_threads() {
    for (size, threads) in (0..=13).zip([1, 2, 7].into_iter().cycle()) {
        let (problem, settings) = (Problem::new(size).unwrap(), settings(Backend::Portable, threads));
        assert_eq!(count::count_with(Engine::Backtrack, &problem, &settings).ok(), count::published(size));
    }
}

/// Tries every column of every row, and asks the problem's own lists about each square.
fn naive(problem: &Problem, columns: &mut Vec<usize>) -> u128 {
    let (size, row) = (problem.size(), columns.len());
    if row == size {
        return 1;
    }
    let mut total = 0;
    for column in 0..size {
        let diagonals = [Diagonal::Rising(row + column), Diagonal::Falling(row + size - 1 - column)];
        let ruled_out = problem.blocked().any(|square| square == Square::new(row, column))
            || problem.excluded().any(|diagonal| diagonals.contains(&diagonal))
            || problem.queens().any(|queen| queen.row == row && queen.column != column)
            || columns
                .iter()
                .enumerate()
                .any(|(above, &other)| other == column || other.abs_diff(column) == row - above);
        if !ruled_out {
            columns.push(column);
            total += naive(problem, columns);
            columns.pop();
        }
    }
    total
}

fn mixed_problem() -> impl Strategy<Value = Problem> {
    (1..=10usize).prop_flat_map(|size| {
        let squares = |most| prop::collection::vec((0..size, 0..size), 0..=most);
        let diagonals = prop::collection::vec((any::<bool>(), 0..2 * size - 1), 0..=size / 3);
        (squares(size / 4 + 1), squares(size * size / 6), diagonals).prop_map(move |(queens, blocked, diagonals)| {
            let mut problem = Problem::new(size).unwrap();
            for (row, column) in queens {
                problem.place(Square::new(row, column)).unwrap();
            }
            for (row, column) in blocked {
                problem.block(Square::new(row, column)).unwrap();
            }
            for (rising, number) in diagonals {
                problem.exclude(if rising { Diagonal::Rising(number) } else { Diagonal::Falling(number) }).unwrap();
            }
            problem
        })
    })
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_engine_counts_mixed_problems_as_the_naive_search_does(problem in mixed_problem()) {
        let expected = naive(&problem, &mut Vec::new());
        for (backend, engine) in Backend::available().flat_map(|backend| ENGINES.map(|engine| (backend, engine))) {
            prop_assert_eq!(count::count_with(engine, &problem, &settings(backend, 2)), Ok(expected));
        }
    }
}

#[test]
fn the_boards_with_a_queen_on_each_square_of_a_row_add_up() {
    for (size, row) in [(15, 7), (16, 2)] {
        let with_queen = |column| {
            let mut problem = Problem::new(size).unwrap();
            problem.place(Square::new(row, column)).unwrap();
            count::count_with(ENGINES[column % 2], &problem, &Settings::default()).unwrap()
        };
        assert_eq!(Some((0..size).map(with_queen).sum()), count::published(size));
    }
}

#[test]
fn the_widest_boards_count_when_few_rows_are_left() {
    for size in [31, 32] {
        // Knight's moves, first on the odd columns and then on the even; for 32 the second half is shifted.
        let column = |row: usize| match size {
            31 => (2 * row + 1) % 31,
            _ if row < 16 => (2 * row + 15) % 32,
            _ => 31 - (2 * (31 - row) + 15) % 32,
        };
        let mut problem = Problem::new(size).unwrap();
        for row in (0..size).filter(|row| row % 5 > 1) {
            problem.place(Square::new(row, column(row))).unwrap();
        }
        let counts = ENGINES.map(|engine| count::count_with(engine, &problem, &Settings::default()).unwrap());
        assert!(counts[0] > 0 && counts == [counts[0]; 3], "{size}: {counts:?}");
    }
}

#[test]
fn progress_rises_to_one() {
    for engine in ENGINES {
        let seen = Arc::new(Mutex::new(Vec::new()));
        let shared = Arc::clone(&seen);
        let control = Control::new().on_progress(move |share| shared.lock().unwrap().push(share));
        let settings = settings(Backend::Portable, 1).with_control(control);
        assert_eq!(count::count_with(engine, &Problem::new(13).unwrap(), &settings), Ok(73_712));
        let seen = seen.lock().unwrap();
        assert!(seen.len() > 10 && seen.is_sorted() && seen[seen.len() - 1] > 0.999);
    }
}

#[test]
fn cancelling_gives_no_partial_count() {
    for engine in ENGINES {
        let control = Control::new();
        let handle = control.clone();
        let settings = Settings::default().with_control(control.on_progress(move |_| handle.cancel()));
        assert_eq!(count::count_with(engine, &Problem::new(26).unwrap(), &settings), Err(Error::Cancelled));
        assert_eq!(count::estimate(24, &settings), Err(Error::Cancelled));
    }
}

#[test]
fn sizes_past_the_limits_are_errors() {
    assert!(matches!(count::total_n_queens(33), Err(Error::TooLarge { size: 33, limit: 32, .. })));
    assert!(matches!(count::estimate(31, &Settings::default()), Err(Error::TooLarge { size: 31, limit: 30, .. })));
}
