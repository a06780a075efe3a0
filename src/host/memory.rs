//! Taking memory in a way that can fail. Rust aborts the process when an ordinary allocation is refused, and the
//! library may be a guest in that process.
//!
//! Every list that can grow large grows through these functions, or asks them first. They also keep some memory free, so
//! that the small allocations in between need no check.

use std::hint::black_box;

use bytemuck::Zeroable;

use crate::Error;

/// Enough for a thread's stack, and for what any search takes between two checks.
const HEADROOM: usize = 8 << 20;

/// glibc gives each thread a heap of 64 MB, and maps twice that to align it.
const THREAD_BYTES: usize = 2 * HEADROOM + if cfg!(all(unix, target_env = "gnu")) { 128 << 20 } else { 0 };

/// A smaller list is one of the small allocations.
const SMALL: usize = 64 << 10;

/// Fails unless the headroom is still there. Call it now and then while making many small things.
pub(crate) fn check() -> Result<(), Error> {
    probe(HEADROOM).map(drop)
}

/// Fails unless so many `bytes` are free besides the headroom. Call it before work that cannot report a refusal.
#[inline]
pub(crate) fn check_room(bytes: usize) -> Result<(), Error> {
    if bytes < SMALL { Ok(()) } else { probe(bytes.saturating_add(HEADROOM)).map(drop) }
}

/// For how many of `wanted` new threads there is room.
pub(crate) fn room_for_threads(wanted: usize) -> usize {
    Vec::from_iter((0..wanted).map_while(|_| probe(THREAD_BYTES).ok())).len()
}

/// Memory that is never touched, and so takes only address space.
fn probe(bytes: usize) -> Result<Vec<u8>, Error> {
    let mut probe = Vec::new();
    probe.try_reserve_exact(bytes).or(Err(Error::OutOfMemory))?;
    // The compiler may drop an allocation that is never used.
    Ok(black_box(probe))
}

/// Makes room for so many more items.
#[inline(always)]
pub(crate) fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<(), Error> {
    if list.capacity() - list.len() >= more { Ok(()) } else { grow(list, more) }
}

#[cold]
fn grow<T>(list: &mut Vec<T>, more: usize) -> Result<(), Error> {
    // Doubling may ask for more than there is, when what is needed still fits.
    list.try_reserve(more).or_else(|_| list.try_reserve_exact(more + list.len() / 16)).or(Err(Error::OutOfMemory))?;
    check_after(list)
}

fn check_after<T>(list: &Vec<T>) -> Result<(), Error> {
    if list.capacity() * size_of::<T>() < SMALL { Ok(()) } else { check() }
}

#[inline]
pub(crate) fn push<T>(list: &mut Vec<T>, item: T) -> Result<(), Error> {
    reserve(list, 1)?;
    list.push(item);
    Ok(())
}

pub(crate) fn resize<T: Clone>(list: &mut Vec<T>, length: usize, filler: T) -> Result<(), Error> {
    reserve(list, length.saturating_sub(list.len()))?;
    list.resize(length, filler);
    Ok(())
}

pub(crate) fn with_capacity<T>(capacity: usize) -> Result<Vec<T>, Error> {
    let mut list = Vec::new();
    reserve(&mut list, capacity)?;
    Ok(list)
}

pub(crate) fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>, Error> {
    let mut list = with_capacity(items.len())?;
    list.extend(items);
    Ok(list)
}

/// The system supplies the zeros when they are first touched, so a sparse list costs little.
pub(crate) fn zeros<T: Zeroable>(length: usize) -> Result<Vec<T>, Error> {
    let list = bytemuck::allocation::try_zeroed_vec(length).or(Err(Error::OutOfMemory))?;
    check_after(&list)?;
    Ok(list)
}
