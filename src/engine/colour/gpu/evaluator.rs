//! The values of a batch of units: all their black tables, all their white ones, and all the products.

use std::collections::HashMap;
use std::hash::Hash;

use super::lists::{self, Request};
use super::numbering::Numbering;
use super::queue::{Places, Queue, Stop, Store};
use super::tasks::{Half, PRODUCT_LINES, Product};
use super::{dense, sparse};
use crate::engine::colour::plan::{Class, Rows, Symmetry, moment};
use crate::host::narrow::narrow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    Dense,
    Sparse,
}

impl Join {
    pub const ALL: [Join; 2] = [Join::Dense, Join::Sparse];

    fn fastest(rows: [u32; 2]) -> Join {
        if rows[0].min(rows[1]) <= 6 && rows[0].max(rows[1]) <= 7 { Join::Dense } else { Join::Sparse }
    }
}

/// Computes units through one queue of a device.
pub struct Evaluator {
    queue: Queue,
    /// A join for every table that it can take, in place of the fastest.
    pub forced: Option<Join>,
    /// Only a test has a reason to lower it.
    pub largest_entry: u32,
    /// What the device holds, if anything.
    numbering: Option<Numbering>,
    /// How many units should fit the device at once, if they are like the last ones.
    fitting_units: usize,
}

impl Evaluator {
    pub fn new(queue: Queue) -> Evaluator {
        Evaluator { queue, forced: None, largest_entry: u32::MAX, numbering: None, fitting_units: usize::MAX }
    }

    /// The weighted number of solutions for each of `units`, or `None` for one that does not fit the device.
    ///
    /// They have the same `class` and `rank`, and pass the moment bound.
    #[expect(clippy::cast_possible_truncation, reason = "it only drops the fraction")]
    pub fn values(&mut self, class: &Class, rank: u32, mut units: &[Rows]) -> Result<Vec<Option<u128>>, Stop> {
        let mut values = Vec::new();
        while !units.is_empty() {
            let (part, rest) = units.split_at(units.len().div_ceil(units.len().div_ceil(self.fitting_units)));
            // Buffers that earlier work has left may be what is in the way.
            let is_fresh = self.numbering.is_none();
            let (found, fullness) = (self.all_at_once(class, rank, part), self.queue.fullness());
            match found {
                Ok(found) => {
                    values.extend(found.into_iter().map(Some));
                    self.fitting_units = ((part.len() as f64 / fullness) as usize).max(1);
                }
                Err(Stop::NoRoom) => {
                    self.queue.free();
                    (self.numbering, self.fitting_units) = (None, part.len().div_ceil(2));
                    if part.len() > 1 || !is_fresh {
                        continue;
                    }
                    values.push(None);
                }
                Err(stop) => return Err(stop),
            }
            units = rest;
        }
        Ok(values)
    }

    fn all_at_once(&mut self, class: &Class, rank: u32, units: &[Rows]) -> Result<Vec<u128>, Stop> {
        let numbering = match self.numbering.take().filter(|held| held.class == *class && held.rank == rank) {
            Some(held) => held,
            None => Numbering::send(class, rank, &mut self.queue)?,
        };
        let values = if numbering.is_empty() { vec![0; units.len()] } else { self.multiply(&numbering, units)? };
        self.numbering = Some(numbering);
        Ok(values)
    }

    fn multiply(&mut self, numbering: &Numbering, units: &[Rows]) -> Result<Vec<u128>, Stop> {
        let (black, white) = (self.make_tables(numbering, 0, units)?, self.make_tables(numbering, 1, units)?);
        let product = |(black, white)| Product {
            factors: [numbering.factor(0, black), numbering.factor(1, white)],
            counts: numbering.counts,
        };
        let tasks = Vec::from_iter(black.into_iter().zip(white).map(product));
        let (groups, mut sums) = (numbering.counts[1].div_ceil(PRODUCT_LINES), Places::default());
        sums.take(u64::from(groups) * units.len() as u64)?;
        self.queue.reserve::<[u64; 2]>(Store::Sums, sums.taken())?;
        let stores = [Store::Columns, Store::Images, Store::Tables(0), Store::Tables(1), Store::Sums];
        self.queue.launch("product", &tasks, |task| (groups, task.counts[0].into()), &stores)?;
        let sums = self.queue.read::<[u64; 2]>(Store::Sums, sums.taken() as usize)?;
        let whole = |&[low, high]: &[u64; 2]| u128::from(low) + (u128::from(high) << 32);
        Ok(sums.chunks(groups as usize).map(|own| own.iter().map(whole).sum()).collect())
    }

    /// Makes the colour's tables, and says where each unit's starts. Units share the lists and tables that are alike.
    fn make_tables(&mut self, numbering: &Numbering, colour: usize, units: &[Rows]) -> Result<Vec<u32>, Stop> {
        let (sides, store) = (&numbering.sides[colour], Store::Tables(colour));
        // On an empty board only the distances between the rows matter.
        let top = |rows: u32| if numbering.class.symmetry == Symmetry::None { 0 } else { rows.trailing_zeros() % 32 };
        let (shapes, shape_of) = distinct(
            units.iter().map(|unit| unit[colour]).map(|[even, odd]| [even, odd].map(|rows| rows >> top(even | odd))),
        );
        let (boards, board_of) = distinct(
            shapes.iter().flat_map(|shape| [0, 1].map(|parity| (shape[parity] >> top(shape[parity]), parity))),
        );
        let queens = shapes[0].map(u32::count_ones);
        self.queue.kind_of_table = queens;
        let lists = lists::make(&mut self.queue, numbering, colour, &boards)?;

        let (mut entries, mut requests) = (Places::default(), Vec::new());
        for (shape, &own) in shapes.iter().zip(board_of.as_chunks::<2>().0) {
            let placed = |parity: usize| {
                let Half { first, length, .. } = lists[own[parity]];
                Half { first, length, ..Half::new(numbering.class.size, shape[parity], narrow(parity)) }
            };
            requests.push(Request {
                lists: own,
                halves: [0, 1].map(placed),
                table: entries.take(sides[0].stride() * sides[1].stride())?,
                needed_moment: moment::needed_by(shape[0] | shape[1]),
            });
        }
        match self.forced.unwrap_or(Join::fastest(queens)) {
            Join::Dense if queens[0].max(queens[1]) <= dense::MOST_ROWS => {
                self.queue.reserve::<u32>(store, entries.taken())?;
                dense::join(&mut self.queue, sides, (&boards, &lists), &requests, store)?;
            }
            _ => {
                self.queue.clear(store, entries.taken())?;
                sparse::join(&mut self.queue, sides, &requests, store, self.largest_entry)?;
            }
        }
        Ok(shape_of.into_iter().map(|shape| requests[shape].table).collect())
    }
}

/// Each different item once, and the place of every item among those.
fn distinct<T: Copy + Eq + Hash>(items: impl Iterator<Item = T>) -> (Vec<T>, Vec<usize>) {
    let (mut different, mut known) = (Vec::new(), HashMap::new());
    let place_of = |item| {
        *known.entry(item).or_insert_with(|| {
            different.push(item);
            different.len() - 1
        })
    };
    let places = items.map(place_of).collect();
    (different, places)
}
