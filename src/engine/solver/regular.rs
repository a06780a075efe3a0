//! Continuing a regular board as it began.
//!
//! Part of a pattern takes a solid band of diagonals, and the rest must then fill the next band with hardly a gap. A random
//! start wastes that room, and no swap wins it back, since a swap keeps the sum of the diagonals. The pattern wastes none.

use crate::host::control::Pacer;
use crate::host::memory;
use crate::model::construction::Construction;
use crate::model::remainder::Remainder;
use crate::model::symmetry::Image;
use crate::{Control, Error, Square};

/// With fewer rows left, the exhaustive searches are quick.
const LEAST_ROWS: usize = 65;

/// A knight's moves. Where the size has no factor 2 or 3, each goes round the board as round a torus, and gives a solution.
const MOVES: [[isize; 2]; 4] = [[1, 2], [1, -2], [2, 1], [-2, 1]];

/// A column for each free row, if a turn or a mirror of the [`Construction`] has them, or a run of knight's moves does.
pub(super) fn fill(remainder: &Remainder, control: &Control) -> Result<Option<Vec<u32>>, Error> {
    let size = remainder.size();
    let Some(construction) = Construction::new(size)?.filter(|_| remainder.left() >= LEAST_ROWS) else {
        return Ok(None);
    };
    for image in Image::ALL {
        let pattern =
            construction.clone().zip(0..).map(|(column, row)| image.of(Square::new(row, column as usize), size));
        if let Some(columns) = columns_in(pattern, remainder, control)? {
            return Ok(Some(columns));
        }
    }
    let start = remainder.problem().queens().next().filter(|_| !size.is_multiple_of(2) && !size.is_multiple_of(3));
    for (start, [down, across]) in start.into_iter().flat_map(|start| MOVES.map(|step| (start, step))) {
        let moved = |line: usize, by: isize| (line + size).wrapping_add_signed(by) % size;
        let next = |from: &Square| Some(Square::new(moved(from.row, down), moved(from.column, across)));
        if let Some(columns) = columns_in(std::iter::successors(Some(start), next).take(size), remainder, control)? {
            return Ok(Some(columns));
        }
    }
    Ok(None)
}

/// The columns of a `solution` of the empty board in the free rows, if all of those squares are open.
fn columns_in(
    solution: impl Iterator<Item = Square>,
    remainder: &Remainder,
    control: &Control,
) -> Result<Option<Vec<u32>>, Error> {
    let (mut queens, mut pacer) = (Vec::new(), Pacer::new(control));
    for square in solution.filter(|square| remainder.is_free_row(square.row)) {
        pacer.take(1)?;
        if !remainder.is_free(square) {
            return Ok(None);
        }
        memory::push(&mut queens, (square.row as u32, square.column as u32))?;
    }
    queens.sort_unstable();
    memory::collect(queens.into_iter().map(|(_, column)| column)).map(Some)
}
