//! Run-time detection of the instruction sets.

use std::fmt;

/// An instruction set for the kernels. Every back end gives the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// AVX-512 with vector popcount: Intel from Ice Lake, AMD from Zen 4.
    Avx512,
    /// AVX2: nearly every x86-64 CPU since 2015.
    Avx2,
    /// Any CPU. It uses the vector instructions that every CPU of the architecture has.
    Portable,
}

#[cfg(target_arch = "x86_64")]
macro_rules! detected {
    ($($feature:tt),+) => { $(std::arch::is_x86_feature_detected!($feature))&&+ };
}

impl Backend {
    /// The back ends that this CPU can run, fastest first.
    pub fn available() -> impl Iterator<Item = Backend> {
        [Backend::Avx512, Backend::Avx2, Backend::Portable].into_iter().filter(|backend| backend.is_available())
    }

    pub(crate) fn best() -> Backend {
        Self::available().next().unwrap_or(Backend::Portable)
    }

    pub(crate) fn available_names() -> String {
        Self::available().map(|backend| backend.to_string()).collect::<Vec<_>>().join(", ")
    }

    /// A kernel may enable only the features that are detected here.
    pub(crate) fn is_available(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => {
                Backend::Avx2.is_available()
                    && detected!("avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl")
                    && detected!("avx512bitalg", "avx512vpopcntdq", "avx512vbmi", "avx512vbmi2")
            }
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => detected!("avx2", "bmi1", "bmi2", "lzcnt", "popcnt"),
            other => other == Backend::Portable,
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Backend::Avx512 => "avx512",
            Backend::Avx2 => "avx2",
            Backend::Portable => "portable",
        })
    }
}
