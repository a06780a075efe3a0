//! A board too large for the bitmask searches, as just its few free rows and free columns.
//!
//! Those lie anywhere, so a shift does not follow a diagonal. A table says what each queen attacks.

use std::array;

use super::backtrack::single_bits;
use crate::engine::solver;
use crate::host::memory;
use crate::model::remainder::Remainder;
use crate::{Control, Error, MAX_SEARCH_SIZE, Problem, Settings, Square};

/// With fewer rows left, searching a branch costs little even if it is barren.
const LOOK_AHEAD_ROWS: u32 = 14;
/// A subtree that stays barren for so many moves goes to the solver.
const MOVES_BEFORE_ASKING: u32 = 1 << 12;

/// For each free row, a bit for each free column. Rows past the last have one bit, as if they were filled.
type Masks = [u32; MAX_SEARCH_SIZE];

#[derive(Debug)]
pub(crate) struct FreeRows {
    rows: Vec<u32>,
    columns: Vec<u32>,
    /// For each row and column, the squares that a queen there leaves open. Its own is among them.
    spared: Vec<[Masks; MAX_SEARCH_SIZE]>,
    /// `None` if there is plainly no solution.
    pub start: Option<Position>,
}

/// Some queens, and all that they force. Every unfilled row has two or more open squares.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Position {
    open: Masks,
    unfilled: u32,
}

impl FreeRows {
    /// All the free rows of `problem`, or `None` if its placed queens already break the rules.
    pub fn of(problem: &Problem, settings: &Settings) -> Result<Option<Self>, Error> {
        problem.limit_free_rows(MAX_SEARCH_SIZE)?;
        settings.holding(Remainder::bytes(problem)).share_memory(1, 0)?;
        Remainder::new(problem, settings.control())?.as_ref().map(FreeRows::new).transpose()
    }

    /// At most [`MAX_SEARCH_SIZE`] rows of `remainder` are free.
    pub fn new(remainder: &Remainder) -> Result<Self, Error> {
        let [rows, columns] = remainder.free_lines(false, &Control::new())?;
        let mut free = FreeRows { rows, columns, spared: Vec::new(), start: None };
        let spared = |&row: &u32| {
            array::from_fn(|column| {
                let queen = Remainder::square(row, free.columns.get(column).copied().unwrap_or(0), false);
                free.masks(|square| square == queen || queen.shared_line(square).is_none())
            })
        };
        free.spared = memory::collect(free.rows.iter().map(spared))?;
        let open = free.masks(|square| remainder.is_open(square));
        free.start = free.settled(Position { open, unfilled: free.all() });
        Ok(free)
    }

    fn masks(&self, test: impl Fn(Square) -> bool) -> Masks {
        let mask = |&row: &u32| {
            self.columns
                .iter()
                .enumerate()
                .map(|(bit, &column)| u32::from(test(Remainder::square(row, column, false))) << bit)
                .sum()
        };
        array::from_fn(|row| self.rows.get(row).map_or(1, mask))
    }

    /// A bit for each free row, or column.
    fn all(&self) -> u32 {
        u32::MAX.unbounded_shr((MAX_SEARCH_SIZE - self.rows.len()) as u32)
    }

    /// Places the queen of each row that has one square. `None` if a row or a column has none.
    #[inline]
    fn settled(&self, mut position: Position) -> Option<Position> {
        loop {
            let rows = position.open.iter().enumerate();
            let narrow: u32 = rows.map(|(row, &open)| u32::from(open & open.wrapping_sub(1) == 0) << row).sum();
            let forced = narrow & position.unfilled;
            if forced == 0 {
                let columns = position.open[..self.rows.len()].iter().fold(0, |columns, open| columns | open);
                return (columns == self.all()).then_some(position);
            }
            let row = forced.trailing_zeros() as usize;
            if position.open[row] == 0 {
                return None;
            }
            position = self.with_queen(&position, row, position.open[row]);
        }
    }

    #[inline]
    fn with_queen(&self, position: &Position, row: usize, queen: u32) -> Position {
        let spared = &self.spared[row][queen.trailing_zeros() as usize];
        let open = array::from_fn(|row| position.open[row] & spared[row]);
        Position { open, unfilled: position.unfilled & !(1 << row) }
    }

    /// The ways to fill `row` that are not plainly hopeless, from left to right.
    #[inline]
    pub fn branches(&self, position: Position, row: usize) -> impl Iterator<Item = Position> {
        single_bits(position.open[row]).filter_map(move |queen| self.settled(self.with_queen(&position, row, queen)))
    }

    /// Whether `position` is worth a search: it has a solution, or so few rows left that a search in vain costs little.
    pub fn is_hopeful(&self, position: Position, settings: &Settings) -> Result<bool, Error> {
        if position.unfilled.count_ones() < LOOK_AHEAD_ROWS {
            return Ok(true);
        }
        let mut moves = MOVES_BEFORE_ASKING;
        match self.has_solution(position, &mut moves) {
            Some(answer) => settings.control().check().map(|()| answer),
            None => solver::can_fill(&self.rows, &self.columns, &position.open, settings),
        }
    }

    /// Takes the narrowest row first. It is `None` if that takes more than so many `moves`.
    fn has_solution(&self, position: Position, moves: &mut u32) -> Option<bool> {
        *moves = moves.checked_sub(1)?;
        let Some(row) = position.narrowest_row() else { return Some(true) };
        let mut answers = self.branches(position, row).map(|branch| self.has_solution(branch, moves));
        answers.find(|&answer| answer != Some(false)).unwrap_or(Some(false))
    }

    /// The queens of a position with no unfilled row.
    pub fn queens(&self, position: &Position) -> impl Iterator<Item = Square> {
        let queen =
            |(&row, open): (&u32, u32)| Remainder::square(row, self.columns[open.trailing_zeros() as usize], false);
        self.rows.iter().zip(position.open).map(queen)
    }
}

impl Position {
    /// The highest unfilled row. Branching on it keeps the solutions in order.
    pub fn first_row(&self) -> Option<usize> {
        (self.unfilled != 0).then_some(self.unfilled.trailing_zeros() as usize)
    }

    /// The unfilled row with the fewest squares.
    #[inline]
    pub fn narrowest_row(&self) -> Option<usize> {
        let rows = single_bits(self.unfilled).map(|row| row.trailing_zeros() as usize);
        rows.min_by_key(|&row| self.open[row].count_ones())
    }
}
