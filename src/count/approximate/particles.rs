//! One run of sequential importance sampling, whose result has the number of solutions as its expected value.
//!
//! A particle is a partly filled board. Its potential is the product of the numbers of open squares in its empty rows.
//! Each step puts a random queen in each particle's tightest row, weighs the particle by how the potential of its other
//! rows fell, and resamples by weight. The estimate is the first potential times the mean weight of every step.
//!
//! Only the basic operations on floats are used, which round alike on every machine.

use crate::control::Pacer;
use crate::rng::Rng;
use crate::{Control, Error, Problem, Square, memory};

/// A product too large for a float, as `fraction` × 2^`exponent`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Product {
    fraction: f64,
    exponent: i32,
}

impl Product {
    pub const ONE: Product = Product { fraction: 1.0, exponent: 0 };

    fn times(mut self, factor: f64) -> Self {
        self.fraction *= factor;
        while self.fraction >= 2.0 {
            (self.fraction, self.exponent) = (self.fraction / 2.0, self.exponent + 1);
        }
        while self.fraction > 0.0 && self.fraction < 1.0 {
            (self.fraction, self.exponent) = (self.fraction * 2.0, self.exponent - 1);
        }
        self
    }

    /// The exponent of a product that is not 0.
    pub fn exponent(self) -> Option<i32> {
        (self.fraction > 0.0).then_some(self.exponent)
    }

    /// The product in units of 2^`exponent`.
    pub fn scaled(self, exponent: i32) -> f64 {
        self.fraction * f64::from_bits(((1023 + (self.exponent - exponent).clamp(-1022, 1023)) as u64) << 52)
    }
}

/// A row without a queen, and the number of its open squares.
#[derive(Clone, Copy)]
struct Row {
    number: u16,
    open: u16,
}

pub(crate) struct Sampler {
    size: usize,
    /// The rows of the first particle, from the centre outwards.
    rows: Vec<Row>,
    /// For each square, 1 if it may hold a queen.
    allowed: Vec<u8>,
    reciprocals: Vec<f64>,
}

impl Sampler {
    pub fn new(problem: &Problem) -> Result<Self, Error> {
        let size = problem.size();
        let mut allowed =
            memory::collect((0..size * size).map(|at| u8::from(!problem.forbids(Square::new(at / size, at % size)))))?;
        for queen in problem.queens() {
            let row = allowed[queen.row * size..][..size].iter_mut().enumerate();
            row.for_each(|(column, allowed)| *allowed &= u8::from(column == queen.column));
        }
        let open = |row: usize| allowed[row * size..][..size].iter().map(|&allowed| u16::from(allowed)).sum();
        let mut rows = Vec::from_iter((0..size).map(|row| Row { number: row as u16, open: open(row) }));
        rows.sort_by_key(|row| (2 * usize::from(row.number) + 1).abs_diff(size));
        Ok(Sampler { size, rows, allowed, reciprocals: (0..=size).map(|count| 1.0 / count.max(1) as f64).collect() })
    }

    /// The estimate of one run with so many particles.
    pub fn run(&self, particles: usize, rng: &mut Rng, control: &Control) -> Result<Product, Error> {
        let (size, mut pacer) = (self.size, Pacer::new(control));
        // A particle has a flag for each free column, rising and falling diagonal, and its rows in the order of the steps.
        let (mut free, mut open) = (Vec::new(), memory::with_capacity(particles * size)?);
        memory::resize(&mut free, particles * 5 * size, 1u8)?;
        (0..particles).for_each(|_| open.extend_from_slice(&self.rows));
        let mut weights = memory::zeros(particles)?;
        let mut estimate = self.rows.iter().fold(Product::ONE, |product, row| product.times(row.open.into()));
        for step in 0..size {
            if estimate.exponent().is_none() {
                break;
            }
            for ((free, open), weight) in free.chunks_mut(5 * size).zip(open.chunks_mut(size)).zip(&mut weights) {
                pacer.take(size)?;
                *weight = self.place(free, &mut open[step..], rng);
            }
            let mean = weights.iter().sum::<f64>() / particles as f64;
            estimate = estimate.times(mean);
            for (from, to) in if mean > 0.0 { resample(&weights, mean, rng) } else { Vec::new() } {
                free.copy_within(from * 5 * size..(from + 1) * 5 * size, to * 5 * size);
                open.copy_within(from * size..(from + 1) * size, to * size);
            }
        }
        Ok(estimate)
    }

    /// Puts a queen on a random open square of one of the empty `rows`, which it moves to the front. It gives the share
    /// of the other rows' potential that is left.
    fn place(&self, free: &mut [u8], rows: &mut [Row], rng: &mut Rng) -> f64 {
        // The row with the fewest open squares goes first, so that a dead end shows while others can replace it.
        let fewest = (0u32..).zip(&*rows).map(|(at, row)| u32::from(row.open) << 16 | at).min().unwrap_or(0);
        rows[..=usize::from(fewest as u16)].rotate_right(1);
        let (size, row, open) = (self.size, usize::from(rows[0].number), usize::from(rows[0].open));
        if open == 0 {
            return 0.0;
        }
        let (columns, diagonals) = free.split_at_mut(size);
        let (rising, falling) = diagonals.split_at_mut(2 * size);
        let allowed = |row: usize| &self.allowed[row * size..][..size];
        let lines = columns.iter().zip(&rising[row..]).zip(&falling[size - row..]).zip(allowed(row));
        let flags =
            lines.map(|(((column, rising), falling), allowed)| usize::from(column & rising & falling & allowed));
        // The chosen square has so many open ones before it. Counting has no branch to mispredict, as searching would.
        let before = rng.below(open);
        let (_, column) = flags.fold((0, 0), |(seen, at), flag| (seen + flag, at + usize::from(seen + flag <= before)));
        let mut weight = 1.0;
        for Row { number, open } in &mut rows[1..] {
            let other = usize::from(*number);
            let (rising, falling) = (&rising[other..][..size], &falling[size - other..][..size]);
            let (columns, allowed, distance) = (&columns[..size], allowed(other), other.abs_diff(row));
            // A square off the board is looked up at the edge, and then not counted.
            let is_open = |column: usize| {
                let at = column.min(size - 1);
                u8::from(column < size) & columns[at] & rising[at] & falling[at] & allowed[at]
            };
            let lost = is_open(column.wrapping_sub(distance)) + is_open(column) + is_open(column + distance);
            let reciprocal = self.reciprocals[usize::from(*open)];
            *open -= u16::from(lost);
            weight *= f64::from(*open) * reciprocal;
        }
        (columns[column], rising[row + column], falling[column + size - row]) = (0, 0, 0);
        weight
    }
}

/// Systematic resampling: which particles to copy over which, so that each is expected weight ÷ mean times.
fn resample(weights: &[f64], mean: f64, rng: &mut Rng) -> Vec<(usize, usize)> {
    let (mut reached, mut drawn) = (rng.below(1 << 30) as f64 / f64::from(1 << 30), 0);
    let (mut spare, mut dropped) = (Vec::new(), Vec::new());
    for (particle, weight) in weights.iter().enumerate() {
        reached += weight / mean;
        match reached as usize - std::mem::replace(&mut drawn, reached as usize) {
            0 => dropped.push(particle),
            copies => spare.extend(std::iter::repeat_n(particle, copies - 1)),
        }
    }
    spare.into_iter().zip(dropped).collect()
}
