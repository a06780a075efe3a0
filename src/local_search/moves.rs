//! One step of each method that moves a single queen.

use super::board::{Board, Squares};
use super::step::{Action, Move};
use crate::host::rng::Rng;

/// Takes a random attacked queen, and moves her to the least attacked square of her row, which may be her own.
pub fn min_conflicts(board: &mut Board, squares: &Squares, noise: f64, rng: &mut Rng) -> (Action, Option<Move>) {
    let is_attacked = |row: &usize| board.attackers(*row, board.columns()[*row]) > 0;
    // If only fixed queens attack each other, any that can move will do.
    let (row, _) = least(squares.movable.iter().copied(), |row| u32::from(!is_attacked(row)), rng);
    if rng.chance(noise) {
        let to = squares.random_other(row, board.columns()[row], rng);
        return (Action::Wander, Some(make(board, row, to)));
    }
    let (to, _) = least(squares.of(row).iter().copied(), |&column| board.attackers(row, column), rng);
    (Action::Move, Some(make(board, row, to)))
}

/// Makes the best of all the moves. It starts again if that is worse, or no better for too long.
pub fn climb(
    board: &mut Board,
    squares: &Squares,
    sideways_taken: &mut u32,
    most_sideways: u32,
    rng: &mut Rng,
) -> (Action, Option<Move>) {
    let moves = squares.movable.iter().flat_map(|&row| squares.of(row).iter().map(move |&column| (row, column)));
    let moves = moves.filter(|&(row, column)| board.columns()[row] != column);
    let ((row, to), after) = least(moves, |&(row, column)| board.conflicts_after(row, column), rng);
    if after > board.conflicts() || (after == board.conflicts() && *sideways_taken == most_sideways) {
        (*board, *sideways_taken) = (squares.random_board(rng), 0);
        return (Action::Restart, None);
    }
    *sideways_taken = if after == board.conflicts() { *sideways_taken + 1 } else { 0 };
    (Action::Move, Some(make(board, row, to)))
}

/// Proposes a random move. One that adds d conflicts is made with the chance e^(−d ÷ temperature).
pub fn anneal(board: &mut Board, squares: &Squares, temperature: f64, rng: &mut Rng) -> (Action, Option<Move>) {
    let row = squares.movable[rng.below(squares.movable.len())];
    let from = board.columns()[row];
    let to = squares.random_other(row, from, rng);
    let added = f64::from(board.conflicts_after(row, to)) - f64::from(board.conflicts());
    // The standard library's `exp` rounds differently from system to system.
    if added <= 0.0 || rng.chance(libm::exp(-added / temperature)) {
        (Action::Move, Some(make(board, row, to)))
    } else {
        (Action::Reject, Some(Move { row, from, to }))
    }
}

fn make(board: &mut Board, row: usize, to: usize) -> Move {
    let from = board.columns()[row];
    board.put(row, to);
    Move { row, from, to }
}

/// A random one of the cheapest choices, and its cost.
fn least<T>(choices: impl Iterator<Item = T>, cost: impl Fn(&T) -> u32, rng: &mut Rng) -> (T, u32) {
    let (mut cheapest, mut lowest) = (Vec::new(), u32::MAX);
    for choice in choices {
        let cost = cost(&choice);
        if cost < lowest {
            cheapest.clear();
            lowest = cost;
        }
        cheapest.extend((cost == lowest).then_some(choice));
    }
    (cheapest.swap_remove(rng.below(cheapest.len())), lowest)
}
