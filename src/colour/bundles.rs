//! The bundled join, for long cells in which many pairs fit. It prunes with a tree, and counts without branches.
//!
//! A bundle is up to 16 pieces of one key that share some diagonals. It fills a lane, so the tree splits bundles.

use super::block::{Block, LANE_PIECES, PairTables};
use super::join::Join;
use super::pieces::{Cell, Pieces};
use super::pruned::{Leaves, Survivors};
use super::table::{Table, transpose_quarters};
use super::tag;
use super::tree::{Item, Splitter, Tree};
use crate::simd::Kernel;
use crate::simd::bits::{Bits, LANES, Simd};
use crate::{Control, Error};

/// The blocks of a leaf share the cost of filtering and reading the stream.
const BLOCKS: usize = 2;

const BATCH_PIECES: usize = 1 << 16;

struct Leaf {
    blocks: [Block; BLOCKS],
    /// For each bundle, the lane of its key in a table.
    lanes: [[u16; LANES]; BLOCKS],
}

pub(super) struct BundledIndex {
    pub lanes: Vec<u16>,
    tree: Tree,
    leaves: Vec<Leaf>,
}

impl BundledIndex {
    pub fn new(pieces: Pieces, window_width: u32, control: &Control) -> Result<Self, Error> {
        let (cells, mut diagonals) = pieces.without_columns();
        let splitter = Splitter::new(&diagonals, window_width, control);
        let (mut bundles, mut items) = (Vec::new(), Vec::new());
        for (cell, lane) in cells.iter().zip(0u16..) {
            let unordered = diagonals[cell.pieces.clone()].to_vec();
            let mut pieces: Vec<_> =
                unordered.iter().enumerate().map(|(number, &piece)| splitter.item(piece, number)).collect();
            splitter.arrange(&mut pieces, LANE_PIECES)?;
            for (diagonals, piece) in diagonals[cell.pieces.clone()].iter_mut().zip(&pieces) {
                *diagonals = unordered[piece.number as usize];
            }
            for start in cell.pieces.clone().step_by(LANE_PIECES) {
                let bundle = start..cell.pieces.end.min(start + LANE_PIECES);
                let shared = diagonals[bundle.clone()].iter().fold(u64::MAX, |shared, piece| shared & piece);
                items.push(splitter.item(shared, bundles.len()));
                bundles.push((lane, bundle));
            }
        }
        let tree = splitter.arrange(&mut items, BLOCKS * LANES)?;
        let leaf = |items: &[Item]| {
            let in_block =
                |block: usize| items.iter().skip(block * LANES).take(LANES).map(|item| &bundles[item.number as usize]);
            let block = |block| Block::of_lanes(in_block(block).map(|(_, bundle)| &diagonals[bundle.clone()]));
            let lanes = |block| {
                let mut lanes = in_block(block).map(|&(lane, _)| lane);
                // A lane with no bundle counts nothing, so it may add to any key.
                [(); LANES].map(|()| lanes.next().unwrap_or(0))
            };
            Leaf { blocks: std::array::from_fn(block), lanes: std::array::from_fn(lanes) }
        };
        let leaves = items.chunks(BLOCKS * LANES).map(leaf).collect();
        Ok(BundledIndex { lanes: cells.iter().map(|cell| cell.key).collect(), tree, leaves })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.leaves.as_slice())
    }

    /// The sums of a batch: for each 32 of its cells, a vector for each indexed key.
    fn sums<'a>(&self, batch: &[Cell], store: &'a mut Vec<Bits>) -> &'a mut [Bits] {
        store.resize(batch.len().div_ceil(LANES) * self.lanes.len(), Bits::default());
        store
    }
}

impl Leaves for BundledIndex {
    fn tree(&self) -> &Tree {
        &self.tree
    }

    fn batch_pieces(&self) -> usize {
        BATCH_PIECES
    }

    fn meet<const PAIRS: usize>(&self, leaf: usize, survivors: Survivors, join: &mut Join) -> bool {
        let (leaf, tables) = (&self.leaves[leaf], PairTables::room(&mut join.scratch.pair_tables));
        for (tables, block) in tables.iter_mut().zip(&leaf.blocks) {
            tables.fill(join.backend, block, &join.squares);
        }
        let mut tags = &survivors.tags[..survivors.length];
        let sums = self.sums(survivors.batch, &mut join.scratch.sums).chunks_mut(self.lanes.len());
        for (group, sums) in sums.enumerate() {
            let end_of = |cell| tags.partition_point(|&tag| tag::cell::<PAIRS>(tag) <= group * LANES + cell);
            let ends: [usize; LANES] = std::array::from_fn(end_of);
            join.backend.run(Count::<PAIRS> { tables, tags, ends: &ends, lanes: &leaf.lanes, sums });
            tags = &tags[ends[LANES - 1]..];
        }
        true
    }

    fn finish(&self, batch: &[Cell], join: &mut Join) {
        let (height, sums) = (join.table.height, self.sums(batch, &mut join.scratch.sums));
        let counts = join.table.counters_mut();
        for (cells, sums) in batch.chunks(LANES).zip(sums.chunks(self.lanes.len().max(1))) {
            for (sums, lane) in sums.iter().zip(0..) {
                for (cell, &sum) in cells.iter().zip(&sums.0) {
                    counts[(Table::counter_of_lane(lane, height) + Table::counter_of_key(cell.key)) as usize] = sum;
                }
            }
        }
        join.scratch.sums.clear();
    }
}

/// Meets the survivors of 32 cells with a leaf.
struct Count<'a, const PAIRS: usize> {
    tables: &'a [PairTables; BLOCKS],
    tags: &'a [u64],
    /// Where each cell ends in `tags`.
    ends: &'a [usize; LANES],
    lanes: &'a [[u16; LANES]; BLOCKS],
    sums: &'a mut [Bits],
}

impl<const PAIRS: usize> Kernel for Count<'_, PAIRS> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Count { tables, tags, ends, lanes, sums } = self;
        let (mut by_cell, mut start) = ([[simd.zero(); LANES]; BLOCKS], 0);
        for (cell, &end) in ends.iter().enumerate() {
            for run in tags[start..end].chunks(S::TALLY_LIMIT) {
                let mut tallies = [simd.zero(); BLOCKS];
                for tag in run {
                    for (tally, tables) in tallies.iter_mut().zip(tables) {
                        *tally = simd.tally(*tally, tag::fitting::<S, PAIRS>(simd, tables, tag));
                    }
                }
                for (counts, tally) in by_cell.iter_mut().zip(tallies) {
                    counts[cell] = simd.settle(tally, counts[cell]);
                }
            }
            start = end;
        }
        // Each lane belongs to another key, so the counts are transposed: a lane's then add to its key's at once.
        for (by_cell, lanes) in by_cell.iter().zip(lanes) {
            let mut turned = [[Bits::default(); 8]; 4];
            for (turned, &cells) in turned.iter_mut().zip(by_cell.as_chunks().0) {
                *turned = bytemuck::cast(transpose_quarters(simd, cells));
            }
            for (bundle, &lane) in lanes.iter().enumerate() {
                let part = |cells: usize| &turned[cells][bundle % 8].quarters()[bundle / 8];
                let sums = &mut sums[usize::from(lane)];
                *sums = simd.store(simd.add(simd.load(sums), simd.join_quarters([part(0), part(1), part(2), part(3)])));
            }
        }
    }
}
