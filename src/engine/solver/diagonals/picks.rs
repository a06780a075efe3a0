//! The ways to choose among the optional diagonals of one group.
//!
//! The diagonals nearest to a centre have the least sum of squared distances. A **pick** trades some of those for
//! farther ones, and its **excess** is what that adds to the sum.

use std::collections::HashMap;

use crate::Error;
use crate::host::memory;

/// The optional diagonals of a group from the centre outwards, and how many of them a solution uses.
pub(super) struct Ladder {
    pub lines: Vec<usize>,
    pub distances: Vec<i64>,
    pub wanted: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Pick {
    /// Bit i is set where this pick differs from the nearest diagonals.
    pub flips: u64,
    /// Of its distances.
    pub sum: i64,
    pub excess: i64,
}

impl Ladder {
    /// The most diagonals that a pick can tell apart.
    pub const MAX_LINES: usize = u64::BITS as usize;

    /// Visits the picks whose excess is at most `budget`, and counts them. It stops with `None` after `most`.
    pub fn visit(
        &self,
        budget: i64,
        most: usize,
        mut visitor: impl FnMut(Pick) -> Result<(), Error>,
    ) -> Result<Option<usize>, Error> {
        let (distances, wanted, mut visited) = (&self.distances[..], self.wanted, 0);
        let nearest = Pick { flips: 0, sum: distances[..wanted].iter().sum(), excess: 0 };
        // A pick grows by trading a near diagonal for a far one, both further from the border than in its last trade.
        let mut growing = Vec::from_iter((budget >= 0).then_some((nearest, wanted, wanted)));
        while let Some((pick, near_end, far_start)) = growing.pop() {
            visited += 1;
            if visited > most {
                return Ok(None);
            }
            visitor(pick)?;
            for near in (0..near_end).rev() {
                let (before, lost) = (growing.len(), distances[near]);
                for (far, &gained) in distances.iter().enumerate().skip(far_start) {
                    let excess = pick.excess + gained * gained - lost * lost;
                    if excess > budget {
                        break;
                    }
                    let (flips, sum) = (pick.flips | 1 << near | 1 << far, pick.sum + gained - lost);
                    growing.push((Pick { flips, sum, excess }, near, far + 1));
                }
                if growing.len() == before {
                    break;
                }
            }
        }
        Ok(Some(visited))
    }
}

/// The picks that the sets of one list are made of, each with a number.
pub(super) struct Picks {
    ladders: Vec<Ladder>,
    /// Each is a group and its flips.
    picks: Vec<(usize, u64)>,
}

/// Gives numbers to picks as they turn up.
#[derive(Default)]
pub(super) struct Numbering {
    numbers: HashMap<(usize, u64), u32>,
    picks: Vec<(usize, u64)>,
}

impl Numbering {
    pub fn number(&mut self, group: usize, flips: u64) -> Result<u32, Error> {
        self.numbers.try_reserve(1).or(Err(Error::OutOfMemory))?;
        let number = *self.numbers.entry((group, flips)).or_insert(self.picks.len() as u32);
        if number as usize == self.picks.len() {
            memory::push(&mut self.picks, (group, flips))?;
        }
        Ok(number)
    }

    /// `ladders` are those of the groups.
    pub fn finish(self, ladders: Vec<Ladder>) -> Picks {
        Picks { ladders, picks: self.picks }
    }
}

impl Picks {
    /// The optional diagonals that `pick` uses.
    pub fn lines(&self, pick: u32) -> impl Iterator<Item = usize> {
        let (group, flips) = self.picks[pick as usize];
        let Ladder { lines, wanted, .. } = &self.ladders[group];
        (0..lines.len()).filter(move |&index| (index < *wanted) != (flips >> index & 1 == 1)).map(|index| lines[index])
    }

    /// What the diagonals of each pick cost.
    pub fn costs(&self, prices: &[i64]) -> Result<Vec<i64>, Error> {
        let nearest = |ladder: &Ladder| ladder.lines[..ladder.wanted].iter().map(|&line| prices[line]).sum();
        let nearest: Vec<i64> = self.ladders.iter().map(nearest).collect();
        memory::collect(self.picks.iter().map(|&(group, mut flips)| {
            let (Ladder { lines, wanted, .. }, mut cost) = (&self.ladders[group], nearest[group]);
            while flips != 0 {
                let index = flips.trailing_zeros() as usize;
                cost += if index < *wanted { -prices[lines[index]] } else { prices[lines[index]] };
                flips &= flips - 1;
            }
            cost
        }))
    }
}
