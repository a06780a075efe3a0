//! The model of what a unit costs, in about microseconds of one core with AVX-512.
//!
//! It cuts shards, so it must give the same numbers everywhere: it uses no timing, and only the floating-point
//! operations that are rounded exactly. An error in it costs time and never changes a count.

use super::block::BLOCK_PIECES;
use super::class::{Class, Symmetry};
use super::sets::{all, members, of_parity};
use super::sides::Method;
use super::worker::Tactics;
use super::{dense, moment};
use crate::Backend;

const CYCLES_A_MICROSECOND: f64 = 4000.0;

/// Lists of more pieces outgrow the caches, and are made again for most tables.
const UNCACHED_PIECES: f64 = 1e6;

/// About how many pieces a colour has on the rows of a parity.
pub(super) fn pieces(class: &Class, colour: usize, parity: usize) -> f64 {
    let columns = of_parity((colour ^ parity) as u32);
    let rows = members(all(class.size) & of_parity(parity as u32)).map(|row| class.open[row as usize]);
    let (placed, free): (Vec<u32>, Vec<u32>) =
        rows.filter(|row| row & columns != 0).partition(|row| row.count_ones() == 1);
    let queens = class.queens(colour, parity).saturating_sub(placed.len() as u32);
    let width = (free.iter().fold(0, |any, row| any | row) & columns).count_ones();
    let open: u32 = free.iter().map(|row| (row & columns).count_ones()).sum();
    let density = f64::from(open) / f64::from((width * free.len() as u32).max(1));
    let arrangements: f64 = (0..queens).map(|before| density * f64::from(width.saturating_sub(before))).product();
    arrangements * apart(class, queens * queens.saturating_sub(1) / 2)
}

/// The chance that none of so many pairs of queens of one colour, in different rows and columns, shares a diagonal.
fn apart(class: &Class, pairs: u32) -> f64 {
    (0..pairs).map(|_| 1.0 - 8.0 / (3.0 * f64::from(class.size.max(4)))).product()
}

pub(super) fn tactics(class: &Class, backend: Backend) -> Tactics {
    Tactics { methods: [0, 1].map(|colour| method(class, colour, backend)), moment_bound: true }
}

fn method(class: &Class, colour: usize, backend: Backend) -> Method {
    let queens = [0, 1].map(|parity| class.queens(colour, parity));
    // Without a vector popcount, counting by lanes costs more, while a hit and a filter cost much the same.
    let (few_hits, long_cell) = match backend {
        Backend::Avx512 => (2.4, 170.0),
        Backend::Avx2 => (3.5, 100.0),
        Backend::Portable => (7.0, 60.0),
    };
    if hits_a_block(class, colour) < few_hits || queens[0].max(queens[1]) > dense::MAX_ROWS {
        return Method::Pruned;
    }
    let (pivoted, width) = (cell(class, colour, 0) >= long_cell, f64::from(class.width(1 - colour)));
    // Entries for three rows pay only if the stream that a block meets uses each of them several times.
    let stream = pieces(class, colour, 1) / if pivoted { 2.0 * width } else { 1.0 } / f64::from(1 + class.size % 2);
    let rows_a_lookup = if stream > 5.0 * width * width * width { 3 } else { 2 };
    Method::Dense { pivoted, lookups: queens[1].saturating_sub(pivoted.into()).div_ceil(rows_a_lookup).max(2) as usize }
}

/// About how many pieces of a block fit a streamed one. A crowded colour has fewer.
fn hits_a_block(class: &Class, colour: usize) -> f64 {
    BLOCK_PIECES as f64 * apart(class, class.queens(colour, 0) * class.queens(colour, 1))
}

/// About how many pieces one key has, on the rows of a parity.
fn cell(class: &Class, colour: usize, parity: usize) -> f64 {
    let (width, queens) = (class.width(colour ^ parity), class.queens(colour, parity));
    let keys: f64 =
        (0..queens).map(|before| f64::from(width.saturating_sub(before).max(1)) / f64::from(before + 1)).product();
    pieces(class, colour, parity) / keys
}

/// How many times as many pieces these rows have as rows at the usual distances. Rows far apart attack less.
fn roominess(class: &Class, rows: u32, width: u32) -> f64 {
    let (width, mut factor) = (f64::from(width.max(4)), 1.0);
    for (above, row) in members(rows).enumerate() {
        for distance in members(rows).take(above).map(|other| f64::from(row - other)) {
            factor *= (1.0 - 2.0 * (width - distance).max(0.0) / (width * (width - 1.0))) / apart(class, 1);
        }
    }
    factor
}

pub(super) struct Model<'a> {
    class: &'a Class,
    /// For each parity, the ranks of its keys, ascending.
    ranks: [Vec<u32>; 2],
    /// For each colour, the pieces of one key on its indexed and on its streamed side.
    cells: [[f64; 2]; 2],
    /// For each colour, the pieces on its indexed side.
    pieces: [f64; 2],
    methods: [Method; 2],
    /// The share of the expected hits that a crowded colour really has.
    crowding: f64,
    /// The mean and the greatest moment of the columns of the crowded colour.
    moments: [f64; 2],
}

impl<'a> Model<'a> {
    pub fn new(class: &'a Class) -> Self {
        let keys = [0, 1].map(|parity| class.keys(parity).keys);
        let sets = keys.each_ref().map(|keys| keys.iter().map(|key| f64::from(key.mirrors)).sum::<f64>().max(1.0));
        let crowded = class.crowded_colour();
        let mean = |parity: usize| {
            keys[parity].iter().map(|key| f64::from(key.mirrors) * f64::from(key.moments[crowded])).sum::<f64>()
                / sets[parity]
        };
        Model {
            class,
            cells: [0, 1].map(|colour| [0, 1].map(|side| pieces(class, colour, side) / sets[colour ^ side])),
            pieces: [0, 1].map(|colour| pieces(class, colour, 0)),
            methods: tactics(class, Backend::Avx512).methods,
            crowding: (0..(2 * (class.queens(crowded, 0) + class.queens(crowded, 1))).saturating_sub(class.size))
                .map(|excess| if excess < 5 { 0.43 } else { 0.25 })
                .product(),
            moments: [mean(0) + mean(1), class.greatest_moment(crowded).into()],
            ranks: keys.map(|keys| {
                let mut ranks: Vec<u32> = keys.iter().map(|key| key.rank).collect();
                ranks.sort_unstable();
                ranks
            }),
        }
    }

    /// The mean cost of the units of a run.
    pub fn unit_cost(&self, even_half: u32, odd_halves: &[u32]) -> u64 {
        let class = self.class;
        let rank = class.rank(even_half, 0);
        let keys = self.ranks.each_ref().map(|ranks| ranks.partition_point(|&other| other <= rank) as f64);
        let (computed, unbounded) = self.shares(even_half, odd_halves);
        let mut cycles = computed * (10e3 + 0.3 * keys[0] * keys[1]);
        for colour in 0..2 {
            // A turn changes the table of the colour whose row wraps around.
            let queens = class.queens(colour, 0) + class.queens(colour, 1);
            let changed =
                if class.symmetry == Symmetry::Even { f64::from(queens) / f64::from(class.size.max(1)) } else { 1.0 };
            let share = if self.methods[colour] == Method::Pruned { unbounded } else { computed };
            let rows = even_half ^ [0, all(class.width(0))][colour];
            let indexed_cell = self.cells[colour][0] * roominess(class, rows, class.width(colour));
            let remade = if self.pieces[colour] > UNCACHED_PIECES { 20.0 * self.pieces[colour] } else { 0.0 };
            cycles += computed * changed * remade
                + share * changed * self.table_cycles(colour, [keys[colour], keys[1 - colour]], indexed_cell);
            // The units of a run share the making of its indexes.
            let making = if self.methods[colour] == Method::Pruned { 150.0 } else { 40.0 };
            cycles +=
                (making * keys[colour] * indexed_cell / odd_halves.len().max(1) as f64) * f64::from(computed > 0.0);
        }
        1 + (cycles / CYCLES_A_MICROSECOND) as u64
    }

    /// The time of one table with so many indexed and streamed keys, and so many pieces for an indexed key.
    fn table_cycles(&self, colour: usize, keys: [f64; 2], indexed_cell: f64) -> f64 {
        let (class, [_, streamed_cell]) = (self.class, self.cells[colour]);
        let (rows, width) = (class.queens(colour, 1), f64::from(class.width(0)));
        // Twins spare half of the streamed keys that leave out an edge column.
        let joined = if class.symmetry == Symmetry::Even { 0.5 + 0.5 * f64::from(rows) / width.max(1.0) } else { 1.0 };
        let (cells, streamed) = (joined * keys[1], joined * keys[1] * streamed_cell);
        let pairs = f64::from(rows.div_ceil(2));
        let fill = 2.0 * pairs * width * width;
        match self.methods[colour] {
            Method::Dense { pivoted, lookups } => {
                let blocks = (keys[0] / 32.0).ceil() * (indexed_cell / 16.0 + 0.8);
                let overhead = fill + 4.0 * cells;
                let steps = streamed * (0.6 + 0.6 * lookups as f64);
                if pivoted { 0.55 * blocks * (f64::from(rows) * overhead + steps) } else { blocks * (overhead + steps) }
            }
            Method::Pruned => {
                let leaves = (keys[0] * indexed_cell / BLOCK_PIECES as f64).ceil();
                let met_by_each = leaves.sqrt() * leaves.sqrt().sqrt().sqrt().sqrt();
                // Roomy rows leave more room for the other side's queens too.
                let room = indexed_cell / self.cells[colour][0].max(f64::MIN_POSITIVE);
                let hits = leaves * hits_a_block(class, colour) * self.crowding * room * room;
                leaves * fill + streamed * (2.0 + met_by_each * (1.0 + pairs) + 8.0 * hits)
            }
        }
    }

    /// From a sample of a run: the share of units that make tables, and the share of their pairs of keys that the
    /// moment bound leaves.
    fn shares(&self, even_half: u32, odd_halves: &[u32]) -> (f64, f64) {
        let (class, turns) = (self.class, u64::from(self.class.turns()));
        let units = odd_halves.len() as u64 * turns;
        let samples = (units / 32).clamp(units.min(8), 32 * turns);
        let [mean, greatest] = self.moments;
        let (mut computed, mut unbounded) = (0.0, 0.0);
        for sample in 0..samples {
            let halves = [even_half, odd_halves[((2 * sample + 1) * units / (2 * samples) / turns) as usize]];
            let turn = (sample % turns) as u32;
            let black = class.black_rows(halves, turn);
            let needed = f64::from(moment::needed_by([black, black ^ all(class.size)][class.crowded_colour()]));
            if needed <= greatest && class.orbit(halves).is_some_and(|(period, _)| turn < period) {
                let room = ((greatest - needed) / (2.0 * (greatest - mean)).max(1.0)).min(1.0);
                computed += 1.0;
                unbounded += room * room * (3.0 - 2.0 * room);
            }
        }
        (computed / samples.max(1) as f64, unbounded / samples.max(1) as f64)
    }
}
