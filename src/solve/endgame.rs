//! Exhaustive search of a sparse board with few rows left, whose whole state fits in vector registers.
//!
//! Each row and column has a 16-bit lane, with a bit for each of its open squares. Placing a queen is one AND.

use std::array;
use std::cmp::Reverse;

use super::cover::Open;
use crate::control::Pacer;
use crate::simd::Kernel;
use crate::simd::bits::{Bits, LANES, Simd};
use crate::{Control, Error, Settings};

/// The most queens that it places.
pub(super) const MAX_LEFT: usize = 64;
/// The most open squares that a row or column may have.
pub(super) const MAX_CHOICES: usize = u16::BITS as usize;

const MAX_LANES: usize = 2 * MAX_LEFT;

pub(super) struct Ending {
    /// Indices of the squares that solve the board, in any order and perhaps twice. `None` if none do.
    pub queens: Option<Vec<usize>>,
    pub nodes: u64,
}

/// Fills the rows and columns that `squares` lie on, trying earlier squares first. Each must have at least two.
pub(super) fn solve(squares: &[Open], settings: &Settings) -> Result<Ending, Error> {
    let board = Board::new(squares);
    let (backend, control) = (settings.backend(), settings.control());
    if board.lanes <= 2 * LANES {
        backend.run(Search::<2>::new(&board, control))
    } else {
        backend.run(Search::<4>::new(&board, control))
    }
}

/// The squares with their lines numbered anew: first the lanes, in the order to branch on them, then the diagonals.
struct Board {
    squares: Vec<[usize; 4]>,
    lanes: usize,
    lines: usize,
}

impl Board {
    fn new(squares: &[Open]) -> Self {
        let mut lines: Vec<_> = squares.iter().flat_map(|square| square.lines()).collect();
        lines.sort_unstable();
        let counts: Vec<_> = lines.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
        lines.dedup();
        let rank = |line| lines.partition_point(|&other| other < line);
        let mut squares: Vec<_> = squares.iter().map(|square| square.lines().map(rank)).collect();
        let lanes = squares.iter().map(|square| square[1] + 1).max().unwrap_or(0);

        // Among lanes with equally few squares, prefer the one whose squares attack the most.
        let mut attacked = vec![0; lanes];
        for &[row, column, rising, falling] in &squares {
            attacked[row] += counts[column] + counts[rising] + counts[falling];
            attacked[column] += counts[row] + counts[rising] + counts[falling];
        }
        let mut order: Vec<_> = (0..lanes).collect();
        order.sort_by_cached_key(|&line| Reverse(1024 * attacked[line] / counts[line]));
        let mut lane_of = vec![0; lanes];
        order.into_iter().enumerate().for_each(|(lane, line)| lane_of[line] = lane);
        squares.iter_mut().flat_map(|square| &mut square[..2]).for_each(|line| *line = lane_of[*line]);
        Board { squares, lanes, lines: lines.len() }
    }
}

/// A set of lanes.
type LaneSet = u128;

/// The open squares of every lane. Even and odd lanes lie in neighbouring vectors, to suit [`Lanes::empty`].
#[derive(Clone, Copy)]
struct Lanes<const N: usize>([Bits; N]);

impl<const N: usize> Lanes<N> {
    fn none() -> Self {
        Lanes([Bits::default(); N])
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> u16 {
        self.0[(lane / (2 * LANES) * 2 + lane % 2) % N].0[lane / 2 % LANES]
    }

    fn add(&mut self, lane: usize, squares: u16) {
        self.0[lane / (2 * LANES) * 2 + lane % 2].0[lane / 2 % LANES] |= squares;
    }

    #[inline(always)]
    fn keep(&mut self, simd: impl Simd, other: &Self) {
        for vector in 0..N {
            self.0[vector] = simd.store(simd.and(simd.load(&self.0[vector]), simd.load(&other.0[vector])));
        }
    }

    /// Clears the lowest bit of each lane.
    #[inline(always)]
    fn without_first(mut self) -> Self {
        for vector in &mut self.0 {
            for lane in &mut vector.0 {
                *lane &= lane.wrapping_sub(1);
            }
        }
        self
    }

    #[inline(always)]
    fn empty(&self, simd: impl Simd) -> LaneSet {
        const EVEN: u64 = 0x5555_5555_5555_5555;
        let mut empty = 0;
        for pair in 0..N / 2 {
            let even = simd.nonzero_bytes(simd.load(&self.0[2 * pair]));
            let odd = simd.nonzero_bytes(simd.load(&self.0[2 * pair + 1]));
            empty |= LaneSet::from(!((even | even >> 1) & EVEN | (odd | odd << 1) & !EVEN)) << (64 * pair);
        }
        empty
    }
}

struct Search<'a, const N: usize> {
    start: Node<N>,
    /// For each lane and bit, the square.
    squares: [[u16; MAX_CHOICES]; MAX_LANES],
    /// For each square, the bits that a queen there leaves set. Its own two are among them.
    spared: Vec<Lanes<N>>,
    /// For each square, its row's lane and its column's.
    filled: Vec<LaneSet>,
    lanes: usize,
    control: &'a Control,
}

#[derive(Clone, Copy)]
struct Node<const N: usize> {
    open: Lanes<N>,
    unfilled: LaneSet,
    /// The lane that it branches on.
    lane: usize,
    untried: u16,
}

impl<'a, const N: usize> Search<'a, N> {
    fn new(board: &Board, control: &'a Control) -> Self {
        let (mut open, mut squares) = (Lanes::<N>::none(), [[0; MAX_CHOICES]; MAX_LANES]);
        let mut own = vec![Lanes::<N>::none(); board.squares.len()];
        let mut on_line = vec![Lanes::<N>::none(); board.lines];
        for (index, square) in board.squares.iter().enumerate() {
            for &lane in &square[..2] {
                let position = open.get(lane).trailing_ones();
                squares[lane][position as usize] = index as u16;
                open.add(lane, 1 << position);
                own[index].add(lane, 1 << position);
                square.iter().for_each(|&line| on_line[line].add(lane, 1 << position));
            }
        }
        let spare = |(square, own): (&[usize; 4], Lanes<N>)| {
            let attacked = |vector: usize, i: usize| square.iter().fold(0, |bits, &l| bits | on_line[l].0[vector].0[i]);
            Lanes(array::from_fn(|vector| Bits(array::from_fn(|i| own.0[vector].0[i] | !attacked(vector, i)))))
        };
        // Spare lanes look like filled ones.
        (board.lanes..N * LANES).for_each(|lane| open.add(lane, 1));
        Search {
            start: Node { open, unfilled: LaneSet::MAX >> (MAX_LANES - board.lanes), lane: 0, untried: 0 },
            squares,
            spared: board.squares.iter().zip(own).map(spare).collect(),
            filled: board.squares.iter().map(|square| 1 << square[0] | 1 << square[1]).collect(),
            lanes: board.lanes,
            control,
        }
    }

    /// Makes `child` from `parent`, `queen` and every queen that it forces. False if a lane runs out of squares.
    #[inline(always)]
    fn place(&self, simd: impl Simd, parent: &Node<N>, queen: usize, child: &mut Node<N>) -> bool {
        let (mut open, mut unfilled) = (parent.open, parent.unfilled & !self.filled[queen]);
        open.keep(simd, &self.spared[queen]);
        while open.empty(simd) == 0 {
            child.open = open;
            let mut forced = open.without_first().empty(simd) & unfilled;
            if forced == 0 {
                child.unfilled = unfilled;
                return true;
            }
            // Two forced queens that attack each other clear each other's lanes, which the next pass sees.
            while forced != 0 {
                let lane = forced.trailing_zeros() as usize;
                let queen = self.first_square(lane, child.open.get(lane));
                open.keep(simd, &self.spared[queen]);
                forced &= !self.filled[queen];
                unfilled &= !self.filled[queen];
            }
        }
        false
    }

    #[inline(always)]
    fn first_square(&self, lane: usize, bits: u16) -> usize {
        self.squares[lane % MAX_LANES][bits.trailing_zeros() as usize % MAX_CHOICES].into()
    }
}

impl<const N: usize> Node<N> {
    /// Branches on the first of the unfilled lanes that have the fewest squares.
    #[inline(always)]
    fn branch(&mut self, simd: impl Simd) {
        let (mut rest, mut fewest) = (self.open.without_first(), 0);
        while fewest == 0 {
            rest = rest.without_first();
            fewest = rest.empty(simd) & self.unfilled;
        }
        self.lane = fewest.trailing_zeros() as usize;
        self.untried = self.open.get(self.lane);
    }
}

impl<const N: usize> Kernel for Search<'_, N> {
    type Output = Result<Ending, Error>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let mut path = vec![self.start; self.lanes / 2 + 1];
        path[0].branch(simd);
        let (mut depth, mut nodes, mut pacer) = (0, 0, Pacer::new(self.control));
        loop {
            let [parent, child, ..] = &mut path[depth..] else { unreachable!("each level fills a row") };
            if parent.untried == 0 {
                if depth == 0 {
                    return Ok(Ending { queens: None, nodes });
                }
                pacer.take(1)?;
                depth -= 1;
                continue;
            }
            let queen = self.first_square(parent.lane, parent.untried);
            parent.untried &= parent.untried - 1;
            if self.place(simd, parent, queen, child) {
                if child.unfilled == 0 {
                    let queens = (0..self.lanes).map(|lane| self.first_square(lane, child.open.get(lane)));
                    return Ok(Ending { queens: Some(queens.collect()), nodes });
                }
                child.branch(simd);
                (depth, nodes) = (depth + 1, nodes + 1);
            }
        }
    }
}
