//! A colour's table in memory. Each indexed key has a lane, and a vector holds 32 lanes of one streamed key.
//!
//! ```text
//!                  streamed key 0   streamed key 1   …   streamed key height − 1
//! lanes  0 to 31   [32 counts]      [32 counts]      …   [32 counts]               a lane group
//! lanes 32 to 63   [32 counts]      [32 counts]      …   [32 counts]
//! ```

use crate::narrow::narrow;
use crate::simd::bits::{Bits, LANES};
use crate::{Control, Error, memory};

/// For each indexed key and each streamed key, the number of matches.
///
/// A counter stops at [`Table::SATURATED`] instead of wrapping, and the product then recounts that entry.
#[derive(Default)]
pub struct Table {
    /// The indexed keys, in the order of their lanes.
    pub lanes: Vec<u16>,
    /// The number of streamed keys.
    pub height: usize,
    /// For each lane group, a vector for each streamed key.
    pub counts: Vec<Bits>,
    /// Whether every count is known to be zero.
    pub is_zero: bool,
}

impl Table {
    pub const SATURATED: u16 = u16::MAX;

    pub fn reset(&mut self, lanes: &[u16], height: usize, control: &Control) -> Result<(), Error> {
        let vectors = lanes.len().div_ceil(LANES) * height;
        assert!(u32::try_from(vectors * LANES).is_ok(), "the place of a counter has 32 bits");
        lanes.clone_into(&mut self.lanes);
        self.height = height;
        self.counts.clear();
        memory::reserve(&mut self.counts, vectors)?;
        // A large board's table has hundreds of megabytes.
        while self.counts.len() < vectors {
            control.check()?;
            self.counts.resize(vectors.min(self.counts.len() + (1 << 16)), Bits::default());
        }
        Ok(())
    }

    /// The counters one by one. An entry's place is the sum of the places of its lane and of its streamed key.
    #[inline(always)]
    pub fn counters_mut(&mut self) -> &mut [u16] {
        bytemuck::cast_slice_mut(&mut self.counts)
    }

    #[inline(always)]
    pub fn counter_of_lane(lane: u16, height: usize) -> usize {
        usize::from(lane) / LANES * height * LANES + usize::from(lane) % LANES
    }

    #[inline(always)]
    pub fn counter_of_key(key: u16) -> u32 {
        u32::from(key) * narrow::<_, u32>(LANES)
    }

    /// Sets each lane of streamed key `to` to a count of key `from`: that of the lane at the matching one of `places`.
    pub fn copy_key(&mut self, from: u16, places: &[u32], to: u16) {
        for (group, places) in places.chunks(LANES).enumerate() {
            let from = &bytemuck::cast_slice::<_, u16>(&self.counts)[Table::counter_of_key(from) as usize..];
            let mut copy = Bits::default();
            copy.0.iter_mut().zip(places).for_each(|(count, &place)| *count = from[place as usize]);
            self.counts[group * self.height + usize::from(to)] = copy;
        }
    }

    /// Each lane group's keys, with its counts.
    pub fn groups(&self) -> impl Iterator<Item = (&[u16], &[Bits])> {
        self.lanes.chunks(LANES).zip(self.counts.chunks(self.height.max(1)))
    }
}
