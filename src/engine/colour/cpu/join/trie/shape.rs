//! Choosing which half board becomes the trie, and which of its rows the trie branches on.
//!
//! The two sides of one table can differ in cost by a factor of two. The model takes all attacks to be independent.

use super::stream::{LEAF_ROWS, in_order};
use crate::engine::colour::cpu::join::interface::Request;
use crate::engine::colour::plan::trie_join_cycles;
use crate::engine::colour::sets::{members, subsets};
use crate::host::narrow::narrow;

/// A way to make a table.
pub struct Shape {
    pub request: Request,
    pub branching: u32,
    cycles: f64,
}

/// One side of a table.
#[derive(Clone, Copy)]
pub struct Side {
    pub width: u32,
    /// The share of its pieces that a mirror leaves to be joined.
    pub share: f64,
}

/// The chance that two queens of a colour, so many `rows` of the whole board apart, share no diagonal.
fn apart(rows: u32, width: u32) -> f64 {
    let width = f64::from(width.max(3));
    1.0 - (2.0 * width - f64::from(rows)).max(0.0) / (width * width)
}

/// For each of `rows` in turn, about how many ways there are to fill it and those before it.
fn ways(rows: &[u32], width: u32) -> impl Iterator<Item = f64> {
    (0..rows.len()).scan(1.0, move |ways, above| {
        let safe: f64 = rows[..above].iter().map(|other| apart(2 * other.abs_diff(rows[above]), width)).product();
        *ways *= (f64::from(width) - above as f64).max(0.0) * safe;
        Some(*ways)
    })
}

impl Shape {
    /// `sides` are those of the indexed and the streamed half board of `request`.
    pub fn cheapest(request: &Request, [indexed, streamed]: [Side; 2], sparse: bool) -> Shape {
        let plain = Shape::of(*request, [indexed, streamed], sparse);
        let swapped = Shape::of(request.swapped(indexed.width), [streamed, indexed], sparse);
        if swapped.cycles < plain.cycles { swapped } else { plain }
    }

    fn of(request: Request, sides: [Side; 2], sparse: bool) -> Shape {
        let Request { indexed, streamed, offset, width, .. } = request;
        let (index_rows, rows) = (Vec::from_iter(members(indexed.rows)), Vec::from_iter(members(streamed.rows)));
        let [index_pieces, stream_pieces] = [(&index_rows, sides[0]), (&rows, sides[1])]
            .map(|(rows, side)| side.share * ways(rows, side.width).last().unwrap_or(1.0));
        // For each streamed row, the share of the indexed pieces that its queen spares.
        let mut spared = [1.0; 16];
        for &row in &rows {
            let distance = |other: &u32| (2 * row as i32 + offset[0] + offset[1]).abs_diff(2 * *other as i32);
            spared[row as usize] = index_rows.iter().map(|other| apart(distance(other), width)).product();
        }
        let cycles = |branching: u32| {
            let (levels, mut filtered, mut left, mut leaves) = (in_order(branching), 0.0, index_pieces, 1.0);
            for (&row, nodes) in levels.iter().zip(ways(&levels, width)) {
                filtered += nodes * left;
                (left, leaves) = (left * spared[row as usize], nodes);
            }
            trie_join_cycles(filtered, left, leaves, stream_pieces, sparse)
        };
        let levels = streamed.rows.count_ones().saturating_sub(narrow(LEAF_ROWS));
        let choices = subsets(streamed.rows.count_ones(), levels)
            .map(|places| members(places).map(|place| 1 << rows[place as usize]).sum());
        let costs = choices.map(|branching| (branching, cycles(branching)));
        let (branching, cycles) = costs.min_by(|a, b| a.1.total_cmp(&b.1)).expect("the empty set is a subset too");
        Shape { request, branching, cycles }
    }
}
