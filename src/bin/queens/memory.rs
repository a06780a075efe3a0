//! Keeping the command's own work within the memory that there is. The library sees to its searches.

use std::hint::black_box;

use anyhow::Result;
use queens::Error;

/// Fails unless so many `bytes` are free, before work that would abort if they were refused.
pub fn check_room(bytes: usize) -> Result<(), Error> {
    let mut probe = Vec::<u8>::new();
    probe.try_reserve_exact(bytes).or(Err(Error::OutOfMemory))?;
    // The compiler may drop an allocation that is never used.
    black_box(probe);
    Ok(())
}

/// Does `read` while the system refuses this process more than `limit` bytes. The reader reports a refusal as an error.
#[cfg(unix)]
pub fn read_within<T>(limit: u64, read: impl FnOnce() -> Result<T>) -> Result<T> {
    let data = rlimit::Resource::DATA;
    let (before, most) = data.get()?;
    if before <= limit || data.set(limit, most).is_err() {
        return read();
    }
    // This is for the reader's buffers, and for the program's code, which the system does not count.
    let outcome = check_room(8 << 20).map_err(Into::into).and_then(|()| read());
    data.set(before, most)?;
    match outcome {
        Err(error) if crate::hints::search_error(&error) == Some(&Error::OutOfMemory) => {
            anyhow::bail!("reading this problem needs more memory than the limit of {} MiB", limit >> 20)
        }
        outcome => outcome,
    }
}

#[cfg(not(unix))]
pub fn read_within<T>(_limit: u64, read: impl FnOnce() -> Result<T>) -> Result<T> {
    read()
}
