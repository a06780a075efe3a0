//! The vectorised lister against a naive oracle, and against the plain iterator on boards too large for that.

use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queens::format::{Base, Format, Style, WriteError, Writer};
use queens::list::{ListError, Listing, Solutions};
use queens::{Backend, Control, Diagonal, Error, Problem, Settings, Square};

fn machines() -> impl Iterator<Item = Settings> {
    let on = |backend, threads| Settings::default().with_backend(backend).unwrap().with_threads(threads).unwrap();
    Backend::available().flat_map(move |backend| [1, 2, 7].map(|threads| on(backend, threads)))
}

fn empty(size: usize) -> Problem {
    Problem::new(size).unwrap()
}

fn text(listing: &Listing, style: impl Into<Style>, settings: &Settings) -> Vec<u8> {
    let mut text = Vec::new();
    listing.write(&mut text, style, settings).unwrap();
    text
}

/// The boards through the plain writer, one at a time.
fn written(problem: &Problem, style: impl Into<Style>, boards: impl IntoIterator<Item = Vec<u32>>) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), style, problem).unwrap();
    boards.into_iter().for_each(|board| writer.write(board).unwrap());
    writer.finish().unwrap()
}

fn boards(solutions: Result<Solutions, Error>) -> impl Iterator<Item = Vec<u32>> {
    solutions.unwrap().map(|solution| solution.columns().to_vec())
}

/// Every solution by the rules alone: no masks and no looking ahead.
fn oracle(problem: &Problem) -> Vec<Vec<u32>> {
    let size = problem.size();
    let fits = |board: &[u32], row: usize, column: usize| {
        let diagonals = [Diagonal::Rising(row + column), Diagonal::Falling(row + size - 1 - column)];
        let apart = |(r, &c): (usize, &u32)| ![0, row - r].contains(&column.abs_diff(c as usize));
        board.iter().enumerate().all(apart)
            && problem.queens().all(|queen| queen.row != row || queen.column == column)
            && problem.blocked().all(|square| square != Square::new(row, column))
            && problem.excluded().all(|diagonal| !diagonals.contains(&diagonal))
    };
    (0..size).fold(vec![vec![]], |boards, row| {
        let choices = boards.iter().flat_map(|board| (0..size).map(move |column| (board, column)));
        let safe = choices.filter(|&(board, column)| fits(board, row, column));
        safe.map(|(board, column)| [&board[..], &[column as u32]].concat()).collect()
    })
}

/// The least of a board's eight images, by turning it four times.
fn least_image(board: &[u32]) -> Vec<u32> {
    let size = board.len() as u32;
    let row_of = |board: &[u32], column| board.iter().position(|&c| c == column).unwrap() as u32;
    let turn = |board: &Vec<u32>| Some((0..size).map(|column| size - 1 - row_of(board, column)).collect());
    let turns = std::iter::successors(Some(board.to_vec()), turn).take(4);
    turns.flat_map(|turned| [turned.iter().rev().copied().collect(), turned]).min().unwrap()
}

fn mixed_problems() -> impl Strategy<Value = Problem> {
    (1..=10usize).prop_flat_map(|size| {
        let square = (0..size, 0..size).prop_map(|(row, column)| Square::new(row, column));
        let number = 0..2 * size - 1;
        let diagonal = prop_oneof![number.clone().prop_map(Diagonal::Rising), number.prop_map(Diagonal::Falling)];
        (vec(square.clone(), 0..3), vec(square, 0..size), vec(diagonal, 0..3)).prop_map(
            move |(queens, blocks, lines)| {
                let mut problem = empty(size);
                queens.into_iter().for_each(|queen| _ = problem.place(queen).unwrap());
                blocks.into_iter().for_each(|square| _ = problem.block(square).unwrap());
                lines.into_iter().for_each(|diagonal| _ = problem.exclude(diagonal).unwrap());
                problem
            },
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Default::default() })]

    #[test]
    fn mixed_problems_list_as_the_oracle_does(problem in mixed_problems()) {
        let expected = oracle(&problem);
        prop_assert_eq!(&boards(Solutions::new(&problem)).collect::<Vec<_>>(), &expected);
        let expected = written(&problem, Format::Grid, expected);
        for settings in machines() {
            prop_assert_eq!(&text(&Listing::new(&problem).unwrap(), Format::Grid, &settings), &expected);
        }
    }
}

#[test]
fn unique_gives_the_least_image_of_each_class() {
    for problem in (0..=10).map(empty) {
        let least: Vec<_> = oracle(&problem).into_iter().filter(|board| *board == least_image(board)).collect();
        assert_eq!(boards(Solutions::unique(&problem)).collect::<Vec<_>>(), least);
        let listed = text(&Listing::unique(&problem).unwrap(), Format::Jsonl, &Settings::default());
        assert_eq!(listed, written(&problem, Format::Jsonl, least));
    }
}

#[test]
fn order_is_the_same_on_every_back_end_and_thread_count() {
    let problem = empty(13);
    for (listing, solutions, count) in [
        (Listing::new(&problem).unwrap(), Solutions::new(&problem), 73_712),
        (Listing::unique(&problem).unwrap(), Solutions::unique(&problem), 9_233),
    ] {
        let expected = written(&problem, Format::Columns, boards(solutions));
        for settings in machines() {
            let mut text = Vec::new();
            assert_eq!(listing.write(&mut text, Format::Columns, &settings).unwrap(), count);
            assert!(text == expected, "{settings:?}");
        }
    }
}

#[test]
fn wide_boards_use_every_bit() {
    for size in [16, 17, 24, 25, 31, 32] {
        // Every other queen of a known solution, so that there are completions and few enough.
        let first = text(&Listing::new(&empty(size)).unwrap().with_limit(1), Format::Columns, &Settings::default());
        let mut problem = empty(size);
        for (row, column) in String::from_utf8(first).unwrap().split_whitespace().enumerate().skip(1).step_by(2) {
            problem.place(Square::new(row, column.parse().unwrap())).unwrap();
        }
        let expected = written(&problem, Format::Columns, boards(Solutions::new(&problem)));
        assert!(!expected.is_empty());
        for settings in machines() {
            assert!(text(&Listing::new(&problem).unwrap(), Format::Columns, &settings) == expected, "{settings:?}");
        }
    }
}

#[test]
fn every_format_matches_the_plain_writer() {
    let mut blocked = empty(9);
    blocked.block(Square::new(2, 3)).unwrap().exclude(Diagonal::Rising(4)).unwrap();
    for problem in [empty(0), empty(1), empty(3), empty(10), blocked] {
        for &format in Format::ALL {
            for style in [Style::new(format), Style::new(format).with_base(Base::One).with_colour(true)] {
                let expected = written(&problem, style, boards(Solutions::new(&problem)));
                assert!(text(&Listing::new(&problem).unwrap(), style, &Settings::default()) == expected, "{style:?}");
            }
        }
    }
}

#[test]
fn a_limit_keeps_the_first_boards() {
    for (size, limit) in [(0, 0), (0, 1), (8, 0), (8, 91), (8, 92), (8, 93), (14, 1), (14, 20_000), (22, 3)] {
        let problem = empty(size);
        let expected: Vec<_> = boards(Solutions::new(&problem)).take(limit).collect();
        let (count, expected) = (expected.len() as u128, written(&problem, Format::Leetcode, expected));
        for settings in machines() {
            let (listing, mut text) = (Listing::new(&problem).unwrap().with_limit(limit as u128), Vec::new());
            assert_eq!(listing.write(&mut text, Format::Leetcode, &settings).unwrap(), count);
            assert!(text == expected, "{size} {limit} {settings:?}");
        }
    }
}

#[test]
fn progress_rises_to_one() {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let sink = Arc::clone(&reports);
    let control = Control::new().on_progress(move |share| sink.lock().unwrap().push(share));
    text(&Listing::new(&empty(13)).unwrap(), Format::Columns, &Settings::default().with_control(control));
    let reports = reports.lock().unwrap();
    assert!(reports.is_sorted() && reports.last() == Some(&1.0), "{reports:?}");
    assert!((0.3..0.7).contains(&reports[reports.len() / 2]), "{reports:?}");
}

#[test]
fn cancelling_stops_an_endless_listing() {
    for settings in machines() {
        let control = Control::new();
        let handle = control.clone();
        let settings = settings.with_control(control.on_progress(move |_| handle.cancel()));
        let outcome = Listing::new(&empty(32)).unwrap().write(io::sink(), Format::Grid, &settings);
        assert!(matches!(outcome, Err(ListError::Search(Error::Cancelled))), "{outcome:?}");
    }
}

#[test]
fn a_failed_write_stops_an_endless_listing() {
    for settings in machines() {
        let mut small = [0; 300_000];
        let out: &mut dyn Write = &mut &mut small[..];
        let outcome = Listing::new(&empty(20)).unwrap().write(out, Format::Grid, &settings);
        assert!(matches!(outcome, Err(ListError::Write(WriteError::Io(_)))), "{outcome:?}");
    }
}
