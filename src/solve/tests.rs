//! Each method by itself. Through the public calls, local search would answer most solvable cases for them.

use super::cover::Cover;
use super::dice::Dice;
use super::search::Search;
use super::weights::Weights;
use super::*;
use crate::list::Solutions;
use crate::{Backend, Control, Diagonal};

/// A problem of every kind of constraint, near the edge between solvable and impossible.
fn tight_problem(size: usize, dice: &mut Dice) -> Problem {
    let mut problem = Problem::new(size).unwrap();
    let square = |dice: &mut Dice| Square::new(dice.below(size), dice.below(size));
    for _ in 0..dice.below(size * size / 2 + 1) {
        problem.block(square(dice)).unwrap();
    }
    for _ in 0..dice.below(size / 2 + 1) {
        let number = dice.below(2 * size - 1);
        problem.exclude([Diagonal::Rising, Diagonal::Falling][dice.below(2)](number)).unwrap();
    }
    for _ in 0..dice.below(3) {
        let mut with_queen = problem.clone();
        if with_queen.place(square(dice)).unwrap().contradiction().is_none() {
            problem = with_queen;
        }
    }
    problem
}

/// Holds `method` to the verdicts of the lister, which shares no code with it.
fn agrees_with_listing(largest: usize, method: impl Fn(&Remainder, &mut Dice) -> Outcome) {
    let (mut dice, mut verdicts) = (Dice::new(1), [0; 2]);
    for case in 0..1000 {
        let problem = tight_problem(1 + case % largest, &mut dice);
        let (remainder, solvable) = (Remainder::new(&problem), Solutions::new(&problem).unwrap().next().is_some());
        match method(&remainder, &mut dice) {
            Outcome::Solved(columns) => drop(verified(&problem, remainder.board(columns))),
            Outcome::Impossible => assert!(!solvable, "{problem:?}"),
            Outcome::Undecided => panic!("undecided: {problem:?}"),
        }
        verdicts[usize::from(solvable)] += 1;
    }
    assert!(verdicts.iter().all(|&cases| cases > 100), "{verdicts:?}");
}

fn cover(remainder: &Remainder) -> Cover {
    Cover::new(remainder, &Control::new()).unwrap().unwrap()
}

#[test]
fn the_search_decides_on_every_back_end() {
    for backend in Backend::available() {
        let settings = Settings::default().with_backend(backend).unwrap();
        agrees_with_listing(18, |remainder, dice| {
            Search::new(cover(remainder), Manner::Direct, dice).run(u64::MAX, &settings).unwrap()
        });
    }
}

#[test]
fn the_search_in_linear_memory_decides() {
    agrees_with_listing(11, |remainder, dice| {
        scarce::attempt(remainder, usize::MAX, 0, dice, &Control::new()).unwrap()
    });
}

#[test]
fn the_search_finds_a_solution_hidden_among_blocks() {
    let (mut dice, settings) = (Dice::new(2), Settings::default());
    for (size, decoys) in [(30, 5), (33, 5), (45, 5), (64, 4), (65, 4), (90, 4)].into_iter().cycle().take(24) {
        let mut problem = Problem::new(size).unwrap();
        let hidden = random(&problem, dice.below(1000) as u64, &settings).unwrap().unwrap();
        for square in (0..size * size).map(|index| Square::new(index / size, index % size)) {
            if hidden.columns()[square.row] as usize != square.column && dice.below(size) >= decoys {
                problem.block(square).unwrap();
            }
        }
        let remainder = Remainder::new(&problem);
        for backend in Backend::available() {
            let settings = settings.clone().with_backend(backend).unwrap();
            let mut search = Search::new(cover(&remainder), Manner::Varied, &mut dice);
            // Small steps, so that it pauses and goes on.
            let mut outcomes = (1..100_000).map(|step| search.run(10_000 * step, &settings).unwrap());
            let Some(Outcome::Solved(columns)) = outcomes.find(|outcome| !matches!(outcome, Outcome::Undecided)) else {
                panic!("missed {hidden:?}");
            };
            verified(&problem, columns);
            // Restarts alone are not exhaustive, so they need not find it.
            match search.restarting(&mut dice).run(1 << 22, &settings).unwrap() {
                Outcome::Solved(columns) => drop(verified(&problem, columns)),
                outcome => assert!(matches!(outcome, Outcome::Undecided), "denied {hidden:?}"),
            }
        }
    }
}

#[test]
fn the_bounds_close_squares_but_none_of_any_solution() {
    let (mut dice, mut closed, mut ruled_out) = (Dice::new(3), 0, 0);
    for case in 0..1500 {
        let problem = tight_problem(4 + case % 8, &mut dice);
        let (remainder, solutions) = (Remainder::new(&problem), Solutions::new(&problem).unwrap().collect::<Vec<_>>());
        if moment::rules_out(&remainder) {
            assert_eq!(solutions, [], "{problem:?}");
            ruled_out += 1;
        }
        let mut cover = cover(&remainder);
        let (mut weights, mut open) = (Weights::new(cover.starts), cover.squares.len());
        for times in [1, 1, 3, 20, 100, 100] {
            open = weights.prune(&mut cover.squares[..open], times);
        }
        let (rows, columns): (Vec<_>, Vec<_>) = (remainder.rows().collect(), remainder.columns().collect());
        for [row, column] in cover.squares[open..].iter().map(|square| square.row_and_column()) {
            let column = columns[column - cover.left()] as u32;
            assert!(solutions.iter().all(|solution| solution.columns()[rows[row]] != column), "{problem:?}");
            closed += usize::from(!solutions.is_empty());
        }
    }
    assert!(closed > 100 && ruled_out > 5, "{closed} {ruled_out}");
}

#[test]
fn a_cancelled_search_does_not_go_on_to_the_moment_bound() {
    let mut problem = Problem::new(20).unwrap();
    (15..25).map(Diagonal::Rising).try_fold(&mut problem, Problem::exclude).unwrap();
    let (mut remainder, control) = (Remainder::new(&problem), Control::new());
    assert!(moment::rules_out(&remainder));
    control.cancel();
    assert_eq!(decide::first(&mut remainder, &Settings::default().with_control(control)), Err(Error::Cancelled));
}

#[test]
#[should_panic(expected = "attacked square (2,2)")]
fn a_wrong_board_is_never_returned() {
    verified(&Problem::new(4).unwrap(), vec![1, 3, 2, 0]);
}
