//! Each method by itself. Through the public calls, local search would answer most solvable cases for them.

use super::cover::Cover;
use super::outcome::Outcome;
use super::search::Search;
use super::weights::Weights;
use super::*;
use crate::list::Solutions;
use crate::rng::Rng;
use crate::{Backend, Control, Diagonal};

/// A problem of every kind of constraint, near the edge between solvable and impossible.
fn tight_problem(size: usize, rng: &mut Rng) -> Problem {
    let mut problem = Problem::new(size).unwrap();
    let square = |rng: &mut Rng| Square::new(rng.below(size), rng.below(size));
    for _ in 0..rng.below(size * size / 2 + 1) {
        problem.block(square(rng)).unwrap();
    }
    for _ in 0..rng.below(size / 2 + 1) {
        let number = rng.below(2 * size - 1);
        problem.exclude([Diagonal::Rising, Diagonal::Falling][rng.below(2)](number)).unwrap();
    }
    for _ in 0..rng.below(3) {
        let mut with_queen = problem.clone();
        if with_queen.place(square(rng)).unwrap().contradiction().is_none() {
            problem = with_queen;
        }
    }
    problem
}

/// Holds `method` to the verdicts of the lister, which shares no code with it.
fn agrees_with_listing(largest: usize, method: impl Fn(&Remainder, &mut Rng) -> Outcome) {
    let (mut rng, mut verdicts) = (Rng::new(1), [0; 2]);
    for case in 0..1000 {
        let problem = tight_problem(1 + case % largest, &mut rng);
        let (remainder, solvable) = (remainder(&problem), Solutions::new(&problem).unwrap().next().is_some());
        match method(&remainder, &mut rng) {
            Outcome::Solved(columns) => verify(&problem, remainder.board(columns, &Control::new()).unwrap()),
            Outcome::Impossible => assert!(!solvable, "{problem:?}"),
            Outcome::Undecided => panic!("undecided: {problem:?}"),
        }
        verdicts[usize::from(solvable)] += 1;
    }
    assert!(verdicts.iter().all(|&cases| cases > 100), "{verdicts:?}");
}

fn remainder(problem: &Problem) -> Remainder<'_> {
    Remainder::new(problem, &Control::new()).unwrap().unwrap()
}

fn verify(problem: &Problem, board: Vec<u32>) {
    verified(problem, board, &Control::new()).unwrap();
}

fn cover(remainder: &Remainder) -> Cover {
    Cover::new(remainder, &Control::new()).unwrap().unwrap()
}

#[test]
fn the_search_decides_on_every_back_end() {
    for backend in Backend::available() {
        let settings = Settings::default().with_backend(backend).unwrap();
        agrees_with_listing(18, |remainder, rng| {
            Search::new(cover(remainder), Randomness::Ties, rng).unwrap().run(u64::MAX, &settings).unwrap()
        });
    }
}

#[test]
fn the_search_in_linear_memory_decides() {
    agrees_with_listing(11, |remainder, rng| {
        fail_first::attempt(remainder, usize::MAX, 0, rng, &Control::new()).unwrap()
    });
}

#[test]
fn the_search_finds_a_solution_hidden_among_blocks() {
    let (mut rng, settings) = (Rng::new(2), Settings::default());
    for (size, decoys) in [(30, 5), (33, 5), (45, 5), (64, 4), (65, 4), (90, 4)].into_iter().cycle().take(24) {
        let mut problem = Problem::new(size).unwrap();
        let hidden = random(&problem, rng.below(1000) as u64, &settings).unwrap().unwrap();
        for square in (0..size * size).map(|index| Square::new(index / size, index % size)) {
            if hidden.columns()[square.row] as usize != square.column && rng.below(size) >= decoys {
                problem.block(square).unwrap();
            }
        }
        let remainder = remainder(&problem);
        for backend in Backend::available() {
            let settings = settings.clone().with_backend(backend).unwrap();
            let mut search = Search::new(cover(&remainder), Randomness::Endgame, &mut rng).unwrap();
            // Small steps, so that it pauses and goes on.
            let mut outcomes = (1..100_000).map(|step| search.run(10_000 * step, &settings).unwrap());
            let Some(Outcome::Solved(columns)) = outcomes.find(|outcome| !matches!(outcome, Outcome::Undecided)) else {
                panic!("missed {hidden:?}");
            };
            verify(&problem, columns);
            // Restarts alone are not exhaustive, so they need not find it.
            match search.restarting(&mut rng).unwrap().run(1 << 22, &settings).unwrap() {
                Outcome::Solved(columns) => verify(&problem, columns),
                outcome => assert!(matches!(outcome, Outcome::Undecided), "denied {hidden:?}"),
            }
        }
    }
}

#[test]
fn the_bounds_close_squares_but_none_of_any_solution() {
    let (mut rng, mut closed, mut ruled_out) = (Rng::new(3), 0, 0);
    for case in 0..1500 {
        let problem = tight_problem(4 + case % 8, &mut rng);
        let (remainder, solutions) = (remainder(&problem), Solutions::new(&problem).unwrap().collect::<Vec<_>>());
        if moment::rules_out(&remainder, &Control::new()).unwrap() {
            assert_eq!(solutions, [], "{problem:?}");
            ruled_out += 1;
        }
        let mut cover = cover(&remainder);
        let (mut weights, mut open) = (Weights::new(cover.starts).unwrap(), cover.squares.len());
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
    let (mut remainder, control) = (remainder(&problem), Control::new());
    assert!(moment::rules_out(&remainder, &Control::new()).unwrap());
    control.cancel();
    assert_eq!(portfolio::first(&mut remainder, &Settings::default().with_control(control)), Err(Error::Cancelled));
}

#[test]
#[should_panic(expected = "attacked square (2,2)")]
fn a_wrong_board_is_never_returned() {
    verify(&Problem::new(4).unwrap(), vec![1, 3, 2, 0]);
}
