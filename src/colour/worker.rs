//! Computing units, and keeping what the next ones can use again.

use std::collections::HashMap;

use super::block::Squares;
use super::class::{Class, Key, Keys};
use super::dense::{DenseIndex, DenseStream};
use super::join::{Join, Scratch};
use super::pieces::{self, Cell, Pieces, Strip};
use super::sets::{all, members, of_parity, spread};
use super::table::{Product, Table};
use super::tree::Tree;
use super::{moment, pruned, tag};
use crate::{Error, Settings};

/// A thread forgets its indexes, or its streams, rather than hold more than so many bytes of them besides the newest.
const INDEX_BYTES: usize = 384 << 20;
const STREAM_BYTES: usize = 64 << 20;

/// How one colour's table is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Dense,
    Pruned,
}

/// The choices that change the time of a unit, but never its value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tactics {
    /// For black, and for white.
    pub methods: [Method; 2],
    pub moment_bound: bool,
}

enum Index {
    Dense(DenseIndex),
    Pruned(Tree),
}

enum Stream {
    Dense(DenseStream),
    Pruned(Pieces),
}

/// What a table depends on: the rank that limits its keys, the shapes of its two strips, and how far apart they lie.
type TableSource = (u32, Strip, Strip, [i32; 2]);

/// One thread's state while it works on one class.
pub(super) struct Worker<'a> {
    class: &'a Class,
    settings: &'a Settings,
    tactics: Tactics,
    keys: [Keys; 2],
    greatest_moments: [i32; 2],
    /// Streams hold the keys up to this rank.
    stream_rank: u32,
    indexes: HashMap<(u32, Strip), Index>,
    streams: HashMap<Strip, Stream>,
    tables: [Table; 2],
    sources: [Option<TableSource>; 2],
    cells: Vec<Cell>,
    scratch: Scratch,
}

impl<'a> Worker<'a> {
    pub fn new(class: &'a Class, tactics: Tactics, settings: &'a Settings) -> Self {
        Worker {
            class,
            settings,
            tactics,
            keys: [class.keys(0), class.keys(1)],
            greatest_moments: [class.greatest_moment(0), class.greatest_moment(1)],
            stream_rank: 0,
            indexes: HashMap::new(),
            streams: HashMap::new(),
            tables: Default::default(),
            sources: [None; 2],
            cells: Vec::new(),
            scratch: Scratch::default(),
        }
    }

    /// Frees the indexes and streams, before units with other even halves, of at most `max_rank`.
    pub fn start_band(&mut self, max_rank: u32) {
        self.indexes.clear();
        self.streams.clear();
        self.stream_rank = max_rank;
    }

    /// Frees the streams, before units with an unrelated odd half.
    pub fn forget_streams(&mut self) {
        self.streams.clear();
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

    fn make_table(&mut self, rank: u32, indexed: Strip, streamed: Strip, needed_moment: i32) -> Result<(), Error> {
        let (colour, offset) = (indexed.colour, streamed.offset_in(indexed));
        let (indexed, streamed) = (indexed.shape(self.class), streamed.shape(self.class));
        let source = Some((rank, indexed, streamed, offset));
        if self.sources[colour] == source {
            return Ok(());
        }
        self.sources[colour] = None;
        self.make_stream(streamed);
        self.make_index(rank, indexed, pieces::row_pairs(streamed.rows))?;
        let (index, stream) = (&self.indexes[&(rank, indexed)], &self.streams[&streamed]);
        let Keys { keys, width } = &self.keys[streamed.column_parity];
        let (Stream::Dense(DenseStream { cells, .. }) | Stream::Pruned(Pieces { cells, .. })) = stream;
        self.cells.clear();
        self.cells.extend(cells.iter().filter(|cell| keys[usize::from(cell.key)].rank <= rank).cloned());

        let (table, backend, control) = (&mut self.tables[colour], self.settings.backend(), self.settings.control());
        let (Index::Dense(DenseIndex { lanes, .. }) | Index::Pruned(Tree { lanes, .. })) = index;
        table.reset(lanes, keys.len());
        table.is_zero = lanes.is_empty() || self.cells.is_empty();
        let (cells, scratch, squares) = (&self.cells, &mut self.scratch, Squares::new(streamed.rows, *width, offset));
        let mut join = Join { cells, squares, offset, needed_moment, table, scratch, backend, control };
        match (index, stream) {
            (Index::Dense(index), Stream::Dense(stream)) => index.join(stream, &mut join)?,
            (Index::Pruned(tree), Stream::Pruned(stream)) => pruned::join(tree, stream, &mut join)?,
            _ => unreachable!("both sides of a colour take its method"),
        }
        self.sources[colour] = source;
        Ok(())
    }

    fn make_stream(&mut self, strip: Strip) {
        if self.streams.contains_key(&strip) {
            return;
        }
        let bytes = |stream: &Stream| match stream {
            Stream::Dense(stream) => stream.bytes(),
            Stream::Pruned(pieces) => pieces.bytes(),
        };
        if self.streams.values().map(bytes).sum::<usize>() > STREAM_BYTES {
            self.streams.clear();
        }
        let keys = &self.keys[strip.column_parity];
        let pieces = Pieces::new(self.class, strip, keys, self.stream_rank, self.settings.backend());
        let stream = match self.tactics.methods[strip.colour] {
            Method::Dense => Stream::Dense(DenseStream::new(pieces)),
            Method::Pruned => Stream::Pruned(pruned::stream(pieces)),
        };
        self.streams.insert(strip, stream);
    }

    fn make_index(&mut self, rank: u32, strip: Strip, streamed_row_pairs: usize) -> Result<(), Error> {
        if self.indexes.contains_key(&(rank, strip)) {
            return Ok(());
        }
        let bytes = |index: &Index| match index {
            Index::Dense(index) => index.bytes(),
            Index::Pruned(tree) => tree.bytes(),
        };
        if self.indexes.values().map(bytes).sum::<usize>() > INDEX_BYTES {
            self.indexes.clear();
        }
        let pieces = Pieces::new(self.class, strip, &self.keys[strip.column_parity], rank, self.settings.backend());
        let index = match self.tactics.methods[strip.colour] {
            Method::Dense => Index::Dense(DenseIndex::new(&pieces)),
            Method::Pruned => {
                let height = self.keys[1 - strip.column_parity].keys.len();
                Index::Pruned(Tree::new(
                    &pieces,
                    tag::window_width(streamed_row_pairs),
                    height,
                    self.settings.control(),
                )?)
            }
        };
        self.indexes.insert((rank, strip), index);
        Ok(())
    }

    /// One table entry, by backtracking.
    fn recount(&self, rows: u32, turn: u32, colour: usize, keys: [Key; 2]) -> u64 {
        let black = spread(keys[0].black, 0) | spread(keys[1].black, 1);
        let columns = if colour == 0 { black } else { !black };
        let open = |row: u32| self.class.open[row as usize] & columns & of_parity((row + turn + colour as u32) % 2);
        placements(&members(rows).map(|row| (row, open(row))).collect::<Vec<_>>(), 0, 0, 0)
    }
}

/// The number of ways to put a queen in each of these rows, on its open columns.
fn placements(rows: &[(u32, u32)], columns: u32, rising: u64, falling: u64) -> u64 {
    let Some((&(row, open), below)) = rows.split_first() else { return 1 };
    let place = |column: u32| {
        let (up, down) = (1 << (row + column), 1 << (row + 31 - column));
        let safe = rising & up == 0 && falling & down == 0;
        if safe { placements(below, columns | 1 << column, rising | up, falling | down) } else { 0 }
    };
    members(open & !columns).map(place).sum()
}
