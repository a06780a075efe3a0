//! Twins: streamed keys whose entries a mirror makes equal, on an empty board of even size.
//!
//! If a colour leaves out the edge column of its streamed parity, its queens also fit the board without that column.
//! That board has an odd width, so its mirror keeps every square's colour. docs/algorithms.md has the details.

use super::counts::Table;
use crate::colour::plan::{Class, Keys, Symmetry};
use crate::colour::sets::{all, reverse};
use crate::narrow::narrow;

/// For one colour, the images of its keys in that mirror.
pub struct Twins {
    /// For each indexed key, the number of its image.
    indexed: Vec<u16>,
    /// For each streamed key, the number of the key whose entries it copies, or its own.
    streamed: Vec<u16>,
}

impl Twins {
    pub fn new(class: &Class, keys: &[Keys; 2], colour: usize) -> Twins {
        let (indexed, streamed) = (&keys[colour].keys, &keys[1 - colour].keys);
        if class.symmetry != Symmetry::Even || class.size == 0 {
            return Twins { indexed: Vec::new(), streamed: (0..narrow(streamed.len())).collect() };
        }
        let (width, number) = (class.width(0), |black| narrow(keys[0].keys.partition_point(|key| key.black < black)));
        let source = |black: u32| {
            let (columns, last) = (black ^ [0, all(width)][colour], width - 1);
            let image = match colour {
                0 if columns >> last == 0 => reverse(columns, last),
                1 if columns % 2 == 0 => reverse(columns >> 1, last) << 1,
                _ => columns,
            };
            number(black.min(image ^ columns ^ black))
        };
        Twins {
            indexed: indexed.iter().map(|key| number(reverse(key.black, width))).collect(),
            streamed: streamed.iter().map(|key| source(key.black)).collect(),
        }
    }

    pub fn is_copied(&self, streamed_key: u16) -> bool {
        self.streamed[usize::from(streamed_key)] != streamed_key
    }

    /// Fills in the entries of those `wanted` streamed keys that the join left out.
    pub fn copy(&self, table: &mut Table, wanted: impl Fn(u16) -> bool) {
        if self.indexed.is_empty() {
            return;
        }
        let mut places = vec![0; self.indexed.len()];
        for (&key, lane) in table.lanes.iter().zip(0..) {
            places[usize::from(self.indexed[usize::from(key)])] = narrow(Table::counter_of_lane(lane, table.height));
        }
        let places: Vec<u32> = table.lanes.iter().map(|&key| places[usize::from(key)]).collect();
        for key in (0..narrow(self.streamed.len())).filter(|&key| self.is_copied(key) && wanted(key)) {
            table.copy_key(self.streamed[usize::from(key)], &places, key);
        }
    }
}
