//! A solution of the empty board in closed form.

use std::iter::FusedIterator;
use std::ops::Range;

use crate::{Error, Problem};

/// The columns of one solution of an empty board, from the top row down, computed one at a time in constant memory.
///
/// ```
/// use queens::solve::Construction;
///
/// assert!(Construction::new(4)?.is_some_and(|columns| columns.eq([1, 3, 0, 2])));
/// assert!(Construction::new(3)?.is_none());
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Construction {
    size: u32,
    rows: Range<u32>,
}

impl Construction {
    /// The solution for any `size` up to [`MAX_SIZE`](crate::MAX_SIZE), or `None` for 2 and 3, which have none.
    pub fn new(size: usize) -> Result<Option<Self>, Error> {
        let size = Problem::new(size)?.size() as u32;
        Ok((!matches!(size, 2 | 3)).then_some(Construction { size, rows: 0..size }))
    }

    /// The odd columns in order and then the even ones. Where the two runs would share a diagonal, a few move.
    #[inline]
    fn column(&self, row: u32) -> u32 {
        let (odds, to_end) = (self.size / 2, self.size - row);
        match (self.size % 6, row.checked_sub(odds)) {
            (3, None) if row + 1 == odds => 1,
            (3, None) => 2 * row + 3,
            (_, None) => 2 * row + 1,
            (2, Some(index @ (0 | 1))) => 2 - 2 * index,
            (2, Some(_)) if to_end == 1 => 4,
            (2, Some(index)) => 2 * index + 2,
            (3, Some(_)) if to_end <= 2 => 4 - 2 * to_end,
            (3, Some(index)) => 2 * index + 4,
            (_, Some(index)) => 2 * index,
        }
    }
}

impl Iterator for Construction {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        self.rows.next().map(|row| self.column(row))
    }

    fn nth(&mut self, skipped: usize) -> Option<u32> {
        self.rows.nth(skipped).map(|row| self.column(row))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rows.size_hint()
    }
}

impl ExactSizeIterator for Construction {}

impl FusedIterator for Construction {}
