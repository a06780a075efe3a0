//! Exhaustive search of a sparse board with few rows left, whose whole state fits in vector registers.
//!
//! Each row and column has a 16-bit lane, with a bit for each of its open squares. Placing a queen is one AND.

use std::array;

use bytemuck::{cast_slice, cast_slice_mut};
use wide::i16x16;

use super::cover::Open;
use crate::{Control, Error};

/// The most queens that it places.
pub(super) const MAX_LEFT: usize = 64;
/// The most open squares that a row or column may have.
pub(super) const MAX_CHOICES: usize = 16;

/// The means to search, kept between searches.
pub(super) struct Endgame {
    /// For each line of the cover, its number in this search.
    numbers: Vec<u16>,
}

const UNNUMBERED: u16 = u16::MAX;

impl Endgame {
    pub fn new(lines: usize) -> Self {
        Endgame { numbers: vec![UNNUMBERED; lines] }
    }

    /// Fills the `left` rows and `left` columns that `squares` lie on, trying earlier squares first.
    /// Returns the queens, if there is a way, and the number of nodes searched.
    pub fn solve(
        &mut self,
        squares: &[Open],
        left: usize,
        control: &Control,
    ) -> Result<(Option<Vec<Open>>, u64), Error> {
        let mut next = [0, 2 * left as u16];
        let mut number = |direction: usize, line: usize| {
            if self.numbers[line] == UNNUMBERED {
                self.numbers[line] = next[direction / 2];
                next[direction / 2] += 1;
            }
            usize::from(self.numbers[line])
        };
        let lines: Vec<_> = squares.iter().map(|square| array::from_fn(|d| number(d, square.lines()[d]))).collect();
        squares.iter().flat_map(|square| square.lines()).for_each(|line| self.numbers[line] = UNNUMBERED);
        let search = match left.div_ceil(8) {
            ..=2 => search::<2>,
            3 => search::<3>,
            4 => search::<4>,
            5 | 6 => search::<6>,
            _ => search::<8>,
        };
        let (queens, nodes) = search(&lines, 2 * left, next[1].into(), control)?;
        Ok((queens.map(|queens| queens.into_iter().map(|queen| squares[queen]).collect()), nodes))
    }
}

type Lanes<const N: usize> = [i16x16; N];

/// A set of lanes.
type Flags = u128;

struct Search<'a, const N: usize> {
    /// For each lane and bit, the square.
    squares: [[u16; MAX_CHOICES]; 2 * MAX_LEFT],
    /// For each square, the bits that a queen there leaves set. Its own two are among them.
    spared: Vec<Lanes<N>>,
    /// For each square, its row's lane and its column's.
    lanes: Vec<Flags>,
    /// How often each lane has lately run out of squares.
    failures: [u32; 2 * MAX_LEFT],
    nodes: u64,
    control: &'a Control,
}

fn search<const N: usize>(
    squares: &[[usize; 4]],
    lanes: usize,
    lines: usize,
    control: &Control,
) -> Result<(Option<Vec<usize>>, u64), Error> {
    let mut search = Search::<N> {
        squares: [[0; MAX_CHOICES]; 2 * MAX_LEFT],
        spared: Vec::with_capacity(squares.len()),
        lanes: squares.iter().map(|square| 1 << square[0] | 1 << square[1]).collect(),
        failures: [0; 2 * MAX_LEFT],
        nodes: 0,
        control,
    };
    let mut open = [i16x16::ZERO; N];
    let mut on_line = vec![[i16x16::ZERO; N]; lines];
    let mut own_bits = Vec::with_capacity(squares.len());
    for (index, square) in squares.iter().enumerate() {
        own_bits.push([square[0], square[1]].map(|lane| {
            let position = each(&open)[lane].trailing_ones();
            search.squares[lane][position as usize] = index as u16;
            each_mut(&mut open)[lane] |= 1 << position;
            square.iter().for_each(|&line| each_mut(&mut on_line[line])[lane] |= 1 << position);
            (lane, 1 << position)
        }));
    }
    for (square, own_bits) in squares.iter().zip(own_bits) {
        let mut spared = array::from_fn(|v| square.iter().fold(!i16x16::ZERO, |rest, &line| rest & !on_line[line][v]));
        own_bits.into_iter().for_each(|(lane, bit)| each_mut(&mut spared)[lane] |= bit);
        search.spared.push(spared);
    }
    // Spare lanes look like filled ones.
    each_mut(&mut open)[lanes..].fill(1);
    let mut filled = open;
    let found = search.descend(&open, Flags::MAX >> (Flags::BITS as usize - lanes), &mut filled);
    control.check()?;
    let queens = found.then(|| (0..lanes).map(|lane| search.first_square(lane, each(&filled)[lane])).collect());
    Ok((queens, search.nodes))
}

impl<const N: usize> Search<'_, N> {
    /// Branches on one of the `unfilled` lanes, each of which has several squares.
    fn descend(&mut self, open: &Lanes<N>, unfilled: Flags, filled: &mut Lanes<N>) -> bool {
        if unfilled == 0 {
            *filled = *open;
            return true;
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(1024) {
            self.failures.iter_mut().for_each(|failures| *failures /= 2);
        }
        let lane = self.choose(open, unfilled);
        let mut choices = each(open)[lane];
        while choices != 0 && !self.control.is_cancelled() {
            let queen = self.first_square(lane, choices);
            choices &= choices - 1;
            let (mut open, mut unfilled) = (*open, unfilled);
            if self.place(queen, &mut open, &mut unfilled) && self.descend(&open, unfilled, filled) {
                return true;
            }
        }
        false
    }

    /// Places `queen` and every queen that it forces. False if a lane runs out of squares.
    #[inline(always)]
    fn place(&mut self, queen: usize, open: &mut Lanes<N>, unfilled: &mut Flags) -> bool {
        let mut now: Lanes<N> = array::from_fn(|v| open[v] & self.spared[queen][v]);
        *unfilled &= !self.lanes[queen];
        loop {
            let empty = zeros(&now);
            if empty != 0 {
                self.failures[empty.trailing_zeros() as usize % (2 * MAX_LEFT)] += 1;
                return false;
            }
            *open = now;
            let mut forced = zeros(&without_first(&now)) & *unfilled;
            if forced == 0 {
                return true;
            }
            // Two forced queens that attack each other clear each other's lanes, which the next round sees.
            while forced != 0 {
                let lane = forced.trailing_zeros() as usize;
                let queen = self.first_square(lane, each(open)[lane]);
                now = array::from_fn(|v| now[v] & self.spared[queen][v]);
                forced &= !self.lanes[queen];
                *unfilled &= !self.lanes[queen];
            }
        }
    }

    /// Of the lanes with the fewest squares, the one that fails most often.
    #[inline(always)]
    fn choose(&self, open: &Lanes<N>, unfilled: Flags) -> usize {
        let mut rest = without_first(open);
        let mut fewest = 0;
        while fewest == 0 {
            rest = without_first(&rest);
            fewest = zeros(&rest) & unfilled;
        }
        let mut best = (0, 0);
        while fewest != 0 {
            let lane = fewest.trailing_zeros() as usize;
            best = best.max((self.failures[lane], lane));
            fewest &= fewest - 1;
        }
        best.1
    }

    #[inline(always)]
    fn first_square(&self, lane: usize, bits: u16) -> usize {
        self.squares[lane][bits.trailing_zeros() as usize % MAX_CHOICES].into()
    }
}

#[inline(always)]
fn zeros<const N: usize>(lanes: &Lanes<N>) -> Flags {
    (0..N).fold(0, |flags, v| flags | Flags::from(lanes[v].simd_eq(i16x16::ZERO).to_bitmask()) << (16 * v))
}

/// Clears the lowest bit of each lane.
#[inline(always)]
fn without_first<const N: usize>(lanes: &Lanes<N>) -> Lanes<N> {
    array::from_fn(|v| lanes[v] & (lanes[v] - i16x16::ONE))
}

#[inline(always)]
fn each<const N: usize>(lanes: &Lanes<N>) -> &[u16] {
    cast_slice(lanes)
}

#[inline(always)]
fn each_mut<const N: usize>(lanes: &mut Lanes<N>) -> &mut [u16] {
    cast_slice_mut(lanes)
}
