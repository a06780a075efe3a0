//! Doing only a sample of a join, so that an estimate can time a long one. The table is then wrong.

pub struct Sampling {
    /// A join does one of its steps in so many.
    pub one_in: usize,
    /// Which of them, from 0 to 1.
    pub phase: f64,
    /// How many times as long the last join would have taken in full.
    pub factor: f64,
}

impl Sampling {
    pub const EVERY_STEP: Sampling = Sampling { one_in: 1, phase: 0.0, factor: 1.0 };

    /// Those of a join's `steps`, which cost about the same, that it should do.
    #[expect(clippy::cast_possible_truncation, reason = "it only drops the fraction")]
    pub fn keep<I: ExactSizeIterator>(&mut self, steps: I) -> impl Iterator<Item = I::Item> + use<I> {
        let stride = self.one_in.min(steps.len()).max(1);
        self.factor = stride as f64;
        steps.skip((self.phase * self.factor) as usize).step_by(stride)
    }
}
