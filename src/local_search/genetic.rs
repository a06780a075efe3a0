//! The genetic algorithm: tournament selection, one-point crossover, mutation, and one elite board.

use super::board::{Board, Squares};
use crate::host::rng::Rng;

/// A parent is the best of so many random boards.
const TOURNAMENT: usize = 3;

#[derive(Debug)]
pub struct Population {
    boards: Vec<Board>,
    /// The generation before. It keeps the memory for the next, since a step cannot report a lack of that.
    former: Vec<Board>,
}

impl Population {
    pub fn new(squares: &Squares, boards: usize, rng: &mut Rng) -> Self {
        let boards = Vec::from_iter((0..boards).map(|_| squares.random_board(rng)));
        Population { former: boards.clone(), boards }
    }

    /// Among equals the last, so that a child takes over from the elite board.
    pub fn best(&self) -> &Board {
        self.boards.iter().rev().min_by_key(|board| board.conflicts()).expect("a population has boards")
    }

    pub fn mean_conflicts(&self) -> f64 {
        self.boards.iter().map(|board| f64::from(board.conflicts())).sum::<f64>() / self.boards.len() as f64
    }

    /// Replaces all but the best board with children.
    pub fn breed(&mut self, squares: &Squares, mutation: f64, rng: &mut Rng) {
        self.former[0] = self.best().clone();
        for child in 1..self.boards.len() {
            let [upper, lower] = [(); 2].map(|()| self.parent(rng).columns());
            let cut = rng.below(upper.len() + 1);
            let mut columns = [&upper[..cut], &lower[cut..]].concat();
            if rng.chance(mutation) {
                let row = squares.movable[rng.below(squares.movable.len())];
                columns[row] = squares.random_other(row, columns[row], rng);
            }
            self.former[child] = Board::new(columns);
        }
        std::mem::swap(&mut self.boards, &mut self.former);
    }

    fn parent(&self, rng: &mut Rng) -> &Board {
        let drawn = (0..TOURNAMENT).map(|_| &self.boards[rng.below(self.boards.len())]);
        drawn.min_by_key(|board| board.conflicts()).expect("a tournament has boards")
    }
}
