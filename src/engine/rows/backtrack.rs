//! Row-by-row backtracking on bitmasks: the readable reference that the fast paths are checked against.

/// The columns of the next row that the queens above it attack; bit c is column c.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Attacks {
    pub columns: u32,
    pub rising: u32,
    pub falling: u32,
}

impl Attacks {
    /// The squares of `open` that no queen attacks.
    pub fn safe(self, open: u32) -> u32 {
        open & !(self.columns | self.rising | self.falling)
    }

    /// The attacks on the row below, once `queen` (a single bit) stands in this row.
    pub fn after(self, queen: u32) -> Attacks {
        Attacks {
            columns: self.columns | queen,
            rising: (self.rising | queen) >> 1,
            falling: (self.falling | queen) << 1,
        }
    }
}

/// Each set bit of `mask` alone, lowest first.
pub(crate) fn single_bits(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = mask & mask.wrapping_neg();
        mask ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// The number of ways to put a queen in each of the remaining rows, on their `open` columns.
pub(crate) fn count(open: &[u32], attacks: Attacks) -> u128 {
    let Some((&row, below)) = open.split_first() else { return 1 };
    single_bits(attacks.safe(row)).map(|queen| count(below, attacks.after(queen))).sum()
}
