//! Proofs that the CPU has an instruction set. The vector operations are methods of these types.

#[cfg(target_arch = "x86_64")]
macro_rules! detected {
    ($($feature:tt),+) => { $(std::arch::is_x86_feature_detected!($feature))&&+ };
}

/// With `BYTES`, it also has vector popcount and the instructions that move single bytes.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub(crate) struct Avx512<const BYTES: bool>(());

#[cfg(target_arch = "x86_64")]
impl<const BYTES: bool> Avx512<BYTES> {
    /// A kernel may enable only the features that are detected here.
    pub fn detect() -> Option<Self> {
        let is_there = Avx2::detect().is_some()
            && detected!("avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl")
            && (!BYTES || detected!("avx512bitalg", "avx512vpopcntdq", "avx512vbmi", "avx512vbmi2"));
        is_there.then_some(Avx512(()))
    }
}

#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    /// A kernel may enable only the features that are detected here.
    pub fn detect() -> Option<Self> {
        detected!("avx2", "bmi1", "bmi2", "lzcnt", "popcnt").then_some(Avx2(()))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Portable;
