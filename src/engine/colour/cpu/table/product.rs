//! The value of a unit: the weighted sum of the products of its two tables' entries.
//!
//! Black has a lane for each even key and white for each odd key, so one is the other's transpose. The sum goes a
//! submatrix of 32 × 32 entries at a time, and transposes white's in registers.

use super::counts::Table;
use crate::Error;
use crate::engine::colour::plan::Key;
use crate::engine::simd::Kernel;
use crate::engine::simd::bits::{Bits, LANES, Simd};

/// A submatrix whose entries are all below this is summed in vectors, and any other in 128 bits.
const SMALL: u16 = 1 << 12;
const MAX_WEIGHT: u16 = 4;

const _: () = {
    let (entry, weighted) = (SMALL as u64 - 1, (SMALL as u64 - 1) * MAX_WEIGHT as u64);
    assert!(SMALL.is_power_of_two(), "the test for it is an OR of the entries");
    assert!(weighted < 1 << 15, "vector products are signed");
    assert!((LANES * LANES / 16) as u64 * entry * weighted < 1 << 32, "16 sums of 32 bits share a submatrix");
};

pub struct Product<'a> {
    pub tables: &'a [Table; 2],
    /// The even keys, and the odd.
    pub keys: [&'a [Key]; 2],
    /// The rank of the unit's rows.
    pub rank: u32,
    /// Gives the true value of a saturated entry, from its colour and its even and odd key.
    pub recount: &'a dyn Fn(usize, [Key; 2]) -> Result<u128, Error>,
}

/// One product of the sum.
#[derive(Clone, Copy)]
pub struct Term {
    /// The numbers of the even and the odd key.
    pub keys: [u16; 2],
    /// How many solutions each of its own stands for.
    pub weight: u16,
    /// Black's entry, and white's.
    pub entries: [u128; 2],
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

    /// The term for an even and an odd key, from the counters of black and of white.
    #[inline(always)]
    fn term(&self, numbers: [u16; 2], counters: [u16; 2]) -> Result<Term, Error> {
        let keys = [0, 1].map(|parity| self.keys[parity][usize::from(numbers[parity])]);
        let exact = |colour: usize| match counters[colour] {
            Table::SATURATED if counters[1 - colour] > 0 => (self.recount)(colour, keys),
            count => Ok(u128::from(count)),
        };
        Ok(Term {
            keys: numbers,
            weight: weight(self.kind(&keys[0]), self.kind(&keys[1])),
            entries: [exact(0)?, exact(1)?],
        })
    }

    /// Gives `each` the terms that are not 0, in the order of their keys.
    pub fn terms(&self, mut each: impl FnMut(Term) -> Result<(), Error>) -> Result<(), Error> {
        let [(black, evens), (white, odds)] = self.tables.each_ref().map(|table| {
            let place = |(&key, lane)| (key, Table::counter_of_lane(lane, table.height));
            let mut keys = Vec::from_iter(table.lanes.iter().zip(0..).map(place));
            keys.sort_unstable();
            (bytemuck::cast_slice::<_, u16>(&table.counts), keys)
        });
        for &(even, even_place) in &evens {
            for &(odd, odd_place) in &odds {
                let counters = [
                    black[even_place + Table::counter_of_key(odd) as usize],
                    white[odd_place + Table::counter_of_key(even) as usize],
                ];
                if counters[0].min(counters[1]) > 0 {
                    each(self.term([even, odd], counters)?)?;
                }
            }
        }
        Ok(())
    }

    #[cold]
    fn exact_submatrix(
        &self,
        (evens, black): (&[u16], &[Bits]),
        (odds, white): (&[u16], &[Bits]),
    ) -> Result<u128, Error> {
        let mut total = 0;
        for (even_lane, &even) in evens.iter().enumerate() {
            for (odd_lane, &odd) in odds.iter().enumerate() {
                let counters = [black[usize::from(odd)].0[even_lane], white[usize::from(even)].0[odd_lane]];
                let Term { weight, entries: [black, white], .. } = self.term([even, odd], counters)?;
                total += u128::from(weight) * black * white;
            }
        }
        Ok(total)
    }
}

impl Kernel for &Product<'_> {
    type Output = Result<u128, Error>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        // Lanes past a lane group's last key count nothing, so the rows that they meet are of no account.
        let padded = |keys: &[u16]| {
            let mut lanes = [keys[0]; LANES];
            lanes[..keys.len()].copy_from_slice(keys);
            lanes
        };
        let has_mirrors = |keys: &[Key]| keys.iter().any(|key| key.mirrors == 2);
        assert!(!self.keys.into_iter().all(has_mirrors), "a weight would pass {MAX_WEIGHT}");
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
                    let mut rows = [simd.zero(); 8];
                    for (i, row) in rows.iter_mut().enumerate() {
                        let counts = simd.load(&white[usize::from(evens[8 * quarter + i])]);
                        seen = simd.or(seen, counts);
                        *row = simd.multiply(counts, simd.load(&weights[kinds[8 * quarter + i] % 4]));
                    }
                    for (i, white) in simd.transpose_quarters(rows).into_iter().enumerate() {
                        let part = |row: usize| &black_rows[row + i].quarters()[quarter];
                        sums =
                            simd.add_products(sums, white, simd.join_quarters([part(0), part(8), part(16), part(24)]));
                    }
                }
                total += if simd.store(seen).0.iter().fold(0, |all, &lane| all | lane) < SMALL {
                    let sums: [u32; 16] = bytemuck::cast(sums);
                    u128::from(sums.iter().map(|&sum| u64::from(sum)).sum::<u64>())
                } else {
                    self.exact_submatrix(*even_group, odd_group)?
                };
            }
        }
        Ok(total)
    }
}
