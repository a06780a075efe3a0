//! The heat map: for each square, the solutions with a queen there.
//!
//! A match of one colour is part of as many solutions as the other colour's entry counts. So with those entries as
//! weights, one backward join for each half board gives all of its squares at once.

use std::sync::Mutex;

use super::unit::Unit;
use crate::engine::colour::cpu::join::{Scales, WEIGHT_BITS, Weighable};
use crate::engine::colour::cpu::pieces::{Cache, HalfBoard};
use crate::engine::colour::cpu::table::{Table, Term};
use crate::engine::colour::plan::{INDEX_BYTES, Plan, Symmetry};
use crate::engine::colour::sets::members;
use crate::host::narrow::narrow;
use crate::host::{memory, threads};
use crate::model::symmetry::Image;
use crate::{Error, Settings, Square};

impl Plan {
    /// The count of each square, in reading order.
    pub fn heat(&self, settings: &Settings) -> Result<Vec<u128>, Error> {
        self.heat_by_digits(WEIGHT_BITS, settings)
    }

    /// Weights are taken so many bits at a time. Only a large board's have more than one digit.
    pub(in crate::engine::colour) fn heat_by_digits(
        &self,
        digit_bits: u32,
        settings: &Settings,
    ) -> Result<Vec<u128>, Error> {
        let class = &self.classes[0].class;
        let size = class.size as usize;
        let total = Mutex::new(vec![0; size * size]);
        self.visit(&[self.all_units()], settings, || {
            let (mut weigher, total) = (Weigher::new(digit_bits), &total);
            move |unit: &Unit| {
                if unit.value > 0 {
                    let heat = weigher.heat(unit)?;
                    threads::lock(total).iter_mut().zip(heat).for_each(|(total, heat)| *total += heat);
                }
                Ok(())
            }
        })?;
        let total = threads::lock(&total);
        if class.symmetry == Symmetry::None {
            return Ok(total.clone());
        }
        // The weights of the images of a solution add up to their number, so the mean over the images is the true map.
        let mean = |at: usize| {
            let images = Image::ALL.map(|image| image.of(Square::new(at / size, at % size), size));
            images.iter().map(|square| total[square.row * size + square.column]).sum::<u128>() / 8
        };
        Ok((0..size * size).map(mean).collect())
    }
}

/// One thread's lists and scratch space.
struct Weigher {
    digit_bits: u32,
    /// A half board of each parity of columns. The key has the class and the rank.
    lists: [Cache<(u32, u32, HalfBoard), Weighable>; 2],
    terms: Vec<Term>,
    weights: Table,
    scales: Scales,
}

impl Weigher {
    fn new(digit_bits: u32) -> Self {
        let lists = [(); 2].map(|()| Cache::new(INDEX_BYTES / 8));
        Weigher { digit_bits, lists, terms: Vec::new(), weights: Table::default(), scales: Scales::default() }
    }

    /// The weighted solutions of one unit, on each square.
    fn heat(&mut self, unit: &Unit) -> Result<Vec<u128>, Error> {
        let Weigher { digit_bits, lists: [even_lists, odd_lists], terms, weights, scales } = self;
        let (class, keys, settings) = (unit.class(), unit.keys(), unit.settings());
        let size = class.size as usize;
        let mut heat = vec![0; size * size];
        terms.clear();
        unit.terms(|term| memory::push(terms, term))?;
        for colour in 0..2 {
            let boards = unit.half_boards(colour);
            let key = |parity: usize| (class.black[0], unit.rank(), boards[parity].canonical(class));
            let make = |parity: usize| {
                Weighable::new(class, boards[parity].canonical(class), &keys[parity], unit.rank(), settings)
                    .map(Box::new)
            };
            let lists = [even_lists.get(key(0), || make(0))?, odd_lists.get(key(1), || make(1))?];
            let weight = |term: &Term| u128::from(term.weight) * term.entries[1 - colour];
            let bits = terms.iter().map(weight).max().map_or(0, |greatest| greatest.ilog2() + 1);
            for (indexed, streamed) in [(0, 1), (1, 0)] {
                let (lanes, height) = (lists[indexed].lanes(), keys[streamed].keys.len());
                let mut places = vec![0; keys[indexed].keys.len()];
                for (&key, lane) in lanes.iter().zip(0..) {
                    places[usize::from(key)] = Table::counter_of_lane(lane, height);
                }
                for shift in (0..bits).step_by(*digit_bits as usize) {
                    weights.reset(lanes, height, settings.control())?;
                    let counters = weights.counters_mut();
                    for term in terms.iter() {
                        let place = places[usize::from(term.keys[indexed])];
                        counters[place + Table::counter_of_key(term.keys[streamed]) as usize] =
                            narrow(weight(term) >> shift & ((1 << *digit_bits) - 1));
                    }
                    let [index, stream] = [indexed, streamed].map(|parity| (boards[parity], lists[parity]));
                    let found = scales.weigh(index, stream, keys[streamed].width, weights, settings)?;
                    for (row, found) in members(boards[streamed].rows).zip(found) {
                        let row = &mut heat[(boards[streamed].top + 2 * row) as usize * size..][..size];
                        let squares = row.iter_mut().skip(streamed).step_by(2);
                        squares.zip(found).for_each(|(heat, found)| *heat += found << shift);
                    }
                }
            }
        }
        Ok(heat)
    }
}
