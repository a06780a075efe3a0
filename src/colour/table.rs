//! The table of one colour, and the product of two.

use super::class::Key;
use crate::simd::Kernel;
use crate::simd::bits::{Bits, LANES, Simd};

/// For each indexed key and each streamed key, the number of pairs of pieces that fit.
///
/// A counter stops at [`Table::SATURATED`] instead of wrapping, and the product then recounts that entry.
#[derive(Default)]
pub(super) struct Table {
    /// The indexed keys, in the order of their lanes.
    pub lanes: Vec<u16>,
    /// The number of streamed keys.
    pub height: usize,
    /// For each group of 32 lanes, a vector for each streamed key.
    pub counts: Vec<Bits>,
    /// Whether every count is known to be zero.
    pub is_zero: bool,
}

impl Table {
    pub const SATURATED: u16 = u16::MAX;

    pub fn reset(&mut self, lanes: &[u16], height: usize) {
        lanes.clone_into(&mut self.lanes);
        self.height = height;
        self.counts.clear();
        self.counts.resize(lanes.len().div_ceil(LANES) * height, Bits::default());
    }

    /// The counters one by one. An entry's place is the sum of the places of its lane and of its streamed key.
    #[inline(always)]
    pub fn counters_mut(&mut self) -> &mut [u16] {
        bytemuck::cast_slice_mut(&mut self.counts)
    }

    #[inline(always)]
    pub fn counter_of_lane(lane: u16, height: usize) -> u32 {
        (usize::from(lane) / LANES * height * LANES + usize::from(lane) % LANES) as u32
    }

    #[inline(always)]
    pub fn counter_of_key(key: u16) -> u32 {
        u32::from(key) * LANES as u32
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

    /// Each group's keys, with its counts.
    fn groups(&self) -> impl Iterator<Item = (&[u16], &[Bits])> {
        self.lanes.chunks(LANES).zip(self.counts.chunks(self.height.max(1)))
    }
}

/// Counts below this take the vector path. With a weight of at most 4 they stay below 2^15,
/// and the 64 products that a 32-bit lane takes from one tile stay below 2^32.
const SMALL: u16 = 1 << 12;

/// The weighted sum of the products of the two colours' entries.
///
/// Black is indexed by the even key and white by the odd, so each tile of 32×32 entries must be transposed.
pub(super) struct Product<'a> {
    pub tables: &'a [Table; 2],
    /// The even keys, and the odd.
    pub keys: [&'a [Key]; 2],
    /// The rank of the unit's rows.
    pub rank: u32,
    /// Gives the true value of a saturated entry, from its colour and its even and odd key.
    pub recount: &'a dyn Fn(usize, [Key; 2]) -> u128,
}

/// The bits of a key's kind, which is all that its weight depends on.
const MIRRORED: usize = 1;
const BELOW_RANK: usize = 2;

/// A term stands for its mirror images, and for its transposed one unless a key ties with the rows for the highest rank.
#[inline(always)]
fn weight(even: usize, odd: usize) -> u16 {
    1 << ((even & MIRRORED) + (odd & MIRRORED) + (even & odd) / BELOW_RANK)
}

impl Product<'_> {
    #[inline(always)]
    fn kind(&self, key: &Key) -> usize {
        usize::from(key.mirrors == 2) * MIRRORED + usize::from(key.rank < self.rank) * BELOW_RANK
    }

    #[cold]
    fn exact_tile(&self, (evens, black): (&[u16], &[Bits]), (odds, white): (&[u16], &[Bits])) -> u128 {
        let mut total = 0;
        for (even_lane, &even) in evens.iter().enumerate() {
            for (odd_lane, &odd) in odds.iter().enumerate() {
                let keys = [self.keys[0][usize::from(even)], self.keys[1][usize::from(odd)]];
                let counts = [black[usize::from(odd)].0[even_lane], white[usize::from(even)].0[odd_lane]];
                let exact = |colour: usize| match counts[colour] {
                    Table::SATURATED if counts[1 - colour] > 0 => (self.recount)(colour, keys),
                    count => u128::from(count),
                };
                total += u128::from(weight(self.kind(&keys[0]), self.kind(&keys[1]))) * exact(0) * exact(1);
            }
        }
        total
    }
}

impl Kernel for &Product<'_> {
    type Output = u128;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> u128 {
        // Lanes past a group's last key count nothing, so the rows that they meet are of no account.
        let padded = |keys: &[u16]| {
            let mut lanes = [keys[0]; LANES];
            lanes[..keys.len()].copy_from_slice(keys);
            lanes
        };
        let [black, white] = self.tables;
        let mut even_groups = Vec::with_capacity(black.lanes.len().div_ceil(LANES));
        for group @ (evens, _) in black.groups() {
            let mut kinds = [0; LANES];
            kinds.iter_mut().zip(evens).for_each(|(kind, &even)| *kind = self.kind(&self.keys[0][usize::from(even)]));
            even_groups.push((group, padded(evens), kinds));
        }
        let mut total = 0;
        for odd_group @ (odds, white) in white.groups() {
            let mut weights = [Bits::default(); 4];
            for (lane, &odd) in odds.iter().enumerate().take(LANES) {
                let odd = self.kind(&self.keys[1][usize::from(odd)]);
                weights.iter_mut().enumerate().for_each(|(even, weights)| weights.0[lane] = weight(even, odd));
            }
            let odds = padded(odds);
            for (even_group @ (_, black), evens, kinds) in &even_groups {
                let mut black_rows = [&black[0]; LANES];
                let mut seen = simd.zero();
                for (row, &odd) in black_rows.iter_mut().zip(&odds) {
                    *row = &black[usize::from(odd)];
                    seen = simd.or(seen, simd.load(row));
                }
                let mut sums = simd.zero();
                for quarter in 0..4 {
                    let mut tile = [simd.zero(); 8];
                    for (i, row) in tile.iter_mut().enumerate() {
                        let counts = simd.load(&white[usize::from(evens[8 * quarter + i])]);
                        seen = simd.or(seen, counts);
                        *row = simd.multiply(counts, simd.load(&weights[kinds[8 * quarter + i] % 4]));
                    }
                    for (i, white) in transpose_quarters(simd, tile).into_iter().enumerate() {
                        let part = |row: usize| &black_rows[row + i].quarters()[quarter];
                        sums =
                            simd.add_products(sums, white, simd.join_quarters([part(0), part(8), part(16), part(24)]));
                    }
                }
                total += if simd.store(seen).0.iter().fold(0, |all, &lane| all | lane) < SMALL {
                    let sums: [u32; 16] = bytemuck::cast(sums);
                    u128::from(sums.iter().map(|&sum| u64::from(sum)).sum::<u64>())
                } else {
                    self.exact_tile(*even_group, odd_group)
                };
            }
        }
        total
    }
}

/// Transposes the four 8×8 matrices that lie side by side in `rows`.
#[inline(always)]
fn transpose_quarters<S: Simd>(simd: S, mut rows: [S::Vector; 8]) -> [S::Vector; 8] {
    for _ in 0..3 {
        let before = rows;
        for i in 0..4 {
            [rows[2 * i], rows[2 * i + 1]] = simd.zip(before[i], before[i + 4]);
        }
    }
    rows
}
