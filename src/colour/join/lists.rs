//! A thread's indexes and streams for one class, and the steps that every join shares.

use std::any::Any;

use web_time::Instant;

use super::interface::{Index, Join, Request, Stream, Task, Variant};
use super::sampling::Sampling;
use crate::colour::pieces::{Cache, Cell, HalfBoard, Pieces};
use crate::colour::plan::{Class, Keys};
use crate::colour::sets::members;
use crate::colour::table::{Table, Twins};
use crate::{Error, Settings, memory};

pub const INDEX_BYTES: usize = 256 << 20;
pub const STREAM_BYTES: usize = 64 << 20;

pub struct Lists<'a> {
    class: &'a Class,
    settings: &'a Settings,
    /// The even keys and the odd. Black indexes the even ones, and white the odd.
    pub keys: [Keys; 2],
    twins: [Twins; 2],
    /// An index holds the keys up to the rank that it is cached under.
    pub indexes: Cache<(u32, HalfBoard, Variant), dyn Index>,
    /// A stream serves several ranks, and holds the keys up to `stream_rank`.
    pub streams: Cache<(HalfBoard, Variant), dyn Stream>,
    stream_rank: u32,
    cells: Vec<Cell>,
    pub sampling: Sampling,
    /// The time that sampling has saved.
    pub skipped_seconds: f64,
}

impl<'a> Lists<'a> {
    pub fn new(class: &'a Class, settings: &'a Settings) -> Self {
        let keys = [class.keys(0), class.keys(1)];
        Lists {
            class,
            settings,
            twins: [0, 1].map(|colour| Twins::new(class, &keys, colour)),
            keys,
            indexes: Cache::new(INDEX_BYTES),
            streams: Cache::new(STREAM_BYTES),
            stream_rank: 0,
            cells: Vec::new(),
            sampling: Sampling::EVERY_STEP,
            skipped_seconds: 0.0,
        }
    }

    /// Frees every list, before units with other even halves, of at most `max_rank`.
    pub fn start_index_group(&mut self, max_rank: u32) {
        self.indexes.clear();
        self.streams.clear();
        self.stream_rank = max_rank;
    }

    /// Frees every list, and keeps fewer from now on. False if it could not keep fewer.
    pub fn shrink(&mut self) -> bool {
        self.indexes.shrink() | self.streams.shrink()
    }

    /// Finds or makes the two lists, and has `join` count their matches into `table`.
    pub(super) fn join<J: Join>(&mut self, mut join: J, request: &Request, table: &mut Table) -> Result<(), Error> {
        let Request { indexed, streamed, rank, .. } = *request;
        let (class, settings, control, colour) = (self.class, self.settings, self.settings.control(), indexed.colour);
        assert!(rank <= self.stream_rank, "the streams lack keys that this table needs");
        let (index_keys, stream_keys, twins) = (&self.keys[colour], &self.keys[1 - colour], &self.twins[colour]);
        let [index_variant, stream_variant] = join.variants();

        let index: &dyn Any = self.indexes.get((rank, indexed, index_variant), || {
            self.streams.keep_to_budget();
            let no_columns = members(indexed.rows).map(|row| (row, 0)).collect();
            let pieces =
                Pieces::new(class, indexed, &no_columns, index_keys, |key| index_keys.rank(key) <= rank, settings);
            Ok(Box::new(join.index(pieces?, control)?))
        })?;
        let stream: &dyn Any = self.streams.get((streamed, stream_variant), || {
            let wanted = |key| stream_keys.rank(key) <= self.stream_rank && !twins.is_copied(key);
            let pieces = Pieces::new(class, streamed, &join.packing(), stream_keys, wanted, settings);
            Ok(Box::new(join.stream(pieces?, control)?))
        })?;
        let (index, stream): (&J::Index, &J::Stream) =
            index.downcast_ref().zip(stream.downcast_ref()).expect("a colour keeps to one join");

        let is_wanted = |key| stream_keys.rank(key) <= rank;
        self.cells.clear();
        memory::reserve(&mut self.cells, stream.cells().len())?;
        self.cells.extend(stream.cells().iter().filter(|cell| is_wanted(cell.key)).cloned());
        table.reset(index.lanes(), stream_keys.keys.len(), control)?;
        table.is_zero = index.lanes().is_empty() || self.cells.is_empty();

        let (cells, sampling) = (&self.cells, &mut self.sampling);
        let start = (sampling.one_in > 1).then(Instant::now);
        join.count(index, stream, Task { cells, table, sampling, backend: settings.backend(), control })?;
        self.skipped_seconds += start.map_or(0.0, |start| (self.sampling.factor - 1.0) * start.elapsed().as_secs_f64());
        if !table.is_zero {
            twins.copy(table, is_wanted);
        }
        Ok(())
    }
}
