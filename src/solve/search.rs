//! Exhaustive search over a [`Cover`], which can pause and go on.
//!
//! Effort is measured in **work**, roughly the squares visited, and never in time, so that results repeat.

use super::cover::{Cover, Open, keep};
use super::endgame;
use super::outcome::Outcome;
use super::weights::Weights;
use crate::rng::Rng;
use crate::{Control, Error, Settings, memory};

/// The most weights that are kept for the way back.
const MAX_SAVED: usize = 1 << 23;
/// How often each node scales its weights, at the least.
const SCALINGS: u64 = 6;
/// The most work between two looks at the control, unless one scaling takes more.
const MAX_STEP: u64 = 1 << 24;
const WORK_PER_ENDGAME_NODE: u64 = 20;
const DEAD_ENDS_PER_RESTART: u64 = 16;

pub(super) struct Search {
    /// Its first `open` squares are those still open.
    cover: Cover,
    open: usize,
    queens: Vec<Open>,
    guesses: Vec<Guess>,
    weights: Weights,
    saved_weights: Vec<f64>,
    /// The open squares of each row and column.
    counts: Vec<u32>,
    work: u64,
    /// Extra work that the next node may spend on its bound.
    allowance: u64,
    dead_ends: u64,
    randomness: Randomness,
    rng: Rng,
}

/// What a search leaves to chance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Randomness {
    /// Only ties.
    Ties,
    /// The endgame's order too, so that the solution varies with the seed.
    Endgame,
    /// The branching too. The search starts again every few dead ends, so that no early mistake holds it long.
    Restarts,
}

/// A queen placed by choice, with the state before it.
struct Guess {
    queen: Open,
    open: usize,
    placed: usize,
    work: u64,
}

enum Node {
    Solved,
    Dead,
    Branch(Open),
}

impl Search {
    pub fn new(mut cover: Cover, randomness: Randomness, rng: &mut Rng) -> Result<Self, Error> {
        // This breaks ties by the seed, and neighbours on one line would wait for each other's sums.
        rng.shuffle(&mut cover.squares);
        Ok(Search {
            open: cover.squares.len(),
            queens: Vec::new(),
            guesses: Vec::new(),
            weights: Weights::new(cover.starts)?,
            saved_weights: Vec::new(),
            counts: vec![0; 2 * cover.left()],
            work: 0,
            // The bound at the root settles many problems by itself.
            allowance: (2000 * cover.squares.len() as u64).min(1 << 20),
            dead_ends: 0,
            randomness,
            rng: rng.fork(),
            cover,
        })
    }

    /// A second search of the same problem.
    pub fn restarting(&self, rng: &mut Rng) -> Result<Self, Error> {
        Search::new(self.cover.try_clone()?, Randomness::Restarts, rng)
    }

    /// Searches on, until it has an answer or its work in all reaches `budget`.
    pub fn run(&mut self, budget: u64, settings: &Settings) -> Result<Outcome, Error> {
        while self.work < budget {
            settings.control().report(0.0);
            match self.examine(settings)? {
                Node::Solved => return Ok(Outcome::Solved(self.cover.columns(&self.queens))),
                Node::Branch(queen) => self.guess(queen)?,
                Node::Dead => {
                    let Some(guess) = self.guesses.pop() else { return Ok(Outcome::Impossible) };
                    self.dead_ends += 1;
                    if self.randomness == Randomness::Restarts && self.dead_ends.is_multiple_of(DEAD_ENDS_PER_RESTART) {
                        self.restart();
                    } else {
                        self.refute(&guess);
                    }
                }
            }
        }
        Ok(Outcome::Undecided)
    }

    fn left(&self) -> usize {
        self.cover.left() - self.queens.len()
    }

    fn squares(&self) -> &[Open] {
        &self.cover.squares[..self.open]
    }

    fn place(&mut self, queen: Open) {
        self.queens.push(queen);
        self.open = keep(&mut self.cover.squares[..self.open], |square| !square.meets(queen));
    }

    /// Only the deepest guesses save their weights, where the search comes back most often.
    fn saves_weights(&self) -> bool {
        self.left() <= MAX_SAVED / self.weights.of_line.len()
    }

    fn guess(&mut self, queen: Open) -> Result<(), Error> {
        if self.saves_weights() {
            memory::reserve(&mut self.saved_weights, self.weights.of_line.len())?;
            self.saved_weights.extend_from_slice(&self.weights.of_line);
        }
        self.guesses.push(Guess { queen, open: self.open, placed: self.queens.len(), work: self.work });
        self.place(queen);
        Ok(())
    }

    /// Goes back to before a guess that failed, and closes its square.
    fn refute(&mut self, guess: &Guess) {
        // The dearer this branch was, the more it pays to try for a proof that saves the others.
        self.allowance = (self.work - guess.work) / 8;
        self.queens.truncate(guess.placed);
        self.open = keep(&mut self.cover.squares[..guess.open], |square| square != guess.queen);
        if self.saves_weights() {
            let start = self.saved_weights.len() - self.weights.of_line.len();
            self.weights.of_line.copy_from_slice(&self.saved_weights[start..]);
            self.saved_weights.truncate(start);
        } else {
            self.weights.of_line.fill(1.0);
        }
    }

    fn restart(&mut self) {
        self.open = self.cover.squares.len();
        self.queens.clear();
        self.guesses.clear();
        self.saved_weights.clear();
        self.weights.of_line.fill(1.0);
    }

    fn examine(&mut self, settings: &Settings) -> Result<Node, Error> {
        let allowance = std::mem::take(&mut self.allowance);
        let (mut scalings, mut times) = (0, SCALINGS / 2);
        loop {
            if !self.propagate(settings.control())? {
                return Ok(Node::Dead);
            } else if self.left() == 0 {
                return Ok(Node::Solved);
            }
            let cost = 4 * (self.open + self.weights.of_line.len()) as u64;
            if scalings >= SCALINGS + allowance / cost {
                break;
            }
            self.open = self.weights.prune(&mut self.cover.squares[..self.open], times);
            self.work += times * cost;
            scalings += times;
            times = scalings.min((MAX_STEP / cost).clamp(1, 100));
        }
        if self.suits_endgame() { self.finish(settings) } else { self.choose().map(Node::Branch) }
    }

    /// Places each queen that has only one square in its row or column. False if a row or column has none.
    fn propagate(&mut self, control: &Control) -> Result<bool, Error> {
        loop {
            control.check()?;
            self.work += (self.open + self.counts.len()) as u64;
            self.counts.fill(0);
            for square in &self.cover.squares[..self.open] {
                square.row_and_column().into_iter().for_each(|line| self.counts[line] += 1);
            }
            if self.counts.iter().filter(|&&count| count > 0).count() < 2 * self.left() {
                return Ok(false);
            }
            let is_forced = |square: &&Open| square.row_and_column().iter().any(|&line| self.counts[line] == 1);
            match self.squares().iter().find(is_forced) {
                Some(&queen) => self.place(queen),
                None => return Ok(true),
            }
        }
    }

    /// On sparser boards than this, the bound costs more than it saves.
    fn suits_endgame(&self) -> bool {
        self.left() <= endgame::MAX_LEFT
            && self.open <= 130 + 5 * self.left()
            && self.counts.iter().all(|&count| count as usize <= endgame::MAX_CHOICES)
    }

    fn finish(&mut self, settings: &Settings) -> Result<Node, Error> {
        let mut squares = self.squares().to_vec();
        if self.randomness == Randomness::Endgame {
            self.rng.shuffle(&mut squares);
        } else {
            squares.sort_by(|&a, &b| self.weights.share(b).total_cmp(&self.weights.share(a)));
        }
        let ending = endgame::solve(&squares, settings)?;
        self.work += WORK_PER_ENDGAME_NODE * ending.nodes;
        let Some(queens) = ending.queens else { return Ok(Node::Dead) };
        self.queens.extend(queens.into_iter().map(|queen| squares[queen]));
        Ok(Node::Solved)
    }

    /// The likeliest square of the row or column that has the fewest squares for the most effect on the diagonals.
    fn choose(&mut self) -> Result<Open, Error> {
        let (squares, weights) = (&self.cover.squares[..self.open], &self.weights);
        let mut held: Vec<f64> = memory::zeros(weights.of_line.len())?;
        for &square in squares {
            square.lines()[2..].iter().for_each(|&diagonal| held[diagonal] += weights.share(square));
        }
        let mut merit = vec![0.0; self.counts.len()];
        for &square in squares {
            let (share, [row, column, rising, falling]) = (weights.share(square), square.lines());
            let displaced = share * (held[rising] + held[falling] - 2.0 * share);
            merit[row] += displaced;
            merit[column] += displaced;
        }
        for (merit, &count) in merit.iter_mut().zip(&self.counts) {
            let noise = if self.randomness == Randomness::Restarts { self.rng.below(200) } else { 0 };
            *merit = if count == 0 { f64::MIN } else { *merit * (1000 + noise) as f64 / f64::from(count) };
        }
        let line = (0..merit.len()).max_by(|&a, &b| merit[a].total_cmp(&merit[b])).expect("a row is left");
        let choices = squares.iter().copied().filter(|square| square.row_and_column().contains(&line));
        Ok(choices.max_by(|&a, &b| weights.share(a).total_cmp(&weights.share(b))).expect("the line has squares"))
    }
}
