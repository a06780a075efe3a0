//! The value of one unit: a table for each colour, and their product.

use crate::colour::join::{self, Lists, Request, Scratch};
use crate::colour::pieces::HalfBoard;
use crate::colour::plan::{Class, Tactics, moment};
use crate::colour::sets::{all, of_parity};
use crate::colour::table::{Product, Table, recount};
use crate::{Error, Settings};

/// Computes units of one class, and keeps what the next ones can use again.
pub struct Evaluator<'a> {
    class: &'a Class,
    settings: &'a Settings,
    tactics: Tactics,
    greatest_moments: [i32; 2],
    pub lists: Lists<'a>,
    scratch: Scratch,
    pub tables: [Table; 2],
    /// What each table was made for. After a shift, one of the two is still right.
    requests: [Option<Request>; 2],
}

impl<'a> Evaluator<'a> {
    pub fn new(class: &'a Class, tactics: Tactics, settings: &'a Settings) -> Self {
        Evaluator {
            class,
            settings,
            tactics,
            greatest_moments: [class.greatest_moment(0), class.greatest_moment(1)],
            lists: Lists::new(class, settings),
            scratch: Scratch::default(),
            tables: Default::default(),
            requests: [None; 2],
        }
    }

    /// The memory of the two tables.
    pub fn table_bytes(&self) -> usize {
        self.tables.iter().map(|table| size_of_val(table.counts.as_slice())).sum()
    }

    /// The weighted number of solutions whose black rows are these half sets, moved down by `shift`.
    pub fn row_set(&mut self, halves: [u32; 2], shift: u32) -> Result<u128, Error> {
        let black = self.class.black_rows(halves, shift);
        let rows = [black, black ^ all(self.class.size)];
        let needed = rows.map(|rows| if self.tactics.moment_bound { moment::needed_by(rows) } else { 0 });
        if (0..2).any(|colour| needed[colour] > self.greatest_moments[colour]) {
            return Ok(0);
        }
        let rank = self.class.rank(halves[0], 0);
        let crowded = self.class.crowded_colour();
        for colour in [crowded, 1 - crowded] {
            // After an odd shift the board is mirrored, so that the same rows keep the even columns and the index.
            let indexed = HalfBoard::new(rows[colour] & of_parity(shift % 2), colour, colour);
            let streamed = HalfBoard::new(rows[colour] & of_parity(1 - shift % 2), colour, 1 - colour);
            self.make_table(rank, indexed, streamed, needed[colour])?;
            if self.tables[colour].is_zero {
                return Ok(0);
            }
        }
        let recount =
            |colour: usize, keys| recount(self.class, rows[colour], shift, colour, keys, self.settings.control());
        let keys = self.lists.keys.each_ref().map(|keys| keys.keys.as_slice());
        self.settings.backend().run(&Product { tables: &self.tables, keys, rank, recount: &recount })
    }

    /// Makes the table of the half boards' colour, unless it is there already.
    pub fn make_table(
        &mut self,
        rank: u32,
        indexed: HalfBoard,
        streamed: HalfBoard,
        needed_moment: i32,
    ) -> Result<(), Error> {
        let (class, colour) = (self.class, indexed.colour);
        let request = Request {
            indexed: indexed.canonical(class),
            streamed: streamed.canonical(class),
            offset: streamed.offset_in(indexed),
            width: class.width(streamed.column_parity),
            rank,
            needed_moment,
        };
        if self.requests[colour].is_some_and(|last| last.has_table_of(&request)) {
            return Ok(());
        }
        self.requests[colour] = None;
        let (method, table) = (self.tactics.methods[colour], &mut self.tables[colour]);
        while let Err(error) = join::fill_table(method, &request, &mut self.lists, &mut self.scratch, table) {
            // With fewer lists cached, the count is slower but may still fit.
            if error != Error::OutOfMemory || !self.lists.shrink() {
                return Err(error);
            }
        }
        self.requests[colour] = Some(request);
        Ok(())
    }
}
