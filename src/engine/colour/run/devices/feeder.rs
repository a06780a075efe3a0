//! One queue of a device, as the plan sees it: numbers of units go in, and their values come out.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::Control;
use crate::engine::colour::gpu::{Evaluator, Pace, Program, Queue, Stop};
use crate::engine::colour::plan::{Plan, Rows, Series, moment};
use crate::host::apart::{apart, release};
use crate::host::narrow::narrow;

/// A batch that is cut short is lost, and the last ones leave the other queues idle.
const BATCH_TIME: Duration = Duration::from_millis(500);

/// With this many, the launches of a batch take a small share of its time.
const MOST_UNITS: u64 = 512;

/// The units of one series that a device takes at one time.
pub struct Batch {
    /// A place in [`Plan::series`].
    series: usize,
    /// The units that symmetry or the moment bound makes 0.
    pub zeros: Vec<u64>,
    /// The others, each with its rows and the number of row sets that it stands for.
    pub to_compute: Vec<(u64, Rows, u32)>,
}

impl Batch {
    pub fn new(plan: &Plan, series: usize, units: impl Iterator<Item = u64>) -> Batch {
        let Series { class, even_half, units: all, .. } = &plan.series[series];
        let (class, odd_halves) = (&plan.classes[*class].class, &plan.classes[*class].odd_halves);
        let (shifts, greatest) = (u64::from(class.shifts()), [0, 1].map(|colour| class.greatest_moment(colour)));
        let mut batch = Batch { series, zeros: Vec::new(), to_compute: Vec::new() };
        for unit in units {
            let place = unit - all.start;
            let (halves, shift) =
                ([*even_half, odd_halves[narrow::<_, usize>(place / shifts)]], narrow(place % shifts));
            let rows = class.rows(halves, shift);
            let is_possible =
                (0..2).all(|colour| moment::needed_by(rows[colour][0] | rows[colour][1]) <= greatest[colour]);
            match class.orbit(halves).filter(|&(period, _)| shift < period && is_possible) {
                Some((_, row_sets)) => batch.to_compute.push((unit, rows, row_sets)),
                None => batch.zeros.push(unit),
            }
        }
        batch
    }

    /// Its modelled time.
    pub fn cost(&self, plan: &Plan) -> u64 {
        (self.zeros.len() + self.to_compute.len()) as u64 * plan.series[self.series].unit_cost
    }
}

pub struct Feeder {
    /// It is away while the driver has it, and stays away after a failure.
    pub evaluator: Option<Evaluator>,
    pace: Pace,
    control: Control,
}

impl Feeder {
    /// A new queue, whose buffers take at most `budget` bytes.
    pub fn new(program: &Arc<Program>, budget: u64, control: &Control) -> Result<Feeder, Stop> {
        let (program, own) = (Arc::clone(program), control.clone());
        let queue = on_driver(control, move || Queue::new(program, budget, own))?;
        Ok(Feeder { evaluator: Some(Evaluator::new(queue)), pace: Pace::new(BATCH_TIME), control: control.clone() })
    }

    /// How many units of this series its next batch should have.
    pub fn batch_length(&self, series: &Series) -> u64 {
        (self.pace.allowance / series.unit_cost).clamp(1, MOST_UNITS)
    }

    /// Each unit that the batch has to compute, with its value. One that does not fit the device is left out.
    pub fn values(&mut self, plan: &Plan, batch: &Batch) -> Result<Vec<(u64, u128)>, Stop> {
        let (series, start) = (&plan.series[batch.series], Instant::now());
        let mut values = Vec::new();
        if !batch.to_compute.is_empty() {
            let class = plan.classes[series.class].class.clone();
            let (rank, rows) =
                (class.rank(series.even_half, 0), Vec::from_iter(batch.to_compute.iter().map(|unit| unit.1)));
            let mut evaluator = self.evaluator.take().expect("a queue that has stopped gets no more work");
            let work = move || evaluator.values(&class, rank, &rows).map(|values| (Some(evaluator), values));
            (self.evaluator, values) = on_driver(&self.control, work)?;
            self.pace.observe(batch.cost(plan), start.elapsed());
        }
        let weighted = |(&(unit, _, row_sets), value): (_, Option<u128>)| Some((unit, u128::from(row_sets) * value?));
        Ok(batch.to_compute.iter().zip(values).filter_map(weighted).collect())
    }
}

impl Drop for Feeder {
    fn drop(&mut self) {
        release(self.evaluator.take());
    }
}

/// Does `work`, which calls the driver, until `control` says to stop.
pub fn on_driver<T: Send + 'static>(
    control: &Control,
    work: impl FnOnce() -> Result<T, Stop> + Send + 'static,
) -> Result<T, Stop> {
    apart(control, work)?.unwrap_or_else(|| Err(Stop::Failed("its thread could not run".into())))
}
