//! Keeping the command's own work within the memory that there is. The library sees to its searches.

use std::hint::black_box;

use anyhow::Result;

use crate::Error;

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
    // The system does not count the program's code.
    const CODE_BYTES: u64 = 8 << 20;
    let (data_limit, data) = (limit.saturating_sub(CODE_BYTES).max(1), rlimit::Resource::DATA);
    let (before, most) = data.get()?;
    if before <= data_limit || data.set(data_limit, most).is_err() {
        return read();
    }
    // The reader's first buffers cannot report a refusal.
    let outcome = check_room(4 << 20).map_err(Into::into).and_then(|()| read());
    data.set(before, most)?;
    match outcome {
        Err(error) if crate::cli::hints::search_error(&error) == Some(&Error::OutOfMemory) => {
            anyhow::bail!("reading this problem needs more memory than the limit of {} MiB", limit >> 20)
        }
        outcome => outcome,
    }
}

#[cfg(not(unix))]
pub fn read_within<T>(_limit: u64, read: impl FnOnce() -> Result<T>) -> Result<T> {
    read()
}
