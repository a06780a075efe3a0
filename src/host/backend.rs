//! The instruction sets, and which of them this CPU has.

use std::fmt;
use std::str::FromStr;

use super::names::{self, ParseNameError};
#[cfg(target_arch = "x86_64")]
use super::token::{Avx2, Avx512};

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
    /// AVX-512 without vector popcount: Intel's Skylake and Cascade Lake servers.
    Avx512Bw,
}

impl Backend {
    /// Every back end, fastest first, whether or not this CPU can run it.
    pub const ALL: &[Backend] = &[Backend::Avx512, Backend::Avx512Bw, Backend::Avx2, Backend::Portable];

    /// The back ends that this CPU can run, fastest first.
    pub fn available() -> impl Iterator<Item = Backend> {
        Self::ALL.iter().copied().filter(|backend| backend.is_available())
    }

    pub(crate) fn best() -> Backend {
        Self::available().next().unwrap_or(Backend::Portable)
    }

    /// Its own figure, from those measured with AVX-512, with AVX2 and with portable code.
    pub(crate) fn pick(self, [avx512, avx2, portable]: [f64; 3]) -> f64 {
        match self {
            Backend::Avx512 => avx512,
            Backend::Avx512Bw => avx512.midpoint(avx2),
            Backend::Avx2 => avx2,
            Backend::Portable => portable,
        }
    }

    pub(crate) fn available_names() -> String {
        Self::available().map(|backend| backend.to_string()).collect::<Vec<_>>().join(", ")
    }

    pub(crate) fn is_available(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => Avx512::<true>::detect().is_some(),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512Bw => Avx512::<false>::detect().is_some(),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => Avx2::detect().is_some(),
            other => other == Backend::Portable,
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Backend::Avx512 => "avx512",
            Backend::Avx512Bw => "avx512bw",
            Backend::Avx2 => "avx2",
            Backend::Portable => "portable",
        })
    }
}

impl FromStr for Backend {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, ParseNameError> {
        names::parse("back end", text, Self::ALL)
    }
}
