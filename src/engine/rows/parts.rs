//! Cutting a search into parts of similar cost, lazily and in lexicographic order.
//!
//! A part is a board like any other: the queens of its top rows are the only open squares there. Estimates decide
//! only where to cut and when to ask the solver, so a bad one costs time and never a solution.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::backtrack::{Attacks, single_bits};
use super::barren::Scout;
use crate::{Error, Settings};

/// Random descents for the estimate of any part.
const FEW_PROBES: usize = 8;
/// Further descents for the first cuts, which decide how honest the progress is.
const MANY_PROBES: usize = 256;

/// A subtree of the search.
#[derive(Clone)]
pub(crate) struct Part {
    /// The open squares of each row.
    pub open: Vec<u32>,
    /// The share of the whole search that comes before this part.
    pub start: f64,
    share: f64,
    /// The rows above this one have their queens.
    row: usize,
    moves: f64,
}

/// The parts of a search, in order. Long stretches with no solution are left out.
#[derive(Clone)]
pub(crate) struct Parts {
    /// The last one comes next.
    waiting: Vec<Part>,
    most_moves: f64,
    scout: Scout,
    random: SplitMix64,
}

impl Parts {
    /// Cuts `boards`, which follow each other, into parts of at most about `most_moves` moves.
    pub fn new(boards: impl IntoIterator<Item = Vec<u32>>, most_moves: f64) -> Self {
        let (scout, random) = (Scout::new(), SplitMix64::seed_from_u64(0));
        let mut parts = Parts { waiting: Vec::new(), most_moves, scout, random };
        parts.push(boards.into_iter().filter(|open| is_hopeful(open)), 0, (0.0, 1.0), MANY_PROBES / 4);
        parts
    }

    /// The estimated number of moves that are left.
    pub fn moves(&self) -> f64 {
        self.waiting.iter().map(|part| part.moves).sum()
    }

    /// How many of `threads` would find work.
    pub fn useful_threads(&self, threads: usize) -> usize {
        threads.min((self.moves() / self.most_moves).ceil() as usize).max(1)
    }

    /// The next part, or `None` at the end.
    pub fn next(&mut self, settings: &Settings) -> Result<Option<Part>, Error> {
        while let Some(part) = self.waiting.pop() {
            match self.is_barren(&part, settings)? {
                true => {}
                false if part.moves <= self.most_moves => return Ok(Some(part)),
                false => self.cut(&part),
            }
        }
        Ok(None)
    }

    /// Like [`moves`](Self::moves), without the stretches that will be left out. It follows one random path, and at each
    /// row takes off the share of the branches that are barren.
    pub fn fertile_moves(&self, settings: &Settings) -> Result<f64, Error> {
        let (mut parts, mut moves, settings) = (self.clone(), self.moves(), &settings.for_step(0.0, 0.0));
        loop {
            let (mut all, mut fertile, mut chosen) = (0.0, 0.0, None);
            for part in std::mem::take(&mut parts.waiting) {
                all += part.moves;
                if !parts.is_barren(&part, settings)? {
                    fertile += part.moves;
                    // This leaves each part chosen in proportion to its moves.
                    if f64::from(parts.random.next_u32()) * fertile < part.moves * (1u64 << 32) as f64 {
                        chosen = Some(part);
                    }
                }
            }
            match chosen {
                None => return Ok(0.0),
                Some(part) if part.moves > parts.scout.long_moves => parts.cut(&part),
                Some(_) => return Ok(moves * (fertile / all)),
            }
            moves *= fertile / all;
        }
    }

    fn is_barren(&mut self, part: &Part, settings: &Settings) -> Result<bool, Error> {
        Ok(part.moves > self.scout.long_moves
            && !self.scout.is_fertile(&part.open, &settings.for_step(part.start, part.start))?)
    }

    /// Puts the branches of `part` next.
    fn cut(&mut self, part: &Part) {
        let children = single_bits(part.open[part.row]).filter_map(|queen| {
            let mut open = part.open.clone();
            place(&mut open[part.row..], queen).then_some(open)
        });
        let more_probes = (MANY_PROBES as f64 * part.share).min(part.moves / self.most_moves);
        self.push(children, part.row + 1, (part.start, part.share), FEW_PROBES + more_probes as usize);
    }

    /// Puts `boards` next, and divides a stretch of the progress among them by their estimates.
    fn push(&mut self, boards: impl Iterator<Item = Vec<u32>>, row: usize, (start, share): (f64, f64), probes: usize) {
        let first = self.waiting.len();
        for open in boards {
            let moves = (0..probes).map(|_| probe(&open[row..], &mut self.random)).sum::<f64>() / probes as f64;
            self.waiting.push(Part { open, start, share, row, moves });
        }
        let added = &mut self.waiting[first..];
        let (total, mut start) = (added.iter().map(|part| part.moves).sum::<f64>(), start);
        for part in &mut *added {
            (part.start, part.share) = (start, share * part.moves / total);
            start += part.share;
        }
        added.reverse();
    }
}

/// Whether every row has an open square, and the rows have enough columns between them.
fn is_hopeful(rows: &[u32]) -> bool {
    !rows.contains(&0) && rows.iter().fold(0, |columns, row| columns | row).count_ones() as usize >= rows.len()
}

/// Puts `queen` in the first of `rows`, closes the squares that it attacks, and says whether there is still hope.
fn place(rows: &mut [u32], queen: u32) -> bool {
    let (first, below) = rows.split_first_mut().expect("a queen needs a row");
    *first = queen;
    let mut attacks = Attacks::default().after(queen);
    for row in &mut *below {
        (*row, attacks) = (attacks.safe(*row), attacks.after(0));
    }
    is_hopeful(below)
}

/// Knuth's estimate of the size of a tree: follow one random path, as if every node had the same choices.
fn probe(rows: &[u32], random: &mut SplitMix64) -> f64 {
    let mut copy = [0; crate::MAX_SEARCH_SIZE];
    let open = &mut copy[..rows.len()];
    open.copy_from_slice(rows);
    let (mut width, mut moves) = (1.0, 1.0);
    for row in 0..open.len() {
        let choices = open[row].count_ones();
        width *= f64::from(choices);
        moves += width;
        let choice = (u64::from(random.next_u32()) * u64::from(choices)) >> 32;
        if !single_bits(open[row]).nth(choice as usize).is_some_and(|queen| place(&mut open[row..], queen)) {
            break;
        }
    }
    moves
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::rows::backtrack;

    #[test]
    fn parts_of_any_size_hold_every_solution_once() {
        for (most_moves, long_moves) in [(1.0, 1e9), (1.0, 1.0), (30.0, 30.0), (1e3, 1e9), (1e9, 1e9)] {
            let (mut parts, settings) = (
                Parts { scout: Scout::within([long_moves; 2]), ..Parts::new([vec![0x1ff; 9]], most_moves) },
                Settings::default(),
            );
            let parts = Vec::from_iter(std::iter::from_fn(|| parts.next(&settings).unwrap()));
            assert_eq!(parts.iter().map(|part| backtrack::count(&part.open, Attacks::default())).sum::<u128>(), 352);
            assert!(parts.is_sorted_by(|a, b| a.start < b.start && a.open < b.open));
            assert_eq!(parts.len() == 1, most_moves == 1e9);
        }
    }
}
