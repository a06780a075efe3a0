//! One run of sequential importance sampling, whose result has the number of solutions as its expected value.
//!
//! A particle is a partly filled board. Its potential is the product of the numbers of open squares in its empty rows.
//! Each step puts a random queen in each particle's tightest line, weighs the particle by how its potential fell, and
//! resamples by weight. The estimate is the first potential times the mean weight of every step.
//!
//! Only the basic operations on floats are used, which round alike on every machine.

use super::product::Product;
use super::resampling::resample;
use crate::host::control::Pacer;
use crate::host::memory;
use crate::host::rng::Rng;
use crate::model::remainder::Remainder;
use crate::{Control, Error, Square};

/// A row or a column without a queen, and the number of its open squares.
#[derive(Clone, Copy)]
struct Line {
    number: u16,
    open: u16,
}

pub(crate) struct Sampler {
    size: usize,
    /// The rows of the first particle, from the centre outwards. On an uneven board its columns follow.
    lines: Vec<Line>,
    rows: usize,
    /// For each square, 1 if it may hold a queen.
    allowed: Vec<u8>,
    reciprocals: Vec<f64>,
}

/// A particle's flags: 1 for each row, column, rising and falling diagonal that has no queen.
struct Free<'a> {
    rows: &'a mut [u8],
    columns: &'a mut [u8],
    rising: &'a mut [u8],
    falling: &'a mut [u8],
}

const FLAGS_PER_ROW: usize = 6;

impl Sampler {
    pub fn new(remainder: &Remainder) -> Result<Self, Error> {
        let (size, mut allowed) = (remainder.size(), memory::zeros::<u8>(remainder.size().pow(2))?);
        let [mut rows, mut columns] = remainder
            .free_lines(false, &Control::new())?
            .map(|numbers| Vec::from_iter(numbers.into_iter().map(|number| Line { number: number as u16, open: 0 })));
        for row in &mut rows {
            for column in &mut columns {
                let square = Square::new(row.number.into(), column.number.into());
                let is_open = u8::from(remainder.is_open(square));
                allowed[square.row * size + square.column] = is_open;
                (row.open, column.open) = (row.open + u16::from(is_open), column.open + u16::from(is_open));
            }
        }
        rows.sort_by_key(|row| (2 * usize::from(row.number) + 1).abs_diff(size));
        // Where every line is mostly open, no column runs out early, and no one queen changes the potential by much.
        let is_even = rows.iter().chain(&columns).all(|line| 4 * usize::from(line.open) >= 3 * rows.len());
        let lines = [&rows[..], if is_even { &[] } else { &columns }].concat();
        let reciprocals = (0..=size).map(|count| 1.0 / count.max(1) as f64).collect();
        Ok(Sampler { size, lines, rows: rows.len(), allowed, reciprocals })
    }

    pub fn is_uneven(&self) -> bool {
        self.lines.len() > self.rows
    }

    /// The estimate of one run with so many particles.
    pub fn run(&self, particles: usize, rng: &mut Rng, control: &Control) -> Result<Product, Error> {
        let (flags, lines, mut pacer) = (FLAGS_PER_ROW * self.size, self.lines.len(), Pacer::new(control));
        // Each particle keeps its lines in the order of the steps.
        let (mut free, mut open, mut weights) = (Vec::new(), memory::with_capacity(particles * lines)?, Vec::new());
        memory::resize(&mut free, particles * flags, 1u8)?;
        memory::resize(&mut weights, particles, 1.0)?;
        (0..particles).for_each(|_| open.extend_from_slice(&self.lines));
        let mut estimate =
            self.lines[..self.rows].iter().fold(Product::ONE, |product, row| product.times(row.open.into()));
        for step in 0..self.rows {
            let each = free.chunks_mut(flags).zip(open.chunks_mut(lines)).zip(&mut weights);
            for ((free, open), weight) in each.filter(|(_, weight)| **weight > 0.0) {
                pacer.take(self.size)?;
                let (rows, columns) = open.split_at_mut(self.rows);
                *weight *=
                    self.place(self.split(free), &mut rows[step..], columns.get_mut(step..).unwrap_or_default(), rng);
            }
            let mean = weights.iter().sum::<f64>() / particles as f64;
            estimate = estimate.times(mean);
            if estimate.exponent().is_none() {
                break;
            }
            weights.iter_mut().for_each(|weight| *weight /= mean);
            for (from, to) in resample(&mut weights, self.is_uneven(), rng) {
                free.copy_within(from * flags..(from + 1) * flags, to * flags);
                open.copy_within(from * lines..(from + 1) * lines, to * lines);
            }
        }
        Ok(estimate)
    }

    fn split<'a>(&self, flags: &'a mut [u8]) -> Free<'a> {
        let (lines, diagonals) = flags.split_at_mut(2 * self.size);
        let ((rows, columns), (rising, falling)) =
            (lines.split_at_mut(self.size), diagonals.split_at_mut(2 * self.size));
        Free { rows, columns, rising, falling }
    }

    /// Puts a queen on a random open square of one of the empty `rows` or `columns`, and moves its own to their fronts.
    /// It gives the number of choices, times the share of the potential that is left.
    fn place(&self, free: Free, rows: &mut [Line], columns: &mut [Line], rng: &mut Rng) -> f64 {
        // The line with the fewest open squares goes first, so that a dead end shows while others can replace it.
        let tightest = |lines: &[Line]| (0u32..).zip(lines).map(|(at, line)| u32::from(line.open) << 16 | at).min();
        let row = rows[tightest(rows).map_or(0, |fewest| usize::from(fewest as u16))];
        let column =
            tightest(columns).map(|fewest| columns[usize::from(fewest as u16)]).filter(|column| column.open < row.open);
        let choices = column.unwrap_or(row).open;
        if choices == 0 {
            return 0.0;
        }
        let before = rng.below(choices.into());
        let queen = match column {
            None => self.in_row(&free, row.number.into(), before),
            Some(column) => {
                let squares = rows.iter().map(|row| Square::new(row.number.into(), column.number.into()));
                squares
                    .filter(|square| self.is_open(&free, square.row, square.column) == 1)
                    .nth(before)
                    .expect("it is counted")
            }
        };
        for (lines, number) in [(&mut *rows, queen.row), (&mut *columns, queen.column)] {
            if let Some(at) = lines.iter().position(|line| usize::from(line.number) == number) {
                lines[..=at].rotate_right(1);
            }
        }
        let mut weight =
            f64::from(choices) / f64::from(rows[0].open) * self.close_in_rows(&free, queen, &mut rows[1..]);
        for Line { number, open } in columns.iter_mut().skip(1) {
            let (column, distance) = (usize::from(*number), usize::from(*number).abs_diff(queen.column));
            let attacked = [queen.row.wrapping_sub(distance), queen.row, queen.row + distance];
            let lost =
                attacked.map(|row| u8::from(row < self.size) & self.is_open(&free, row.min(self.size - 1), column));
            *open -= u16::from(lost[0] + lost[1] + lost[2]);
            weight *= f64::from(*open > 0);
        }
        (free.rows[queen.row], free.columns[queen.column]) = (0, 0);
        (free.rising[queen.row + queen.column], free.falling[queen.column + self.size - queen.row]) = (0, 0);
        weight
    }

    /// 1 or 0.
    #[inline]
    fn is_open(&self, free: &Free, row: usize, column: usize) -> u8 {
        let diagonals = free.rising[row + column] & free.falling[column + self.size - row];
        free.rows[row] & free.columns[column] & diagonals & self.allowed[row * self.size + column]
    }

    /// The open square of `row` that has so many `before` it.
    fn in_row(&self, free: &Free, row: usize, before: usize) -> Square {
        let lines = free.columns.iter().zip(&free.rising[row..]).zip(&free.falling[self.size - row..]);
        let lines = lines.zip(&self.allowed[row * self.size..]);
        let flags =
            lines.map(|(((column, rising), falling), allowed)| usize::from(column & rising & falling & allowed));
        // Counting has no branch to mispredict, as searching would.
        let (_, column) = flags.fold((0, 0), |(seen, at), flag| (seen + flag, at + usize::from(seen + flag <= before)));
        Square::new(row, column)
    }

    /// Takes the squares that `queen` attacks off the other `rows`, and gives the share of their potential that is left.
    fn close_in_rows(&self, free: &Free, Square { row, column }: Square, rows: &mut [Line]) -> f64 {
        let (size, mut share) = (self.size, 1.0);
        for Line { number, open } in rows {
            let other = usize::from(*number);
            let (rising, falling) = (&free.rising[other..][..size], &free.falling[size - other..][..size]);
            let (columns, allowed, distance) =
                (&free.columns[..size], &self.allowed[other * size..][..size], other.abs_diff(row));
            // A square off the board is looked up at the edge, and then not counted.
            let is_open = |column: usize| {
                let at = column.min(size - 1);
                u8::from(column < size) & columns[at] & rising[at] & falling[at] & allowed[at]
            };
            let lost = is_open(column.wrapping_sub(distance)) + is_open(column) + is_open(column + distance);
            let reciprocal = self.reciprocals[usize::from(*open)];
            *open -= u16::from(lost);
            share *= f64::from(*open) * reciprocal;
        }
        share
    }
}
