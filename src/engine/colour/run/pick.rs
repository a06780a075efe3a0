//! Finding the solution at a place in a unit.
//!
//! A unit's value counts each of its solutions as often as its weight says. In that list the terms come in the order
//! of their keys, which no join or back end changes.

use super::unit::Unit;
use crate::engine::colour::plan::Plan;
use crate::model::solution::Columns;
use crate::{Error, Settings};

impl Plan {
    /// Gives `found` the solution for each of `picks`, with its index. A pick is a unit and a place below its value,
    /// and they ascend.
    pub fn pick(
        &self,
        picks: &[(u64, u128)],
        settings: &Settings,
        found: impl Fn(usize, Columns) + Sync,
    ) -> Result<(), Error> {
        let units = Vec::from_iter(picks.chunk_by(|a, b| a.0 == b.0).map(|same| same[0].0..same[0].0 + 1));
        let pick_from = |unit: &Unit| {
            let (mut next, mut before) = (picks.partition_point(|&(number, _)| number < unit.number), 0);
            unit.terms(|term| {
                let [black, white] = term.entries;
                let end = before + u128::from(term.weight) * black * white;
                let own = picks[next..].iter().take_while(|&&(number, place)| number == unit.number && place < end);
                let pairs = Vec::from_iter(own.map(|&(_, place)| (place - before) % (black * white)));
                let mut boards = vec![Columns::default(); pairs.len()];
                for colour in (0..2).filter(|_| !pairs.is_empty()) {
                    let places = pairs.iter().map(|pair| [pair / white, pair % white][colour]);
                    unit.placements(colour, term.keys)
                        .write(places.zip(&mut boards).collect(), unit.settings().control())?;
                }
                for board in boards {
                    found(next, board);
                    next += 1;
                }
                before = end;
                Ok(())
            })
        };
        self.visit(&units, settings, || &pick_from)
    }
}
