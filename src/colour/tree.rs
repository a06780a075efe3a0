//! The index of the pruned join: a tree that splits pieces on popular diagonals.

use super::block::{BLOCK_PIECES, Block};
use super::pieces::{Cell, FALLING, Pieces};
use super::table::Table;
use crate::{Control, Error};

/// A block, with the place in a table of the lane of each piece's key.
pub(super) struct Leaf {
    pub block: Block,
    pub counters: [u32; BLOCK_PIECES],
}

pub(super) enum Node {
    /// Every piece of the subtree occupies one diagonal, which is this bit of the window.
    /// The subtree's nodes follow, up to `end`.
    Split {
        bit: u32,
        end: usize,
    },
    Leaf(usize),
}

/// A node with what the walk needs to reach it.
pub(super) struct Step {
    pub node: Node,
    /// The number of splits above it.
    pub depth: usize,
    /// The greatest moment of a piece in or under it.
    pub moment: i32,
}

/// The neighbouring diagonals, as many in each direction, that a tree may split on.
#[derive(Clone, Copy)]
pub(super) struct Window {
    /// The first rising one, and the first falling one.
    pub first: [i32; 2],
    pub width: u32,
}

impl Window {
    /// The diagonals of a piece that lie in the window, the rising ones in the lower bits.
    #[inline(always)]
    pub fn view(self, diagonals: u64) -> u64 {
        let part =
            |diagonals: u64, first: i32| (diagonals << 32).unbounded_shr((32 + first) as u32) & ((1 << self.width) - 1);
        part(diagonals & 0xffff_ffff, self.first[0]) | part(diagonals >> FALLING, self.first[1]) << self.width
    }
}

pub(super) struct Tree {
    pub lanes: Vec<u16>,
    pub window: Window,
    /// The nodes in the order of a depth-first walk.
    pub steps: Vec<Step>,
    pub leaves: Vec<Leaf>,
    pub greatest_moment: i32,
}

#[derive(Clone, Copy)]
struct Item {
    diagonals: u64,
    in_window: u32,
    lane: u16,
}

/// How many pieces the choice of a split looks at.
const SAMPLE: usize = 2048;

/// For each bit, about how many of `masks` have it.
fn histogram<T>(items: &[T], mask: impl Fn(&T) -> u64) -> [usize; 64] {
    let stride = items.len().div_ceil(SAMPLE).max(1);
    let mut counts = [0; 64];
    for item in items.iter().step_by(stride) {
        let mut rest = mask(item);
        while rest != 0 {
            counts[rest.trailing_zeros() as usize] += stride;
            rest &= rest - 1;
        }
    }
    counts
}

impl Tree {
    /// A tree for tables of `height` streamed keys.
    pub fn new(pieces: Pieces, window_width: u32, height: usize, control: &Control) -> Result<Tree, Error> {
        // Each list is freed as soon as it has served, since a large board's have millions of pieces.
        let Pieces { cells, diagonals, columns, .. } = pieces;
        drop(columns);
        let overall = histogram(&diagonals, |&diagonals| diagonals);
        let busiest = |counts: &[usize]| {
            let windows = counts.windows(window_width as usize).zip(0..);
            windows.max_by_key(|(counts, _)| counts.iter().sum::<usize>()).map_or(0, |(_, first)| first)
        };
        let (rising, falling) = overall.split_at(FALLING as usize);
        let window = Window { first: [busiest(rising), busiest(falling)], width: window_width };
        let mut items = Vec::with_capacity(diagonals.len());
        for (cell, lane) in cells.iter().zip(0..) {
            let item = |&diagonals| Item { diagonals, in_window: window.view(diagonals) as u32, lane };
            items.extend(diagonals[cell.pieces.clone()].iter().map(item));
        }
        drop(diagonals);
        let lanes = cells.iter().map(|cell| cell.key).collect();
        let leaves = Vec::with_capacity(items.len().div_ceil(BLOCK_PIECES));
        let tree = Tree { lanes, window, steps: Vec::new(), leaves, greatest_moment: 0 };
        let popularity = histogram(&items, |item| item.in_window.into());
        let mut builder = Builder { tree, cells: &cells, height, popularity, control };
        builder.tree.greatest_moment = builder.add(&mut items, 0)?;
        Ok(builder.tree)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.leaves.as_slice())
    }
}

struct Builder<'a> {
    tree: Tree,
    cells: &'a [Cell],
    height: usize,
    /// How often the indexed pieces occupy each diagonal. The streamed ones do much the same.
    popularity: [usize; 64],
    control: &'a Control,
}

impl Builder<'_> {
    /// Adds the nodes for `items`, which all occupy the `shared` diagonals, and returns their greatest moment.
    fn add(&mut self, mut items: &mut [Item], shared: u32) -> Result<i32, Error> {
        let (depth, mut greatest) = (shared.count_ones() as usize, 0);
        while !items.is_empty() {
            self.control.check()?;
            let (at, taken, moment);
            if let Some((bit, on_diagonal)) = self.split(items, shared) {
                // Only full leaves go below a split, so that the whole tree has just one that is not full.
                (at, taken) = (self.tree.steps.len(), on_diagonal / BLOCK_PIECES * BLOCK_PIECES);
                self.tree.steps.push(Step { node: Node::Leaf(0), depth, moment: 0 });
                moment = self.add(&mut items[..taken], shared | 1 << bit)?;
                self.tree.steps[at] = Step { node: Node::Split { bit, end: self.tree.steps.len() }, depth, moment };
            } else {
                taken = items.len().min(BLOCK_PIECES);
                moment = self.add_leaf(&items[..taken], depth);
            }
            greatest = greatest.max(moment);
            items = &mut items[taken..];
        }
        Ok(greatest)
    }

    /// Moves the items on the best diagonal to the front, if they fill a leaf. Returns its bit and their number.
    fn split(&self, items: &mut [Item], shared: u32) -> Option<(u32, usize)> {
        let counts = histogram(items, |item| (item.in_window & !shared).into());
        let gain = |&bit: &usize| counts[bit] / BLOCK_PIECES * self.popularity[bit];
        let bit = (0..32).max_by_key(gain).filter(|bit| gain(bit) > 0)?;
        let mut front = 0;
        for i in 0..items.len() {
            let on_diagonal = items[i].in_window >> bit & 1;
            items.swap(i, front);
            front += on_diagonal as usize;
        }
        (front >= BLOCK_PIECES).then_some((bit as u32, front))
    }

    fn add_leaf(&mut self, items: &[Item], depth: usize) -> i32 {
        let block = Block::new(items.iter().map(|item| item.diagonals).enumerate());
        let counter = |item: &Item| Table::counter_of_lane(item.lane, self.height);
        let counters = std::array::from_fn(|place| items.get(place).map_or(0, counter));
        let moment = items.iter().map(|item| self.cells[usize::from(item.lane)].moment).max().unwrap_or(0);
        self.tree.steps.push(Step { node: Node::Leaf(self.tree.leaves.len()), depth, moment });
        self.tree.leaves.push(Leaf { block, counters });
        moment
    }
}
