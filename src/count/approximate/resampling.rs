//! Copying the heavy particles over the light ones, so that every expected weight stays as it was.
//!
//! The potential is only a guess. On an uneven board one queen can halve it in each of many rows, and yet leave as many
//! solutions as the other choices do. By weight alone such a particle never survives, and all the runs agree on a count
//! that lacks its branch. So a reserve of the particles is shared equally among the orders of magnitude.

use crate::host::rng::Rng;

const RESERVE: f64 = 0.25;

/// Weights of one level lie within a factor of 16.
fn level(weight: f64) -> usize {
    (weight.to_bits() >> 54) as usize
}

/// Systematic resampling of `weights`, whose mean is 1. It says which particles to copy over which, and leaves the weight
/// of each afterwards.
pub fn resample(weights: &mut [f64], has_reserve: bool, rng: &mut Rng) -> Vec<(usize, usize)> {
    let mut masses = [0.0; 512];
    weights.iter().for_each(|&weight| masses[level(weight)] += weight);
    let reserve = if has_reserve { RESERVE } else { 0.0 };
    let each_level = reserve * weights.len() as f64 / masses.iter().filter(|&&mass| mass > 0.0).count() as f64;

    let (mut reached, mut drawn) = (rng.below(1 << 30) as f64 / f64::from(1 << 30), 0);
    let (mut spare, mut dropped) = (Vec::new(), Vec::new());
    for (particle, weight) in weights.iter_mut().enumerate() {
        if *weight > 0.0 {
            let expected = (1.0 - reserve) * *weight + each_level * (*weight / masses[level(*weight)]);
            (reached, *weight) = (reached + expected, *weight / expected);
        }
        match reached as usize - std::mem::replace(&mut drawn, reached as usize) {
            0 => dropped.push(particle),
            copies => spare.extend(std::iter::repeat_n(particle, copies - 1)),
        }
    }
    let copies = Vec::from_iter(spare.into_iter().zip(dropped));
    copies.iter().for_each(|&(from, to)| weights[to] = weights[from]);
    copies
}

#[test]
fn a_reserve_keeps_the_lightest_and_every_expected_weight() {
    let (before, mut rng, mut sums) = ([0.0, 1e-200, 1e-9, 0.5, 0.5, 1.0, 2.0, 4.0], Rng::new(1), [0.0; 8]);
    for _ in 0..20_000 {
        let (mut weights, mut origins) = (before, [0, 1, 2, 3, 4, 5, 6, 7]);
        resample(&mut weights, true, &mut rng).into_iter().for_each(|(from, to)| origins[to] = from);
        origins.into_iter().zip(weights).for_each(|(origin, weight)| sums[origin] += weight / 20_000.0);
    }
    assert!(sums.into_iter().zip(before).all(|(sum, weight)| (sum - weight).abs() <= 0.03 * weight), "{sums:?}");
}
