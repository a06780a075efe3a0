//! Looking along each free row, or column, for its first few open squares. It is quick on an open board of any size.

use super::effort::Effort;
use crate::host::memory;
use crate::model::remainder::Remainder;
use crate::{Control, Error};

pub(super) struct Scan<'a> {
    remainder: &'a Remainder<'a>,
    transposed: bool,
    lines: std::vec::IntoIter<u32>,
    across: Vec<u32>,
    /// Open squares come in patches, so each line starts where the last one found its first.
    start: usize,
    open: Vec<u32>,
}

impl<'a> Scan<'a> {
    /// Along the rows, or the columns if `transposed`.
    pub fn new(remainder: &'a Remainder, transposed: bool, control: &Control) -> Result<Self, Error> {
        let [lines, across] = remainder.free_lines(transposed, control)?;
        Ok(Scan { remainder, transposed, lines: lines.into_iter(), across, start: 0, open: Vec::new() })
    }

    /// The next line, and the lines that cross it at open squares. It stops looking when it has `enough`.
    pub fn next(
        &mut self,
        enough: usize,
        effort: &mut Effort,
        control: &Control,
    ) -> Result<Option<(u32, &[u32])>, Error> {
        let Some(line) = self.lines.next() else { return Ok(None) };
        control.advance(0.0)?;
        self.open.clear();
        let mut steps = 0;
        for index in (self.start..self.across.len()).chain(0..self.start) {
            steps += 1;
            if self.remainder.is_open(Remainder::square(line, self.across[index], self.transposed)) {
                self.start = if self.open.is_empty() { index } else { self.start };
                memory::push(&mut self.open, self.across[index])?;
                if self.open.len() == enough {
                    break;
                }
            }
        }
        effort.spend(steps)?;
        Ok(Some((line, &self.open)))
    }
}
