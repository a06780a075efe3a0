//! A board with its constraints.

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use crate::{Clash, Diagonal, Error, Line, MAX_SEARCH_SIZE, MAX_SIZE, Square};

/// A board size with any mix of placed queens, blocked squares and excluded diagonals.
///
/// Everything in a problem lies on its board. A problem may still be impossible.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    size: usize,
    queens: BTreeSet<Square>,
    blocked: BTreeSet<Square>,
    excluded: BTreeSet<Diagonal>,
}

/// A reason, visible without any search, that a problem has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contradiction {
    /// Two placed queens attack each other.
    Attack(Clash),
    /// A placed queen stands on a blocked square or an excluded diagonal.
    Forbidden(Square),
}

impl fmt::Display for Contradiction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Contradiction::Attack(Clash { first, second, line }) => {
                write!(f, "the placed queens at {first} and {second} share a {line}")
            }
            Contradiction::Forbidden(square) => {
                write!(f, "the placed queen at {square} is on a blocked square or an excluded diagonal")
            }
        }
    }
}

impl Problem {
    /// An empty board, of any size up to [`MAX_SIZE`].
    pub fn new(size: usize) -> Result<Self, Error> {
        if size > MAX_SIZE {
            return Err(Error::TooLarge { size, limit: MAX_SIZE });
        }
        Ok(Problem { size, queens: BTreeSet::new(), blocked: BTreeSet::new(), excluded: BTreeSet::new() })
    }

    /// Requires a queen on `square`.
    pub fn place(&mut self, square: Square) -> Result<&mut Self, Error> {
        self.queens.insert(self.on_board(square)?);
        Ok(self)
    }

    /// Forbids a queen on `square`.
    pub fn block(&mut self, square: Square) -> Result<&mut Self, Error> {
        self.blocked.insert(self.on_board(square)?);
        Ok(self)
    }

    /// Forbids a queen anywhere on `diagonal`.
    pub fn exclude(&mut self, diagonal: Diagonal) -> Result<&mut Self, Error> {
        let (Diagonal::Rising(number) | Diagonal::Falling(number)) = diagonal;
        if number >= (2 * self.size).saturating_sub(1) {
            return Err(Error::DiagonalOffBoard { number, size: self.size });
        }
        self.excluded.insert(diagonal);
        Ok(self)
    }

    /// The number of rows and of columns.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The placed queens, in reading order.
    pub fn queens(&self) -> impl ExactSizeIterator<Item = Square> {
        self.queens.iter().copied()
    }

    /// The blocked squares, in reading order.
    pub fn blocked(&self) -> impl ExactSizeIterator<Item = Square> {
        self.blocked.iter().copied()
    }

    /// The excluded diagonals.
    pub fn excluded(&self) -> impl ExactSizeIterator<Item = Diagonal> {
        self.excluded.iter().copied()
    }

    /// Whether anything is placed, blocked or excluded.
    pub fn is_constrained(&self) -> bool {
        !(self.queens.is_empty() && self.blocked.is_empty() && self.excluded.is_empty())
    }

    /// Whether `square` is blocked or lies on an excluded diagonal. Placed queens play no part.
    pub(crate) fn forbids(&self, square: Square) -> bool {
        self.blocked.contains(&square)
            || self.excluded.contains(&Diagonal::Rising(square.rising()))
            || self.excluded.contains(&Diagonal::Falling(square.falling(self.size)))
    }

    /// The first placed queen, in reading order, that cannot stand where it is.
    pub fn contradiction(&self) -> Option<Contradiction> {
        let mut holders = HashMap::new();
        for second in self.queens() {
            if self.forbids(second) {
                return Some(Contradiction::Forbidden(second));
            }
            for (line, number) in [
                (Line::Row, second.row),
                (Line::Column, second.column),
                (Line::Rising, second.rising()),
                (Line::Falling, second.falling(self.size)),
            ] {
                if let Some(first) = holders.insert((line, number), second) {
                    return Some(Contradiction::Attack(Clash { first, second, line }));
                }
            }
        }
        None
    }

    /// For each row, the columns that may hold its queen; bit c is column c.
    ///
    /// A placed queen closes every square that it attacks, so these masks are the whole problem.
    pub(crate) fn open_rows(&self) -> Result<Vec<u32>, Error> {
        if self.size > MAX_SEARCH_SIZE {
            return Err(Error::TooLarge { size: self.size, limit: MAX_SEARCH_SIZE });
        }
        let attacked =
            |square: Square| self.queens().any(|queen| queen != square && queen.shared_line(square).is_some());
        let open = |square: Square| !self.forbids(square) && !attacked(square);
        let mask = |row| (0..self.size).filter(|&column| open(Square::new(row, column))).map(|c| 1u32 << c).sum();
        Ok((0..self.size).map(mask).collect())
    }

    fn on_board(&self, square: Square) -> Result<Square, Error> {
        if square.row.max(square.column) < self.size {
            Ok(square)
        } else {
            Err(Error::SquareOffBoard { square, size: self.size })
        }
    }
}
