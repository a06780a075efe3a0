//! Running a kernel on the back end that was chosen at run time.
//!
//! A kernel is inlined into one function for each back end, which is the only place where that back end's
//! instructions are enabled. A closure or function that is not inlined would silently lose them.

use super::Backend;
use super::bits::Simd;
use super::lanes::Lanes;

/// Work that is written once for all back ends.
pub(crate) trait Kernel {
    type Output;

    /// Must be `#[inline(always)]`, as must all that it calls with `simd`. It need name only the trait that it uses.
    fn run<S: Simd + Lanes>(self, simd: S) -> Self::Output;
}

/// Only [`on_avx512`] makes one, so holding it proves that the CPU has the features.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub(super) struct Avx512(());

/// Only [`on_avx2`] makes one, so holding it proves that the CPU has the features.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub(super) struct Avx2(());

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Backend {
    /// Runs `kernel` on this back end, which must be available.
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        assert!(self.is_available(), "settings hold only available back ends");
        match self {
            // SAFETY: the assertion found every feature that the function enables.
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => unsafe { on_avx512(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => unsafe { on_avx2(kernel) },
            _ => on_portable(kernel),
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl,avx512bitalg,avx512vbmi2")]
fn on_avx512<K: Kernel>(kernel: K) -> K::Output {
    kernel.run(Avx512(()))
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn on_avx2<K: Kernel>(kernel: K) -> K::Output {
    kernel.run(Avx2(()))
}

#[inline(never)]
fn on_portable<K: Kernel>(kernel: K) -> K::Output {
    kernel.run(Portable)
}
