//! Running a kernel on the back end that was chosen at run time.
//!
//! A kernel is inlined into one function for each back end, which is the only place where that back end's
//! instructions are enabled. A closure or function that is not inlined would silently lose them.

use super::bits::Simd;
use super::lanes::Lanes;
use crate::host::backend::Backend;
use crate::host::token::Portable;
#[cfg(target_arch = "x86_64")]
use crate::host::token::{Avx2, Avx512};

/// Work that is written once for all back ends.
pub(crate) trait Kernel {
    type Output;

    /// Must be `#[inline(always)]`, as must all that it calls with `simd`. It need name only the trait that it uses.
    fn run<S: Simd + Lanes>(self, simd: S) -> Self::Output;
}

impl Backend {
    /// Runs `kernel` on this back end, which must be available.
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            // SAFETY: the token proves every feature that the function enables.
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => unsafe { on_avx512(kernel, Avx512::detect().expect("settings check the back end")) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512Bw => unsafe { on_avx512bw(kernel, Avx512::detect().expect("settings check the back end")) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => unsafe { on_avx2(kernel, Avx2::detect().expect("settings check the back end")) },
            _ => on_portable(kernel),
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl,avx512bitalg,avx512vbmi2")]
fn on_avx512<K: Kernel>(kernel: K, simd: Avx512<true>) -> K::Output {
    kernel.run(simd)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl")]
fn on_avx512bw<K: Kernel>(kernel: K, simd: Avx512<false>) -> K::Output {
    kernel.run(simd)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn on_avx2<K: Kernel>(kernel: K, simd: Avx2) -> K::Output {
    kernel.run(simd)
}

#[inline(never)]
fn on_portable<K: Kernel>(kernel: K) -> K::Output {
    kernel.run(Portable)
}
