//! Local search. It finds a solution of a loose problem in linear time, and proves nothing when it fails.

use super::Outcome;
use super::bits::Bits;
use super::dice::Dice;
use super::remainder::Remainder;
use crate::{Control, Error, Square};

/// How many columns a row tries before it is left for the repair.
const TRIES: usize = 64;
const CHECK_EVERY: usize = 1 << 14;

/// Makes a fresh start, and tries up to `swaps` swaps to repair it.
pub(super) fn attempt(remainder: &Remainder, swaps: u64, dice: &mut Dice, control: &Control) -> Result<Outcome, Error> {
    let mut walk = Walk::new(remainder);
    for index in 0..remainder.left() {
        if index % CHECK_EVERY == 0 {
            control.check()?;
        }
        walk.start_row(index, dice);
    }
    for swap in 0..swaps {
        if walk.waiting.is_empty() {
            break;
        }
        if swap % CHECK_EVERY as u64 == 0 {
            control.check()?;
        }
        walk.try_swap(dice);
    }
    Ok(if walk.waiting.is_empty() { Outcome::Solved(walk.columns) } else { Outcome::Undecided })
}

/// Every free row owns a free column. Its queen either stands there, unattacked, or waits off the board.
struct Walk<'a> {
    remainder: &'a Remainder,
    /// The free rows. It is empty when all rows are free, which halves the memory.
    rows: Vec<u32>,
    columns: Vec<u32>,
    standing: Bits,
    waiting: Vec<usize>,
    taken_diagonals: Bits,
}

impl<'a> Walk<'a> {
    fn new(remainder: &'a Remainder) -> Self {
        let all_free = remainder.left() == remainder.size();
        let mut columns = Vec::with_capacity(remainder.size());
        columns.extend(remainder.columns().map(|column| column as u32));
        Walk {
            remainder,
            rows: if all_free { Vec::new() } else { remainder.rows().map(|row| row as u32).collect() },
            columns,
            standing: Bits::new(remainder.left()),
            waiting: Vec::new(),
            taken_diagonals: Bits::new(4 * remainder.size()),
        }
    }

    /// Gives the row a safe column from among those of the rows below, if a few tries find one.
    fn start_row(&mut self, index: usize, dice: &mut Dice) {
        let unowned = self.columns.len() - index;
        for _ in 0..TRIES.min(2 * unowned) {
            self.columns.swap(index, index + dice.below(unowned));
            if self.try_stand(index) {
                return;
            }
        }
        self.waiting.push(index);
    }

    /// Swaps the columns of a waiting queen and any other, unless both would then wait.
    fn try_swap(&mut self, dice: &mut Dice) {
        let turn = dice.below(self.waiting.len());
        let (index, other) = (self.waiting[turn], dice.below(self.columns.len()));
        if !self.standing.contains(other) {
            self.columns.swap(index, other);
            if self.try_stand(index) {
                self.waiting.swap_remove(turn);
            }
            return;
        }
        self.lift(other);
        self.columns.swap(index, other);
        match (self.try_stand(index), self.try_stand(other)) {
            (true, true) => drop(self.waiting.swap_remove(turn)),
            (true, false) => self.waiting[turn] = other,
            (false, true) => {}
            (false, false) => {
                self.columns.swap(index, other);
                self.stand(other);
            }
        }
    }

    #[inline]
    fn square(&self, index: usize) -> Square {
        Square::new(self.rows.get(index).map_or(index, |&row| row as usize), self.columns[index] as usize)
    }

    #[inline]
    fn try_stand(&mut self, index: usize) -> bool {
        let square = self.square(index);
        let [rising, falling] = self.remainder.diagonals(square);
        let attacked = self.taken_diagonals.contains(rising) | self.taken_diagonals.contains(falling);
        let safe = !attacked && self.remainder.is_open(square);
        if safe {
            self.stand(index);
        }
        safe
    }

    #[inline]
    fn stand(&mut self, index: usize) {
        self.standing.insert(index);
        for diagonal in self.remainder.diagonals(self.square(index)) {
            self.taken_diagonals.insert(diagonal);
        }
    }

    fn lift(&mut self, index: usize) {
        self.standing.remove(index);
        for diagonal in self.remainder.diagonals(self.square(index)) {
            self.taken_diagonals.remove(diagonal);
        }
    }
}
