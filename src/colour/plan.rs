//! The numbering of the units, and their split into shards.
//!
//! Journals store unit numbers and values, so neither may ever change. docs/algorithms.md defines them.

use std::ops::Range;

use super::class::{Class, Symmetry};
use super::cost;
use super::sets::least_rotation;
use super::sides::Method;
use crate::{Error, Problem};

/// A class with its odd halves, in the order that units take them.
pub(super) struct Part {
    pub class: Class,
    pub odd_halves: Vec<u32>,
    /// The runs of a full band, whose indexes are kept together so that they share each stream.
    pub band_runs: usize,
    /// The most odd halves in a family, whose streams are kept together.
    pub family_length: usize,
}

/// The pieces that the indexes of a band aim to hold, and those of a family's streams.
const BAND_PIECES: f64 = 2e6;
const FAMILY_PIECES: f64 = 5e5;

impl Part {
    fn new(class: Class, odd_halves: Vec<u32>) -> Part {
        let pieces = |parity| cost::pieces(&class, 0, parity) + cost::pieces(&class, 1, parity);
        let (band_runs, family_length) = match class.symmetry {
            // The rotations of an odd half have the same streams, and the turns of one run use each many times.
            Symmetry::Even => (1, class.width(1).max(1) as usize),
            _ => {
                (((BAND_PIECES / pieces(0)) as usize).clamp(1, 64), ((FAMILY_PIECES / pieces(1)) as usize).clamp(1, 16))
            }
        };
        Part { class, odd_halves, band_runs, family_length }
    }

    /// A number that the odd half at `place` shares with just its family, who are its neighbours.
    pub fn family(&self, place: usize) -> usize {
        match self.class.symmetry {
            Symmetry::Even => least_rotation(self.odd_halves[place], self.class.width(1)) as usize,
            _ => place / self.family_length,
        }
    }
}

/// The consecutive units that share an even half: all the turns with each of the first few odd halves.
pub(super) struct Run {
    pub part: usize,
    pub even_half: u32,
    pub units: Range<u64>,
    pub unit_cost: u64,
    cost_before: u64,
}

/// The units of a count. Their values add up to the number of solutions.
pub(crate) struct Plan {
    pub(super) parts: Vec<Part>,
    pub(super) runs: Vec<Run>,
    /// A method for every table, in place of the cost model's choice.
    pub(super) forced: Option<Method>,
}

impl Plan {
    /// The plan for the empty board.
    pub fn new(size: usize) -> Result<Plan, Error> {
        Plan::for_problem(&Problem::new(size)?)
    }

    pub fn for_problem(problem: &Problem) -> Result<Plan, Error> {
        let symmetry = match problem.size() % 2 {
            _ if problem.is_constrained() => Symmetry::None,
            0 => Symmetry::Even,
            _ => Symmetry::Odd,
        };
        let mut plan = Plan { parts: Vec::new(), runs: Vec::new(), forced: None };
        let (mut units, mut cost_before) = (0, 0);
        for class in Class::all(&problem.open_rows()?, symmetry) {
            let mut odd_halves: Vec<u32> = class.row_halves(1).collect();
            if symmetry == Symmetry::Even {
                odd_halves
                    .sort_by_cached_key(|&half| (class.rank(half, 1), least_rotation(half, class.width(1)), half));
            }
            let model = cost::Model::new(&class);
            for even_half in class.row_halves(0) {
                let rank = class.rank(even_half, 0);
                if symmetry == Symmetry::None || rank == even_half {
                    let partners = odd_halves.partition_point(|&half| class.rank(half, 1) <= rank);
                    let length = partners as u64 * u64::from(class.turns());
                    let unit_cost = model.unit_cost(even_half, &odd_halves[..partners]);
                    let part = plan.parts.len();
                    plan.runs.push(Run { part, even_half, units: units..units + length, unit_cost, cost_before });
                    units += length;
                    cost_before += length * unit_cost;
                }
            }
            plan.parts.push(Part::new(class, odd_halves));
        }
        Ok(plan)
    }

    /// The number of units.
    pub fn units(&self) -> u64 {
        self.runs.last().map_or(0, |run| run.units.end)
    }

    /// The modelled time of some units. Each costs at least 1.
    pub fn cost(&self, units: Range<u64>) -> u64 {
        self.cost_before(units.end) - self.cost_before(units.start)
    }

    /// Part `index` of `shards` parts of about equal cost. It may be empty.
    pub fn shard(&self, index: u64, shards: u64) -> Range<u64> {
        let total = u128::from(self.cost(0..self.units()));
        let start = |index: u64| self.first_unit_from((total * u128::from(index)).div_ceil(shards.into()) as u64);
        start(index)..start(index + 1)
    }

    /// The place in `runs` of the run that holds `unit`, or their number.
    pub(super) fn run_of(&self, unit: u64) -> usize {
        self.runs.partition_point(|run| run.units.end <= unit)
    }

    fn cost_before(&self, unit: u64) -> u64 {
        let Some(run) = self.runs.get(self.run_of(unit)).or(self.runs.last()) else { return 0 };
        run.cost_before + (unit.min(run.units.end) - run.units.start) * run.unit_cost
    }

    /// The first unit with at least `cost` before it.
    pub(super) fn first_unit_from(&self, cost: u64) -> u64 {
        let Some(run) = self.runs[..self.runs.partition_point(|run| run.cost_before <= cost)].last() else { return 0 };
        run.units.start + (cost - run.cost_before).div_ceil(run.unit_cost)
    }
}
