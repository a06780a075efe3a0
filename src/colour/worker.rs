//! Computing units, and keeping what the next ones can use again.

use std::time::Instant;

use super::block::Squares;
use super::cache::Cache;
use super::choices::{Choices, Lookups};
use super::class::{Class, Key, Keys};
use super::dense::DenseIndex;
use super::hits::Leaves;
use super::join::{Join, Scratch, Thinning};
use super::pieces::{Cell, Pieces, Strip};
use super::sets::{all, members, of_parity, spread};
use super::sides::{Index, Method, Stream};
use super::table::{Product, Table};
use super::twins::Twins;
use super::{moment, pivot, pruned, tag};
use crate::{Error, Settings};

pub(super) const INDEX_BYTES: usize = 256 << 20;
pub(super) const STREAM_BYTES: usize = 64 << 20;

/// The choices that change the time of a unit, but never its value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tactics {
    /// For black, and for white.
    pub methods: [Method; 2],
    pub moment_bound: bool,
}

/// What a table depends on: the rank that limits its keys, the shapes of its two strips, and how far apart they lie.
type TableSource = (u32, Strip, Strip, [i32; 2]);

/// One thread's state while it works on one class.
pub(super) struct Worker<'a> {
    class: &'a Class,
    settings: &'a Settings,
    tactics: Tactics,
    keys: [Keys; 2],
    twins: [Twins; 2],
    greatest_moments: [i32; 2],
    /// Streams hold the keys up to this rank.
    stream_rank: u32,
    pub indexes: Cache<(u32, Strip, Option<[i32; 2]>), Index>,
    pub streams: Cache<(Strip, Option<Lookups>), Stream>,
    pub tables: [Table; 2],
    sources: [Option<TableSource>; 2],
    cells: Vec<Cell>,
    scratch: Scratch,
    pub thinning: Thinning,
    /// The time that thinning has saved.
    pub skipped_seconds: f64,
}

impl<'a> Worker<'a> {
    pub fn new(class: &'a Class, tactics: Tactics, settings: &'a Settings) -> Self {
        let keys = [class.keys(0), class.keys(1)];
        Worker {
            class,
            settings,
            tactics,
            twins: [0, 1].map(|colour| Twins::new(class, &keys, colour)),
            keys,
            greatest_moments: [class.greatest_moment(0), class.greatest_moment(1)],
            stream_rank: 0,
            indexes: Cache::new(INDEX_BYTES),
            streams: Cache::new(STREAM_BYTES),
            tables: Default::default(),
            sources: [None; 2],
            cells: Vec::new(),
            scratch: Scratch::default(),
            thinning: Thinning::NONE,
            skipped_seconds: 0.0,
        }
    }

    /// Frees the indexes and streams, before units with other even halves, of at most `max_rank`.
    pub fn start_band(&mut self, max_rank: u32) {
        self.indexes.clear();
        self.streams.clear();
        self.stream_rank = max_rank;
    }

    /// The memory of the two tables.
    pub fn table_bytes(&self) -> usize {
        self.tables.iter().map(|table| size_of_val(table.counts.as_slice())).sum()
    }

    /// The weighted number of solutions whose black rows are these half sets, turned by `turn`.
    pub fn row_set(&mut self, halves: [u32; 2], turn: u32) -> Result<u128, Error> {
        let black = self.class.black_rows(halves, turn);
        let rows = [black, black ^ all(self.class.size)];
        let needed = rows.map(|rows| if self.tactics.moment_bound { moment::needed_by(rows) } else { 0 });
        if (0..2).any(|colour| needed[colour] > self.greatest_moments[colour]) {
            return Ok(0);
        }
        let rank = self.class.rank(halves[0], 0);
        let crowded = self.class.crowded_colour();
        for colour in [crowded, 1 - crowded] {
            // After an odd turn the board is mirrored, so that the same rows keep the even columns and the index.
            let strip =
                |side: usize| Strip::new(rows[colour] & of_parity((turn + side as u32) % 2), colour, colour ^ side);
            self.make_table(rank, strip(0), strip(1), needed[colour])?;
            if self.tables[colour].is_zero {
                return Ok(0);
            }
        }
        let recount = |colour: usize, keys| self.recount(rows[colour], turn, colour, keys);
        let keys = self.keys.each_ref().map(|keys| keys.keys.as_slice());
        Ok(self.settings.backend().run(&Product { tables: &self.tables, keys, rank, recount: &recount }))
    }

    /// Makes the table of the strips' colour, unless it is there already.
    pub fn make_table(&mut self, rank: u32, indexed: Strip, streamed: Strip, needed_moment: i32) -> Result<(), Error> {
        let (colour, offset) = (indexed.colour, streamed.offset_in(indexed));
        let (indexed, streamed) = (indexed.shape(self.class), streamed.shape(self.class));
        let source = Some((rank, indexed, streamed, offset));
        if self.sources[colour] == source {
            return Ok(());
        }
        self.sources[colour] = None;
        let (class, method) = (self.class, self.tactics.methods[colour]);
        let (backend, control) = (self.settings.backend(), self.settings.control());
        let (index_keys, stream_keys, twins) = (&self.keys[colour], &self.keys[1 - colour], &self.twins[colour]);
        let (lookups, width) = (method.lookups(indexed, streamed, offset), stream_keys.width);
        let pivot = lookups.and_then(|lookups| lookups.pivot).map(|row| offset.map(|offset| row as i32 + offset));
        let index = self.indexes.get((rank, indexed, pivot), || {
            self.streams.keep_to_budget();
            let (packing, wanted) = (tag::packing(indexed.rows, index_keys.width), |key| index_keys.rank(key) <= rank);
            let pieces = Pieces::new(class, indexed, &packing, index_keys, wanted, backend);
            match lookups {
                Some(_) => DenseIndex::new(pieces, &pivot::queens(pivot, width), control).map(Index::Dense),
                None => Leaves::new(pieces, streamed.rows, control).map(Index::Pruned),
            }
        })?;
        let stream = self.streams.get((streamed, lookups), || {
            let wanted = |key| stream_keys.rank(key) <= self.stream_rank && !twins.is_copied(key);
            let pieces = |packing| Pieces::new(class, streamed, &packing, stream_keys, wanted, backend);
            Ok(match lookups {
                Some(lookups) => Stream::Dense(Choices::new(pieces(lookups.packing()), lookups, width)),
                None => Stream::Pruned(pruned::by_moment(pieces(tag::packing(streamed.rows, width)))),
            })
        })?;
        self.cells.clear();
        self.cells.extend(stream.cells().iter().filter(|cell| stream_keys.rank(cell.key) <= rank).cloned());
        let table = &mut self.tables[colour];
        table.reset(index.lanes(), stream_keys.keys.len());
        table.is_zero = index.lanes().is_empty() || self.cells.is_empty();

        let (cells, scratch, thinning) = (&self.cells, &mut self.scratch, &mut self.thinning);
        let (squares, start) =
            (Squares::new(lookups.map_or(streamed.rows, |lookups| lookups.rows), width, offset), Instant::now());
        index.join(
            stream,
            &mut Join { cells, squares, offset, needed_moment, table, scratch, thinning, backend, control },
        )?;
        self.skipped_seconds += (self.thinning.factor - 1.0) * start.elapsed().as_secs_f64();
        if !table.is_zero {
            twins.copy(table, |key| stream_keys.rank(key) <= rank);
        }
        self.sources[colour] = source;
        Ok(())
    }

    /// One table entry, by backtracking.
    pub fn recount(&self, rows: u32, turn: u32, colour: usize, keys: [Key; 2]) -> u128 {
        let black = spread(keys[0].black, 0) | spread(keys[1].black, 1);
        let columns = if colour == 0 { black } else { !black };
        let open = |row: u32| self.class.open[row as usize] & columns & of_parity((row + turn + colour as u32) % 2);
        placements(&members(rows).map(|row| (row, open(row))).collect::<Vec<_>>(), 0, 0, 0)
    }
}

/// The number of ways to put a queen in each of these rows, on its open columns.
fn placements(rows: &[(u32, u32)], columns: u32, rising: u64, falling: u64) -> u128 {
    let Some((&(row, open), below)) = rows.split_first() else { return 1 };
    let place = |column: u32| {
        let (up, down) = (1 << (row + column), 1 << (row + 31 - column));
        let safe = rising & up == 0 && falling & down == 0;
        if safe { placements(below, columns | 1 << column, rising | up, falling | down) } else { 0 }
    };
    members(open & !columns).map(place).sum()
}
