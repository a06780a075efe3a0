//! The numbers that a device knows the keys of a series by.
//!
//! ```text
//! 0 … joined − 1                       joined …
//! the keys that are joined, by         their twins, whose entries
//! falling moment                       the product looks up
//! ```
//!
//! So the moment bound keeps a first part of the keys, and neighbouring keys have about as many pieces.

use super::queue::{Queue, Stop, Store};
use super::tasks::{Columns, Factor, Images, NO_KEY};
use crate::engine::colour::cpu::table::Twins;
use crate::engine::colour::plan::Class;
use crate::engine::colour::sets::all;
use crate::host::narrow::narrow;

/// The keys of one colour and one parity.
#[derive(Default)]
pub struct Side {
    /// Where its number for each set of columns starts, and where its images do.
    pub numbers: u32,
    images: u32,
    /// Of the joined keys.
    pub moments: Vec<i32>,
}

impl Side {
    pub fn joined(&self) -> u32 {
        narrow(self.moments.len())
    }

    /// The joined keys, rounded up so that each line of a table or of cells starts a line of the cache.
    pub fn stride(&self) -> u32 {
        self.joined().next_multiple_of(32)
    }
}

pub struct Numbering {
    pub class: Class,
    pub rank: u32,
    /// For each colour and each parity.
    pub sides: [[Side; 2]; 2],
    /// The sets of black columns of each parity.
    pub counts: [u32; 2],
}

impl Numbering {
    /// Numbers the keys up to `rank`, and sends them to the device.
    pub fn send(class: &Class, rank: u32, queue: &mut Queue) -> Result<Numbering, Stop> {
        let keys = [0, 1].map(|parity| class.keys(parity));
        let twins = [0, 1].map(|colour| Twins::new(class, &keys, colour));
        let mut numbering = Numbering { class: class.clone(), rank, sides: Default::default(), counts: [0; 2] };
        let (mut numbers, mut images, mut columns) = (Vec::new(), Vec::new(), Vec::new());
        for (parity, keys) in keys.iter().enumerate() {
            let key = |place: u16| keys.keys[usize::from(place)];
            let mut order = Vec::from_iter((0..narrow(keys.keys.len())).filter(|&place| key(place).rank <= rank));
            let mut number_at = vec![[NO_KEY; 2]; keys.keys.len()];
            for (colour, twins) in twins.iter().map(|twins| twins.of_parity(parity)).enumerate() {
                order.sort_by_key(|&place| (twins.is_copied(place), -key(place).moments[colour]));
                let side = &mut numbering.sides[colour][parity];
                (side.numbers, side.images) = (narrow(numbers.len()), narrow(images.len()));
                numbers.resize(numbers.len() + (1 << keys.width), NO_KEY);
                for (&place, number) in order.iter().zip(0..) {
                    number_at[usize::from(place)][colour] = number;
                    if !twins.is_copied(place) {
                        numbers[(side.numbers + (key(place).black ^ [0, all(keys.width)][colour])) as usize] = number;
                        side.moments.push(key(place).moments[colour]);
                    }
                }
                images.extend(order.iter().map(|&place| {
                    let [twin, reversed] = twins.of(place).map(|image| number_at[usize::from(image)][colour]);
                    Images { twin, reversed }
                }));
            }
            numbering.counts[parity] = narrow(order.len());
            columns.extend(order.iter().map(|&place| Columns {
                numbers: number_at[usize::from(place)],
                is_below_rank: (key(place).rank < rank).into(),
                is_mirrored: key(place).mirrors - 1,
            }));
        }
        if !numbering.is_empty() {
            queue.write(Store::Numbers, &numbers)?;
            queue.write(Store::Images, &images)?;
            queue.write(Store::Columns, &columns)?;
        }
        Ok(numbering)
    }

    /// Whether the constraints leave no set of columns.
    pub fn is_empty(&self) -> bool {
        self.counts.contains(&0)
    }

    /// How the product reads the colour's table at this place.
    pub fn factor(&self, colour: usize, table: u32) -> Factor {
        let sides = self.sides[colour].each_ref();
        Factor {
            table,
            stride: sides[0].stride(),
            images: sides.map(|side| side.images),
            joined: sides.map(Side::joined),
        }
    }
}
