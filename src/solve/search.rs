//! Exhaustive search over a [`Cover`], which can pause and go on.

use super::cover::{Cover, Open, keep};
use super::dice::Dice;
use super::endgame;
use super::weights::Weights;
use crate::{Control, Error, Settings};

/// The most weights that are kept for the way back.
const MAX_SAVED: usize = 1 << 24;

/// How far a method got.
pub(super) enum Outcome {
    /// A column for each free row.
    Solved(Vec<u32>),
    Impossible,
    Undecided,
}

pub(super) struct Search {
    /// Its first `open` squares are those still open.
    cover: Cover,
    open: usize,
    queens: Vec<Open>,
    guesses: Vec<Guess>,
    weights: Weights,
    saved_weights: Vec<f32>,
    /// The open squares of each row and column.
    counts: Vec<u32>,
    /// Roughly the squares visited so far.
    work: u64,
}

/// A queen placed by choice, with the state before it.
struct Guess {
    queen: Open,
    open: usize,
    placed: usize,
}

enum Node {
    Solved,
    Dead,
    Branch(Open),
}

impl Search {
    pub fn new(mut cover: Cover, dice: &mut Dice) -> Self {
        // This breaks ties by the seed, and neighbours on one line would wait for each other's sums.
        dice.shuffle(&mut cover.squares);
        Search {
            open: cover.squares.len(),
            queens: Vec::new(),
            guesses: Vec::new(),
            weights: Weights::new(cover.starts),
            saved_weights: Vec::new(),
            counts: vec![0; 2 * cover.left()],
            work: 0,
            cover,
        }
    }

    /// Searches on, until it has an answer or has done about `work` more.
    pub fn run(&mut self, work: u64, settings: &Settings) -> Result<Outcome, Error> {
        let pause = self.work.saturating_add(work);
        while self.work < pause {
            match self.examine(settings)? {
                Node::Solved => return Ok(Outcome::Solved(self.cover.columns(&self.queens))),
                Node::Branch(queen) => self.guess(queen),
                Node::Dead => match self.guesses.pop() {
                    Some(guess) => self.refute(&guess),
                    None => return Ok(Outcome::Impossible),
                },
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

    fn guess(&mut self, queen: Open) {
        if self.saves_weights() {
            self.saved_weights.extend_from_slice(&self.weights.of_line);
        }
        self.guesses.push(Guess { queen, open: self.open, placed: self.queens.len() });
        self.place(queen);
    }

    /// Goes back to before a guess that failed, and closes its square.
    fn refute(&mut self, guess: &Guess) {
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

    fn examine(&mut self, settings: &Settings) -> Result<Node, Error> {
        let mut last_slack = f64::INFINITY;
        let mut rounds = 0;
        let mut settled = false;
        loop {
            if !self.place_forced(settings.control())? {
                return Ok(Node::Dead);
            } else if self.left() == 0 {
                return Ok(Node::Solved);
            } else if settled {
                break;
            }
            let squares = &mut self.cover.squares[..self.open];
            (0..3).for_each(|_| self.weights.scale(squares));
            let (slack, possible) = self.weights.prune(squares);
            self.work += 10 * (self.open + self.weights.of_line.len()) as u64;
            self.open = possible;
            let slack = slack.bits();
            if slack < 0.0 {
                return Ok(Node::Dead);
            }
            // Go on while the bound falls fast enough to end the node soon. Near the root, a proof is worth more.
            let patience = 3 + 50 / (1 + self.guesses.len()).pow(2);
            rounds += 1;
            settled = slack >= (last_slack - slack) * patience as f64 || rounds >= patience;
            last_slack = slack;
        }
        if self.left() <= endgame::MAX_LEFT
            && self.open <= 160 + 5 * self.left()
            && self.counts.iter().all(|&count| count as usize <= endgame::MAX_CHOICES)
        {
            self.finish(settings)
        } else {
            Ok(Node::Branch(self.choose()))
        }
    }

    /// Places each queen that has only one square in its row or column. False if a row or column has none.
    fn place_forced(&mut self, control: &Control) -> Result<bool, Error> {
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

    fn finish(&mut self, settings: &Settings) -> Result<Node, Error> {
        let mut squares: Vec<_> = self.squares().iter().map(|&square| (self.weights.share(square), square)).collect();
        squares.sort_by(|a, b| b.0.total_cmp(&a.0));
        let squares: Vec<_> = squares.into_iter().map(|(_, square)| square).collect();
        let ending = endgame::solve(&squares, settings)?;
        self.work += 20 * ending.nodes;
        Ok(ending.queens.map_or(Node::Dead, |queens| {
            self.queens.extend(queens.into_iter().map(|queen| squares[queen]));
            Node::Solved
        }))
    }

    /// The likeliest square of the row or column that has the fewest squares for the most effect on other lines.
    fn choose(&self) -> Open {
        let mut held = vec![0.0; self.weights.of_line.len()];
        for &square in self.squares() {
            let share = self.weights.share(square);
            square.lines()[2..].iter().for_each(|&diagonal| held[diagonal] += share);
        }
        for &square in self.squares() {
            let (share, [row, column, rising, falling]) = (self.weights.share(square), square.lines());
            let displaced = share * (held[rising] + held[falling] - 2.0 * share);
            held[row] += displaced;
            held[column] += displaced;
        }
        let merit = |line: usize| held[line] / self.counts[line] as f32;
        let lines = (0..self.counts.len()).filter(|&line| self.counts[line] > 0);
        let line = lines.max_by(|&a, &b| merit(a).total_cmp(&merit(b))).expect("a row is left");
        let squares = self.squares().iter().copied().filter(|square| square.row_and_column().contains(&line));
        squares.max_by(|&a, &b| self.weights.share(a).total_cmp(&self.weights.share(b))).expect("the line has squares")
    }
}
