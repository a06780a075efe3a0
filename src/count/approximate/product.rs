//! Multiplying many floats, with only operations that round alike on every machine.

/// A product too large for a float, as `fraction` × 2^`exponent`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Product {
    fraction: f64,
    exponent: i32,
}

impl Product {
    pub const ONE: Product = Product { fraction: 1.0, exponent: 0 };

    pub fn times(mut self, factor: f64) -> Self {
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

    pub fn ln(self) -> f64 {
        libm::log(self.fraction) + f64::from(self.exponent) * std::f64::consts::LN_2
    }
}
